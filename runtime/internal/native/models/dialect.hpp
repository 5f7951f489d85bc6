// The dialect, and the interfaces that belong to it as a whole.

// build has a hook make one op in a module of its own, so that whatever else the
// hook leaves behind goes with that module, and MLIR hears of the op from builder.
Operation *GoDialect::build(MlirgoJobKind kind, OpBuilder &builder, uintptr_t from, Type type, Location location) const {
  if (!wants(kind))
    return nullptr;
  MlirModule scratch = mlirModuleCreateEmpty(MlirLocation{location.getAsOpaquePointer()});
  auto *op = reinterpret_cast<Operation *>(job(kind, static_cast<Operation *>(mlirModuleGetOperation(scratch).ptr)).run(from, word(type)));
  if (op) {
    op->remove();
    builder.insert(op);
  }
  mlirModuleDestroy(scratch);
  return op;
}

LogicalResult GoDialect::verifyAttribute(MlirgoJobKind kind, Operation *op, unsigned position, NamedAttribute attr) const {
  return success(!wants(kind) || job(kind, op).with({word(attr.getName()), word(attr.getValue())}).run(position));
}

struct Aliases final : OpAsmDialectInterface {
  using OpAsmDialectInterface::OpAsmDialectInterface;

  template <typename Node> AliasResult alias(MlirgoJobKind kind, Node node, raw_ostream &out) const {
    // MLIR asks every dialect about every node.
    if (&node.getDialect() != getDialect())
      return AliasResult::NoAlias;
    const NodeModel *model = storageOf(node).model;
    uintptr_t name = model->asksAlias ? static_cast<GoDialect *>(getDialect())->job(kind).run(word(node)) : word(model->alias);
    if (!name)
      return AliasResult::NoAlias;
    out << asName(name).getValue();
    return AliasResult::OverridableAlias;
  }
  AliasResult getAlias(Attribute attr, raw_ostream &out) const override { return alias(MLIRGO_ATTR_ALIAS, attr, out); }
  AliasResult getAlias(Type type, raw_ostream &out) const override { return alias(MLIRGO_TYPE_ALIAS, type, out); }
};

struct Inliner final : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  GoDialect &owner() const { return *static_cast<GoDialect *>(getDialect()); }
  bool allows(Operation *op) const { return op->getDialect() != getDialect() || OpModel::of(op).asks(MLIRGO_CAN_INLINE, op, true); }

  // jump returns the op that takes the place of a return among several blocks.
  std::optional<OperationName> jump() const {
    if (owner().jump)
      return owner().jump->operationName();
    return RegisteredOperationName::lookup("cf.br", getContext());
  }

  bool isLegalToInline(Operation *call, Operation *callable, bool) const override { return allows(call) && allows(callable); }
  bool isLegalToInline(Region *, Region *, bool, IRMapping &) const override { return true; }

  bool isLegalToInline(Operation *op, Region *to, bool, IRMapping &) const override {
    OpModel &model = OpModel::of(op);
    Operation *parent = op->getParentOp();
    auto callee = dyn_cast<CallableOpInterface>(parent);
    if (!callee) // its parent stays, or is some region that MLIR is flattening
      return allows(op);
    bool alone = op->getParentRegion()->hasOneBlock();
    if (model.is(MLIRGO_RETURNS))
      return op->getNumOperands() == callee.getResultTypes().size() && (alone || jump()) && allows(op);
    // MLIR drops the last op of a single block, as if it were a return.
    if (alone && op == &op->getBlock()->back())
      return false;
    return (!model.is(MLIRGO_BOUND_TO_PARENT) || to->getParentOp()->getName() == parent->getName()) && allows(op);
  }

  void handleTerminator(Operation *op, Block *next) const override {
    std::optional<OperationName> name = jump();
    if (!OpModel::of(op).is(MLIRGO_RETURNS) || !name)
      return;
    OperationState state(op->getLoc(), *name);
    state.addOperands(op->getOperands());
    state.addSuccessors(next);
    OpBuilder(op).create(state);
    op->erase();
  }

  void handleTerminator(Operation *op, ValueRange results) const override {
    for (auto [result, returned] : llvm::zip(results, op->getOperands()))
      result.replaceAllUsesWith(returned);
  }

  Operation *materializeCallConversion(OpBuilder &builder, Value input, Type type, Location location) const override {
    return owner().build(MLIRGO_CAST_FOR_CALL, builder, word(input), type, location);
  }
};

GoDialect::GoDialect(StringRef name, MLIRContext *context, TypeID id, uint32_t index)
    : Dialect(name, context, id), index(index), answers(context) {
  addInterfaces<Aliases, Inliner>();
}

GoDialect::~GoDialect() { job(MLIRGO_UNLOAD).run(); }
