// The command line, which MLIR's own options parse.

// A program that links only some dialects must not get the others for this.
#pragma weak mlirRegisterAllLLVMTranslations

namespace {

struct CommandLine {
  std::vector<std::string> arguments;
  DialectRegistry registry; // plugins add to it
  MlirOptMainConfig config;
  std::string texts[MLIRGO_REPRODUCER + 1];
  bool localReproducer = false;
};

CommandLine &commandLine() {
  static CommandLine &sole = *new CommandLine;
  return sole;
}

// takeOver returns the value of a flag, and hides it from MLIR.
template <typename T> T takeOver(StringRef name) {
  auto *option = static_cast<llvm::cl::opt<T> *>(llvm::cl::getRegisteredOptions().lookup(name));
  T value = option->getValue();
  option->reset();
  return value;
}

} // namespace

void mlirgoAddArgument(MlirStringRef argument) { commandLine().arguments.push_back(text(argument).str()); }

void mlirgoParseCommandLine(MlirContext context, MlirStringRef name, MlirgoFlags *flags) {
  CommandLine &c = commandLine();
  if (mlirRegisterAllLLVMTranslations) // for the passes that compile GPU modules
    mlirgoRegisterIn(context, mlirRegisterAllLLVMTranslations);
  unwrap(context)->getDialectRegistry().appendTo(c.registry);
  std::vector<char *> argv;
  argv.reserve(c.arguments.size());
  for (std::string &argument : c.arguments)
    argv.push_back(argument.data());
  std::tie(c.texts[MLIRGO_INPUT], c.texts[MLIRGO_OUTPUT]) =
      registerAndParseCLIOptions(static_cast<int>(argv.size()), argv.data(), text(name), c.registry);
  c.config = MlirOptMainConfig::createFromCLOptions();
  c.texts[MLIRGO_IRDL_FILE] = c.config.getIrdlFile().str();
  // MLIR would run the passes on a thread of its own, and take Go's signals.
  c.texts[MLIRGO_REPRODUCER] = takeOver<std::string>("mlir-pass-pipeline-crash-reproducer");
  c.localReproducer = takeOver<bool>("mlir-pass-pipeline-local-reproducer") && !c.texts[MLIRGO_REPRODUCER].empty();
  *flags = {c.config.shouldAllowUnregisteredDialects(),
            c.config.shouldShowDialects(),
            c.config.shouldListPasses(),
            c.config.shouldVerifyDiagnostics(),
            c.config.shouldVerifyRoundtrip(),
            c.config.shouldVerifyPasses(),
            c.localReproducer,
            c.config.shouldEmitRemarks()};
}

MlirStringRef mlirgoFlagText(intptr_t which) { return lend(commandLine().texts[which]); }

void mlirgoDialectNames(MlirStringCallback write, void *to) {
  CallbackStream out(write, to);
  llvm::interleave(commandLine().registry.getDialectNames(), out, ",");
}

void mlirgoListPasses(void) {
  printRegisteredPasses();
  llvm::outs().flush();
}
