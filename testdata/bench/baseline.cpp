// The C++ side of "make bench": the building of internal/bench/ours, with MLIR's OpBuilder.
//
// Usage: baseline WORK OPS ROUNDS
#include <chrono>

#include <llvm/ADT/StringMap.h>
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Dialect/MemRef/IR/MemRef.h>
#include <mlir/Dialect/SCF/IR/SCF.h>
#include <mlir/IR/BuiltinOps.h>

using namespace mlir;

namespace {

using Clock = std::chrono::steady_clock;
using Filler = Value (*)(OpBuilder &, Value, long);

Value chain(OpBuilder &b, Value argument, long ops) {
  Location at = b.getUnknownLoc();
  Value x = argument;
  for (long i = 0; i < ops; i++)
    x = arith::AddIOp::create(b, at, x, argument);
  return x;
}

Value infer(OpBuilder &b, Value x, long ops) {
  Location at = b.getUnknownLoc();
  for (long i = 0; i < ops; i++)
    arith::CmpIOp::create(b, at, arith::CmpIPredicate::slt, x, x);
  return x;
}

Value mix(OpBuilder &b, Value x, long ops) {
  const long opsPerStep = 8;
  Location at = b.getUnknownLoc();
  Type i32 = b.getI32Type();
  auto cellType = MemRefType::get({}, i32);
  IntegerAttr alignment = b.getI64IntegerAttr(16);
  for (long i = 0; i < ops / opsPerStep; i++) {
    Value limit = arith::ConstantOp::create(b, at, IntegerAttr::get(i32, i % 1000));
    Value less = arith::CmpIOp::create(b, at, arith::CmpIPredicate::slt, x, limit);
    Value sum = arith::AddIOp::create(b, at, x, limit, arith::IntegerOverflowFlags::nsw);
    Value cell = memref::AllocaOp::create(b, at, cellType, alignment);
    auto choice = scf::IfOp::create(b, at, i32, less, /*addThenBlock=*/true, /*addElseBlock=*/true);
    auto then = OpBuilder::atBlockEnd(choice.thenBlock());
    memref::StoreOp::create(then, at, sum, cell);
    scf::YieldOp::create(then, at, sum);
    auto otherwise = OpBuilder::atBlockEnd(choice.elseBlock());
    scf::YieldOp::create(otherwise, at, limit);
    x = choice.getResult(0);
  }
  return x;
}

// build returns a module with one function from i32 to i32, and times its filling.
ModuleOp build(MLIRContext &context, Filler fill, long ops, Clock::duration &elapsed) {
  OpBuilder b(&context);
  auto module = ModuleOp::create(b.getUnknownLoc());
  b.setInsertionPointToEnd(module.getBody());
  auto function = func::FuncOp::create(b, b.getUnknownLoc(), "f", b.getFunctionType(b.getI32Type(), b.getI32Type()));
  b.setInsertionPointToEnd(function.addEntryBlock());
  auto start = Clock::now();
  Value result = fill(b, function.getArgument(0), ops);
  elapsed = Clock::now() - start;
  func::ReturnOp::create(b, b.getUnknownLoc(), result);
  return module;
}

} // namespace

int main(int argc, char **argv) {
  llvm::StringMap<Filler> works = {{"chain", chain}, {"close", chain}, {"infer", infer}, {"mix", mix}};
  Filler fill = argc == 4 ? works.lookup(argv[1]) : nullptr;
  if (!fill) {
    llvm::errs() << "usage: baseline WORK OPS ROUNDS\n";
    return 1;
  }
  MLIRContext context(MLIRContext::Threading::DISABLED); // as in Go
  context.loadDialect<arith::ArithDialect, func::FuncDialect, memref::MemRefDialect, scf::SCFDialect>();
  long ops = atol(argv[2]);

  Clock::duration best = Clock::duration::max(), elapsed;
  OwningOpRef<ModuleOp> module;
  for (long rounds = atol(argv[3]); rounds > 0; rounds--) {
    module = nullptr;
    auto start = Clock::now();
    module = build(context, fill, ops, elapsed);
    if (StringRef(argv[1]) == "close") {
      module = nullptr;
      elapsed = Clock::now() - start;
      module = ModuleOp::create(UnknownLoc::get(&context));
    }
    best = std::min(best, elapsed);
  }
  llvm::outs() << "{\"nanoseconds\": " << std::chrono::nanoseconds(best).count() << "}\n";
  if (!getenv("NO_IR"))
    module->print(llvm::outs());
  llvm::outs().flush();
  _Exit(0); // as Go does, without freeing the IR
}
