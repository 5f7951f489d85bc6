package core

import (
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// Finish builds the op, inserts it and tells the listener.
func (r *Request) Finish() Op {
	c, state := r.ctx, r.state
	listener := r.builder.listener
	if listener != nil {
		r.builder.listener = nil // so that the context does not keep it alive
	}
	r.header.NumChecked = len(r.attrNames)
	if state.info != nil && (state.varies || len(r.resultSizes) != len(state.info.Results)) {
		r.divide(state.info)
	}
	if !state.sizesKept {
		r.header.NumChecked = len(r.attrNames)
	}
	if fixed := r.builder.location; fixed.ctx == c {
		r.header.Location = fixed.ptr
	} else {
		r.header.Location = r.builder.Location(c)
	}
	c.beforeChange()
	if state.name.host != nil && r.header.Inference != native.TypesGiven {
		r.inferByHost()
	}
	if len(r.properties) > 0 {
		r.buildWithProperties()
	} else {
		r.build()
		if h := &r.header; h.NumRegions > 0 {
			c.lastWithRegions = builtWithRegions{c.Op(h.Op), h.FirstRegions, h.FirstResult}
		}
	}
	state.sizesKept, r.inUse = true, false

	op := c.Op(r.header.Op)
	c.built, c.builtResult = op, c.Value(r.header.FirstResult)
	if len(c.open) > 0 {
		c.inserted(op.ptr)
	}
	if listener != nil {
		listener(op)
	}
	return op
}

// divide records or checks how the operands and results fall into members.
func (r *Request) divide(info *table.OpInfo) {
	if info.OperandSegments == table.SegmentsSized {
		PushDense(r, r.operandSizes)
		r.setAttr(r.state.operandSizes)
	} else {
		r.checkEqual("operand", info.Operands, r.operandSizes)
	}
	if r.header.Inference != native.TypesGiven {
		return
	}
	if len(r.resultSizes) != len(info.Results) {
		r.divideFlatResults(info)
	}
	if info.ResultSegments == table.SegmentsSized {
		PushDense(r, r.resultSizes)
		r.setAttr(r.ctx.Identifier(table.ResultSizesName))
	} else {
		r.checkEqual("result", info.Results, r.resultSizes)
	}
}

func (r *Request) divideFlatResults(info *table.OpInfo) {
	sizes, err := table.DivideEqually("result", info.Results, len(r.results)/2, r.resultSizes[:0])
	if err != nil {
		r.Fail("the result types do not fit: %v", err)
	}
	r.resultSizes = sizes
}

func (r *Request) checkEqual(noun string, members []table.Member, sizes []int32) {
	if err := table.CheckSameLength(noun, members, sizes); err != nil {
		r.Fail("%v", err)
	}
}

// build creates the op where the header says.
func (r *Request) build() {
	h := &r.header
	h.NumResults = len(r.results) / 2
	if r.call(); h.Status == native.Unfamiliar || h.Status == native.NotInferred {
		r.inferGuarded()
	}
	if h.Status == native.AttrDropped {
		r.failDropped()
	}
}

func (r *Request) failDropped() {
	dropped := r.header.Dropped
	failWrongAttr("build", r.state.name, r.ctx.native.IdentifierStr(dropped.Name), r.ctx.Attr(dropped.Value))
}

func (r *Request) call() {
	h := &r.header
	h.NumOperands, h.NumSuccessors = len(r.operands), len(r.successors)
	h.CodeLength, h.NumAttrs = len(r.code), len(r.attrNames)
	before := r.ctx.native.Changes
	r.ctx.native.Build(h, r.operands, r.results, r.successors, r.code, r.ctx.cache)
	// A hook that ran meanwhile would count as more changes.
	if h.Before != 0 && h.NumSuccessors == 0 && r.ctx.native.Changes == before+1 {
		r.ctx.flowKept++
	}
}
