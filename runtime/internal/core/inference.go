package core

// #include "request.h"
// #include "tree.h"
import "C"

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// MLIR's inference takes for granted that operands and attributes meet their ODS
// constraints, and crashes if they do not. So before it sees a new combination,
// a trial op with "none" results goes through the verifier, which checks those
// constraints ahead of anything about results.

var (
	resultCountComplaint = pattern(`op (requires (zero|one) results?|expected \d+ (or more )?results)`)
	inputComplaint       = pattern(`op (operand #\d+ |operand group |operand count |requires attribute |attribute '|property '|'operandSegmentSizes' ` +
		`|requires (zero|one|a single|at least \d+|\d+) (operand|region|successor)|expected \d+ (or more )?(operands|regions)|expects parent op)`)
	operandComplaint = pattern(`^operand #(\d+) `)
)

// InferenceCrashed is in the error about an inference that had to be abandoned.
const InferenceCrashed = "crash its inference"

func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// inferGuarded is the slow path of a build that infers.
func (r *Request) inferGuarded(block C.uintptr_t) (status C.int) {
	if complaint := r.trial(); inputComplaint().MatchString(complaint) {
		_, complaint, _ = strings.Cut(complaint, "' op ")
		r.Fail("%s", r.nameOperand(complaint))
	}
	r.header.numResults, r.header.inference = 0, C.MLIRGO_INFER
	diagnostics, crashed := r.ctx.guarded(func() C.bool {
		status = r.call(block)
		return status == C.MLIRGO_INFERENCE_CRASHED
	})
	if crashed || status == C.MLIRGO_NOT_INFERRED {
		message := "cannot build '" + r.state.name.Text + "': MLIR cannot infer its result types from these operands and attributes"
		if crashed {
			message += ", which " + InferenceCrashed
		}
		Failure{Message: message + r.operandTypes(), Diagnostics: diagnostics}.Panic()
	}
	return status
}

func (r *Request) operandTypes() string {
	if len(r.operands) == 0 {
		return ""
	}
	return " (the operands are " + join(len(r.operands), ", ", func(i int) string { return TypeOf(r.ctx.Value(r.operands[i])).Excerpt() }) + ")"
}

// trial returns the verifier's first complaint about the op, with as many results as it wants.
func (r *Request) trial() (complaint string) {
	const mostResults = 16
	c := r.ctx
	none := Address(C.mlirNoneTypeGet(c.c()))
	first := 0
	if info := r.state.name.Info(); info != nil {
		first = len(info.Results) - countVariable(info.Results)
	}
	r.header.inference, r.results = C.MLIRGO_TYPES_GIVEN, r.results[:0]
	for count := first; count <= first+mostResults; count++ {
		for len(r.results) < 2*count {
			r.results = append(r.results, C.MLIRGO_RESULT_TYPE, none)
		}
		r.header.numResults = C.size_t(count)
		// It goes to the real place, where verifiers find the parent that they expect.
		if r.call(r.header.block) == C.MLIRGO_ATTR_DROPPED {
			r.failDropped()
		}
		diagnostics, _, _ := c.verifyGuarded(uintptr(r.header.op))
		C.mlirgoDestroy(r.header.op)
		if len(diagnostics) == 0 {
			return ""
		}
		if complaint = diagnostics[0].Message; !resultCountComplaint().MatchString(complaint) {
			break
		}
	}
	return complaint
}

// nameOperand replaces the flat index in a complaint by the member's name.
func (r *Request) nameOperand(complaint string) string {
	m := operandComplaint().FindStringSubmatch(complaint)
	if m == nil || r.state.info == nil {
		return complaint
	}
	index, _ := strconv.Atoi(m[1])
	for member, size := range r.operandSizes {
		if index -= int(size); index < 0 {
			return label("operand", r.state.info.Operands, member) + " " + complaint[len(m[0]):]
		}
	}
	return complaint
}
