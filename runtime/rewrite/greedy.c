#include "greedy.h"

#if MLIRGO_MLIR_VERSION >= 22

#include <mlir-c/Diagnostics.h>
#include <mlir-c/Pass.h>
#include <mlir-c/Rewrite.h>

#include "../internal/core/fiber.h"

static MlirLogicalResult askGo(MlirRewritePattern pattern, MlirOperation op, MlirPatternRewriter rewriter, void *callback) {
  MlirRewriterBase base = mlirPatternRewriterAsBase(rewriter);
  mlirRewriterBaseClearInsertionPoint(base); // Go may free its block
  return (MlirLogicalResult){mlirgoAskGo((uintptr_t)callback, ADDRESS(op), ADDRESS(base))};
}

uintptr_t mlirgoNewPatterns(uintptr_t context) { return ADDRESS(mlirRewritePatternSetCreate(AS(MlirContext, context))); }

void mlirgoAddPattern(uintptr_t patterns, uintptr_t context, MlirStringRef opName, uintptr_t callback) {
  MlirRewritePatternCallbacks callbacks = {.matchAndRewrite = askGo};
  mlirRewritePatternSetAdd(AS(MlirRewritePatternSet, patterns),
                           mlirOpRewritePatternCreate(opName, 1, AS(MlirContext, context), callbacks, (void *)callback, 0, NULL));
}

uintptr_t mlirgoFreeze(uintptr_t patterns) {
  MlirFrozenRewritePatternSet frozen = mlirFreezeRewritePattern(AS(MlirRewritePatternSet, patterns));
  mlirRewritePatternSetDestroy(AS(MlirRewritePatternSet, patterns));
  return ADDRESS(frozen);
}

uintptr_t mlirgoNewConfig(bool topDown, bool fold, int64_t maxIterations) {
  MlirGreedyRewriteDriverConfig config = mlirGreedyRewriteDriverConfigCreate();
  mlirGreedyRewriteDriverConfigSetUseTopDownTraversal(config, topDown);
  mlirGreedyRewriteDriverConfigEnableFolding(config, fold);
  mlirGreedyRewriteDriverConfigEnableConstantCSE(config, fold);
  mlirGreedyRewriteDriverConfigSetMaxIterations(config, maxIterations);
  // The canonicalizer's level. The default would also merge blocks.
  mlirGreedyRewriteDriverConfigSetRegionSimplificationLevel(config, MLIR_GREEDY_SIMPLIFY_REGION_LEVEL_NORMAL);
  return ADDRESS(config);
}

void mlirgoFreeGreedy(uintptr_t frozen, uintptr_t config) {
  mlirFrozenRewritePatternSetDestroy(AS(MlirFrozenRewritePatternSet, frozen));
  mlirGreedyRewriteDriverConfigDestroy(AS(MlirGreedyRewriteDriverConfig, config));
}

bool mlirgoRunGreedy(uintptr_t root, uintptr_t frozen, uintptr_t config) {
  return mlirLogicalResultIsSuccess(mlirApplyPatternsAndFoldGreedilyWithOp(
      AS(MlirOperation, root), AS(MlirFrozenRewritePatternSet, frozen), AS(MlirGreedyRewriteDriverConfig, config)));
}

static void enqueue(MlirRewriterBase rewriter, MlirOperation op, bool withNested) {
  mlirRewriterBaseStartOpModification(rewriter, op);
  mlirRewriterBaseFinalizeOpModification(rewriter, op);
  if (withNested)
    FOR_REGIONS(region, op)
      FOR_BLOCKS(block, region)
        FOR_OPS(inner, block) enqueue(rewriter, inner, true);
}

// usesWithin reports whether user depends on a result of op, in a few steps at most.
static bool usesWithin(MlirOperation user, MlirOperation op, int *steps) {
  for (intptr_t i = mlirOperationGetNumOperands(user); i-- && (*steps)-- > 0;) {
    MlirValue value = mlirOperationGetOperand(user, i);
    if (mlirValueIsAOpResult(value) && (mlirOpResultGetOwner(value).ptr == op.ptr || usesWithin(mlirOpResultGetOwner(value), op, steps)))
      return true;
  }
  return false;
}

// isSuspect checks one op, where verifying all of root after each pattern would take quadratic time.
static bool isSuspect(MlirgoChange change, uintptr_t root) {
  MlirOperation op = AS(MlirOperation, change.op);
  if (change.op == root)
    return true;
  int steps = 16; // folders go round a cycle for ever
  if (mlirgoStrayUser(change.op, root) || usesWithin(op, op, &steps))
    return true;
  MlirOperation parent = mlirOperationGetParentOperation(op);
  bool mayFollowTerminator = change.inserted && !mlirOperationGetNextInBlock(op).ptr && !mlirModuleFromOperation(parent).ptr &&
                             !mlirBlockGetTerminator(mlirOperationGetBlock(op)).ptr;
  return !mlirOperationVerify(mayFollowTerminator ? parent : op);
}

static MlirLogicalResult swallow(MlirDiagnostic diagnostic, void *unused) { return mlirLogicalResultSuccess(); }

bool mlirgoFlush(uintptr_t rewriter, uintptr_t root, MlirgoChange *changes, size_t count, bool check) {
  for (size_t i = 0; i < count; i++)
    enqueue(AS(MlirRewriterBase, rewriter), AS(MlirOperation, changes[i].op), changes[i].inserted);
  if (!check)
    return false;
  MlirContext context = mlirOperationGetContext(AS(MlirOperation, root));
  MlirDiagnosticHandlerID silence = mlirContextAttachDiagnosticHandler(context, swallow, NULL, NULL);
  bool suspect = false;
  for (size_t i = 0; i < count && !suspect; i++)
    suspect = isSuspect(changes[i], root);
  mlirContextDetachDiagnosticHandler(context, silence);
  return suspect;
}

uintptr_t mlirgoEraseThrough(uintptr_t rewriter, uintptr_t address) {
  MlirOperation op = AS(MlirOperation, address), parent = mlirOperationGetParentOperation(op);
  bool isTerminator = mlirBlockGetTerminator(mlirOperationGetBlock(op)).ptr == op.ptr;
  mlirRewriterBaseEraseOp(AS(MlirRewriterBase, rewriter), op);
  return isTerminator ? ADDRESS(parent) : 0;
}

static void ignore(void *unused) {}
static void *share(void *unused) { return NULL; }
static void doNothing(MlirOperation op, MlirExternalPass pass, void *unused) {}

// The C API has no query for the trait, but a pass manager insists on it.
bool mlirgoIsIsolated(uintptr_t address) {
  static _Alignas(8) char identity;
  MlirOperation op = AS(MlirOperation, address);
  MlirStringRef none = {"", 0};
  MlirExternalPassCallbacks callbacks = {.construct = ignore, .destruct = ignore, .clone = share, .run = doNothing};
  MlirPassManager manager = mlirPassManagerCreate(mlirOperationGetContext(op));
  mlirPassManagerEnableVerifier(manager, false);
  mlirPassManagerAddOwnedPass(manager, mlirCreateExternalPass(mlirTypeIDCreate(&identity), none, none, none, none, 0, NULL, callbacks, NULL));
  bool isolated = mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, op));
  mlirPassManagerDestroy(manager);
  return isolated;
}

#else // Apply returns an error before it gets to any of these.

uintptr_t mlirgoNewPatterns(uintptr_t context) { abort(); }
void mlirgoAddPattern(uintptr_t patterns, uintptr_t context, MlirStringRef opName, uintptr_t callback) { abort(); }
uintptr_t mlirgoFreeze(uintptr_t patterns) { abort(); }
uintptr_t mlirgoNewConfig(bool topDown, bool fold, int64_t maxIterations) { abort(); }
void mlirgoFreeGreedy(uintptr_t frozen, uintptr_t config) { abort(); }
bool mlirgoRunGreedy(uintptr_t root, uintptr_t frozen, uintptr_t config) { abort(); }
bool mlirgoFlush(uintptr_t rewriter, uintptr_t root, MlirgoChange *changes, size_t count, bool check) { abort(); }
uintptr_t mlirgoEraseThrough(uintptr_t rewriter, uintptr_t op) { abort(); }
bool mlirgoIsIsolated(uintptr_t op) { abort(); }

#endif
