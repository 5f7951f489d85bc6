// Parsing an op by scripts. Go chooses each batch by what the earlier ones have put out,
// the names of operands aside. So that output is the key to the next script, or to the end.
// If a key is new, Go starts the op over, and is told what the batches so far have put out.

class Trail {
public:
  Trail(OpModel &model, OpAsmParser &parser, OperationState &state) : model(model), parser(parser), state(state) {}

  bool parse() {
    while (uintptr_t known = learns ? model.owner.answers.get(key, [] { return 0; }) : 0) {
      if (known == finished)
        return true;
      runScript(asName(known));
    }
    uintptr_t answer = model.job(MLIRGO_PARSE).with(word(this)).run(word(&parser), word(&state));
    if (answer == MLIRGO_PARSED && learns && mayAddScript(model))
      model.owner.answers.get(key, [] { return finished; });
    return answer;
  }

  // follow is mlirgoRunParser for Go. peeked says that it has chosen by the text itself.
  bool follow(MlirgoBatch &batch, bool peeked) {
    if (told == turns.size()) {
      if (!learns || peeked) {
        learns = false;
        return mlirgoRunParser(word<AsmParser>(&parser), word(&state), word(&batch));
      }
      learn(batch);
      run(batch);
    }
    const Turn &turn = turns[told++];
    std::copy_n(steps.data() + turn.firstStep, batch.count, stepsOf(batch).data());
    if (turn.length > batch.capacity)
      batch.out = word(mlirgoAllocate(turn.length * sizeof(uintptr_t)));
    std::copy_n(out.data() + turn.firstOut, turn.length, reinterpret_cast<uintptr_t *>(batch.out));
    batch.length = turn.length;
    batch.at = turn.at;
    return turn.ok;
  }

private:
  static constexpr uintptr_t finished = 1;
  static constexpr size_t operandWords = 4, mostWords = 256;

  // A Turn is a batch that has run.
  struct Turn {
    size_t firstStep, firstOut, length;
    uintptr_t at;
    bool ok;
  };

  OpModel &model;
  OpAsmParser &parser;
  OperationState &state;
  SmallVector<uintptr_t, 48> key = {word(&model), MLIRGO_PARSE};
  bool learns = true; // key tells all that Go has chosen by

  SmallVector<Turn, 4> turns;
  SmallVector<MlirgoStep, 24> steps;
  SmallVector<uintptr_t, 64> out;
  size_t told = 0; // how many turns Go knows of

  static MutableArrayRef<MlirgoStep> stepsOf(const MlirgoBatch &batch) {
    return {reinterpret_cast<MlirgoStep *>(batch.steps), batch.count};
  }

  // eachOperand visits the first word of each operand that steps add to the op.
  template <typename Visit> static void eachOperand(ArrayRef<MlirgoStep> all, uintptr_t *words, Visit visit) {
    for (const MlirgoStep &step : all)
      if (step.what == MLIRGO_PARSE_ADD_OPERANDS)
        for (size_t i = step.words.start; i < step.words.end; i += operandWords + 1)
          visit(words + i);
  }

  // learn keeps a batch, with each operand as its index in out.
  void learn(const MlirgoBatch &batch) {
    ArrayRef<MlirgoStep> all = stepsOf(batch);
    uint32_t wordCount = 0, byteCount = 0;
    for (const MlirgoStep &step : all) {
      learns &= step.what != MLIRGO_PARSE_ERROR;
      wordCount = std::max(wordCount, step.words.end);
      byteCount = std::max(byteCount, step.text.end);
    }
    if (learns = learns && mayAddScript(model); !learns)
      return;
    SmallVector<uintptr_t> words(ArrayRef(reinterpret_cast<const uintptr_t *>(batch.words), wordCount));
    eachOperand(all, words.data(), [&](uintptr_t *operand) {
      operand[0] = llvm::find(out, operand[0]) - out.begin(); // which is its place in the text
      std::fill_n(operand + 1, operandWords - 1, 0);
    });
    StringAttr kept = Script::keep(state.getContext(), all, words, {reinterpret_cast<const char *>(batch.bytes), byteCount});
    model.owner.answers.get(key, [&] { return word(kept); });
  }

  void runScript(StringAttr kept) {
    Script script(kept);
    eachOperand(script.steps, script.words.data(), [&](uintptr_t *operand) { std::copy_n(&out[*operand], operandWords, operand); });
    run(script.batch());
  }

  void run(MlirgoBatch batch) {
    uintptr_t few[32];
    batch.out = word(few);
    batch.capacity = std::size(few);
    bool ok = mlirgoRunParser(word<AsmParser>(&parser), word(&state), word(&batch));
    auto *words = reinterpret_cast<uintptr_t *>(batch.out);
    turns.push_back({steps.size(), out.size(), batch.length, batch.at, ok});
    llvm::append_range(steps, stepsOf(batch));
    out.append(words, words + batch.length);
    key.push_back(batch.count); // so that a batch without steps leads on too
    learns &= ok && out.size() <= mostWords;
    for (const MlirgoStep &step : stepsOf(batch))
      learns = learns && addToKey(step, {words + step.out.start, words + step.out.end});
    if (words != few)
      free(words);
  }

  // addToKey is false for output that few other ops will have.
  bool addToKey(const MlirgoStep &step, ArrayRef<uintptr_t> output) {
    key.push_back(2 * output.size() + step.done);
    switch (step.what) {
    case MLIRGO_PARSE_OPERAND:
    case MLIRGO_PARSE_OPERANDS:
      return true;
    case MLIRGO_PARSE_TYPE:
    case MLIRGO_PARSE_TYPES:
    case MLIRGO_PARSE_ARROW_TYPES:
    case MLIRGO_PARSE_STRIPPED_TYPE:
    case MLIRGO_PARSE_STRIPPED_ATTRIBUTE:
      llvm::append_range(key, output);
      return true;
    default:
      return output.empty();
    }
  }
};
