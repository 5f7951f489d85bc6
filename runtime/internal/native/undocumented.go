package native

// This file has all that depends on what MLIR does not promise: the layout of its
// C++ objects, and the wording of its messages. undocumented_test.go checks each
// against the linked MLIR, and runs on every version that is supported.

/*
#define _GNU_SOURCE // for memmem
#include <pthread.h>

#include "tree.h"

// A block begins with a list of uses just as a value does. The C API lists the branches to a block only from MLIR 21 on.
MlirOpOperand mlirgoFirstBranch(MlirBlock block) { return mlirValueGetFirstUse(AS(MlirValue, block.ptr)); }

// An unregistered op keeps its <{...}> right after itself and its operand storage.
static MlirAttribute *storageOf(MlirOperation op) { return (MlirAttribute *)((char *)op.ptr + 80); }

static bool storageIsThere;

static void checkStorage(void) {
  MlirContext context = mlirContextCreateWithThreading(false);
  mlirContextSetAllowUnregisteredDialects(context, true);
  MlirStringRef text = mlirStringRefCreateFromCString("\"a.b\"() <{c}> ({}) : () -> ()");
  MlirOperation op = mlirOperationCreateParse(context, text, text);
  if (op.ptr) {
    storageIsThere = storageOf(op)->ptr == mlirAttributeParseGet(context, mlirStringRefCreateFromCString("{c}")).ptr;
    mlirOperationDestroy(op);
  }
  mlirContextDestroy(context);
}

MlirAttribute *mlirgoUnregisteredProperties(MlirOperation op) {
  static pthread_once_t checked = PTHREAD_ONCE_INIT;
  pthread_once(&checked, checkStorage);
  return storageIsThere ? storageOf(op) : NULL;
}

bool mlirgoPrintsNull(MlirStringRef printed) {
  static const char hole[] = "<<NULL ";
  return memmem(printed.data, printed.length, hole, sizeof hole - 1);
}
*/
import "C"

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// captured returns the one group of a pattern, if that matches.
func captured(pattern func() *regexp.Regexp, message string) (string, bool) {
	if m := pattern().FindStringSubmatch(message); m != nil {
		return m[1], true
	}
	return "", false
}

// The verifier.

var (
	resultCountComplaint = pattern(`op (requires (zero|one) results?|expected \d+ (or more )?results)`)
	inputComplaint       = pattern(`' op ((?s:(?:operand #\d+ |operand group |operand count |requires attribute |attribute '|property '|'operandSegmentSizes' ` +
		`|requires (?:zero|one|a single|at least \d+|\d+) (?:operand|region|successor)|expected \d+ (?:or more )?(?:operands|regions)|expects parent op).*))`)
	operandComplaint = pattern(`^operand #(\d+) `)
)

// IsAboutResultCount reports whether the verifier says that an op has too few or too many results.
func IsAboutResultCount(message string) bool { return resultCountComplaint().MatchString(message) }

// ComplaintAboutInputs returns what the verifier says after the op's name, if
// that is about the op's operands, attributes, regions, successors or parent.
func ComplaintAboutInputs(message string) (string, bool) { return captured(inputComplaint, message) }

// OperandIn splits such a complaint into the index of the operand that it starts with, and the rest.
func OperandIn(complaint string) (index int, rest string, ok bool) {
	m := operandComplaint().FindStringSubmatch(complaint)
	if m == nil {
		return 0, "", false
	}
	index, _ = strconv.Atoi(m[1])
	return index, complaint[len(m[0]):], true
}

// TakesNoOperands reports whether the verifier says so of an op.
func TakesNoOperands(message string) bool {
	return strings.HasSuffix(message, "op requires zero operands")
}

// IsAboutMissingAttr reports whether the verifier says that an op lacks the named attribute.
func IsAboutMissingAttr(message, name string) bool {
	return strings.Contains(message, "requires attribute '"+name+"'")
}

// The parser.

var unknownCustomOp = pattern(`not found for custom op '([^']*)'`)

// UnknownCustomOp returns the op whose custom form the parser could not read for want of its dialect.
func UnknownCustomOp(message string) (string, bool) { return captured(unknownCustomOp, message) }

// IsAboutNamelessDialect reports whether the parser lacks the dialect of a generic op, which it does not name.
func IsAboutNamelessDialect(message string) bool {
	return strings.HasPrefix(message, "operation being parsed with an unregistered dialect")
}

// withOurAdvice replaces advice that is for users of mlir-opt.
func withOurAdvice(message string) string {
	if fault, advice, _ := strings.Cut(message, ". If this is intended, please "); strings.Contains(advice, "-allow-unregistered-dialect") {
		return fault + ": import its generated package, or call Context.AllowUnregisteredDialects" + WhyLeftOut()
	}
	if strings.Contains(message, "not found for custom op") && WhyLeftOut() != "" {
		return strings.TrimSpace(message) + WhyLeftOut()
	}
	if strings.Contains(message, "that does not allow unknown operations") {
		return message + "; " + ExtensionCure
	}
	return message
}

// Passes.

// PassesThatNeedRegisteredOps crash on an unregistered op. Those marked true do so
// only if it has one region, which makes it a symbol table for all that MLIR knows.
func PassesThatNeedRegisteredOps() map[string]bool {
	return map[string]bool{
		"inline": true, "normalize-memrefs": true, "remove-dead-values": true,
		"math-extend-to-supported-types": false, "xegpu-vector-linearize": false,
	}
}

// The parser of pipelines.

var (
	passAnchor    = pattern(`restricted to '([^']*)'`)
	unknownOption = pattern(`no such option (.*)`)
)

// A PipelineFault is why MLIR refused a pass. At most one field is set.
type PipelineFault struct {
	UnknownPass   bool
	NeededAnchor  string
	UnknownOption string
	Other         string // MLIR's own words, if they say more than that it failed
}

// ReadPipelineFault reads MLIR's complaint, which has many lines and C++ names.
func ReadPipelineFault(complaint string) PipelineFault {
	if strings.Contains(complaint, "does not refer to a registered pass") {
		return PipelineFault{UnknownPass: true}
	}
	if anchor, ok := captured(passAnchor, complaint); ok {
		return PipelineFault{NeededAnchor: anchor}
	}
	if option, ok := captured(unknownOption, complaint); ok {
		return PipelineFault{UnknownOption: option}
	}
	if first, _, _ := strings.Cut(complaint, "\n"); !strings.HasPrefix(first, "failed to add") {
		return PipelineFault{Other: first}
	}
	return PipelineFault{}
}

// LLVM.

// IsAboutInlineAssembly reports whether an error of LLVM's is its assembler's.
func IsAboutInlineAssembly(message string) bool { return strings.Contains(message, "<inline asm>") }
