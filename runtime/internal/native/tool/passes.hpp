// Go passes in MLIR's registry, where flags, pipelines and other passes find them by name.

namespace {

struct OptionInfo {
  std::string name, help, kind, initial;
};

struct alignas(8) GoPassInfo {
  std::string name, summary, anchor;
  std::vector<OptionInfo> options;
  size_t number;
};

// Its elements never move, so their addresses serve as TypeIDs.
std::deque<GoPassInfo> &goPasses = *new std::deque<GoPassInfo>;

// mayAsk is set while the tool's own pipeline is at work, and not one that a Go pass has made.
bool mayAsk;
StringRef askedText;

bool ask(uintptr_t question, Operation *op, uintptr_t extra, StringRef with) {
  sigjmp_buf *armed = mlirgoArm(nullptr);
  askedText = with;
  mayAsk = false;
  bool reply = mlirgoAskGo(question, reinterpret_cast<uintptr_t>(op), extra);
  mayAsk = true;
  mlirgoArm(armed);
  return reply;
}

class GoPass final : public Pass {
  const GoPassInfo &info;
  std::string given;
  // Go reads the options from given. These are for MLIR to list and print.
  std::vector<std::unique_ptr<Option<bool>>> switches;
  std::vector<std::unique_ptr<Option<std::string>>> values;

  static std::optional<StringRef> anchorOf(const GoPassInfo &info) {
    return info.anchor.empty() ? std::nullopt : std::optional<StringRef>(info.anchor);
  }

public:
  explicit GoPass(const GoPassInfo &of) : Pass(TypeID::getFromOpaquePointer(&of), anchorOf(of)), info(of) {
    namespace cl = llvm::cl;
    for (const OptionInfo &o : info.options) {
      if (o.kind == "bool")
        switches.emplace_back(new Option<bool>(*this, o.name, cl::desc(o.help), cl::init(o.initial == "true")));
      else
        values.emplace_back(new Option<std::string>(*this, o.name, cl::desc(o.help), cl::value_desc(o.kind), cl::init(o.initial)));
    }
  }

  StringRef getName() const override { return info.name; }
  StringRef getArgument() const override { return info.name; }
  StringRef getDescription() const override { return info.summary; }

  LogicalResult initializeOptions(StringRef options, function_ref<LogicalResult(const Twine &)> onError) override {
    if (!mayAsk)
      return onError("a pipeline inside a Go pass finds other Go passes only through pass.TextWith");
    given = options.str();
    return success(succeeded(Pass::initializeOptions(options, onError)) && ask(MLIRGO_CHECK_OPTIONS, nullptr, info.number, given));
  }

protected:
  bool canScheduleOn(RegisteredOperationName op) const override { return info.anchor.empty() || op.getStringRef() == info.anchor; }

  std::unique_ptr<Pass> clonePass() const override {
    auto clone = std::make_unique<GoPass>(info);
    clone->given = given;
    return clone;
  }

  void runOnOperation() override {
    if (!ask(MLIRGO_RUN_PASS, getOperation(), info.number, given))
      signalPassFailure();
  }
};

// Announcer tells Go of each pass before it runs.
struct Announcer final : PassInstrumentation {
  void runBeforePass(Pass *pass, Operation *op) override {
    if (pass->getArgument().empty()) // it only runs nested passes
      return;
    std::string printed;
    llvm::raw_string_ostream out(printed);
    pass->printAsTextualPipeline(out);
    ask(MLIRGO_BEFORE_PASS, op, 0, printed);
  }
};

} // namespace

bool mlirgoDeclarePass(MlirStringRef name, MlirStringRef summary, MlirStringRef anchor) {
  if (PassInfo::lookup(text(name)) || PassPipelineInfo::lookup(text(name)) || llvm::cl::getRegisteredOptions().count(text(name)))
    return false;
  goPasses.push_back({text(name).str(), text(summary).str(), text(anchor).str(), {}, goPasses.size()});
  const GoPassInfo *info = &goPasses.back();
  registerPass([info] { return std::make_unique<GoPass>(*info); });
  return true;
}

void mlirgoDeclareOption(MlirStringRef name, MlirStringRef help, MlirStringRef kind, MlirStringRef initial) {
  goPasses.back().options.push_back({text(name).str(), text(help).str(), text(kind).str(), text(initial).str()});
}

MlirStringRef mlirgoAskedText(void) { return lend(askedText); }
