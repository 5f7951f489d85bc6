// The interfaces of symbols, functions and calls.

using Visibility = SymbolTable::Visibility;

LogicalResult verifySymbol(Operation *op) {
  if (OpModel::of(op).is(MLIRGO_OPTIONAL_SYMBOL) && !op->getAttr(SymbolTable::getSymbolAttrName()))
    return success();
  if (failed(detail::verifySymbol(op)))
    return failure();
  if (auto symbol = cast<SymbolOpInterface>(op); symbol.isPublic() && symbol.isDeclaration())
    return op->emitOpError("symbol declaration cannot have public visibility");
  if (op->getNumResults() > 0)
    return op->emitOpError("symbols must not have results");
  static const std::array<TypeID, 2> table = traitIDs("mlir::OpTrait::SymbolTable");
  Operation *parent = op->getParentOp();
  if (parent && parent->isRegistered() && !has(parent->getName(), table))
    return op->emitOpError("symbol's parent must have the SymbolTable trait");
  return success();
}

template <Visibility wanted>
void addVisibility(bool (*&is)(const SymbolOpInterface::Concept *, Operation *),
                   void (*&set)(const SymbolOpInterface::Concept *, Operation *)) {
  is = [](auto, Operation *op) { return SymbolTable::getSymbolVisibility(op) == wanted; };
  set = [](auto, Operation *op) { SymbolTable::setSymbolVisibility(op, wanted); };
}

void addSymbol(OpModel &model) {
  auto &symbol = add<SymbolOpInterface>(model.getInterfaceMap());
  symbol.getNameAttr = [](auto, Operation *op) { return SymbolTable::getSymbolName(op); };
  symbol.setName = [](auto, Operation *op, StringAttr name) { SymbolTable::setSymbolName(op, name); };
  symbol.getVisibility = [](auto, Operation *op) { return SymbolTable::getSymbolVisibility(op); };
  symbol.setVisibility = [](auto, Operation *op, Visibility to) { SymbolTable::setSymbolVisibility(op, to); };
  addVisibility<Visibility::Nested>(symbol.isNested, symbol.setNested);
  addVisibility<Visibility::Private>(symbol.isPrivate, symbol.setPrivate);
  addVisibility<Visibility::Public>(symbol.isPublic, symbol.setPublic);
  symbol.getSymbolUses = [](auto, Operation *op, Operation *from) { return SymbolTable::getSymbolUses(op, from); };
  symbol.symbolKnownUseEmpty = [](auto, Operation *op, Operation *from) { return SymbolTable::symbolKnownUseEmpty(op, from); };
  symbol.replaceAllSymbolUses = [](auto, Operation *op, StringAttr name, Operation *from) {
    return SymbolTable::replaceAllSymbolUses(op, name, from);
  };
  symbol.isOptionalSymbol = [](auto, Operation *op) { return OpModel::of(op).is(MLIRGO_OPTIONAL_SYMBOL); };
  symbol.canDiscardOnUseEmpty = [](auto, Operation *op) {
    return OpModel::of(op).asks(MLIRGO_CAN_DISCARD, op, SymbolTable::getSymbolVisibility(op) != Visibility::Public);
  };
  symbol.isDeclaration = [](auto, Operation *op) {
    OpModel &own = OpModel::of(op);
    return own.asks(MLIRGO_IS_DECLARATION, op, own.is(MLIRGO_DECLARED_IF_EMPTY) && op->getNumRegions() > 0 && op->getRegion(0).empty());
  };
  model.verifiers.push_back(verifySymbol);
}

// verifyUses is for a user of symbols that has no hook.
LogicalResult verifyUses(Operation *op, SymbolTableCollection &symbols) {
  OpModel &model = OpModel::of(op);
  auto call = dyn_cast<CallOpInterface>(op);
  for (unsigned slot : model.sortedSlots) {
    auto name = dyn_cast_if_present<SymbolRefAttr>(OpModel::values(op)[slot]);
    if (!name)
      continue;
    Operation *target = symbols.lookupNearestSymbolFrom(op, name);
    if (!target)
      return op->emitOpError() << "refers to " << name << ", which is no symbol here";
    if (!call || model.call.on != MLIRGO_ON_ATTR || model.call.callee != slot)
      continue;
    auto callee = dyn_cast<CallableOpInterface>(target);
    if (!callee)
      return op->emitOpError() << "calls " << name << ", which is no function";
    if (TypeRange(call.getArgOperands()) != callee.getArgumentTypes() || TypeRange(op->getResults()) != callee.getResultTypes())
      return op->emitOpError() << "does not match the type "
                               << FunctionType::get(op->getContext(), callee.getArgumentTypes(), callee.getResultTypes()) << " of " << name;
  }
  return success();
}

void addSymbolUser(OpModel &model) {
  add<SymbolUserOpInterface>(model.getInterfaceMap()).verifySymbolUses = [](auto, Operation *op, SymbolTableCollection &symbols) {
    OpModel &own = OpModel::of(op);
    return own.wants(MLIRGO_VERIFY_SYMBOLS) ? success(own.job(MLIRGO_VERIFY_SYMBOLS, op).run(word(&symbols))) : verifyUses(op, symbols);
  };
}

void addArgumentAttrs(OpModel &model) {
  auto &attrs = add<ArgAndResultAttrsOpInterface>(model.getInterfaceMap());
  attrs.getArgAttrsAttr = [](auto, Operation *op) { return op->getAttrOfType<ArrayAttr>("arg_attrs"); };
  attrs.getResAttrsAttr = [](auto, Operation *op) { return op->getAttrOfType<ArrayAttr>("res_attrs"); };
  attrs.setArgAttrsAttr = [](auto, Operation *op, ArrayAttr to) { to ? op->setAttr("arg_attrs", to) : void(op->removeAttr("arg_attrs")); };
  attrs.setResAttrsAttr = [](auto, Operation *op, ArrayAttr to) { to ? op->setAttr("res_attrs", to) : void(op->removeAttr("res_attrs")); };
  attrs.removeArgAttrsAttr = [](auto, Operation *op) { return op->removeAttr("arg_attrs"); };
  attrs.removeResAttrsAttr = [](auto, Operation *op) { return op->removeAttr("res_attrs"); };
}

Type declaredType(Operation *op) {
  auto held = op->getAttrOfType<TypeAttr>("function_type");
  return held ? held.getValue() : Type();
}

FunctionType signatureOf(Operation *op) {
  OpModel &model = OpModel::of(op);
  Type type = model.wants(MLIRGO_SIGNATURE) ? as<Type>(model.job(MLIRGO_SIGNATURE, op).run()) : declaredType(op);
  auto signature = dyn_cast_if_present<FunctionType>(type);
  return signature ? signature : FunctionType::get(op->getContext(), {}, {});
}

void addCallable(OpModel &model) {
  auto &callable = add<CallableOpInterface>(model.getInterfaceMap());
  callable.getCallableRegion = [](auto, Operation *op) {
    return op->getNumRegions() == 0 || op->getRegion(0).empty() ? nullptr : &op->getRegion(0);
  };
  callable.getArgumentTypes = [](auto, Operation *op) { return signatureOf(op).getInputs(); };
  callable.getResultTypes = [](auto, Operation *op) { return signatureOf(op).getResults(); };
}

LogicalResult verifyBody(const FunctionOpInterface::Concept *, Operation *op) {
  if (OpModel::of(op).is(MLIRGO_OWN_BODY_CHECK) || op->getRegion(0).empty())
    return success();
  ArrayRef<Type> wanted = signatureOf(op).getInputs();
  Block &entry = op->getRegion(0).front();
  if (entry.getNumArguments() != wanted.size())
    return op->emitOpError("entry block must have ") << wanted.size() << " arguments to match function signature";
  for (BlockArgument argument : entry.getArguments())
    if (unsigned i = argument.getArgNumber(); argument.getType() != wanted[i])
      return op->emitOpError("type of entry block argument #")
             << i << " is " << argument.getType() << ", but the function signature says " << wanted[i];
  return success();
}

void addFunction(OpModel &model) {
  auto &function = add<FunctionOpInterface>(model.getInterfaceMap());
  function.getFunctionType = [](auto, Operation *op) -> Type {
    Type declared = declaredType(op);
    return declared ? declared : signatureOf(op);
  };
  function.setFunctionTypeAttr = [](auto, Operation *op, TypeAttr type) { op->setAttr("function_type", type); };
  function.cloneTypeWith = [](auto, Operation *op, TypeRange inputs, TypeRange results) -> Type {
    return FunctionType::get(op->getContext(), inputs, results);
  };
  function.verifyBody = verifyBody;
  function.verifyType = [](auto, Operation *) { return success(); };
  model.verifiers.push_back([](Operation *op) { return function_interface_impl::verifyTrait(cast<FunctionOpInterface>(op)); });
}

void addCall(OpModel &model) {
  auto &call = add<CallOpInterface>(model.getInterfaceMap());
  call.getCallableForCallee = [](auto, Operation *op) -> CallInterfaceCallable {
    OpModel &own = OpModel::of(op);
    if (own.call.on == MLIRGO_ON_ATTR) {
      // A call without a callee calls what no table holds.
      auto name = dyn_cast_if_present<SymbolRefAttr>(OpModel::values(op)[own.call.callee]);
      return name ? name : SymbolRefAttr::get(op->getContext(), "");
    }
    return OperandRange(own.operandsOf(op, static_cast<int>(own.call.callee))).front();
  };
  call.setCalleeFromCallable = [](auto, Operation *op, CallInterfaceCallable callee) {
    OpModel &own = OpModel::of(op);
    if (own.call.on == MLIRGO_ON_ATTR)
      OpModel::values(op)[own.call.callee] = dyn_cast<SymbolRefAttr>(callee);
    else if (auto value = dyn_cast<Value>(callee))
      own.operandsOf(op, static_cast<int>(own.call.callee)).assign(value);
  };
  call.getArgOperandsMutable = [](auto, Operation *op) { return OpModel::of(op).operandsOf(op, OpModel::of(op).call.arguments); };
  call.getArgOperands = [](auto *self, Operation *op) -> OperandRange { return self->getArgOperandsMutable(self, op); };
  call.resolveCallableInTable = [](auto, Operation *op, SymbolTableCollection *symbols) {
    return call_interface_impl::resolveCallable(cast<CallOpInterface>(op), symbols);
  };
  call.resolveCallable = [](auto, Operation *op) { return call_interface_impl::resolveCallable(cast<CallOpInterface>(op)); };
}
