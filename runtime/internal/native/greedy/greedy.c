#include "greedy.h"

#if MLIRGO_MLIR_VERSION >= 22

#include <mlir-c/Pass.h>

#include "../fiber.h"

static MlirLogicalResult askGo(MlirRewritePattern pattern, MlirOperation op, MlirPatternRewriter rewriter, void *callback) {
  MlirRewriterBase base = mlirPatternRewriterAsBase(rewriter);
  mlirRewriterBaseClearInsertionPoint(base); // Go may free its block
  return (MlirLogicalResult){mlirgoAskGo((uintptr_t)callback, ADDRESS(op), ADDRESS(base))};
}

void mlirgoAddPattern(MlirRewritePatternSet patterns, MlirContext context, MlirStringRef opName, uintptr_t callback) {
  MlirRewritePatternCallbacks callbacks = {.matchAndRewrite = askGo};
  mlirRewritePatternSetAdd(patterns,
                           mlirOpRewritePatternCreate(opName, 1, context, callbacks, (void *)callback, 0, NULL));
}

MlirFrozenRewritePatternSet mlirgoFreeze(MlirRewritePatternSet patterns) {
  MlirFrozenRewritePatternSet frozen = mlirFreezeRewritePattern(patterns);
  mlirRewritePatternSetDestroy(patterns);
  return frozen;
}

MlirGreedyRewriteDriverConfig mlirgoNewConfig(bool topDown, bool fold, int64_t maxIterations) {
  MlirGreedyRewriteDriverConfig config = mlirGreedyRewriteDriverConfigCreate();
  mlirGreedyRewriteDriverConfigSetUseTopDownTraversal(config, topDown);
  mlirGreedyRewriteDriverConfigEnableFolding(config, fold);
  mlirGreedyRewriteDriverConfigEnableConstantCSE(config, fold);
  mlirGreedyRewriteDriverConfigSetMaxIterations(config, maxIterations);
  // The canonicalizer's level. The default would also merge blocks.
  mlirGreedyRewriteDriverConfigSetRegionSimplificationLevel(config, MLIR_GREEDY_SIMPLIFY_REGION_LEVEL_NORMAL);
  return config;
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
static bool isSuspect(MlirgoChange change, MlirOperation root) {
  MlirOperation op = change.op;
  if (op.ptr == root.ptr)
    return true;
  int steps = 16; // folders go round a cycle for ever
  if (mlirgoStrayUser(op, root).ptr || usesWithin(op, op, &steps))
    return true;
  MlirOperation parent = mlirOperationGetParentOperation(op);
  bool mayFollowTerminator = change.inserted && !mlirOperationGetNextInBlock(op).ptr && !mlirModuleFromOperation(parent).ptr &&
                             !mlirBlockGetTerminator(mlirOperationGetBlock(op)).ptr;
  return !mlirOperationVerify(mayFollowTerminator ? parent : op);
}

void mlirgoEnqueue(MlirRewriterBase rewriter, size_t count, const MlirgoChange *changes) {
  for (size_t i = 0; i < count; i++)
    enqueue(rewriter, changes[i].op, changes[i].inserted);
}

bool mlirgoMayBeInvalid(MlirOperation root, size_t count, const MlirgoChange *changes) {
  for (size_t i = 0; i < count; i++)
    if (isSuspect(changes[i], root))
      return true;
  return false;
}

MlirOperation mlirgoEraseThrough(MlirRewriterBase rewriter, MlirOperation op) {
  MlirOperation parent = mlirOperationGetParentOperation(op);
  bool isTerminator = mlirBlockGetTerminator(mlirOperationGetBlock(op)).ptr == op.ptr;
  mlirRewriterBaseEraseOp(rewriter, op);
  return isTerminator ? parent : (MlirOperation){0};
}

static void ignore(void *unused) {}
static void *share(void *unused) { return NULL; }
static void doNothing(MlirOperation op, MlirExternalPass pass, void *unused) {}

// The C API has no query for the trait, but a pass manager insists on it.
bool mlirgoIsIsolated(MlirOperation op) {
  static _Alignas(8) char identity;
  MlirStringRef none = {"", 0};
  MlirExternalPassCallbacks callbacks = {.construct = ignore, .destruct = ignore, .clone = share, .run = doNothing};
  MlirPassManager manager = mlirPassManagerCreate(mlirOperationGetContext(op));
  mlirPassManagerEnableVerifier(manager, false);
  mlirPassManagerAddOwnedPass(manager, mlirCreateExternalPass(mlirTypeIDCreate(&identity), none, none, none, none, 0, NULL, callbacks, NULL));
  bool isolated = mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, op));
  mlirPassManagerDestroy(manager);
  return isolated;
}

#endif
