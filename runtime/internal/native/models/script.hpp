// Printing an op without a call of Go, by the steps that Go has given for one like it.
//
// A script is a StringAttr. It holds how many steps and words there are, as two
// uint32_t, and then the steps, the words and the bytes of an MlirgoBatch.

// take copies the start of a script, which need not be aligned.
template <typename T> void take(StringRef &script, MutableArrayRef<T> into) {
  std::copy_n(script.data(), into.size() * sizeof(T), reinterpret_cast<char *>(into.data()));
  script = script.drop_front(into.size() * sizeof(T));
}

void replay(StringRef script, Operation *op, OpAsmPrinter &printer) {
  std::array<uint32_t, 2> counts = {};
  take<uint32_t>(script, counts);
  SmallVector<MlirgoStep, 16> steps;
  steps.resize_for_overwrite(counts[0]);
  take<MlirgoStep>(script, steps);
  SmallVector<uintptr_t> words(counts[1]);
  take<uintptr_t>(script, words);
  for (MlirgoStep &step : steps) {
    if (step.what == MLIRGO_PRINT_OPERAND)
      step.a = word(op->getOperand(step.a));
    else if (step.what == MLIRGO_PRINT_SUCCESSOR)
      step.a = word(op->getSuccessor(step.a));
    else if (step.what == MLIRGO_PRINT_ATTR_DICT || step.what == MLIRGO_PRINT_PROP_DICT)
      step.a = word(op);
  }
  MlirgoBatch batch = {};
  batch.steps = word(steps.data());
  batch.count = steps.size();
  batch.bytes = word(script.data());
  batch.words = word(words.data());
  mlirgoRunPrinter(word<AsmPrinter>(&printer), word(&batch));
}

// scriptOf returns null if Go must print the op.
StringAttr scriptOf(OpModel &model, Operation *op) {
  if (!model.wants(MLIRGO_SCRIPT))
    return nullptr;
  Key key = {word(&model), MLIRGO_SCRIPT, op->getNumSuccessors()};
  for (size_t i = 0; i < model.slots.size(); i++) {
    Attribute value = OpModel::values(op)[i];
    if (value && model.slots[i].is(MLIRGO_SLOT_BY_KIND) && kindOf(value) != word(value))
      return nullptr; // few other ops will have this number or name
    key.push_back(word(value));
  }
  addTypes(key, op->getOperands());
  addTypes(key, op->getResults());
  constexpr size_t mostScripts = 1 << 14; // each lasts as long as the context
  return asName(model.owner.answers.get(key, [&] { return model.owner.scripts++ < mostScripts ? model.job(MLIRGO_SCRIPT, op).run() : 0; }));
}
