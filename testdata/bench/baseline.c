// The C side of "make bench": the work of internal/bench/ours, over MLIR's C API.
// It is written for speed: result types are given, and all that does not change
// is made before the loop.
//
// Usage: baseline WORK OPS ROUNDS
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/IR.h>
#include <mlir-c/Pass.h>
#include <mlir-c/RegisterEverything.h>

#define REF(literal) mlirStringRefCreate(literal, sizeof literal - 1)

typedef struct {
  char *data;
  size_t length, capacity;
} Text;

static MlirContext context;
static MlirLocation location;
static MlirType i32;
static Text input;
static long ops;

static void require(bool ok, const char *complaint) {
  if (!ok) {
    fprintf(stderr, "baseline: %s\n", complaint);
    exit(1);
  }
}

static void append(MlirStringRef part, void *userData) {
  Text *text = userData;
  if (text->length + part.length > text->capacity) {
    text->capacity = 2 * (text->length + part.length);
    text->data = realloc(text->data, text->capacity);
  }
  memcpy(text->data + text->length, part.data, part.length);
  text->length += part.length;
}

static long now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000000L + time.tv_nsec;
}

static MlirNamedAttribute named(const char *name, MlirAttribute value) {
  return mlirNamedAttributeGet(mlirIdentifierGet(context, mlirStringRefCreateFromCString(name)), value);
}

static MlirOperation insert(MlirBlock block, MlirOperationState *state) {
  MlirOperation op = mlirOperationCreate(state);
  mlirBlockAppendOwnedOperation(block, op);
  return op;
}

static MlirValue insertWithResult(MlirBlock block, MlirOperationState *state, MlirType type) {
  mlirOperationStateAddResults(state, 1, &type);
  return mlirOperationGetResult(insert(block, state), 0);
}

static void terminate(MlirBlock block, MlirStringRef name, MlirValue value) {
  MlirOperationState state = mlirOperationStateGet(name, location);
  mlirOperationStateAddOperands(&state, 1, &value);
  insert(block, &state);
}

static MlirBlock addRegion(MlirOperationState *state, intptr_t numArguments) {
  MlirRegion region = mlirRegionCreate();
  MlirBlock block = mlirBlockCreate(numArguments, &i32, &location);
  mlirRegionAppendOwnedBlock(region, block);
  mlirOperationStateAddOwnedRegions(state, 1, &region);
  return block;
}

static MlirValue chain(MlirBlock block, MlirValue argument) {
  MlirValue x = argument;
  for (long i = 0; i < ops; i++) {
    MlirOperationState state = mlirOperationStateGet(REF("arith.addi"), location);
    mlirOperationStateAddOperands(&state, 2, (MlirValue[]){x, argument});
    x = insertWithResult(block, &state, i32);
  }
  return x;
}

// build times the filling of a function from i32 to i32.
static long build(MlirModule *module, MlirValue (*fill)(MlirBlock, MlirValue)) {
  *module = mlirModuleCreateEmpty(location);
  MlirOperationState state = mlirOperationStateGet(REF("func.func"), location);
  MlirNamedAttribute attrs[] = {
      named("sym_name", mlirStringAttrGet(context, REF("f"))),
      named("function_type", mlirTypeAttrGet(mlirFunctionTypeGet(context, 1, &i32, 1, &i32))),
  };
  mlirOperationStateAddAttributes(&state, 2, attrs);
  MlirBlock entry = addRegion(&state, 1);
  insert(mlirModuleGetBody(*module), &state);

  long start = now();
  MlirValue result = fill(entry, mlirBlockGetArgument(entry, 0));
  long elapsed = now() - start;
  terminate(entry, REF("func.return"), result);
  return elapsed;
}

static long timeChain(MlirModule *module) { return build(module, chain); }

static long timeParse(MlirModule *module) {
  long start = now();
  *module = mlirModuleCreateParse(context, mlirStringRefCreate(input.data, input.length - 1));
  require(!mlirModuleIsNull(*module), "cannot parse the input");
  return now() - start;
}

static long timePrint(MlirModule *module) {
  timeParse(module);
  Text text = {0};
  long start = now();
  mlirOperationPrint(mlirModuleGetOperation(*module), append, &text);
  free(text.data);
  return now() - start;
}

static long timePipeline(MlirModule *module) {
  timeParse(module);
  long start = now();
  MlirPassManager manager = mlirPassManagerCreate(context);
  Text complaint = {0};
  MlirLogicalResult parsed = mlirParsePassPipeline(mlirPassManagerGetAsOpPassManager(manager),
                                                   REF("builtin.module(func.func(canonicalize,cse))"), append, &complaint);
  require(mlirLogicalResultIsSuccess(parsed), "cannot parse the pipeline");
  require(mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(*module))), "a pass failed");
  mlirPassManagerDestroy(manager);
  return now() - start;
}

static const struct {
  const char *name;
  long (*time)(MlirModule *);
} works[] = {{"chain", timeChain}, {"parse", timeParse}, {"print", timePrint}, {"pipeline", timePipeline}};

static void setUp(void) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  mlirRegisterAllPasses();
  context = mlirContextCreateWithRegistry(registry, false); // without threads, as in Go
  mlirDialectRegistryDestroy(registry);
  mlirContextGetOrLoadDialect(context, REF("arith"));
  mlirContextGetOrLoadDialect(context, REF("func"));
  mlirContextGetOrLoadDialect(context, REF("memref"));
  mlirContextGetOrLoadDialect(context, REF("scf"));
  location = mlirLocationUnknownGet(context);
  i32 = mlirIntegerTypeGet(context, 32);

  char buffer[1 << 16];
  for (size_t count; (count = fread(buffer, 1, sizeof buffer, stdin));)
    append(mlirStringRefCreate(buffer, count), &input);
  append(mlirStringRefCreate("", 1), &input); // MLIR's lexer stops at a NUL
}

int main(int argc, char **argv) {
  require(argc == 4, "usage: baseline WORK OPS ROUNDS");
  size_t work = 0;
  while (strcmp(works[work].name, argv[1]))
    require(++work < sizeof works / sizeof *works, "unknown work");
  ops = atol(argv[2]);
  setUp();

  MlirModule module;
  long best = works[work].time(&module);
  for (long rounds = atol(argv[3]); rounds > 1; rounds--) {
    mlirModuleDestroy(module);
    long elapsed = works[work].time(&module);
    best = elapsed < best ? elapsed : best;
  }
  Text ir = {0};
  mlirOperationPrint(mlirModuleGetOperation(module), append, &ir);
  printf("{\"nanoseconds\": %ld}\n", best);
  fwrite(ir.data, 1, ir.length, stdout);
}
