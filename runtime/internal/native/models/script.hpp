// A script is a batch of steps that Go has given for one op, and that serves for the
// ops like it, which then need no call of Go.
//
// It is kept as a StringAttr, which holds how many steps and words there are, as two
// uint32_t, and then the steps, the words and the bytes.

// A Script is a copy of one to fill in and run.
class Script {
  StringRef rest;

  template <typename T> void take(T *into, size_t count) {
    std::copy_n(rest.data(), count * sizeof(T), reinterpret_cast<char *>(into));
    rest = rest.drop_front(count * sizeof(T));
  }

public:
  SmallVector<MlirgoStep, 16> steps;
  SmallVector<uintptr_t, 24> words;

  explicit Script(StringAttr kept) : rest(kept.getValue()) {
    uint32_t counts[2];
    take(counts, 2);
    steps.resize_for_overwrite(counts[0]);
    take(steps.data(), counts[0]);
    words.resize_for_overwrite(counts[1]);
    take(words.data(), counts[1]);
  }

  MlirgoBatch batch() { return {word(steps.data()), steps.size(), word(rest.data()), word(words.data()), 0, 0, 0, 0}; }

  static StringAttr keep(MLIRContext *context, ArrayRef<MlirgoStep> steps, ArrayRef<uintptr_t> words, StringRef bytes) {
    auto raw = [](auto list) { return StringRef(reinterpret_cast<const char *>(list.data()), list.size() * sizeof list[0]); };
    const uint32_t counts[] = {static_cast<uint32_t>(steps.size()), static_cast<uint32_t>(words.size())};
    return StringAttr::get(context, raw(ArrayRef(counts)) + raw(steps) + raw(words) + bytes);
  }
};

bool mayAddScript(OpModel &model) {
  constexpr size_t most = 1 << 15; // each lasts as long as the context
  return model.owner.scripts++ < most;
}

// printBy takes a script that has an index for each operand and successor.
void printBy(StringAttr kept, Operation *op, OpAsmPrinter &printer) {
  Script script(kept);
  for (MlirgoStep &step : script.steps) {
    if (step.what == MLIRGO_PRINT_OPERAND)
      step.a = word(op->getOperand(step.a));
    else if (step.what == MLIRGO_PRINT_SUCCESSOR)
      step.a = word(op->getSuccessor(step.a));
    else if (step.what == MLIRGO_PRINT_ATTR_DICT || step.what == MLIRGO_PRINT_PROP_DICT)
      step.a = word(op);
  }
  MlirgoBatch batch = script.batch();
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
  return asName(model.owner.answers.get(key, [&] { return mayAddScript(model) ? model.job(MLIRGO_SCRIPT, op).run() : 0; }));
}
