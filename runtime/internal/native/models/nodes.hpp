// Types and attributes, or nodes for short. Each parameter is stored as a builtin
// attribute, or null, so that one class serves all. Nothing here calls Go.

struct Parameter {
  unsigned holds;
  unsigned depth; // of the lists around what it holds
};

struct NodeModel {
  TypeID id;
  SmallVector<Parameter, 0> parameters;
  SmallVector<TypeID, 0> traits;
  detail::InterfaceMap interfaces;
  int shape = -1, element = -1, type = -1; // parameters
  StringAttr alias;
  bool asksAlias = false;
};

template <typename Base> struct NodeStorage : Base {
  using KeyTy = std::pair<const NodeModel *, ArrayRef<Attribute>>;
  const NodeModel *model;
  ArrayRef<Attribute> values;

  bool operator==(const KeyTy &key) const { return values == key.second; }
  static llvm::hash_code hashKey(const KeyTy &key) {
    return llvm::hash_value(StringRef(reinterpret_cast<const char *>(key.second.data()), key.second.size() * sizeof(Attribute)));
  }
  static NodeStorage *construct(StorageUniquer::StorageAllocator &allocator, const KeyTy &key) {
    auto *storage = new (allocator.allocate<NodeStorage>()) NodeStorage;
    storage->model = key.first;
    storage->values = allocator.copyInto(key.second);
    return storage;
  }
};

struct GoType : Type {
  using ImplType = NodeStorage<TypeStorage>;
  GoType(const ImplType *storage) : Type(storage) {}
};

struct GoAttr : Attribute {
  using ImplType = NodeStorage<AttributeStorage>;
  GoAttr(const ImplType *storage) : Attribute(storage) {}
};

GoType::ImplType &storageOf(Type type) { return *static_cast<GoType::ImplType *>(type.getImpl()); }
GoAttr::ImplType &storageOf(Attribute attr) { return *static_cast<GoAttr::ImplType *>(attr.getImpl()); }

template <typename Node> Node makeNode(MLIRContext *context, const NodeModel *model, ArrayRef<Attribute> values) {
  if constexpr (std::is_same_v<Node, Type>)
    return detail::TypeUniquer::getWithTypeID<GoType>(context, model->id, model, values);
  else
    return detail::AttributeUniquer::getWithTypeID<GoAttr>(context, model->id, model, values);
}

// mapLeaves returns a parameter with the types or attributes in it put through change.
Attribute mapLeaves(Attribute value, unsigned depth, function_ref<Attribute(Attribute)> change) {
  if (!value || depth == 0)
    return value ? change(value) : value;
  SmallVector<Attribute> elements;
  for (Attribute element : cast<ArrayAttr>(value))
    elements.push_back(mapLeaves(element, depth - 1, change));
  return ArrayAttr::get(value.getContext(), elements);
}

template <typename Node>
SmallVector<Attribute> mapParameters(Node node, function_ref<Attribute(Attribute)> attrs, function_ref<Type(Type)> types) {
  SmallVector<Attribute> values(storageOf(node).values);
  for (size_t i = 0; i < values.size(); i++) {
    auto [holds, depth] = storageOf(node).model->parameters[i];
    if (holds == MLIRGO_HOLDS_ATTRS)
      values[i] = mapLeaves(values[i], depth, attrs);
    else if (holds == MLIRGO_HOLDS_TYPES)
      values[i] = mapLeaves(values[i], depth, [&](Attribute held) { return TypeAttr::get(types(cast<TypeAttr>(held).getValue())); });
  }
  return values;
}

template <typename Node> void walkNode(Node node, function_ref<void(Attribute)> attrs, function_ref<void(Type)> types) {
  mapParameters(node, [&](Attribute attr) { return attrs(attr), attr; }, [&](Type type) { return types(type), type; });
}

template <typename Node> Node replaceInNode(Node node, ArrayRef<Attribute> attrs, ArrayRef<Type> types) {
  SmallVector<Attribute> values =
      mapParameters(node, [&](Attribute) { return attrs.consume_front(); }, [&](Type) { return types.consume_front(); });
  return makeNode<Node>(node.getContext(), storageOf(node).model, values);
}

template <typename Node> Type typeParameter(Node node, int parameter) {
  auto held = cast_if_present<TypeAttr>(storageOf(node).values[parameter]);
  return held ? held.getValue() : NoneType::get(node.getContext());
}

DenseI64ArrayAttr shapeOf(Type type) {
  int shape = storageOf(type).model->shape;
  return shape < 0 ? nullptr : dyn_cast_if_present<DenseI64ArrayAttr>(storageOf(type).values[shape]);
}

void addShape(NodeModel &model) {
  auto &shaped = add<ShapedType>(model.interfaces);
  shaped.getElementType = [](auto, Type type) { return typeParameter(type, storageOf(type).model->element); };
  shaped.hasRank = [](auto, Type type) { return static_cast<bool>(shapeOf(type)); };
  shaped.getShape = [](auto, Type type) { return shapeOf(type) ? shapeOf(type).asArrayRef() : ArrayRef<int64_t>(); };
  shaped.cloneWith = [](auto, Type type, std::optional<ArrayRef<int64_t>> shape, Type element) {
    const NodeModel *own = storageOf(type).model;
    SmallVector<Attribute> values(storageOf(type).values);
    if (shape && own->shape >= 0)
      values[own->shape] = DenseI64ArrayAttr::get(type.getContext(), *shape);
    values[own->element] = TypeAttr::get(element);
    return cast<ShapedType>(makeNode<Type>(type.getContext(), own, values));
  };
}

void addNodeInterface(NodeModel &model, StringRef name) {
  if (name == "MemRefElementTypeInterface")
    add<MemRefElementTypeInterface>(model.interfaces);
  else if (name == "VectorElementTypeInterface")
    add<VectorElementTypeInterface>(model.interfaces);
}

void registerNode(GoDialect &dialect, NodeModel &model, bool isType, StringRef name) {
  auto hasTrait = [&model](TypeID id) { return llvm::is_contained(model.traits, id); };
  if (isType) {
    if (model.element >= 0)
      addShape(model);
    dialect.add(model.id,
                AbstractType::get(dialect, std::move(model.interfaces), hasTrait, walkNode<Type>, replaceInNode<Type>, model.id, name));
    detail::TypeUniquer::registerType<GoType>(dialect.getContext(), model.id);
    return;
  }
  if (model.type >= 0)
    add<TypedAttr>(model.interfaces).getType = [](auto, Attribute attr) { return typeParameter(attr, storageOf(attr).model->type); };
  dialect.add(model.id, AbstractAttribute::get(dialect, std::move(model.interfaces), hasTrait, walkNode<Attribute>,
                                               replaceInNode<Attribute>, model.id, name));
  detail::AttributeUniquer::registerAttribute<GoAttr>(dialect.getContext(), model.id);
}
