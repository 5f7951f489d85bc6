// The functions of models.h.

namespace {

StringRef text(MlirStringRef ref) { return {ref.data, ref.length}; }
MLIRContext *unwrap(MlirContext context) { return static_cast<MLIRContext *>(context.ptr); }
GoDialect &unwrap(MlirDialect dialect) { return *static_cast<GoDialect *>(static_cast<Dialect *>(dialect.ptr)); }
Operation *unwrap(MlirOperation op) { return static_cast<Operation *>(op.ptr); }
Attribute unwrap(MlirAttribute attr) { return Attribute::getFromOpaquePointer(attr.ptr); }
StringAttr unwrap(MlirIdentifier name) { return cast_if_present<StringAttr>(Attribute::getFromOpaquePointer(name.ptr)); }

} // namespace

bool mlirgoKnowsTraits(MlirContext context) { return isIsolated(OperationName("builtin.module", unwrap(context))); }

bool mlirgoInsertDialect(MlirContext raw, MlirStringRef name, intptr_t index) {
  MLIRContext *context = unwrap(raw);
  StringRef kept = keep(text(name));
  TypeID id = identityOf("mlirgo dialect " + Twine(index));
  DialectRegistry registry;
  registry.insert(id, kept, [=](MLIRContext *in) -> Dialect * {
    bool isNew = false;
    Dialect *dialect = in->getOrLoadDialect(kept, id, [&] {
      isNew = true;
      return std::make_unique<GoDialect>(kept, in, id, index);
    });
    if (isNew)
      static_cast<GoDialect *>(dialect)->job(MLIRGO_LOAD).run(word(dialect));
    return dialect;
  });
  // A context of foreign code may have been given this dialect before.
  if (context->getLoadedDialect(kept) || context->getDialectRegistry().getDialectAllocator(kept))
    return context->getOrLoadDialect(kept)->getTypeID() == id;
  context->appendDialectRegistry(registry);
  Pool::give(context);
  return true;
}

void mlirgoSetDialectJobs(MlirDialect dialect, uint64_t jobs) { unwrap(dialect).jobs = jobs; }

void mlirgoAddDialectPattern(MlirDialect dialect, MlirIdentifier op, intptr_t benefit, intptr_t index) {
  unwrap(dialect).patterns.emplace_back(unwrap(op), benefit, index);
}

uintptr_t mlirgoNewNodeModel(MlirDialect dialect, intptr_t shape, intptr_t element, intptr_t type, MlirIdentifier alias, bool asksAlias) {
  NodeModel &model = *unwrap(dialect).nodes.emplace_back(std::make_unique<NodeModel>());
  model.shape = static_cast<int>(shape);
  model.element = static_cast<int>(element);
  model.type = static_cast<int>(type);
  model.alias = unwrap(alias);
  model.asksAlias = asksAlias;
  return word(&model);
}

void mlirgoAddParameter(uintptr_t model, intptr_t holds, intptr_t depth) {
  at<NodeModel>(model).parameters.push_back({static_cast<unsigned>(holds), static_cast<unsigned>(depth)});
}

void mlirgoAddNodeTrait(uintptr_t model, MlirStringRef name) { llvm::append_range(at<NodeModel>(model).traits, traitIDs(text(name))); }

void mlirgoAddNodeInterface(uintptr_t model, MlirStringRef name) { addNodeInterface(at<NodeModel>(model), text(name)); }

MlirTypeID mlirgoRegisterNode(MlirDialect dialect, uintptr_t address, bool isType, MlirStringRef name) {
  auto &model = at<NodeModel>(address);
  model.id = identityOf((isType ? "mlirgo type " : "mlirgo attribute ") + text(name));
  registerNode(unwrap(dialect), model, isType, keep(text(name)));
  return {model.id.getAsOpaquePointer()};
}

uintptr_t mlirgoNewOpModel(MlirDialect dialect, MlirStringRef name, intptr_t index, uint64_t jobs, intptr_t flags) {
  return word(new OpModel(text(name), unwrap(dialect), identityOf("mlirgo op " + text(name)), index, jobs, flags));
}

void mlirgoAddSlot(uintptr_t address, MlirStringRef name, intptr_t flags) {
  auto &model = at<OpModel>(address);
  MLIRContext *context = model.owner.getContext();
  StringAttr plain = StringAttr::get(context, text(name));
  bool isProperty = flags & MLIRGO_SLOT_PROPERTY;
  if (!isProperty) {
    auto *place = llvm::partition_point(model.sortedSlots, [&](unsigned slot) { return model.slots[slot].name.getValue() < text(name); });
    model.sortedSlots.insert(place, model.slots.size());
  }
  if (flags & MLIRGO_SLOT_SEGMENTS)
    (text(name) == "operandSegmentSizes" ? model.operands : model.results).segments = static_cast<int>(model.slots.size());
  model.slots.push_back({plain, isProperty ? StringAttr::get(context, "$" + text(name)) : plain, static_cast<unsigned>(flags), nullptr});
}

void mlirgoAddMember(uintptr_t address, bool isResult, intptr_t arity, intptr_t sizes, MlirIdentifier name) {
  auto &model = at<OpModel>(address);
  (isResult ? model.results : model.operands).list.push_back({static_cast<unsigned>(arity), static_cast<int>(sizes), unwrap(name)});
}

void mlirgoAddEffect(uintptr_t model, intptr_t kind, MlirStringRef resource, intptr_t stage, bool full, intptr_t on, intptr_t member) {
  at<OpModel>(model).effects.push_back({effectKind(kind), resourceNamed(text(resource)), static_cast<int>(stage), full,
                                        static_cast<unsigned>(on), static_cast<unsigned>(member)});
}

void mlirgoAddForwarded(uintptr_t model, intptr_t operand) { at<OpModel>(model).forwarded.push_back(static_cast<int>(operand)); }

void mlirgoSetCall(uintptr_t model, intptr_t on, intptr_t callee, intptr_t arguments) {
  at<OpModel>(model).call = {static_cast<unsigned>(on), static_cast<unsigned>(callee), static_cast<int>(arguments)};
}

void mlirgoAddOpTrait(uintptr_t model, MlirStringRef name) { addTrait(at<OpModel>(model), text(name)); }

bool mlirgoAddOpInterface(uintptr_t address, MlirStringRef interface, uint64_t graphs, MlirStringRef defaultDialect) {
  static const std::pair<const char *, void (*)(OpModel &)> plain[] = {
      {"ArgAndResultAttrsOpInterface", addArgumentAttrs},
      {"BranchOpInterface", addBranch},
      {"CallOpInterface", addCall},
      {"CallableOpInterface", addCallable},
      {"CastOpInterface", addCast},
      {"ConditionallySpeculatable", addSpeculation},
      {"FunctionOpInterface", addFunction},
      {"MemoryEffectOpInterface", [](OpModel &model) { add<MemoryEffectOpInterface>(model.getInterfaceMap()).getEffects = getEffects; }},
      {"RegionBranchTerminatorOpInterface", addRegionTerminator},
      {"SymbolOpInterface", addSymbol},
      {"SymbolUserOpInterface", addSymbolUser},
  };
  auto &model = at<OpModel>(address);
  StringRef name = text(interface);
  if (name == "InferTypeOpInterface")
    return addInference(model);
  if (name == "OpAsmOpInterface")
    return addNames(model, text(defaultDialect));
  if (name == "RegionKindInterface")
    return addRegionKinds(model, graphs);
  for (auto [known, addTo] : plain)
    if (name == known)
      addTo(model);
  return true;
}

void mlirgoRegisterOp(uintptr_t address) {
  auto &model = at<OpModel>(address);
  if (!model.slots.empty()) {
    auto &bytecode = add<BytecodeOpInterface>(model.getInterfaceMap());
    bytecode.readProperties = readProperties;
    bytecode.writeProperties = writeProperties;
  }
  if (model.is(MLIRGO_JUMPS) && !model.owner.jump)
    model.owner.jump = &model;
  SmallVector<StringRef> names;
  for (unsigned slot : model.sortedSlots)
    names.push_back(model.slots[slot].name.getValue());
  RegisteredOperationName::insert(std::unique_ptr<OperationName::Impl>(&model), names);
}

void mlirgoSetInitial(uintptr_t model, intptr_t slot, MlirAttribute value) { at<OpModel>(model).slots[slot].initial = unwrap(value); }

uintptr_t mlirgoMakeNode(MlirDialect dialect, intptr_t index, bool isType, intptr_t count, const MlirAttribute *values) {
  GoDialect &owner = unwrap(dialect);
  ArrayRef<Attribute> all(reinterpret_cast<const Attribute *>(values), count);
  const NodeModel *model = owner.nodes[index].get();
  return isType ? word(makeNode<Type>(owner.getContext(), model, all)) : word(makeNode<Attribute>(owner.getContext(), model, all));
}

void mlirgoReadNode(uintptr_t node, bool isType, MlirAttribute *values) {
  for (Attribute value : isType ? storageOf(as<Type>(node)).values : storageOf(as<Attribute>(node)).values)
    (values++)->ptr = value.getAsOpaquePointer();
}

void mlirgoEmitOpError(MlirOperation op, MlirStringRef message) { unwrap(op)->emitOpError(text(message)); }

void mlirgoEmitErrorAt(MlirLocation location, MlirStringRef message) {
  emitError(Location::getFromOpaquePointer(location.ptr), text(message));
}

bool mlirgoMayUse(MlirOperation raw, MlirValue rawValue) {
  Operation *op = unwrap(raw);
  Value value = Value::getFromOpaquePointer(rawValue.ptr);
  if (llvm::is_contained(op->getOperands(), value))
    return true;
  Region *home = value.getParentRegion();
  for (; op->getParentRegion() != home; op = op->getParentOp())
    if (!op->getParentOp() || isIsolated(op->getParentOp()->getName()))
      return false;
  // Dominance between blocks is left to the verifier.
  Operation *source = value.getDefiningOp();
  if (!home || !source || source->getBlock() != op->getBlock() || mayBeGraphRegion(*home))
    return home && source != op;
  // An operand of an operand is the usual answer, and needs no numbering of the block.
  auto uses = [&](Value operand) { return operand.getDefiningOp() && llvm::is_contained(operand.getDefiningOp()->getOperands(), value); };
  return llvm::any_of(op->getOperands(), uses) || source->isBeforeInBlock(op);
}

bool mlirgoIsConstant(MlirOperation op) {
  static const std::array<TypeID, 2> ids = traitIDs("mlir::OpTrait::ConstantLike");
  return has(unwrap(op)->getName(), ids);
}

MlirOperation mlirgoNearestSymbol(uintptr_t tables, MlirOperation from, MlirAttribute name) {
  return {at<SymbolTableCollection>(tables).lookupNearestSymbolFrom(unwrap(from), cast<SymbolRefAttr>(unwrap(name)))};
}

bool mlirgoReadNumber(uintptr_t address, bool isBool, uint64_t *number) {
  auto &reader = at<DialectBytecodeReader>(address);
  if (!isBool)
    return succeeded(reader.readVarInt(*number));
  bool truth = false;
  bool read = succeeded(reader.readBool(truth));
  *number = truth;
  return read;
}

MlirAttribute mlirgoReadAttr(uintptr_t address, bool isString) {
  auto &reader = at<DialectBytecodeReader>(address);
  Attribute attr;
  if (StringRef string; isString && succeeded(reader.readString(string)))
    attr = StringAttr::get(reader.getContext(), string);
  else if (!isString && failed(reader.readAttribute(attr)))
    attr = nullptr;
  return {attr.getAsOpaquePointer()};
}

void mlirgoWriteNumber(uintptr_t address, bool isBool, uint64_t number) {
  auto &writer = at<DialectBytecodeWriter>(address);
  isBool ? writer.writeOwnedBool(number != 0) : writer.writeVarInt(number);
}

void mlirgoWriteAttr(uintptr_t address, bool isString, MlirAttribute attr) {
  auto &writer = at<DialectBytecodeWriter>(address);
  isString ? writer.writeOwnedString(cast<StringAttr>(unwrap(attr)).getValue()) : writer.writeAttribute(unwrap(attr));
}

void mlirgoSetLongOut(uintptr_t job, intptr_t count, const uintptr_t *words) {
  size_t size = count * sizeof *words;
  at<MlirgoJob>(job).longOut = word(memcpy(mlirgoAllocate(size), words, size));
}

bool mlirgoFollowTrail(uintptr_t trail, uintptr_t batch, bool peeked) { return at<Trail>(trail).follow(at<MlirgoBatch>(batch), peeked); }

void mlirgoAbandonJob(uintptr_t job) { static_cast<Job &>(at<MlirgoJob>(job)).abandonCaller(); }
