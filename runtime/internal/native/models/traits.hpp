// What MLIR's traits do, by MLIR's own functions. Go checks those with parameters.

template <OpFoldResult (*fold)(Operation *)>
LogicalResult foldOne(Operation *op, ArrayRef<Attribute>, SmallVectorImpl<OpFoldResult> &folded) {
  OpFoldResult result = op->getNumOperands() > 0 && op->getNumResults() == 1 ? fold(op) : nullptr;
  if (result && dyn_cast<Value>(result) != op->getResult(0))
    folded.push_back(result);
  return success(static_cast<bool>(result));
}

struct Trait {
  const char *name;
  Verifier verify, verifyRegions;
  Folder fold;
};

const Trait knownTraits[] = {
    {"Elementwise", OpTrait::impl::verifyElementwise, nullptr, nullptr},
    {"HasParallelRegion", OpTrait::impl::verifyOneRegion, nullptr, nullptr},
    {"IsCommutative", nullptr, nullptr, OpTrait::impl::foldCommutative},
    {"IsIdempotent", OpTrait::impl::verifyIsIdempotent, nullptr, foldOne<OpTrait::impl::foldIdempotent>},
    {"IsInvolution", OpTrait::impl::verifyIsInvolution, nullptr, foldOne<OpTrait::impl::foldInvolution>},
    {"IsIsolatedFromAbove", nullptr, OpTrait::impl::verifyIsIsolatedFromAbove, nullptr},
    {"IsTerminator", OpTrait::impl::verifyIsTerminator, nullptr, nullptr},
    {"NoRegionArguments", OpTrait::impl::verifyNoRegionArguments, nullptr, nullptr},
    {"OperandsAreFloatLike", OpTrait::impl::verifyOperandsAreFloatLike, nullptr, nullptr},
    {"OperandsAreSignlessIntegerLike", OpTrait::impl::verifyOperandsAreSignlessIntegerLike, nullptr, nullptr},
    {"ResultsAreBoolLike", OpTrait::impl::verifyResultsAreBoolLike, nullptr, nullptr},
    {"ResultsAreFloatLike", OpTrait::impl::verifyResultsAreFloatLike, nullptr, nullptr},
    {"ResultsAreSignlessIntegerLike", OpTrait::impl::verifyResultsAreSignlessIntegerLike, nullptr, nullptr},
    {"ResultsBroadcastableShape", OpTrait::impl::verifyCompatibleOperandBroadcast, nullptr, nullptr},
    {"SameOperandsAndResultElementType", OpTrait::impl::verifySameOperandsAndResultElementType, nullptr, nullptr},
    {"SameOperandsAndResultRank", OpTrait::impl::verifySameOperandsAndResultRank, nullptr, nullptr},
    {"SameOperandsAndResultShape", OpTrait::impl::verifySameOperandsAndResultShape, nullptr, nullptr},
    {"SameOperandsAndResultType", OpTrait::impl::verifySameOperandsAndResultType, nullptr, nullptr},
    {"SameOperandsElementType", OpTrait::impl::verifySameOperandsElementType, nullptr, nullptr},
    {"SameOperandsShape", OpTrait::impl::verifySameOperandsShape, nullptr, nullptr},
    {"SameTypeOperands", OpTrait::impl::verifySameTypeOperands, nullptr, nullptr},
    {"SymbolTable", nullptr, detail::verifySymbolTable, nullptr},
};

void addTrait(OpModel &model, StringRef name) {
  for (TypeID id : traitIDs(name)) {
    model.traits.push_back(id);
    model.traitHashes[OpModel::hashOf(id)] = true;
  }
  if (!name.consume_front("mlir::OpTrait::"))
    return;
  model.constantLike |= name == "ConstantLike";
  for (const Trait &trait : knownTraits) {
    if (name != trait.name)
      continue;
    if (trait.verify)
      model.verifiers.push_back(trait.verify);
    if (trait.verifyRegions)
      model.regionVerifiers.push_back(trait.verifyRegions);
    if (trait.fold)
      model.folders.push_back(trait.fold);
  }
}
