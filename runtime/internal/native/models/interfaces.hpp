// The other interfaces of ops.

using Effects = SmallVectorImpl<MemoryEffects::EffectInstance>;

MemoryEffects::Effect *effectKind(uintptr_t kind) {
  MemoryEffects::Effect *kinds[] = {MemoryEffects::Allocate::get(), MemoryEffects::Free::get(), MemoryEffects::Read::get(),
                                    MemoryEffects::Write::get()};
  return kinds[kind];
}

// resourceNamed returns the one resource that has a C++ name.
SideEffects::Resource *resourceNamed(StringRef name) {
  struct Named final : SideEffects::Resource {
    StringRef name;
    Named(TypeID id, StringRef name) : Resource(id), name(name) {}
    StringRef getName() override { return name; }
  };
  if (name.empty() || name == "mlir::SideEffects::DefaultResource")
    return SideEffects::DefaultResource::get();
  if (name == "mlir::SideEffects::AutomaticAllocationScopeResource")
    return SideEffects::AutomaticAllocationScopeResource::get();
  static std::mutex mutex;
  static auto &all = *new llvm::StringMap<Named>;
  std::lock_guard lock(mutex);
  return &all.try_emplace(name, identityOf(name), keep(name)).first->second;
}

void addHookEffects(Operation *op, Effects &effects) {
  Job job = OpModel::of(op).job(MLIRGO_EFFECTS, op);
  if (!job.run()) {
    effects.emplace_back(MemoryEffects::Write::get()); // so that the op is kept
    return;
  }
  for (ArrayRef<uintptr_t> rest = job.results(); !rest.empty(); rest = rest.drop_front(2)) {
    MemoryEffects::Effect *kind = effectKind(rest[0]);
    auto value = as<Value>(rest[1]);
    auto *use = llvm::find_if(op->getOpOperands(), [&](OpOperand &operand) { return operand.get() == value; });
    if (!value)
      effects.emplace_back(kind);
    else if (use != op->getOpOperands().end())
      effects.emplace_back(kind, use);
    else if (auto result = dyn_cast<OpResult>(value))
      effects.emplace_back(kind, result);
    else
      effects.emplace_back(kind, cast<BlockArgument>(value));
  }
}

void getEffects(const MemoryEffectOpInterface::Concept *, Operation *op, Effects &effects) {
  OpModel &model = OpModel::of(op);
  for (const Effect &e : model.effects) {
    if (e.on == MLIRGO_ON_OP) {
      effects.emplace_back(e.kind, e.stage, e.full, e.resource);
    } else if (e.on == MLIRGO_ON_OPERAND) {
      auto [start, length] = model.range(op, model.operands, e.member, op->getNumOperands());
      for (unsigned i = start; i < start + length; i++)
        effects.emplace_back(e.kind, &op->getOpOperand(i), e.stage, e.full, e.resource);
    } else if (e.on == MLIRGO_ON_RESULT) {
      auto [start, length] = model.range(op, model.results, e.member, op->getNumResults());
      for (unsigned i = start; i < start + length; i++)
        effects.emplace_back(e.kind, op->getResult(i), e.stage, e.full, e.resource);
    } else if (auto symbol = dyn_cast_if_present<SymbolRefAttr>(OpModel::values(op)[e.member])) {
      effects.emplace_back(e.kind, symbol, e.stage, e.full, e.resource);
    }
  }
  if (model.wants(MLIRGO_EFFECTS))
    addHookEffects(op, effects);
}

void addSpeculation(OpModel &model) {
  auto &speculate = add<ConditionallySpeculatable>(model.getInterfaceMap()).getSpeculatability;
  if (model.hasTrait(traitIDs("mlir::OpTrait::AlwaysSpeculatableImplTrait")[0]))
    speculate = [](auto, Operation *) { return Speculation::Speculatable; };
  else if (model.hasTrait(traitIDs("mlir::OpTrait::RecursivelySpeculatableImplTrait")[0]))
    speculate = [](auto, Operation *) { return Speculation::RecursivelySpeculatable; };
  else
    speculate = [](auto, Operation *op) {
      return OpModel::of(op).asks(MLIRGO_SPECULATABLE, op, false) ? Speculation::Speculatable : Speculation::NotSpeculatable;
    };
}

SuccessorOperands successorOperands(const BranchOpInterface::Concept *, Operation *op, unsigned successor) {
  OpModel &model = OpModel::of(op);
  size_t member = std::min<size_t>(successor, model.forwarded.size() - 1); // only the last can be variadic
  int operand = model.forwarded[member];
  MutableOperandRange operands = model.operandsOf(op, operand);
  if (operand < 0 || model.operands.list[operand].arity != MLIRGO_NESTED)
    return SuccessorOperands(operands);
  int slot = model.operands.list[operand].sizes;
  auto sizes = dyn_cast_if_present<DenseI32ArrayAttr>(OpModel::values(op)[slot]);
  if (!sizes || successor - member >= sizes.asArrayRef().size())
    return SuccessorOperands(model.operandsOf(op, -1));
  return SuccessorOperands(operands.split(NamedAttribute(model.slots[slot].name, sizes))[successor - member]);
}

void addBranch(OpModel &model) {
  auto &branch = add<BranchOpInterface>(model.getInterfaceMap());
  branch.getSuccessorOperands = successorOperands;
  branch.getSuccessorBlockArgument = [](auto, Operation *op, unsigned operand) -> std::optional<BlockArgument> {
    for (unsigned i = 0; i < op->getNumSuccessors(); i++)
      if (auto argument = detail::getBranchSuccessorArgument(successorOperands(nullptr, op, i), operand, op->getSuccessor(i)))
        return argument;
    return std::nullopt;
  };
  branch.getSuccessorForOperands = [](auto, Operation *op, ArrayRef<Attribute> constants) -> Block * {
    OpModel &own = OpModel::of(op);
    if (!own.wants(MLIRGO_SUCCESSOR))
      return nullptr;
    return reinterpret_cast<Block *>(own.job(MLIRGO_SUCCESSOR, op).with(withConstants(op, constants)).run());
  };
  branch.areTypesCompatible = [](auto, Operation *, Type a, Type b) { return a == b; };
  model.verifiers.push_back([](Operation *op) {
    for (unsigned i = 0; i < op->getNumSuccessors(); i++)
      if (failed(detail::verifyBranchSuccessorOperands(op, i, successorOperands(nullptr, op, i))))
        return failure();
    return success();
  });
}

void addRegionTerminator(OpModel &model) {
  auto &terminator = add<RegionBranchTerminatorOpInterface>(model.getInterfaceMap());
  terminator.getMutableSuccessorOperands = [](auto, Operation *op, RegionSuccessor) { return MutableOperandRange(op); };
  terminator.getSuccessorRegions = [](auto, Operation *op, ArrayRef<Attribute>, SmallVectorImpl<RegionSuccessor> &regions) {
    if (auto parent = dyn_cast_if_present<RegionBranchOpInterface>(op->getParentOp()))
      parent.getSuccessorRegions(cast<RegionBranchTerminatorOpInterface>(op), regions);
  };
}

// graphs has a bit for each region that is a graph. The last bit stands for all after it.
RegionKind regionKind(uintptr_t graphs, unsigned index) {
  return graphs >> std::min<size_t>(index, 8 * sizeof graphs - 1) & 1 ? RegionKind::Graph : RegionKind::SSACFG;
}

bool hasDominance(uintptr_t graphs, unsigned index) { return regionKind(graphs, index) == RegionKind::SSACFG; }

bool addRegionKinds(OpModel &model, uintptr_t graphs) {
  auto &kinds = add<RegionKindInterface>(model.getInterfaceMap());
  kinds.getRegionKind = Thunks<64, regionKind>::bind(graphs);
  kinds.hasSSADominance = Thunks<64, hasDominance>::bind(graphs);
  return kinds.getRegionKind && kinds.hasSSADominance;
}

// addCast leaves the check of the types to Go's verifier, which knows the op.
void addCast(OpModel &model) {
  add<CastOpInterface>(model.getInterfaceMap()).areCastCompatible = [](TypeRange, TypeRange) { return true; };
  model.folders.push_back(impl::foldCastInterfaceOp);
}

void nameValues(Job &job, ValueRange values, OpAsmSetValueNameFn set) {
  for (auto [value, name] : llvm::zip(values, job.results()))
    if (name)
      set(value, asName(name).getValue());
}

void nameResults(const OpAsmOpInterface::Concept *, Operation *op, OpAsmSetValueNameFn set) {
  OpModel &model = OpModel::of(op);
  if (model.wants(MLIRGO_RESULT_NAMES)) {
    Job job = model.job(MLIRGO_RESULT_NAMES, op);
    job.run();
    return nameValues(job, op->getResults(), set);
  }
  for (unsigned i = 0; i < model.results.list.size(); i++)
    if (StringAttr name = model.results.list[i].name)
      if (auto [start, length] = model.range(op, model.results, i, op->getNumResults()); length > 0)
        set(op->getResult(start), name.getValue());
}

StringRef keptText(uintptr_t text) { return reinterpret_cast<const char *>(text); }

bool addNames(OpModel &model, StringRef defaultDialect) {
  auto &names = add<OpAsmOpInterface>(model.getInterfaceMap());
  names.getAsmResultNames = nameResults;
  names.getAsmBlockArgumentNames = [](auto, Operation *op, Region &region, OpAsmSetValueNameFn set) {
    if (OpModel &own = OpModel::of(op); own.wants(MLIRGO_ARGUMENT_NAMES) && !region.empty()) {
      Job job = own.job(MLIRGO_ARGUMENT_NAMES, op);
      job.run(word(&region));
      nameValues(job, region.getArguments(), set);
    }
  };
  names.getAsmBlockNames = [](auto, Operation *, OpAsmSetBlockNameFn) {};
  names.getDefaultDialect = Thunks<128, keptText>::bind(word(keep(defaultDialect).data()));
  return names.getDefaultDialect;
}
