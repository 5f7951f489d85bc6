// The input, and the steps for each of its parts.

namespace {

struct Input {
  std::unique_ptr<llvm::MemoryBuffer> whole;
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> parts;
  std::vector<std::string> separators;
  llvm::SourceMgr sources;
  std::optional<SourceMgrDiagnosticVerifierHandler> verifier;

  std::unique_ptr<llvm::MemoryBuffer> view() const { return llvm::MemoryBuffer::getMemBuffer(whole->getMemBufferRef(), false); }
};

struct Part {
  explicit Part(MLIRContext *in) : context(in), debugging(*in, commandLine().config.getDebugConfig()) {}

  MLIRContext *context;
  tracing::InstallDebugHandler debugging;
  std::shared_ptr<llvm::SourceMgr> sources = std::make_shared<llvm::SourceMgr>();
  DefaultTimingManager timer;
  TimingScope timing;
  PassReproducerOptions reproducer;
  FallbackAsmResourceMap unknownResources;
  std::optional<PassManager> passes;
  std::vector<std::pair<Location, std::string>> notes;
};

Input *input;
Part *part;
bool pipelineCrashed;

// While a Showing exists, it gets the diagnostics before the runtime's collector does.
class Showing {
  std::optional<SourceMgrDiagnosticHandler> printer;
  std::optional<ScopedDiagnosticHandler> filter;

  static bool isHidden(DiagnosticSeverity severity) {
    const MlirOptMainConfig &config = commandLine().config;
    VerbosityLevel level = config.getDiagnosticVerbosityLevel();
    return (severity == DiagnosticSeverity::Warning && level == VerbosityLevel::ErrorsOnly) ||
           (severity == DiagnosticSeverity::Remark && level != VerbosityLevel::ErrorsWarningsAndRemarks) ||
           (severity == DiagnosticSeverity::Note && !config.shouldShowNotes());
  }

public:
  Showing() {
    if (input->verifier) {
      input->verifier->registerInContext(part->context);
      return;
    }
    printer.emplace(*part->sources, part->context);
    filter.emplace(part->context, [](Diagnostic &d) { return success(isHidden(d.getSeverity())); });
  }
};

} // namespace

intptr_t mlirgoSplitInput(MlirContext context, MlirStringRef name, MlirStringRef data) {
  const MlirOptMainConfig &config = commandLine().config;
  input = new Input;
  input->whole = llvm::MemoryBuffer::getMemBufferCopy(text(data), text(name));
  input->sources.AddNewSourceBuffer(input->view(), SMLoc());
  if (config.shouldVerifyDiagnostics())
    input->verifier.emplace(input->sources, unwrap(context), config.verifyDiagnosticsLevel());
  std::string separator;
  llvm::raw_string_ostream out(separator);
  auto keep = [&](std::unique_ptr<llvm::MemoryBuffer> buffer, const llvm::MemoryBufferRef &, raw_ostream &) {
    input->parts.push_back(std::move(buffer));
    input->separators.push_back(std::exchange(separator, {}));
    return success();
  };
  (void)splitAndProcessBuffer(input->view(), keep, out, config.inputSplitMarker(), config.outputSplitMarker());
  return static_cast<intptr_t>(input->parts.size());
}

MlirStringRef mlirgoPartText(intptr_t index) { return lend(input->parts[index]->getBuffer()); }
MlirStringRef mlirgoTextBeforePart(intptr_t index) { return lend(input->separators[index]); }

void mlirgoBeginPart(MlirContext context, intptr_t index) {
  unwrap(context)->appendDialectRegistry(commandLine().registry);
  if (input->verifier)
    unwrap(context)->printOpOnDiagnostic(false);
  part = new Part(unwrap(context));
  // MLIR parses the last buffer, and counts lines in the first.
  part->sources->AddNewSourceBuffer(input->view(), SMLoc());
  part->sources->AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(input->parts[index]->getMemBufferRef(), false), SMLoc());
  applyDefaultTimingManagerCLOptions(part->timer);
  part->timing = part->timer.getRootScope();
}

MlirOperation mlirgoParsePart(void) {
  const MlirOptMainConfig &config = commandLine().config;
  Showing showing;
  ParserConfig parser(part->context, config.shouldVerifyOnParsing(), &part->unknownResources);
  if (config.shouldRunReproducer())
    part->reproducer.attachResourceParser(parser);
  TimingScope timing = part->timing.nest("Parser");
  return {parseSourceFileForTool(part->sources, parser, !config.shouldUseExplicitModule()).release()};
}

bool mlirgoBuildPipeline(MlirOperation root) {
  const MlirOptMainConfig &config = commandLine().config;
  Showing showing;
  PassManager &passes = part->passes.emplace(unwrap(root)->getName(), PassManager::Nesting::Implicit);
  passes.enableVerifier(config.shouldVerifyPasses());
  if (failed(applyPassManagerCLOptions(passes)))
    return false;
  passes.enableTiming(part->timing);
  if (commandLine().localReproducer)
    passes.addInstrumentation(std::make_unique<Announcer>());
  mayAsk = true;
  bool built = (!config.shouldRunReproducer() || succeeded(part->reproducer.apply(passes))) && succeeded(config.setupPassPipeline(passes));
  mayAsk = false;
  part->context->disableMultithreading(); // a reproducer may have turned it on
  return built;
}

uintptr_t mlirgoPipelineManager(void) { return reinterpret_cast<uintptr_t>(&*part->passes); }

void mlirgoPipelineText(MlirStringCallback write, void *to) {
  CallbackStream out(write, to);
  part->passes->printAsTextualPipeline(out);
}

bool mlirgoRunPipeline(MlirOperation root) {
  Showing showing;
  volatile bool ran = false;
  mayAsk = true;
  GUARDED(pipelineCrashed, ran = succeeded(part->passes->run(unwrap(root))));
  mayAsk = false;
  return ran;
}

bool mlirgoPipelineCrashed(void) { return pipelineCrashed; }

bool mlirgoWritePart(MlirOperation root, MlirStringCallback write, void *to) {
  const MlirOptMainConfig &config = commandLine().config;
  Showing showing;
  if (!config.getReproducerFilename().empty())
    makeReproducer(part->passes->getOpAnchorName(), part->passes->getPasses(), unwrap(root), config.getReproducerFilename());
  TimingScope timing = part->timing.nest("Output");
  CallbackStream out(write, to);
  std::optional<int64_t> version = config.bytecodeVersionToEmit();
  if (config.shouldEmitBytecode()) {
    BytecodeWriterConfig writer(part->unknownResources);
    if (version)
      writer.setDesiredBytecodeVersion(*version);
    writer.setElideResourceDataFlag(config.shouldElideResourceDataFromBytecode());
    return succeeded(writeBytecodeToFile(unwrap(root), out, writer));
  }
  if (version) {
    emitError(UnknownLoc::get(part->context), "bytecode version while not emitting bytecode");
    return false;
  }
  AsmState state(unwrap(root), OpPrintingFlags(), nullptr, &part->unknownResources);
  unwrap(root)->print(out, state);
  out << '\n';
  return true;
}

void mlirgoAddNote(MlirLocation at, MlirStringRef message) { part->notes.emplace_back(unwrap(at), text(message).str()); }

void mlirgoShow(intptr_t severity, MlirLocation at, MlirStringRef message) {
  // In the order of MlirDiagnosticSeverity.
  static const DiagnosticSeverity severities[] = {DiagnosticSeverity::Error, DiagnosticSeverity::Warning, DiagnosticSeverity::Note,
                                                  DiagnosticSeverity::Remark};
  Showing showing;
  Diagnostic d(unwrap(at), severities[severity]);
  d << Twine(text(message));
  for (auto &[noteAt, note] : std::exchange(part->notes, {}))
    d.attachNote(noteAt) << Twine(note);
  part->context->getDiagEngine().emit(std::move(d));
}

void mlirgoEndPart(void) { delete std::exchange(part, nullptr); }

bool mlirgoExpectationsMet(void) { return succeeded(input->verifier->verify()); }
