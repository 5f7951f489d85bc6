// InferTypeOpInterface. The verifier's part is Go's, which has the whole op.

// inferOnTrial shows Go an op that has all but its results, so that hooks can use its view.
uintptr_t inferOnTrial(OpModel &model, std::optional<Location> location, ValueRange operands, DictionaryAttr attributes,
                       Attribute *properties, RegionRange regions) {
  MLIRContext *context = model.owner.getContext();
  Operation *trial = Operation::create(location.value_or(UnknownLoc::get(context)), model.operationName(), {}, operands,
                                       attributes ? attributes : DictionaryAttr::get(context), properties, {}, regions.size());
  for (size_t i = 0; i < regions.size(); i++)
    trial->getRegion(i).takeBody(*regions[i]);
  Job job = model.job(MLIRGO_INFER, trial);
  bool inferred = job.run(location.has_value());
  for (size_t i = 0; i < regions.size(); i++)
    regions[i]->takeBody(trial->getRegion(i));
  trial->destroy();

  SmallVector<Type> types;
  for (uintptr_t type : job.results())
    types.push_back(as<Type>(type));
  return inferred ? word(TupleType::get(context, types)) : 0;
}

LLVM_ATTRIBUTE_NOINLINE LogicalResult infer(uintptr_t op, MLIRContext *context, std::optional<Location> location, ValueRange operands,
                                            DictionaryAttr attributes, OpaqueProperties properties, RegionRange regions,
                                            SmallVectorImpl<Type> &types) {
  OpModel &model = OpModel::of(*RegisteredOperationName::lookup(as<TypeID>(op), context));
  SmallVector<Attribute> values(model.slots.size());
  model.initProperties(model.operationName(), values.data(), properties);
  if (attributes)
    for (NamedAttribute attr : attributes)
      if (int slot = model.slotNamed(attr.getName().getValue()); slot >= 0)
        values[slot] = attr.getValue();

  auto ask = [&] { return inferOnTrial(model, location, operands, attributes, values.data(), regions); };
  Key key = {word(&model), MLIRGO_INFER};
  addTypes(key, operands);
  for (size_t i = 0; i < values.size(); i++)
    key.push_back(values[i] && model.slots[i].is(MLIRGO_SLOT_BY_KIND) ? kindOf(values[i]) : word(values[i]));
  uintptr_t inferred = model.is(MLIRGO_INFERS_FROM_KEY) ? model.owner.answers.get(key, ask) : ask();
  if (!inferred)
    return failure();
  ArrayRef<Type> all = cast<TupleType>(as<Type>(inferred)).getTypes();
  types.assign(all.begin(), all.end());
  return success();
}

bool addInference(OpModel &model) {
  auto &inference = add<InferTypeOpInterface>(model.getInterfaceMap());
  inference.inferReturnTypes = Thunks<MLIRGO_MOST_INFERRING_OPS, infer>::bind(word(model.getTypeID()));
  // Only MLIR's verifier for the interface uses these two, and Go stands in for that.
  inference.refineReturnTypes = [](MLIRContext *, std::optional<Location>, ValueRange, DictionaryAttr, OpaqueProperties, RegionRange,
                                   SmallVectorImpl<Type> &) { return success(); };
  inference.isCompatibleReturnTypes = [](TypeRange a, TypeRange b) { return a == b; };
  return inference.inferReturnTypes;
}
