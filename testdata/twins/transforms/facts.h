// The twin of facts in internal/twins/analysis_test.go: a line for each op and block.

class Facts {
  llvm::raw_ostream &out = llvm::outs();
  SmallVector<Operation *> ops;
  SmallVector<Block *> blocks;
  DenseMap<const void *, size_t> numbers; // of the ops, blocks and values, from 1
  DominanceInfo dominance;
  PostDominanceInfo postDominance;

  void number(const void *part) { numbers.try_emplace(part, numbers.size() + 1); }
  size_t of(const void *part) const { return numbers.lookup(part); }
  size_t of(Value value) const { return of(value.getAsOpaquePointer()); }

  void values(StringRef title, ValueRange range) {
    out << " " << title << "(";
    for (Value value : range)
      out << of(value) << ",";
    out << ")";
  }

  void bounds(StringRef title, const std::optional<SmallVector<OpFoldResult>> &all) {
    out << " " << title << "(";
    for (OpFoldResult bound : all.value_or(SmallVector<OpFoldResult>())) {
      auto value = dyn_cast<Value>(bound);
      auto constant = dyn_cast<Attribute>(bound);
      out << of(value);
      if (constant || matchPattern(value, m_Constant(&constant)))
        out << "=" << constant;
      out << ",";
    }
    out << ")";
  }

  void flag(StringRef name, bool holds) {
    if (holds)
      out << " " << name;
  }

  void traits(Operation *op) {
    flag("affine-scope", op->hasTrait<OpTrait::AffineScope>());
    flag("allocation-scope", op->hasTrait<OpTrait::AutomaticAllocationScope>());
    flag("commutative", op->hasTrait<OpTrait::IsCommutative>());
    flag("constant-like", op->hasTrait<OpTrait::ConstantLike>());
    flag("elementwise", op->hasTrait<OpTrait::Elementwise>());
    flag("isolated", op->hasTrait<OpTrait::IsIsolatedFromAbove>());
    flag("recursive", op->hasTrait<OpTrait::HasRecursiveMemoryEffects>());
    flag("return-like", op->hasTrait<OpTrait::ReturnLike>());
    flag("table", op->hasTrait<OpTrait::SymbolTable>());
    flag("terminator", op->hasTrait<OpTrait::IsTerminator>());
    flag("branch", isa<BranchOpInterface>(op));
    flag("bufferizable", isa<bufferization::BufferizableOpInterface>(op));
    flag("speculatable", isSpeculatable(op));
    flag("pure", isPure(op));
    flag("dead", isOpTriviallyDead(op));
  }

  void effects(Operation *op) {
    auto all = getEffectsRecursively(op);
    flag("unknown-effects", !all);
    for (auto &e : all.value_or(SmallVector<MemoryEffects::EffectInstance>())) {
      auto *kind = e.getEffect();
      StringRef name = isa<MemoryEffects::Read>(kind)    ? "reads"
                       : isa<MemoryEffects::Write>(kind) ? "writes"
                       : isa<MemoryEffects::Free>(kind)  ? "frees"
                                                         : "allocates";
      out << " " << name << "(" << of(e.getValue()) << "," << e.getResource()->getName() << "," << e.getStage()
          << (e.getEffectOnFullRegion() ? ",full" : "");
      if (e.getSymbolRef())
        out << "," << e.getSymbolRef();
      out << ")";
    }
  }

  void loop(LoopLikeOpInterface op) {
    out << " loop(" << op.getLoopRegions().size() << ")";
    values("vars", op.getLoopInductionVars().value_or(SmallVector<Value>()));
    values("inits", op.getInits());
    values("args", op.getRegionIterArgs());
    values("yielded", op.getYieldedValues());
    values("results", op.getLoopResults() ? ValueRange(*op.getLoopResults()) : ValueRange());
    bounds("from", op.getLoopLowerBounds());
    bounds("to", op.getLoopUpperBounds());
    bounds("by", op.getLoopSteps());
  }

  void calls(Operation *op) {
    if (auto call = dyn_cast<CallOpInterface>(op)) {
      out << " calls(" << of(call.resolveCallable()) << "," << of(dyn_cast<Value>(call.getCallableForCallee())) << ")";
      if (auto symbol = dyn_cast<SymbolRefAttr>(call.getCallableForCallee()))
        out << " " << symbol;
      values("with", call.getArgOperands());
    }
    if (auto callable = dyn_cast<CallableOpInterface>(op)) {
      out << " callable " << FunctionType::get(op->getContext(), callable.getArgumentTypes(), callable.getResultTypes());
      flag("defined", callable.getCallableRegion());
    }
    if (op == ops[0] || !op->getAttrOfType<StringAttr>("sym_name"))
      return;
    auto uses = SymbolTable::getSymbolUses(op, ops[0]);
    flag("unknown-uses", !uses);
    if (!uses)
      return;
    std::vector<std::string> all;
    for (const auto &use : *uses)
      all.push_back(llvm::formatv("used({0},{1})", of(use.getUser()), use.getSymbolRef()));
    llvm::sort(all);
    for (const std::string &use : all)
      out << " " << use;
  }

  // against writes a digit for each of the others, of which a large module has a sample.
  template <typename T> void against(ArrayRef<T> others, size_t own, function_ref<int(T)> digit) {
    size_t stride = others.size() / 200 + 1;
    out << " ";
    for (size_t i = own % stride; i < others.size(); i += stride)
      out << llvm::hexdigit(digit(others[i]), true);
    out << "\n";
  }

public:
  explicit Facts(Operation *root) {
    root->walk<WalkOrder::PreOrder>([&](Operation *op) {
      ops.push_back(op);
      number(op);
      for (Value result : op->getResults())
        number(result.getAsOpaquePointer());
      for (Region &region : op->getRegions())
        for (Block &block : region) {
          blocks.push_back(&block);
          number(&block);
          for (Value argument : block.getArguments())
            number(argument.getAsOpaquePointer());
        }
    });
  }

  void print() {
    for (auto [index, op] : llvm::enumerate(ops)) {
      out << of(op) << " " << op->getName();
      traits(op);
      effects(op);
      for (Value result : op->getResults())
        if (Attribute constant; matchPattern(result, m_Constant(&constant)))
          out << " constant(" << constant << ")";
      if (auto asLoop = dyn_cast<LoopLikeOpInterface>(op))
        loop(asLoop);
      calls(op);
      against<Operation *>(ArrayRef(ops).drop_front(), index, [&, a = op](Operation *b) {
        if (a == ops[0])
          return 0;
        return dominance.dominates(a, b) | postDominance.postDominates(a, b) << 1 |
               (a->getNumResults() && dominance.properlyDominates(a->getResult(0), b)) << 2 |
               OperationEquivalence::isEquivalentTo(a, b, OperationEquivalence::IgnoreLocations) << 3;
      });
    }
    for (auto [index, block] : llvm::enumerate(blocks)) {
      out << of(block) << " block";
      flag("reachable", dominance.isReachableFromEntry(block));
      if (Block *next = block->getNextNode(); next && dominance.isReachableFromEntry(block) && dominance.isReachableFromEntry(next))
        out << " common(" << of(dominance.findNearestCommonDominator(block, next)) << ")";
      against<Block *>(blocks, index,
                       [&, a = block](Block *b) { return dominance.dominates(a, b) | postDominance.postDominates(a, b) << 1; });
    }
  }
};
