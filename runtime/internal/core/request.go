package core

// #include "request.h"
import "C"

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"unsafe"
)

// Request gathers one op, so that building it crosses into C once and allocates
// nothing. A context reuses its one Request, so nothing else may be built between
// [Begin] and [Request.Finish]. Operands and results are added member by member,
// in ODS order within each list; the lists and the attributes may be interleaved.
type Request struct {
	header C.MlirgoRequest

	ctx     *Context
	builder Builder // only its location and listener; a pointer would force builders onto the heap
	state   *opState

	operands, results, successors, code   []uintptr
	operandSizes, resultSizes, innerSizes []int32
	operandsEnd, innerEnd, resultsEnd     int // where the last closed group ends
	attrNames                             []uintptr
	properties                            []string
}

// opState is what a context has resolved of one row, or of a name without one.
type opState struct {
	name             *OpName
	info             *OpInfo // nil when built by name
	attrNames        []uintptr
	regions          int     // that it always has
	varies           bool    // the lengths of its members must be recorded, or checked against each other
	operandSizesName uintptr // an identifier, if the op has that attribute
	sizesKept        bool    // MLIR has been seen to keep the segment sizes that Go computes
}

type building struct {
	request       Request
	states        []*opState          // by OpInfo.id
	callers       map[uintptr]uintptr // location by return address; 0 for the runtime's own
	recentCallers [128]caller         // in front of callers, and several times faster
	recentAttrs   C.MlirgoRecentAttrs
	proofs        *[C.MLIRGO_PROOFS]C.uint64_t
	templates     *templates
	built         Op
	builtResult   Value
	holder        holder
}

// A holder is the last op that was built with regions. Its caller goes on to fill
// them and to take its result, which then needs no crossing.
type holder struct {
	op      Op
	regions [2]C.uintptr_t
	result  C.uintptr_t
}

var lastOpID atomic.Int32

// Begin starts an op from its row, with the regions that it always has.
func Begin(b *Builder, info *OpInfo) *Request {
	c, block, before := b.Point()
	if id := int(info.id.Load()); id < len(c.states) && c.states[id] != nil {
		return c.begin(b, c.states[id], block, before)
	}
	return c.begin(b, c.newState(info), block, before)
}

func (c *Context) newState(info *OpInfo) *opState {
	state := &opState{name: c.buildable(info.Name, false), info: info}
	if info.OperandSegments == SegmentsSized {
		state.operandSizesName = c.Identifier(operandSizesName)
	}
	state.regions = len(info.Regions) - countVariable(info.Regions)
	state.varies = countVariable(info.Operands) > 1 || countVariable(info.Results) > 1 ||
		info.OperandSegments == SegmentsSized || info.ResultSegments == SegmentsSized
	for _, attr := range info.Attrs {
		state.attrNames = append(state.attrNames, c.Identifier(attr.Name))
	}
	if info.id.Load() == 0 {
		info.id.CompareAndSwap(0, lastOpID.Add(1))
	}
	id := int(info.id.Load())
	c.states = append(c.states, make([]*opState, max(0, id+1-len(c.states)))...)
	c.states[id] = state
	return state
}

// BeginNamed starts an op that is given by its name, with flat lists and named attributes.
func BeginNamed(b *Builder, name string) *Request {
	c, block, before := b.Point()
	if name == "" || strings.ContainsRune(name, 0) {
		Fail("cannot build an op named %q", name)
	}
	return c.begin(b, &opState{name: c.buildable(name, c.allowsUnregistered)}, block, before)
}

// buildable loads an op's dialect, and panics if the op is unknown unless that is allowed.
func (c *Context) buildable(op string, allowUnknown bool) *OpName {
	c.LoadDialect(dialectOf(op))
	name := c.Name(c.Identifier(op))
	if !name.Registered && !name.Unlinked && !allowUnknown {
		Fail("cannot build '%s': %s", op, c.whyUnknown(op))
	}
	return name
}

func (c *Context) begin(b *Builder, state *opState, block, before uintptr) *Request {
	r := &c.request
	r.ctx, r.code = c, r.code[:0]
	r.builder.location, r.builder.listener, r.state = b.location, b.listener, state
	h := &r.header
	h.context, h.name, h.nameText = C.uintptr_t(c.ptr), C.uintptr_t(state.name.ID), state.name.text
	h.block, h.before = C.uintptr_t(block), C.uintptr_t(before)
	h.numRegions, h.numPushes, h.inference = C.size_t(state.regions), 0, C.MLIRGO_TYPES_GIVEN
	r.operands, r.results, r.successors = r.operands[:0], r.results[:0], r.successors[:0]
	r.operandSizes, r.resultSizes, r.innerSizes = r.operandSizes[:0], r.resultSizes[:0], r.innerSizes[:0]
	r.operandsEnd, r.innerEnd, r.resultsEnd = 0, 0, 0
	r.attrNames, r.properties = r.attrNames[:0], r.properties[:0]
	return r
}

// Context returns the context that the op is built in.
func (r *Request) Context() *Context { return r.ctx }

// Info returns the op's row.
func (r *Request) Info() *OpInfo { return r.state.info }

// Fail panics with an error about the op being built.
func (r *Request) Fail(format string, args ...any) {
	Fail("cannot build '%s': %s", r.state.name.Text, fmt.Sprintf(format, args...))
}

// AddOperand appends a value to the current operand member.
func (r *Request) AddOperand(v Value) {
	if v.ctx != r.ctx || !v.Live() {
		r.failOperand(v)
	}
	r.operands = append(r.operands, uintptr(v.ptr))
}

// SingleOperand is AddOperand and EndOperand in one call, since most members are single.
func (r *Request) SingleOperand(v Value) {
	if c := r.ctx; v.ctx == c && c.holdsInScope(uintptr(v.ptr), v.generation, v.scope) {
		r.operands = append(r.operands, uintptr(v.ptr))
	} else {
		r.AddOperand(v)
	}
	r.EndOperand()
}

func (r *Request) failOperand(v Value) {
	name := label("operand", nil, len(r.operands))
	if info := r.state.info; info != nil {
		name = label("operand", info.Operands, len(r.operandSizes))
	}
	r.Fail("%s: %s", name, v.fault(r.ctx))
}

// EndInner closes one group within a VariadicOfVariadic member.
func (r *Request) EndInner() {
	r.innerSizes = append(r.innerSizes, int32(len(r.operands)-r.innerEnd))
	r.innerEnd = len(r.operands)
}

// EndOperand closes the current operand member, which may be empty.
func (r *Request) EndOperand() {
	r.operandSizes = append(r.operandSizes, int32(len(r.operands)-r.operandsEnd))
	r.operandsEnd, r.innerEnd = len(r.operands), len(r.operands)
}

// EndNestedOperand is EndOperand for a VariadicOfVariadic member. It sets the attribute that divides it.
func (r *Request) EndNestedOperand() {
	PushDense(r, r.innerSizes)
	r.setAttr(r.ctx.Identifier(r.state.info.Operands[len(r.operandSizes)].Sizes))
	r.innerSizes = r.innerSizes[:0]
	r.EndOperand()
}

// AddResult appends a result of the given type to the current result member.
func (r *Request) AddResult(t *Node) {
	if t == nil {
		r.Fail("the type of result #%d is nil or zero", len(r.results)/2)
	}
	r.results = append(r.results, C.MLIRGO_RESULT_TYPE, t.PtrIn(r.ctx))
}

// ResultLikeOperand adds a result member that has the type of an operand member.
// One of variable length stands for the op's first operand. Add the operands first.
func (r *Request) ResultLikeOperand(member int) {
	index := 0
	if member > 0 && r.state.info.Operands[member].Arity == Single {
		index = sum(r.operandSizes[:member])
	}
	if index >= len(r.operands) {
		r.Fail("its result has the type of %s, which is empty", label("operand", r.state.info.Operands, 0))
	}
	r.results = append(r.results, C.MLIRGO_RESULT_LIKE_OPERAND, uintptr(index))
	r.EndResult()
}

// AddResultLikeAttr appends a result that has the type of an attribute, or the
// type in it if it is a type attribute. Set the attribute first.
func (r *Request) AddResultLikeAttr(member int) {
	name := r.state.attrNames[member]
	if !slices.Contains(r.attrNames, name) {
		r.Fail("its result has the type of %s, which is absent", label("attribute", r.state.info.Attrs, member))
	}
	r.results = append(r.results, C.MLIRGO_RESULT_LIKE_ATTR, name)
}

// EndResult closes the current result member. A flat list of all result types needs no call.
func (r *Request) EndResult() {
	r.resultSizes = append(r.resultSizes, int32(len(r.results)/2-r.resultsEnd))
	r.resultsEnd = len(r.results) / 2
}

// InferResults leaves all result types to MLIR.
func (r *Request) InferResults() {
	r.header.inference = C.MLIRGO_INFER_IF_PROVEN
	if r.ctx.proofs == nil {
		r.ctx.proofs = new([C.MLIRGO_PROOFS]C.uint64_t)
	}
}

// AddSuccessor appends a successor.
func (r *Request) AddSuccessor(block Block) {
	if block.ctx != r.ctx || !block.Live() {
		r.Fail("successor #%d: %s", len(r.successors), block.fault(r.ctx))
	}
	r.successors = append(r.successors, uintptr(block.ptr))
}

// AddRegions appends empty regions.
func (r *Request) AddRegions(count int) {
	const limit = 1<<23 - 1 // MLIR keeps the number in 23 bits
	if count < 0 || count > limit-int(r.header.numRegions) {
		r.Fail("it cannot have %d regions", count)
	}
	r.header.numRegions += C.size_t(count)
}

// SetAttr pops the value of an attribute member.
func (r *Request) SetAttr(member int) { r.setAttr(r.state.attrNames[member]) }

// SetNamed gives an op that is built by name an attribute, or a property if its row says so.
func (r *Request) SetNamed(name string, value *Node) {
	checkAttrName(name)
	if value == nil {
		r.Fail("attribute '%s' is nil or zero", name)
	}
	if info := r.state.name.Info(); info != nil && findMember(info.Props, name) != nil {
		value.PtrIn(r.ctx)
		r.SetProperty(name, value.String())
		return
	}
	id := r.ctx.Identifier(name)
	if slices.Contains(r.attrNames, id) {
		r.Fail("attribute '%s' is given twice", name)
	}
	r.PushAttr(value)
	CheckAttr("build", r.state.name, name, value)
	r.setAttr(id)
}

func (r *Request) setAttr(name uintptr) {
	r.code = append(r.code, C.MLIRGO_SET_ATTR, name)
	r.attrNames = append(r.attrNames, name)
}

// Finish builds the op, inserts it and tells the listener.
func (r *Request) Finish() Op {
	c, state := r.ctx, r.state
	b := Builder{listener: r.builder.listener}
	r.builder.listener = nil // so that the context does not keep the listener alive
	r.header.numChecked = C.size_t(len(r.attrNames))
	if state.info != nil && (state.varies || len(r.resultSizes) != len(state.info.Results)) {
		r.divide(state.info)
	}
	if !state.sizesKept {
		r.header.numChecked = C.size_t(len(r.attrNames))
	}
	if fixed := r.builder.location; fixed.ctx == c {
		r.header.location = C.uintptr_t(fixed.ptr)
	} else {
		r.header.location = C.uintptr_t(r.builder.Location(c))
	}
	c.beforeChange()
	if len(r.properties) > 0 {
		r.buildWithProperties()
	} else {
		r.build(r.header.block)
		if h := &r.header; h.numRegions > 0 {
			c.holder = holder{c.Op(uintptr(h.op)), h.firstRegions, h.firstResult}
		}
	}
	state.sizesKept = true

	op := c.Op(uintptr(r.header.op))
	c.built, c.builtResult = op, c.Value(uintptr(r.header.firstResult))
	if len(c.open) > 0 {
		c.inserted(uintptr(op.ptr))
	}
	b.Announce(op)
	return op
}

// divide records or checks how the operands and results fall into members.
func (r *Request) divide(info *OpInfo) {
	if info.OperandSegments == SegmentsSized {
		PushDense(r, r.operandSizes)
		r.setAttr(r.state.operandSizesName)
	} else {
		r.checkEqual("operand", info.Operands, r.operandSizes)
	}
	if r.header.inference != C.MLIRGO_TYPES_GIVEN {
		return
	}
	if len(r.resultSizes) != len(info.Results) {
		r.divideFlatResults(info)
	}
	if info.ResultSegments == SegmentsSized {
		PushDense(r, r.resultSizes)
		r.setAttr(r.ctx.Identifier(resultSizesName))
	} else {
		r.checkEqual("result", info.Results, r.resultSizes)
	}
}

func (r *Request) divideFlatResults(info *OpInfo) {
	sizes, err := Results.divideEqually(info.Results, len(r.results)/2, r.resultSizes[:0])
	if err != nil {
		r.Fail("the result types do not fit: %v", err)
	}
	r.resultSizes = sizes
}

func (r *Request) checkEqual(noun string, members []Member, sizes []int32) {
	first := -1
	for i := range sizes {
		if members[i].Arity == Single {
			continue
		}
		if first < 0 {
			first = i
		} else if sizes[i] != sizes[first] {
			r.Fail("its variadic %ss must have the same length, but %s has %d and %s has %d",
				noun, label(noun, members, first), sizes[first], label(noun, members, i), sizes[i])
		}
	}
}

// build creates the op in block, or detached if that is 0.
func (r *Request) build(block C.uintptr_t) {
	r.header.numResults = C.size_t(len(r.results) / 2)
	status := r.call(block)
	if status != C.MLIRGO_BUILT && status != C.MLIRGO_ATTR_DROPPED {
		status = r.inferGuarded(block)
	}
	if status == C.MLIRGO_ATTR_DROPPED {
		r.failDropped()
	}
}

func (r *Request) failDropped() {
	name := r.ctx.IdentifierText(uintptr(r.header.droppedName))
	failWrongAttr("build", r.state.name, name, r.ctx.Attr(uintptr(r.header.droppedValue)))
}

func (r *Request) call(block C.uintptr_t) C.int {
	h := &r.header
	point, before := h.block, h.before
	if block == 0 {
		h.block, h.before = 0, 0
	}
	h.numOperands, h.numSuccessors = C.size_t(len(r.operands)), C.size_t(len(r.successors))
	h.codeLength, h.numAttrs = C.size_t(len(r.code)), C.size_t(len(r.attrNames))
	// All that is passed is on the heap already, so noescape and nocallback would only cost time.
	C.mlirgoBuild(h, words(r.operands), words(r.results), words(r.successors), words(r.code),
		(*C.uint64_t)(unsafe.Pointer(r.ctx.proofs)), &r.ctx.recentAttrs)
	h.block, h.before = point, before
	return h.status
}
