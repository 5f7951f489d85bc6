// The C++ twin of packages analysis and convert. It reads IR from its standard input.
//
// Usage:
//   twin facts                     what MLIR's analyses say of each op
//   twin partial|casts|unfolded|full   the IR after a conversion, or "failed"
//   twin lower OPS ROUNDS          the baseline of internal/bench

#include <chrono>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/MemoryBuffer.h>
#include <mlir-c/RegisterEverything.h>
#include <mlir/CAPI/IR.h>
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h>
#include <mlir/Dialect/Complex/IR/Complex.h>
#include <mlir/Dialect/ControlFlow/Transforms/StructuralTypeConversions.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Dialect/Func/Transforms/FuncConversions.h>
#include <mlir/Dialect/SCF/IR/SCF.h>
#include <mlir/Dialect/SCF/Transforms/Patterns.h>
#include <mlir/IR/Dominance.h>
#include <mlir/IR/Matchers.h>
#include <mlir/IR/Verifier.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Transforms/DialectConversion.h>

namespace {

using namespace mlir;

#include "facts.h"
#include "lowering.h"

OwningOpRef<ModuleOp> parse(MLIRContext &context, StringRef text) {
  auto module = parseSourceString<ModuleOp>(text, &context);
  if (!module)
    exit(1);
  return module;
}

// bench verifies the result, as a pass and Go do.
void bench(MLIRContext &context, StringRef text, long rounds) {
  OwningOpRef<ModuleOp> module;
  auto best = std::chrono::nanoseconds::max();
  for (long i = 0; i < rounds; i++) {
    module = nullptr;
    module = parse(context, text);
    auto start = std::chrono::steady_clock::now();
    if (failed(lower(*module, "partial")) || failed(verify(*module)))
      exit(1);
    best = std::min<std::chrono::nanoseconds>(best, std::chrono::steady_clock::now() - start);
  }
  llvm::outs() << "{\"Nanoseconds\": " << best.count() << "}\n" << *module << "\n";
}

} // namespace

int main(int argc, char **argv) {
  auto input = llvm::MemoryBuffer::getSTDIN();
  if (argc < 2 || !input)
    return 2;
  DialectRegistry registry;
  mlirRegisterAllDialects(wrap(&registry));
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.loadDialect<arith::ArithDialect, complex::ComplexDialect, func::FuncDialect, scf::SCFDialect>();
  StringRef work = argv[1], text = (*input)->getBuffer();
  if (argc == 4) {
    bench(context, text, strtol(argv[3], nullptr, 10));
    return 0;
  }
  OwningOpRef<ModuleOp> module = parse(context, text);
  if (work == "facts")
    Facts(*module).print();
  else if (succeeded(lower(*module, work)))
    llvm::outs() << *module << "\n";
  else
    llvm::outs() << "failed\n";
  return 0;
}
