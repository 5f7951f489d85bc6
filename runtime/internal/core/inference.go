package core

import (
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// MLIR's inference takes for granted that operands and attributes meet their ODS
// constraints, and crashes if they do not. So before it sees a new combination,
// a trial op with "none" results goes through the verifier, which checks those
// constraints ahead of anything about results.

// inferGuarded is the slow path of a build that infers.
func (r *Request) inferGuarded() {
	if complaint, ok := native.ComplaintAboutInputs(r.trial()); ok {
		r.Fail("%s", r.nameOperand(complaint))
	}
	h := &r.header
	h.NumResults, h.Inference = 0, native.Infer
	report := r.ctx.native.BuildInferring(h, r.operands, r.successors, r.code, r.ctx.cache)
	if report.Crashed || h.Status == native.NotInferred {
		message := "cannot build '" + r.state.name.Text + "': MLIR cannot infer its result types from these operands and attributes"
		if report.Crashed {
			message += ", which crash its inference"
		}
		diag.Panic(report.Err(message + r.operandTypes()))
	}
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
	none := uintptr(c.native.NoneTypeGet())
	first := 0
	if info := r.state.name.Info(); info != nil {
		first = len(info.Results) - table.CountVariable(info.Results)
	}
	r.header.Inference, r.results = native.TypesGiven, r.results[:0]
	// It goes to the real place, where verifiers find the parent that they expect.
	defer func(block native.Block, before native.Op) { r.header.Block, r.header.Before = block, before }(r.header.Block, r.header.Before)
	r.header.Block, r.header.Before = r.block, r.before
	for count := first; count <= first+mostResults; count++ {
		for len(r.results) < 2*count {
			r.results = append(r.results, native.ResultOfType, none)
		}
		r.header.NumResults = count
		if r.call(); r.header.Status == native.AttrDropped {
			r.failDropped()
		}
		_, report := c.native.OperationVerify(r.header.Op)
		c.native.Destroy(r.header.Op)
		if len(report.Diagnostics) == 0 {
			return ""
		}
		if complaint = report.Diagnostics[0].Message; !native.IsAboutResultCount(complaint) {
			break
		}
	}
	return complaint
}

// nameOperand replaces the flat index in a complaint by the member's name.
func (r *Request) nameOperand(complaint string) string {
	index, rest, ok := native.OperandIn(complaint)
	if !ok || r.state.info == nil {
		return complaint
	}
	for member, size := range r.operandSizes {
		if index -= int(size); index < 0 {
			return table.Label("operand", r.state.info.Operands, member) + " " + rest
		}
	}
	return complaint
}
