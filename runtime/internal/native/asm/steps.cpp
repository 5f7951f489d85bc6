// This is the one file to compile, since MLIR's headers cost seconds for each.
#include "steps.h"

#include "llvm/Config/llvm-config.h"

#if LLVM_VERSION_MAJOR >= 22

#include "op_parser.h"
#include "printer.h"

using namespace mlirgo::syntax;

bool mlirgoRunParser(uintptr_t parser, uintptr_t state, uintptr_t batch) {
  Batch steps(batch);
  AsmParser &source = *pointerAt<AsmParser>(parser);
  OpParser runner(source, pointerAt<OperationState>(state), steps);
  bool ok = true;
  for (MlirgoStep &step : steps.steps()) {
    step.at = reinterpret_cast<uintptr_t>(source.getCurrentLocation().getPointer());
    step.out.start = steps.length();
    OptionalParseResult result = runner.take(step);
    step.out.end = steps.length();
    ok = !result.has_value() || succeeded(*result);
    step.done = ok && result.has_value();
    if (!ok)
      break;
  }
  steps.stopAt(source.getCurrentLocation());
  return ok;
}

void mlirgoRunPrinter(uintptr_t printer, uintptr_t batch) {
  Batch steps(batch);
  AsmPrinter &target = *pointerAt<AsmPrinter>(printer);
  raw_ostream &stream = target.getStream();
  Printer runner(target, steps);
  for (const MlirgoStep &step : steps.steps()) {
    stream << steps.bytes(step.out);
    runner.take(step);
  }
}

static uintptr_t regionBits(Region &region) {
  if (region.empty())
    return 0;
  Operation *last = region.front().empty() ? nullptr : &region.front().back();
  bool bare = last && last->getNumOperands() == 0 && last->getNumResults() == 0 && last->getAttrDictionary().empty();
  return MLIRGO_HAS_BLOCK | (bare ? MLIRGO_BARE_END : 0);
}

void mlirgoDescribeOp(uintptr_t address, uintptr_t slots, uintptr_t batch) {
  Batch out(batch);
  Operation *op = pointerAt<Operation>(address);
  for (unsigned count : {op->getNumOperands(), op->getNumResults(), op->getNumRegions(), op->getNumSuccessors()})
    out.putWord(count);
  out.putAll(ArrayRef(op->getPropertiesStorage().as<Attribute *>(), slots));
  out.putAll(op->getOperands());
  out.putAll(op->getOperandTypes());
  out.putAll(op->getResultTypes());
  for (Region &region : op->getRegions()) {
    out.put(&region);
    out.putWord(regionBits(region));
  }
  out.putAll(op->getSuccessors());
}

void mlirgoDeleteRegion(uintptr_t region) { delete pointerAt<Region>(region); }

#else

// No dialect can be registered with an earlier MLIR, so nothing calls these.
bool mlirgoRunParser(uintptr_t, uintptr_t, uintptr_t) { return false; }
void mlirgoRunPrinter(uintptr_t, uintptr_t) {}
void mlirgoDescribeOp(uintptr_t, uintptr_t, uintptr_t) {}
void mlirgoDeleteRegion(uintptr_t) {}

#endif
