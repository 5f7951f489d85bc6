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

MlirGreedyRewriteDriverConfig mlirgoNewConfig(bool topDown, bool fold, bool mergeConstants, bool skipNew, intptr_t simplify,
                                              int64_t maxIterations) {
  MlirGreedyRewriteDriverConfig config = mlirGreedyRewriteDriverConfigCreate();
  mlirGreedyRewriteDriverConfigSetUseTopDownTraversal(config, topDown);
  mlirGreedyRewriteDriverConfigEnableFolding(config, fold);
  mlirGreedyRewriteDriverConfigEnableConstantCSE(config, mergeConstants);
  mlirGreedyRewriteDriverConfigSetMaxIterations(config, maxIterations);
  if (skipNew)
    mlirGreedyRewriteDriverConfigSetStrictness(config, MLIR_GREEDY_REWRITE_STRICTNESS_EXISTING_OPS);
  mlirGreedyRewriteDriverConfigSetRegionSimplificationLevel(config, (MlirGreedySimplifyRegionLevel)simplify);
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

MlirOperation mlirgoAffectedBy(MlirOperation root, MlirOperation op, bool inserted) {
  if (op.ptr == root.ptr)
    return root;
  int steps = 16; // folders go round a cycle for ever
  if (usesWithin(op, op, &steps))
    return (MlirOperation){0};
  MlirOperation parent = mlirOperationGetParentOperation(op);
  bool mayFollowTerminator = inserted && !mlirOperationGetNextInBlock(op).ptr && !mlirModuleFromOperation(parent).ptr &&
                             !mlirBlockGetTerminator(mlirOperationGetBlock(op)).ptr;
  return mayFollowTerminator ? parent : op;
}

bool mlirgoAreLocalAndValid(MlirOperation root, size_t count, const MlirgoChange *changes) {
  for (size_t i = 0; i < count; i++) {
    MlirOperation op = changes[i].op;
    if (op.ptr == root.ptr || mlirOperationGetNumRegions(op) > 0 || mlirgoAffectedBy(root, op, changes[i].inserted).ptr != op.ptr ||
        mlirgoStrayUser(op, root).ptr || !mlirOperationVerify(op))
      return false;
  }
  return true;
}

static MlirBlock newBlockBefore(MlirRegion region, MlirBlock before) {
  MlirBlock block = mlirBlockCreate(0, NULL, NULL);
  mlirRegionInsertOwnedBlockBefore(region, before, block);
  return block;
}

static void freeBlock(MlirBlock block) {
  mlirBlockDetach(block);
  mlirBlockDestroy(block);
}

void mlirgoSetAside(MlirOperation op, MlirgoAside *aside) {
  *aside = (MlirgoAside){.block = mlirOperationGetBlock(op), .next = mlirOperationGetNextInBlock(op)};
  MlirRegion region = mlirBlockGetParentRegion(aside->block);
  MlirBlock first = mlirRegionGetFirstBlock(region);
  // An empty entry makes all other blocks unreachable. A sole block keeps its place, as loops expect.
  if (mlirBlockGetNextInRegion(first).ptr)
    aside->entry = newBlockBefore(region, first);
  mlirOperationRemoveFromParent(op);
  mlirBlockAppendOwnedOperation(newBlockBefore(region, (MlirBlock){0}), op);
}

void mlirgoPutBack(MlirOperation op, const MlirgoAside *aside) {
  MlirBlock own = mlirOperationGetBlock(op);
  mlirOperationRemoveFromParent(op);
  mlirBlockInsertOwnedOperationBefore(aside->block, aside->next, op);
  freeBlock(own);
  if (aside->entry.ptr)
    freeBlock(aside->entry);
}

void mlirgoEnqueue(MlirRewriterBase rewriter, size_t count, const MlirgoChange *changes) {
  for (size_t i = 0; i < count; i++)
    enqueue(rewriter, changes[i].op, changes[i].inserted);
}

static void redirectBranches(MlirBlock from, MlirBlock to) {
  for (MlirOpOperand use; (use = mlirgoFirstBranch(from)).ptr;) {
    MlirOperation branch = mlirOpOperandGetOwner(use);
    for (intptr_t i = mlirOperationGetNumSuccessors(branch); i--;)
      if (mlirOperationGetSuccessor(branch, i).ptr == from.ptr)
        mlirOperationSetSuccessor(branch, i, to);
  }
}

// redirectUses makes whatever uses the IR inside op use its twin inside copy.
static void redirectUses(MlirOperation op, MlirOperation copy) {
  for (intptr_t r = mlirOperationGetNumRegions(op); r--;) {
    MlirBlock twinBlock = mlirRegionGetFirstBlock(mlirOperationGetRegion(copy, r));
    FOR_BLOCKS(block, mlirOperationGetRegion(op, r)) {
      redirectBranches(block, twinBlock);
      for (intptr_t i = mlirBlockGetNumArguments(block); i--;)
        mlirValueReplaceAllUsesOfWith(mlirBlockGetArgument(block, i), mlirBlockGetArgument(twinBlock, i));
      MlirOperation twin = mlirBlockGetFirstOperation(twinBlock);
      FOR_OPS(inner, block) {
        for (intptr_t i = mlirOperationGetNumResults(inner); i--;)
          mlirValueReplaceAllUsesOfWith(mlirOperationGetResult(inner, i), mlirOperationGetResult(twin, i));
        redirectUses(inner, twin);
        twin = mlirOperationGetNextInBlock(twin);
      }
      twinBlock = mlirBlockGetNextInRegion(twinBlock);
    }
  }
}

// eraseBody erases from the inside out, since the rewriter would follow branches that now leave the region.
static void eraseBody(MlirRewriterBase rewriter, MlirOperation op) {
  FOR_REGIONS(region, op)
    for (MlirBlock block; (block = mlirRegionGetFirstBlock(region)).ptr; freeBlock(block))
      for (MlirOperation inner; (inner = mlirBlockGetFirstOperation(block)).ptr;) {
        eraseBody(rewriter, inner);
        mlirgoDropOperands(inner); // or the driver would go on to the copies that define them
        mlirRewriterBaseEraseOp(rewriter, inner);
      }
}

MlirOperation mlirgoEmptyWorklist(MlirRewriterBase rewriter, MlirOperation root) {
  MlirOperation copy = mlirOperationClone(root);
  redirectUses(root, copy);
  eraseBody(rewriter, root);
  return copy;
}

void mlirgoRefill(MlirOperation root, MlirOperation copy) {
  for (intptr_t r = mlirOperationGetNumRegions(root); r--;)
    mlirRegionTakeBody(mlirOperationGetRegion(root, r), mlirOperationGetRegion(copy, r));
  mlirOperationDestroy(copy);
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
