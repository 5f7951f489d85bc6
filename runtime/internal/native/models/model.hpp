// The classes that stand where mlir-tblgen's would.

struct OpModel;
struct NodeModel;

// keep returns a copy of text that lasts for good, and is the same each time.
StringRef keep(const Twine &text) {
  static std::mutex mutex;
  static auto &kept = *new llvm::StringSet<>;
  std::lock_guard lock(mutex);
  return kept.insert(text.str()).first->getKey();
}

// identityOf returns the TypeID that MLIR gives a C++ name.
TypeID identityOf(const Twine &name) {
  struct Registry : detail::FallbackTypeIDResolver {
    using FallbackTypeIDResolver::registerImplicitTypeID;
  };
  return Registry::registerImplicitTypeID(keep(name));
}

// traitIDs returns what MLIR knows a trait by, if clang or GCC built it. A TypeID is
// made from a name as the compiler spells it, and is fixed by whoever asks first. So
// no code here may use TypeID::get or hasTrait with a trait's template: it could
// disagree with the library, or even change the library's mind.
std::array<TypeID, 2> traitIDs(StringRef name) {
  return {identityOf(name + "<Empty>"), identityOf(name + "<mlir::TypeID::get<" + name + ">()::Empty>")};
}

bool has(OperationName name, std::array<TypeID, 2> trait) { return name.hasTrait(trait[0]) || name.hasTrait(trait[1]); }

bool isIsolated(OperationName name) {
  static const std::array<TypeID, 2> ids = traitIDs("mlir::OpTrait::IsIsolatedFromAbove");
  return has(name, ids);
}

uint64_t bit(MlirgoJobKind kind) { return uint64_t{1} << kind; }

// add gives an op, type or attribute an interface, and returns its functions to fill in.
template <typename I> typename I::Concept &add(detail::InterfaceMap &map) {
  struct Blank : I::Concept {
    using Interface [[maybe_unused]] = I;
  };
  map.insertModels<Blank>();
  return *map.lookup<I>();
}

struct GoDialect final : Dialect {
  uint32_t index;
  uint64_t jobs = 0; // a bit for each kind that Go wants
  Answers answers;
  std::atomic<size_t> scripts = 0; // that Go has been asked for
  std::vector<std::unique_ptr<NodeModel>> nodes;
  std::vector<std::tuple<StringAttr, unsigned, uint32_t>> patterns; // the op, or "" for any; the benefit; Go's index
  OpModel *jump = nullptr;

  GoDialect(StringRef name, MLIRContext *context, TypeID id, uint32_t index);
  ~GoDialect() override;

  void add(TypeID id, AbstractType &&type) { addType(id, std::move(type)); }
  void add(TypeID id, AbstractAttribute &&attr) { addAttribute(id, std::move(attr)); }

  bool wants(MlirgoJobKind kind) const { return jobs & bit(kind); }
  Job job(MlirgoJobKind kind, Operation *op = nullptr, uint32_t member = 0) const { return {kind, getContext(), index, member, op}; }
  Operation *build(MlirgoJobKind kind, OpBuilder &builder, uintptr_t from, Type type, Location location) const;
  LogicalResult verifyAttribute(MlirgoJobKind kind, Operation *op, unsigned position, NamedAttribute attr) const;

  void getCanonicalizationPatterns(RewritePatternSet &set) const override;
  Operation *materializeConstant(OpBuilder &builder, Attribute value, Type type, Location location) override {
    return build(MLIRGO_CONSTANT, builder, word(value), type, location);
  }
  Type parseType(DialectAsmParser &parser) const override { return as<Type>(job(MLIRGO_PARSE_OWN_TYPE).run(word<AsmParser>(&parser))); }
  Attribute parseAttribute(DialectAsmParser &parser, Type type) const override {
    return as<Attribute>(job(MLIRGO_PARSE_OWN_ATTR).run(word<AsmParser>(&parser), word(type)));
  }
  void printType(Type type, DialectAsmPrinter &printer) const override {
    job(MLIRGO_PRINT_OWN_TYPE).run(word<AsmPrinter>(&printer), word(type));
  }
  void printAttribute(Attribute attr, DialectAsmPrinter &printer) const override {
    job(MLIRGO_PRINT_OWN_ATTR).run(word<AsmPrinter>(&printer), word(attr));
  }
  LogicalResult verifyOperationAttribute(Operation *op, NamedAttribute attr) override {
    return verifyAttribute(MLIRGO_VERIFY_OP_ATTR, op, 0, attr);
  }
  LogicalResult verifyRegionArgAttribute(Operation *op, unsigned, unsigned position, NamedAttribute attr) override {
    return verifyAttribute(MLIRGO_VERIFY_ARGUMENT_ATTR, op, position, attr);
  }
  LogicalResult verifyRegionResultAttribute(Operation *op, unsigned, unsigned position, NamedAttribute attr) override {
    return verifyAttribute(MLIRGO_VERIFY_RESULT_ATTR, op, position, attr);
  }
};

// A Slot describes one word of an op's properties, which is an attribute or null.
struct Slot {
  StringAttr name;
  StringAttr key; // for getInherentAttr: the name, after a "$" for a property
  unsigned flags;
  Attribute initial;

  bool is(unsigned flag) const { return flags & flag; }
};

// A Member is an operand or a result as ODS declares it, which may be many values.
struct Member {
  unsigned arity;
  int sizes;       // the slot that divides a nested one
  StringAttr name; // that the printer gives a result, or null
};

struct Members {
  SmallVector<Member, 0> list;
  int segments = -1; // the slot with their lengths
};

struct Effect {
  MemoryEffects::Effect *kind;
  SideEffects::Resource *resource;
  int stage;
  bool full;
  unsigned on, member;
};

using Verifier = LogicalResult (*)(Operation *);
using Folder = LogicalResult (*)(Operation *, ArrayRef<Attribute>, SmallVectorImpl<OpFoldResult> &);
using EmitError = function_ref<InFlightDiagnostic()>;

struct OpModel final : OperationName::Impl {
  GoDialect &owner;
  uint32_t index;
  uint64_t jobs;
  unsigned flags;

  SmallVector<Slot, 0> slots;
  SmallVector<unsigned, 0> sortedSlots; // those that are attributes, by name
  Members operands, results;
  SmallVector<TypeID, 0> traits;
  std::bitset<512> traitHashes; // MLIR asks all the time, and mostly for traits that an op lacks
  SmallVector<Verifier, 0> verifiers, regionVerifiers;
  SmallVector<Folder, 0> folders;
  bool constantLike = false;

  SmallVector<Effect, 0> effects;
  SmallVector<int, 0> forwarded; // the operand member of each successor member, or -1
  struct {
    unsigned on, callee;
    int arguments;
  } call = {};

  OpModel(StringRef name, GoDialect &owner, TypeID id, uint32_t index, uint64_t jobs, unsigned flags)
      : Impl(name, &owner, id, detail::InterfaceMap()), owner(owner), index(index), jobs(jobs), flags(flags) {}

  static size_t hashOf(TypeID id) { return word(id) / 8 % 512; }
  static OpModel &of(OperationName name) { return *static_cast<OpModel *>(static_cast<Impl *>(name.getAsOpaquePointer())); }
  static OpModel &of(Operation *op) { return of(op->getName()); }
  static Attribute *values(OpaqueProperties properties) { return properties.as<Attribute *>(); }
  static Attribute *values(Operation *op) { return values(op->getPropertiesStorageUnsafe()); }

  OperationName operationName() { return OperationName::getFromOpaquePointer(static_cast<Impl *>(this)); }
  bool is(unsigned flag) const { return flags & flag; }
  bool wants(MlirgoJobKind kind) const { return jobs & bit(kind); }
  Job job(MlirgoJobKind kind, Operation *op = nullptr) const { return owner.job(kind, op, index); }
  // asks returns a hook's yes or no, or else otherwise.
  bool asks(MlirgoJobKind kind, Operation *op, bool otherwise) const { return wants(kind) ? job(kind, op).run() != 0 : otherwise; }

  // op.hpp
  std::pair<unsigned, unsigned> range(Operation *op, const Members &members, unsigned member, unsigned total) const;
  MutableOperandRange operandsOf(Operation *op, int member) const;
  LogicalResult check(Operation *op);
  LogicalResult foldByHook(Operation *op, ArrayRef<Attribute> constants, SmallVectorImpl<OpFoldResult> &folded);
  LogicalResult foldHook(Operation *op, ArrayRef<Attribute> constants, SmallVectorImpl<OpFoldResult> &folded) override;
  void getCanonicalizationPatterns(RewritePatternSet &set, MLIRContext *) override;
  bool hasTrait(TypeID id) override { return traitHashes[hashOf(id)] && llvm::is_contained(traits, id); }
  OperationName::ParseAssemblyFn getParseAssemblyFn() override;
  void printAssembly(Operation *op, OpAsmPrinter &printer, StringRef defaultDialect) override;
  LogicalResult verifyInvariants(Operation *op) override;
  LogicalResult verifyRegionInvariants(Operation *op) override;

  // properties.hpp
  int slotNamed(StringRef key) const;
  std::optional<Attribute> getInherentAttr(Operation *op, StringRef name) override;
  void setInherentAttr(Operation *op, StringAttr name, Attribute value) override;
  void populateInherentAttrs(Operation *op, NamedAttrList &attrs) override;
  void populateDefaultAttrs(const OperationName &, NamedAttrList &) override {}
  // The verifier checks them, with all else.
  LogicalResult verifyInherentAttrs(OperationName, NamedAttrList &, EmitError) override { return success(); }
  int getOpPropertyByteSize() override { return static_cast<int>(slots.size() * sizeof(Attribute)); }
  void initProperties(OperationName, OpaqueProperties storage, OpaqueProperties from) override;
  void deleteProperties(OpaqueProperties) override {}
  void populateDefaultProperties(OperationName name, OpaqueProperties storage) override { initProperties(name, storage, storage); }
  LogicalResult setPropertiesFromAttr(OperationName, OpaqueProperties storage, Attribute attr, EmitError emitError) override;
  Attribute getPropertiesAsAttr(Operation *op) override;
  void copyProperties(OpaqueProperties to, OpaqueProperties from) override { std::copy_n(values(from), slots.size(), values(to)); }
  bool compareProperties(OpaqueProperties a, OpaqueProperties b) override {
    return std::equal(values(a), values(a) + slots.size(), values(b));
  }
  llvm::hash_code hashProperties(OpaqueProperties storage) override {
    return llvm::hash_value(StringRef(storage.as<const char *>(), getOpPropertyByteSize()));
  }
};
