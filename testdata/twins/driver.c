// The main program of a C++ twin. It answers as internal/twins does for the Go build.
//
// Usage: twin [PIPELINE...] <PART
//
// It prints sections, each a line "== TITLE" and then text. Given "bench", it is
// the baseline of internal/bench instead.

#include <mlir-c/Diagnostics.h>
#include <mlir-c/IR.h>
#include <mlir-c/Pass.h>
#include <mlir-c/RegisterEverything.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

bool addTwin(void *context);

static void put(MlirStringRef text, void *file) { fwrite(text.data, 1, text.length, file); }

static void putHex(MlirStringRef data, void *file) {
  for (size_t i = 0; i < data.length; i++)
    fprintf(file, "%02x", (unsigned char)data.data[i]);
}

static void check(bool ok, const char *fault) {
  if (!ok) {
    fprintf(stderr, "twin: %s\n", fault);
    exit(1);
  }
}

static MlirLogicalResult printFirstPlace(MlirDiagnostic diagnostic, void *printed) {
  if (!*(bool *)printed && mlirDiagnosticGetSeverity(diagnostic) == MlirDiagnosticError) {
    *(bool *)printed = true;
    printf("== refused\n");
    mlirLocationPrint(mlirDiagnosticGetLocation(diagnostic), put, stdout);
    printf("\n");
  }
  return mlirLogicalResultSuccess();
}

static MlirStringRef readInput(void) {
  char *text, part[1 << 16];
  size_t length;
  FILE *all = open_memstream(&text, &length);
  for (size_t count; (count = fread(part, 1, sizeof part, stdin));)
    fwrite(part, 1, count, all);
  fclose(all);
  return mlirStringRefCreate(text, length);
}

static MlirOperation parse(MlirContext context, MlirStringRef text) {
  return mlirModuleGetOperation(mlirModuleCreateParse(context, text));
}

static MlirPassManager newManager(MlirContext context, const char *pipeline) {
  MlirPassManager manager = mlirPassManagerCreateOnOperation(context, mlirStringRefCreateFromCString("builtin.module"));
  MlirOpPassManager top = mlirPassManagerGetAsOpPassManager(manager);
  check(mlirOpPassManagerAddPipeline(top, mlirStringRefCreateFromCString(pipeline), put, stderr).value, "bad pipeline");
  return manager;
}

static void section(const char *title, MlirOperation op, bool generic) {
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  if (generic)
    mlirOpPrintingFlagsPrintGenericOpForm(flags);
  printf("== %s\n", title);
  mlirOperationPrintWithFlags(op, flags, put, stdout);
  mlirOpPrintingFlagsDestroy(flags);
}

static void bytecode(const char *title, MlirOperation op, int64_t version) {
  MlirBytecodeWriterConfig config = mlirBytecodeWriterConfigCreate();
  if (version)
    mlirBytecodeWriterConfigDesiredEmitVersion(config, version);
  printf("== %s\n", title);
  check(mlirOperationWriteBytecodeWithConfig(op, config, putHex, stdout).value, "cannot write bytecode");
  printf("\n");
  mlirBytecodeWriterConfigDestroy(config);
}

static void answer(MlirContext context, MlirStringRef text, int count, char **pipelines) {
  bool printed = false;
  mlirContextAttachDiagnosticHandler(context, printFirstPlace, &printed, NULL);
  MlirOperation op = parse(context, text);
  if (!op.ptr)
    return;
  section("custom", op, false);
  section("generic", op, true);
  bytecode("bytecode", op, 0);
  bytecode("old bytecode", op, 5);
  for (int i = 0; i < count; i++) {
    op = parse(context, text);
    if (mlirPassManagerRunOnOp(newManager(context, pipelines[i]), op).value)
      section(pipelines[i], op, false);
  }
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static void bench(MlirContext context, MlirStringRef text, const char *work, int rounds) {
  MlirPassManager manager = newManager(context, "canonicalize");
  MlirOperation op = {NULL};
  double best = 1e300;
  for (int i = 0; i < rounds; i++) {
    if (op.ptr)
      mlirOperationDestroy(op);
    double start = now();
    op = parse(context, text);
    check(op.ptr, "cannot parse the input");
    if (strcmp(work, "parse") != 0)
      start = now();
    if (strcmp(work, "print") == 0) {
      char *printed;
      size_t length;
      FILE *sink = open_memstream(&printed, &length);
      mlirOperationPrint(op, put, sink);
      fclose(sink);
      free(printed);
    }
    check(strcmp(work, "verify") != 0 || mlirOperationVerify(op), "invalid IR");
    check(strcmp(work, "canonicalize") != 0 || mlirPassManagerRunOnOp(manager, op).value, "canonicalize failed");
    double took = now() - start;
    best = took < best ? took : best;
  }
  printf("{\"Nanoseconds\": %.0f}\n", best);
  mlirOperationPrint(op, put, stdout);
}

int main(int argc, char **argv) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  mlirRegisterAllPasses();
  MlirContext context = mlirContextCreateWithRegistry(registry, false);
  check(addTwin(context.ptr), "this compiler and MLIR's disagree about traits");
  if (argc == 5 && strcmp(argv[1], "bench") == 0)
    bench(context, readInput(), argv[2], (int)strtol(argv[4], NULL, 10));
  else
    answer(context, readInput(), argc - 1, argv + 1);
  return 0;
}
