// Verifying, folding, rewriting, parsing and printing an op.

// range returns the start and length of a member. A malformed op gets one that
// lies within its values, since MLIR asks about ops that it has yet to verify.
std::pair<unsigned, unsigned> OpModel::range(Operation *op, const Members &members, unsigned member, unsigned total) const {
  auto sizes = members.segments < 0 ? nullptr : dyn_cast<DenseI32ArrayAttr>(values(op)[members.segments]);
  size_t variable = llvm::count_if(members.list, [](const Member &m) { return m.arity != MLIRGO_SINGLE; });
  size_t each = variable && total + variable >= members.list.size() ? (total + variable - members.list.size()) / variable : 0;
  size_t start = 0, length = 0;
  for (unsigned i = 0; i <= member; i++) {
    start += length;
    if (sizes)
      length = i < sizes.size() ? std::max(sizes[i], 0) : 0;
    else
      length = members.list[i].arity == MLIRGO_SINGLE ? 1 : each;
  }
  return start + length <= total ? std::pair<unsigned, unsigned>(start, length) : std::pair(0U, 0U);
}

// operandsOf returns an operand member, which keeps the segment sizes right when it is changed.
MutableOperandRange OpModel::operandsOf(Operation *op, int member) const {
  if (member < 0)
    return {op, op->getNumOperands(), 0};
  auto [start, length] = range(op, operands, member, op->getNumOperands());
  if (operands.segments < 0)
    return {op, start, length};
  NamedAttribute sizes(slots[operands.segments].name, values(op)[operands.segments]);
  return {op, start, length, MutableOperandRange::OperandSegment(member, sizes)};
}

LogicalResult OpModel::check(Operation *op) {
  Key key = {word(this), MLIRGO_CHECK, op->getNumSuccessors()};
  addTypes(key, op->getOperands());
  addTypes(key, op->getResults());
  for (size_t i = 0; i < slots.size(); i++) {
    Attribute value = values(op)[i];
    key.push_back(value && slots[i].is(MLIRGO_SLOT_BY_KIND) ? kindOf(value) : word(value));
  }
  if (Operation *parent = is(MLIRGO_BOUND_TO_PARENT) ? op->getParentOp() : nullptr)
    key.push_back(word(parent->getName()));
  for (Region &region : op->getRegions()) {
    key.push_back(region.getBlocks().size());
    key.push_back(region.empty() || region.front().empty() ? 0 : word(region.front().back().getName()));
  }
  return success(owner.answers.get(key, [&] { return job(MLIRGO_CHECK, op).run(); }));
}

bool passes(Operation *op, ArrayRef<Verifier> verifiers) {
  return llvm::all_of(verifiers, [&](Verifier verify) { return succeeded(verify(op)); });
}

LogicalResult OpModel::verifyInvariants(Operation *op) {
  return success(succeeded(check(op)) && passes(op, verifiers) && asks(MLIRGO_VERIFY, op, true));
}

LogicalResult OpModel::verifyRegionInvariants(Operation *op) {
  return success(passes(op, regionVerifiers) && asks(MLIRGO_VERIFY_REGIONS, op, true));
}

// withConstants lists an op's operands, and then the constant or null of each.
Key withConstants(Operation *op, ArrayRef<Attribute> constants) {
  Key words;
  for (Value operand : op->getOperands())
    words.push_back(word(operand));
  for (unsigned i = 0; i < op->getNumOperands(); i++)
    words.push_back(i < constants.size() ? word(constants[i]) : 0);
  return words;
}

// Go marks the values among the results of a fold in their lowest bit.
OpFoldResult asFolded(uintptr_t result) { return result & 1 ? OpFoldResult(as<Value>(result - 1)) : OpFoldResult(as<Attribute>(result)); }

LogicalResult OpModel::foldByHook(Operation *op, ArrayRef<Attribute> constants, SmallVectorImpl<OpFoldResult> &folded) {
  if (constantLike && op->getNumResults() == 1) {
    // MLIR folds a constant whenever it looks at one of its users.
    Key key = {word(this), MLIRGO_FOLD, word(op->getResult(0).getType()), word(op->getRawDictionaryAttrs())};
    for (size_t i = 0; i < slots.size(); i++) {
      if (slots[i].is(MLIRGO_SLOT_CONSTANT) && values(op)[i]) {
        folded.push_back(values(op)[i]);
        return success();
      }
      key.push_back(word(values(op)[i]));
    }
    uintptr_t constant = owner.answers.get(key, [&] {
      Job fold = job(MLIRGO_FOLD, op);
      return wants(MLIRGO_FOLD) && fold.run() ? fold.out[0] : 0;
    });
    // MLIR takes for granted that a constant folds.
    folded.push_back(constant ? as<Attribute>(constant) : UnitAttr::get(op->getContext()));
    return success();
  }
  if (!wants(MLIRGO_FOLD))
    return failure();
  Key words = withConstants(op, constants);
  Job fold = job(MLIRGO_FOLD, op);
  if (!fold.with(words).run())
    return failure();
  for (uintptr_t result : fold.results())
    folded.push_back(asFolded(result));
  return success();
}

LogicalResult OpModel::foldHook(Operation *op, ArrayRef<Attribute> constants, SmallVectorImpl<OpFoldResult> &folded) {
  LogicalResult result = foldByHook(op, constants, folded);
  if (succeeded(result) && (!folded.empty() || constants.size() != op->getNumOperands()))
    return result;
  return success(llvm::any_of(folders, [&](Folder fold) { return succeeded(fold(op, constants, folded)); }) || succeeded(result));
}

struct GoPattern final : RewritePattern {
  const GoDialect &owner;
  uint32_t index;

  GoPattern(const GoDialect &owner, StringRef op, unsigned benefit, uint32_t index)
      : RewritePattern(op, benefit, owner.getContext()), owner(owner), index(index) {}
  GoPattern(const GoDialect &owner, unsigned benefit, uint32_t index)
      : RewritePattern(MatchAnyOpTypeTag(), benefit, owner.getContext()), owner(owner), index(index) {}

  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
    // Other threads may be at work outside the nearest isolated op.
    Operation *bound = op;
    while (Operation *parent = bound->getParentOp())
      if (bound = parent; isIsolated(bound->getName()))
        break;
    rewriter.clearInsertionPoint(); // Go may free its block
    return success(owner.job(MLIRGO_PATTERN, op, index).run(word<RewriterBase>(&rewriter), word(bound)));
  }
};

// An op's own patterns come with those of its dialect, which MLIR always takes too.
void OpModel::getCanonicalizationPatterns(RewritePatternSet &, MLIRContext *) {}

void GoDialect::getCanonicalizationPatterns(RewritePatternSet &set) const {
  for (auto [op, benefit, pattern] : patterns) {
    auto made = op.empty() ? std::make_unique<GoPattern>(*this, benefit, pattern)
                           : std::make_unique<GoPattern>(*this, op.getValue(), benefit, pattern);
    made->setDebugName(op.getValue());
    set.add(std::unique_ptr<RewritePattern>(std::move(made)));
  }
}

// OpSyntax opens up what MLIR does for an op without a syntax of its own.
struct OpSyntax : OpState {
  using OpState::parse;
  using OpState::print;
  using OpState::printOpName;
};

OperationName::ParseAssemblyFn OpModel::getParseAssemblyFn() {
  return [this](OpAsmParser &parser, OperationState &state) -> ParseResult {
    if (wants(MLIRGO_SCRIPT))
      return success(Trail(*this, parser, state).parse());
    return wants(MLIRGO_PARSE) ? ParseResult(success(job(MLIRGO_PARSE).run(word(&parser), word(&state)))) : OpSyntax::parse(parser, state);
  };
}

void OpModel::printAssembly(Operation *op, OpAsmPrinter &printer, StringRef defaultDialect) {
  if (!wants(MLIRGO_PRINT))
    return OpSyntax::print(op, printer, defaultDialect);
  OpSyntax::printOpName(op, printer, defaultDialect);
  if (StringAttr script = scriptOf(*this, op))
    printBy(script, op, printer);
  else
    job(MLIRGO_PRINT, op).run(word(&printer));
}
