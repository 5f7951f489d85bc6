// One run of the driver: its target, type converter and patterns.

template <typename T> uintptr_t word(T object) { return reinterpret_cast<uintptr_t>(object.getAsOpaquePointer()); }
Value valueAt(uintptr_t address) { return Value::getFromOpaquePointer(reinterpret_cast<void *>(address)); }
Type typeAt(uintptr_t address) { return Type::getFromOpaquePointer(reinterpret_cast<void *>(address)); }

// What Go has said of all ops of one name.
struct Rule {
  uintptr_t verdict, flags, number;
};

struct Run final : RewriterBase::Listener {
  // A pattern for any op. Upstream's have the benefit 1.
  struct Step final : RewritePattern {
    using Function = LogicalResult (Run::*)(Operation *, ConversionPatternRewriter &);
    Run &run;
    Function function;

    Step(Run &run, Function function, unsigned benefit)
        : RewritePattern(MatchAnyOpTypeTag(), benefit, run.context), run(run), function(function) {
      setHasBoundedRewriteRecursion(); // by Go
    }
    LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
      return (run.*function)(op, static_cast<ConversionPatternRewriter &>(rewriter));
    }
  };

  // It has MLIR convert an op's operands, and then asks Go.
  struct OperandsFor final : ConversionPattern {
    Run &run;

    explicit OperandsFor(Run &run) : ConversionPattern(MatchAnyOpTypeTag(), 1, run.context), run(run) {
      typeConverter = run.flags & MLIRGO_CONVERTS_TYPES ? &run.types : nullptr;
    }
    using ConversionPattern::matchAndRewrite;
    LogicalResult matchAndRewrite(Operation *op, ArrayRef<ValueRange> operands, ConversionPatternRewriter &) const override {
      return run.askPatterns(op, operands);
    }
  };

  Operation *root;
  MLIRContext *context;
  intptr_t flags;
  TypeConverter types;
  ConversionTarget target, structural;
  RewritePatternSet patterns;
  OperandsFor operandsFor;

  DenseMap<OperationName, Rule> rules;
  DenseSet<Operation *> foundLegal; // of the ops whose legality can change
  SmallVector<uintptr_t> answer;
  ConversionPatternRewriter *rewriter = nullptr; // from the first pattern on
  uintptr_t depth = 0;                           // of the patterns whose new ops are being legalized
  bool stopped = false;

  // About the op that is being converted.
  uintptr_t lastName = 0, lastLocation = 0;
  bool askedPatterns = false, triedStructural = false;

  Run(Operation *root, intptr_t flags)
      : root(root), context(root->getContext()), flags(flags), target(*context), structural(*context), patterns(context),
        operandsFor(*this) {
    target.markUnknownOpDynamicallyLegal([this](Operation *op) { return isLegal(op); });
    patterns.add(std::make_unique<Step>(*this, &Run::foldOrAsk, 2));
    patterns.add(std::make_unique<Step>(*this, &Run::giveUp, 0));
    addTypes();
    addStructural();
  }

  bool ask(MlirgoConversionQuestion question, Operation *op, ArrayRef<uintptr_t> words) {
    if (stopped)
      return false;
    MlirgoWords extra = {words.data(), words.size()};
    sigjmp_buf *guard = mlirgoArm(nullptr);
    bool reply = mlirgoAskGo(question, reinterpret_cast<uintptr_t>(op), reinterpret_cast<uintptr_t>(&extra));
    mlirgoArm(guard);
    return reply && !stopped;
  }

  void addTypes() {
    types.addConversion([this](Type type, SmallVectorImpl<Type> &converted) {
      bool known = ask(MLIRGO_ASK_TYPES, nullptr, word(type));
      if (known)
        llvm::append_range(converted, llvm::map_range(answer, typeAt));
      return success(known);
    });
    types.addSourceMaterialization([this](OpBuilder &builder, Type, ValueRange, Location) {
      return ask(MLIRGO_ASK_SOURCE, &*builder.getInsertionPoint(), {}) ? valueAt(answer[0]) : Value();
    });
    types.addTargetMaterialization([this](OpBuilder &builder, TypeRange, ValueRange, Location, Type) {
      SmallVector<Value> values;
      if (ask(MLIRGO_ASK_TARGET, &*builder.getInsertionPoint(), {}))
        llvm::append_range(values, llvm::map_range(answer, valueAt));
      return values;
    });
  }

  void addStructural() {
    if (flags & MLIRGO_STRUCTURAL_SCF)
      scf::populateSCFStructuralTypeConversionsAndLegality(types, patterns, structural, 1);
    if (flags & MLIRGO_STRUCTURAL_CF)
      cf::populateCFStructuralTypeConversionsAndLegality(types, patterns, structural);
    if (!(flags & MLIRGO_STRUCTURAL_FUNC))
      return;
    populateFunctionOpInterfaceTypeConversionPattern("func.func", patterns, types);
    populateCallOpTypeConversionPattern(patterns, types);
    populateReturnOpTypeConversionPattern(patterns, types);
    structural.addDynamicallyLegalOp(OperationName("func.func", context), [this](Operation *op) {
      return types.isSignatureLegal(cast<FunctionType>(op->getAttrOfType<TypeAttr>("function_type").getValue()));
    });
    for (StringRef name : {"func.call", "func.return"})
      structural.addDynamicallyLegalOp(OperationName(name, context), [this](Operation *op) { return types.isLegal(op); });
  }

  void markRecursive(StringRef name) {
    target.addDynamicallyLegalOp(OperationName(name, context), [this](Operation *op) { return isLegal(op); });
    target.markOpRecursivelyLegal(OperationName(name, context), {});
  }

  bool convert() {
    ConversionConfig config;
    config.allowPatternRollback = false;
    config.foldingMode = DialectConversionFoldingMode::Never; // see fold
    config.buildMaterializations = !(flags & MLIRGO_KEEPS_CASTS);
    config.listener = this;
    return succeeded(applyFullConversion(root, target, std::move(patterns), config));
  }

  void stop() {
    stopped = true;
    if (rewriter)
      const_cast<ConversionConfig &>(rewriter->getConfig()).buildMaterializations = false;
  }

  // The verdict for an op that upstream's rules judge.
  static constexpr uintptr_t byUpstream = MLIRGO_DEPENDS + 1;

  Rule ruleFor(Operation *op) {
    if (auto found = rules.find(op->getName()); found != rules.end())
      return found->second;
    Rule rule = {MLIRGO_LEGAL, 0, 0};
    if (ask(MLIRGO_ASK_RULE, op, {}))
      rule = {answer[0], answer[1], answer[2]};
    if (!(rule.flags & MLIRGO_NAMED) && structural.getOpAction(op->getName()))
      rule.verdict = byUpstream;
    return rules[op->getName()] = rule;
  }

  bool isLegal(Operation *op) {
    Rule rule = stopped ? Rule{} : ruleFor(op);
    if (rule.verdict < MLIRGO_DEPENDS)
      return rule.verdict == MLIRGO_LEGAL;
    // The driver begins with a walk in which only recursive legality matters.
    // This saves a question for each op there, and foldOrAsk makes up for it.
    if (!rewriter && !(rule.flags & MLIRGO_RECURSIVE))
      return false;
    bool legal = rule.verdict == byUpstream ? structural.isLegal(op).has_value() : ask(MLIRGO_ASK_LEGAL, op, rule.number);
    if (legal)
      foundLegal.insert(op);
    return legal || stopped;
  }

  LogicalResult foldOrAsk(Operation *op, ConversionPatternRewriter &current) {
    bool isFirst = !std::exchange(rewriter, &current);
    lastName = word(op->getName().getIdentifier());
    lastLocation = word(op->getLoc());
    askedPatterns = triedStructural = false;
    if ((isFirst && isLegal(op)) || fold(op))
      return success();
    if (ruleFor(op).flags & MLIRGO_HAS_PATTERNS && succeeded(operandsFor.matchAndRewrite(op, current)))
      return success();
    return success(stopped);
  }

  // A folder trusts its op, but one that a pattern has built is not verified yet.
  bool isWellFormed(Operation *op) {
    ScopedDiagnosticHandler silence(context, [](Diagnostic &) { return success(); });
    return succeeded(op->getName().verifyInvariants(op));
  }

  // fold does what the driver does with rollback: it keeps no fold whose constant cannot become legal.
  bool fold(Operation *op) {
    SmallVector<Value, 2> values;
    SmallVector<Operation *, 2> constants;
    if (!(flags & MLIRGO_FOLDS) || op == root || (depth > 1 && !isWellFormed(op)) || failed(rewriter->tryFold(op, values, &constants)))
      return false;
    if (llvm::any_of(constants,
                     [this](Operation *constant) { return !(ruleFor(constant).flags & MLIRGO_HAS_PATTERNS) && !isLegal(constant); })) {
      for (Operation *constant : constants)
        rewriter->eraseOp(constant);
      return false;
    }
    if (values.empty())
      rewriter->modifyOpInPlace(op, [] {});
    else
      rewriter->replaceOp(op, values);
    return true;
  }

  LogicalResult askPatterns(Operation *op, ArrayRef<ValueRange> operands) {
    SmallVector<uintptr_t, 32> words = {ruleFor(op).number, depth - 1, lastLocation};
    for (size_t i = 0; i < operands.size(); i++) {
      words.append({word(op->getOperand(i)), operands[i].size()});
      for (Value value : operands[i])
        words.push_back(word(value));
    }
    rewriter->clearInsertionPoint(); // Go may free its block
    askedPatterns = true;
    return success(ask(MLIRGO_ASK_REWRITE, op, words) || stopped);
  }

  LogicalResult giveUp(Operation *op, ConversionPatternRewriter &) {
    if (ruleFor(op).verdict != MLIRGO_MAY_STAY)
      ask(MLIRGO_ASK_STUCK, op, {depth - 1, askedPatterns, triedStructural});
    return success();
  }

  void notifyOperationErased(Operation *op) override { foundLegal.erase(op); }

  void notifyPatternBegin(const Pattern &, Operation *) override { depth++; }

  void notifyPatternEnd(const Pattern &pattern, LogicalResult result) override {
    depth--;
    triedStructural |= failed(result) && pattern.getRootKind();
  }
};
