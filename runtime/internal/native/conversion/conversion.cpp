// Go edits IR at once, so the driver runs without rollback. There it ends the
// process if a pattern leaves an op that cannot be legalized. So to the driver
// no op ever fails: a last pattern accepts whatever the others decline, and Go
// decides whether that is an error.

#include "conversion.h"

#if MLIRGO_HAS_CXX

#include "../fiber.h"
#include "../guard.h"

#include <mlir/CAPI/IR.h>
#include <mlir/Dialect/ControlFlow/Transforms/StructuralTypeConversions.h>
#include <mlir/Dialect/Func/Transforms/FuncConversions.h>
#include <mlir/Transforms/DialectConversion.h>

// Their headers take longer to read than all the rest.
namespace mlir {
bool mayBeGraphRegion(Region &);
namespace scf {
void populateSCFStructuralTypeConversionsAndLegality(const TypeConverter &, RewritePatternSet &, ConversionTarget &, PatternBenefit);
} // namespace scf
} // namespace mlir

namespace {

using namespace mlir;

#include "run.hpp"

Run &runOf(MlirgoConversion run) { return *static_cast<Run *>(run.ptr); }

// eachGroup calls visit with the index and the elements of each group.
void eachGroup(ArrayRef<uintptr_t> words, function_ref<void(unsigned, ArrayRef<uintptr_t>)> visit) {
  for (unsigned index = 0; !words.empty(); words = words.drop_front(1 + words[0]))
    visit(index++, words.slice(1, words[0]));
}

// comesFrom reports whether value is a result of op, or is computed from one in
// a few steps. Where values may form cycles, only a chain of casts counts.
bool comesFrom(Value value, Operation *op, bool throughCasts, int &steps) {
  Operation *source = value.getDefiningOp();
  if (!source || source == op)
    return source;
  if (throughCasts && !isa<UnrealizedConversionCastOp>(source))
    return false;
  for (Value operand : source->getOperands()) {
    if (steps-- <= 0)
      return false;
    if (comesFrom(operand, op, throughCasts, steps))
      return true;
  }
  return false;
}

constexpr int stepsToFindCycle = 16;

// The driver and folders would follow a cycle for ever.
bool isInCycle(Operation *op) {
  bool mayCycle = !op->getParentRegion() || mayBeGraphRegion(*op->getParentRegion());
  if (mayCycle && !isa<UnrealizedConversionCastOp>(op))
    return false;
  int steps = stepsToFindCycle;
  return llvm::any_of(op->getOperands(), [&](Value operand) { return comesFrom(operand, op, mayCycle, steps); });
}

} // namespace

MlirgoConversion mlirgoNewConversion(MlirOperation root, intptr_t flags) { return {new Run(unwrap(root), flags)}; }

void mlirgoMarkRecursive(MlirgoConversion run, MlirStringRef op) { runOf(run).markRecursive({op.data, op.length}); }

bool mlirgoConvert(MlirgoConversion handle) {
  Run &run = runOf(handle);
  // A folder or an upstream pattern may crash on an op that Go has built wrongly.
  volatile bool converted = false;
  bool crashed = false;
  GUARDED(crashed, converted = run.convert());
  if (crashed)
    run.ask(MLIRGO_ASK_CRASHED, nullptr, {run.lastName, run.lastLocation});
  return converted;
}

void mlirgoFreeConversion(MlirgoConversion run) { delete &runOf(run); }

void mlirgoAnswer(MlirgoConversion run, size_t count, const uintptr_t *words) { runOf(run).answer.assign(words, words + count); }

void mlirgoStopConversion(MlirgoConversion run) { runOf(run).stop(); }

intptr_t mlirgoCheckReplacement(MlirgoConversion run, MlirOperation replaced, size_t count, const uintptr_t *groups) {
  Operation *op = unwrap(replaced);
  MlirgoReplacementFault fault = MLIRGO_FITS;
  unsigned results = 0;
  eachGroup({groups, count}, [&](unsigned, ArrayRef<uintptr_t> group) {
    results++;
    for (uintptr_t address : group) {
      Value value = valueAt(address);
      Operation *holder = value.getParentBlock() ? value.getParentBlock()->getParentOp() : nullptr;
      int steps = stepsToFindCycle;
      if (!holder || !runOf(run).root->isAncestor(holder))
        fault = MLIRGO_FROM_ELSEWHERE;
      else if (op->isAncestor(holder) || comesFrom(value, op, mayBeGraphRegion(*op->getParentRegion()), steps))
        fault = MLIRGO_FROM_ITSELF;
    }
  });
  return results == op->getNumResults() ? fault : MLIRGO_WRONG_COUNT;
}

void mlirgoReplace(MlirgoConversion run, MlirOperation op, size_t count, const uintptr_t *groups) {
  SmallVector<SmallVector<Value>> values;
  eachGroup({groups, count},
            [&](unsigned, ArrayRef<uintptr_t> group) { llvm::append_range(values.emplace_back(), llvm::map_range(group, valueAt)); });
  runOf(run).rewriter->replaceOpWithMultiple(unwrap(op), std::move(values));
}

void mlirgoEraseOp(MlirgoConversion run, MlirOperation op) { runOf(run).rewriter->eraseOp(unwrap(op)); }

MlirBlock mlirgoConvertBlock(MlirgoConversion handle, MlirBlock block, size_t count, const uintptr_t *groups) {
  Run &run = runOf(handle);
  TypeConverter::SignatureConversion signature(unwrap(block)->getNumArguments());
  eachGroup({groups, count}, [&](unsigned index, ArrayRef<uintptr_t> group) {
    if (!group.empty())
      signature.addInputs(index, llvm::to_vector(llvm::map_range(group, typeAt)));
  });
  return wrap(run.rewriter->applySignatureConversion(unwrap(block), signature, run.operandsFor.getTypeConverter()));
}

MlirOperation mlirgoCommit(MlirgoConversion handle, size_t count, const MlirgoEdit *edits) {
  Run &run = runOf(handle);
  for (const MlirgoEdit &edit : ArrayRef(edits, count)) {
    Operation *op = unwrap(edit.op);
    if (llvm::any_of(op->getOperands(), [](Value operand) { return !operand.getParentBlock(); }) ||
        (edit.kind != MLIRGO_INSERTED && isInCycle(op)))
      return edit.op;
    // An op that the driver has yet to reach must wait its turn, or each op would convert its users first.
    if (edit.kind == MLIRGO_INSERTED)
      run.rewriter->getListener()->notifyOperationInserted(op, {});
    else if (edit.kind == MLIRGO_REWRITTEN || run.foundLegal.erase(op))
      run.rewriter->modifyOpInPlace(op, [] {});
  }
  return {nullptr};
}

#endif
