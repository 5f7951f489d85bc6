// An op's inherent attributes and properties, in memory and in bytecode. Setting
// and getting them never calls Go, so the cheapest calls from Go may do that.

int OpModel::slotNamed(StringRef key) const {
  for (size_t i = 0; i < slots.size(); i++)
    if (slots[i].key.getValue() == key)
      return static_cast<int>(i);
  return -1;
}

std::optional<Attribute> OpModel::getInherentAttr(Operation *op, StringRef name) {
  if (slots.empty())
    return op->getDiscardableAttr(name);
  int slot = slotNamed(name);
  return slot < 0 ? std::nullopt : std::optional(values(op)[slot]);
}

void OpModel::setInherentAttr(Operation *op, StringAttr name, Attribute value) {
  if (slots.empty())
    return op->setDiscardableAttr(name, value);
  if (int slot = slotNamed(name.getValue()); slot >= 0)
    values(op)[slot] = value ? value : slots[slot].initial;
}

void OpModel::populateInherentAttrs(Operation *op, NamedAttrList &attrs) {
  for (unsigned slot : sortedSlots)
    if (Attribute value = values(op)[slot])
      attrs.append(slots[slot].name, value);
}

void OpModel::initProperties(OperationName, OpaqueProperties storage, OpaqueProperties from) {
  for (size_t i = 0; i < slots.size(); i++)
    values(storage)[i] = from && values(from)[i] ? values(from)[i] : slots[i].initial;
}

LogicalResult OpModel::setPropertiesFromAttr(OperationName, OpaqueProperties storage, Attribute attr, EmitError emitError) {
  auto refuse = [&](const Twine &why) { return emitError ? LogicalResult(emitError() << why) : failure(); };
  auto entries = dyn_cast_if_present<DictionaryAttr>(attr);
  if (slots.empty())
    return refuse("this operation does not support properties");
  if (!entries)
    return refuse("expected DictionaryAttr to set properties");
  for (size_t i = 0; i < slots.size(); i++) {
    const Slot &slot = slots[i];
    Attribute value = entries.get(slot.name.getValue());
    if (value && slot.is(MLIRGO_SLOT_PROPERTY)) {
      Key key = {word(this), MLIRGO_CONVERT_PROPERTY, i, word(value)};
      value = as<Attribute>(owner.answers.get(key, [&] { return job(MLIRGO_CONVERT_PROPERTY).run(i, word(value)); }));
      if (!value)
        return refuse("the property `" + slot.name.getValue() + "` cannot hold this value");
    }
    if (value)
      values(storage)[i] = value;
  }
  return success();
}

Attribute OpModel::getPropertiesAsAttr(Operation *op) {
  SmallVector<NamedAttribute> entries;
  for (size_t i = 0; i < slots.size(); i++)
    if (Attribute value = values(op)[i])
      entries.emplace_back(slots[i].name, value);
  return entries.empty() ? Attribute() : DictionaryAttr::get(op->getContext(), entries);
}

// The bytecode is mlir-tblgen's: the attributes by name, then the properties in
// order. Segment sizes come last, or before this version among the attributes.
constexpr int64_t segmentsAreProperties = 6;

// Pending holds the slots of an op that is yet to be made.
struct Pending {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Pending)
  Attribute values[MLIRGO_MOST_SLOTS];
  size_t count = 0;

  // The target may be an op's own storage, which has no room for more.
  // NOLINTNEXTLINE(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)
  void operator=(const Pending &from) { std::copy_n(from.values, from.count, values); }
};

LogicalResult readProperties(DialectBytecodeReader &reader, OperationState &state) {
  OpModel &model = OpModel::of(state.name);
  auto &pending = state.getOrAddProperties<Pending>();
  pending.count = model.slots.size();
  bool late = static_cast<int64_t>(reader.getBytecodeVersion()) >= segmentsAreProperties;
  for (unsigned i : model.sortedSlots) {
    const Slot &slot = model.slots[i];
    if (late && slot.is(MLIRGO_SLOT_SEGMENTS))
      continue;
    if (failed(slot.is(MLIRGO_SLOT_REQUIRED) ? reader.readAttribute(pending.values[i]) : reader.readOptionalAttribute(pending.values[i])))
      return failure();
  }
  for (size_t i = 0; i < pending.count; i++) {
    const Slot &slot = model.slots[i];
    if (slot.is(MLIRGO_SLOT_PROPERTY)) {
      pending.values[i] = as<Attribute>(model.job(MLIRGO_READ_PROPERTY).run(i, word(&reader)));
      if (!pending.values[i])
        return reader.emitError("cannot read the property `") << slot.name.getValue() << "`";
    } else if (late && slot.is(MLIRGO_SLOT_SEGMENTS)) {
      SmallVector<int32_t> sizes(cast<DenseI32ArrayAttr>(slot.initial).size());
      if (failed(reader.readSparseArray(MutableArrayRef(sizes))))
        return failure();
      pending.values[i] = DenseI32ArrayAttr::get(state.getContext(), sizes);
    }
  }
  return success();
}

void writeProperties(const BytecodeOpInterface::Concept *, Operation *op, DialectBytecodeWriter &writer) {
  OpModel &model = OpModel::of(op);
  Attribute *values = OpModel::values(op);
  bool late = writer.getBytecodeVersion() >= segmentsAreProperties;
  for (unsigned i : model.sortedSlots) {
    const Slot &slot = model.slots[i];
    if (late && slot.is(MLIRGO_SLOT_SEGMENTS))
      continue;
    if (slot.is(MLIRGO_SLOT_REQUIRED))
      writer.writeAttribute(values[i]);
    else
      writer.writeOptionalAttribute(values[i]);
  }
  for (size_t i = 0; i < model.slots.size(); i++) {
    const Slot &slot = model.slots[i];
    if (slot.is(MLIRGO_SLOT_PROPERTY)) {
      model.job(MLIRGO_WRITE_PROPERTY).with(word(values[i])).run(i, word(&writer));
    } else if (late && slot.is(MLIRGO_SLOT_SEGMENTS)) {
      auto sizes = dyn_cast<DenseI32ArrayAttr>(values[i]);
      writer.writeSparseArray((sizes ? sizes : cast<DenseI32ArrayAttr>(slot.initial)).asArrayRef());
    }
  }
}
