// The pieces of mlir-opt, in the order in which they are called.
#ifndef MLIRGO_TOOL_H
#define MLIRGO_TOOL_H

#include "../mlirgo.h"

#ifdef __cplusplus
extern "C" {
#endif

// MlirgoFlags is what Go must know of the command line.
typedef struct {
  bool allowUnregistered, showDialects, listPasses;
  bool verifyDiagnostics, verifyRoundTrip;
  bool verifyEach, localReproducer, remarks;
} MlirgoFlags;

enum { MLIRGO_INPUT, MLIRGO_OUTPUT, MLIRGO_IRDL_FILE, MLIRGO_REPRODUCER };

// What a pipeline asks Go. mlirgoAskedText has the text of the question.
enum {
  MLIRGO_CHECK_OPTIONS, // extra is the number of a Go pass, and the text is its options
  MLIRGO_RUN_PASS,      // the same, with an op
  MLIRGO_BEFORE_PASS,   // with an op, and any pass as text; only for a local reproducer
};

// mlirgoDeclarePass gives a Go pass the next number, or returns false if its name is taken.
bool mlirgoDeclarePass(MlirStringRef name, MlirStringRef summary, MlirStringRef anchor);
// mlirgoDeclareOption adds an option to the pass that was declared last.
void mlirgoDeclareOption(MlirStringRef name, MlirStringRef help, MlirStringRef kind, MlirStringRef initial);

void mlirgoAddArgument(MlirStringRef argument);
// mlirgoParseCommandLine ends the process after --help, --version or a bad flag. The context is one to list dialects from.
void mlirgoParseCommandLine(MlirContext context, MlirStringRef name, MlirgoFlags *flags);
MlirStringRef mlirgoFlagText(intptr_t which);
void mlirgoDialectNames(MlirStringCallback write, void *to);
void mlirgoListPasses(void);

// mlirgoSplitInput returns the number of parts. The context must last as long as the tool.
intptr_t mlirgoSplitInput(MlirContext context, MlirStringRef name, MlirStringRef input);
MlirStringRef mlirgoPartText(intptr_t part);
// mlirgoTextBeforePart returns what separates the output of a part from the one before.
MlirStringRef mlirgoTextBeforePart(intptr_t part);

// These work on one part. They show their own diagnostics, or compare them with what the input expects.
void mlirgoBeginPart(MlirContext context, intptr_t part);
MlirOperation mlirgoParsePart(void);
bool mlirgoBuildPipeline(MlirOperation root);
// mlirgoPipelineManager returns the address of the MlirPassManager that was built.
uintptr_t mlirgoPipelineManager(void);
void mlirgoPipelineText(MlirStringCallback write, void *to);
// After a crash in mlirgoRunPipeline the IR is unusable, and the process must end.
bool mlirgoRunPipeline(MlirOperation root);
bool mlirgoPipelineCrashed(void);
MlirStringRef mlirgoAskedText(void);
bool mlirgoWritePart(MlirOperation root, MlirStringCallback write, void *to);
// mlirgoAddNote adds a note to the diagnostic of the next mlirgoShow.
void mlirgoAddNote(MlirLocation at, MlirStringRef message);
void mlirgoShow(intptr_t severity, MlirLocation at, MlirStringRef message);
void mlirgoEndPart(void);

// mlirgoExpectationsMet ends --verify-diagnostics, and shows what is missing.
bool mlirgoExpectationsMet(void);

#ifdef __cplusplus
}
#endif

#endif
