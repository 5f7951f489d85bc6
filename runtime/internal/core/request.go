package core

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// Request gathers one op, so that building it crosses into C once and allocates
// nothing. A context reuses its one Request, so nothing else may be built between
// [Begin] and [Request.Finish]. Operands and results are added member by member,
// in ODS order within each list; the lists and the attributes may be interleaved.
type Request struct {
	header native.Request

	ctx     *Context
	builder Builder // only its location and listener; a pointer would force builders onto the heap
	state   *opState
	inUse   bool         // so a hook that runs now must use another
	serial  uint32       // counts the ops that were begun
	block   native.Block // where the op goes
	before  native.Op

	operands                              []native.Value
	successors                            []native.Block
	results, code                         []uintptr
	operandSizes, resultSizes, innerSizes []int32
	operandsEnd, innerEnd, resultsEnd     int // where the last closed group ends
	attrNames                             []native.Identifier
	properties                            []string
}

// opState is what a context has resolved of one row, or of a name without one.
type opState struct {
	name         *OpName
	info         *table.OpInfo // nil when built by name
	attrNames    []native.Identifier
	regions      int               // that it always has
	varies       bool              // the lengths of its members must be recorded, or checked against each other
	operandSizes native.Identifier // the name of the attribute, if the op has it
	sizesKept    bool              // MLIR has been seen to keep the segment sizes that Go computes
}

type building struct {
	request         Request
	states          []*opState                  // by table.ID
	callers         map[uintptr]native.Location // by return address; 0 for the runtime's own
	recentCallers   [128]caller                 // in front of callers, and several times faster
	cache           *native.BuildCache
	templates       *templates
	built           Op
	builtResult     Value
	lastWithRegions builtWithRegions
}

// A builtWithRegions is an op that has just been built. Its caller goes on to fill
// its regions and to take its result, which then needs no crossing.
type builtWithRegions struct {
	op      Op
	regions [2]native.Region
	result  native.Value
}

// Begin starts an op from its row, with the regions that it always has.
func Begin(b *Builder, info *table.OpInfo) *Request {
	c, block, before := b.Point()
	if id := table.ID(info); id < len(c.states) && c.states[id] != nil {
		return c.begin(b, c.states[id], block, before)
	}
	return c.begin(b, c.newState(info), block, before)
}

func (c *Context) newState(info *table.OpInfo) *opState {
	state := &opState{name: c.buildable(info.Name, false), info: info}
	if info.OperandSegments == table.SegmentsSized {
		state.operandSizes = c.Identifier(table.OperandSizesName)
	}
	state.regions = len(info.Regions) - table.CountVariable(info.Regions)
	state.varies = table.CountVariable(info.Operands) > 1 || table.CountVariable(info.Results) > 1 ||
		info.OperandSegments == table.SegmentsSized || info.ResultSegments == table.SegmentsSized
	for _, attr := range info.Attrs {
		state.attrNames = append(state.attrNames, c.Identifier(attr.Name))
	}
	id := table.AssignID(info)
	c.states = append(c.states, make([]*opState, max(0, id+1-len(c.states)))...)
	c.states[id] = state
	return state
}

// BeginNamed starts an op that is given by its name, with flat lists and named attributes.
func BeginNamed(b *Builder, name string) *Request {
	c, block, before := b.Point()
	if name == "" || strings.ContainsRune(name, 0) {
		diag.Fail("cannot build an op named %q", name)
	}
	return c.begin(b, &opState{name: c.buildable(name, c.allowsUnregistered)}, block, before)
}

// buildable loads an op's dialect, and panics if the op is unknown unless that is allowed.
func (c *Context) buildable(op string, allowUnknown bool) *OpName {
	if err := c.NeedDialect(dialectOf(op)); err != nil {
		diag.Panic(diag.Wrapped("cannot build '"+op+"'", err))
	}
	name := c.Name(c.Identifier(op))
	if !name.Registered && !name.Unlinked && !allowUnknown {
		diag.Fail("cannot build '%s': %s", op, c.whyUnknown(op))
	}
	c.addPrototypes(name)
	return name
}

func (c *Context) begin(b *Builder, state *opState, block native.Block, before native.Op) *Request {
	c.checkIdle()
	r := &c.request
	r.ctx, r.code, r.inUse = c, r.code[:0], true
	r.serial++
	r.builder.location, r.builder.listener, r.state = b.location, b.listener, state
	h := &r.header
	h.Context, h.Name, h.NameData, h.NameLength = c.native.Raw, state.name.ID, state.name.data, len(state.name.Text)
	h.Prototypes = state.name.prototypes
	h.Block, h.Before, r.block, r.before = block, before, block, before
	h.NumRegions, h.NumPushes, h.Inference = state.regions, 0, native.TypesGiven
	r.operands, r.results, r.successors = r.operands[:0], r.results[:0], r.successors[:0]
	r.operandSizes, r.resultSizes, r.innerSizes = r.operandSizes[:0], r.resultSizes[:0], r.innerSizes[:0]
	r.operandsEnd, r.innerEnd, r.resultsEnd = 0, 0, 0
	r.attrNames, r.properties = r.attrNames[:0], r.properties[:0]
	return r
}

// Context returns the context that the op is built in.
func (r *Request) Context() *Context { return r.ctx }

// Serial tells this op from those that the context has begun before and after.
func (r *Request) Serial() uint32 { return r.serial }

// CheckSerial panics if another goroutine has begun an op since Serial was read.
func (r *Request) CheckSerial(serial uint32) {
	if r.serial != serial {
		native.FailBusy()
	}
}

// Info returns the op's row.
func (r *Request) Info() *table.OpInfo { return r.state.info }

// Fail panics with an error about the op being built.
func (r *Request) Fail(format string, args ...any) {
	diag.Fail("cannot build '%s': %s", r.state.name.Text, fmt.Sprintf(format, args...))
}

// failOver is Fail for a member whose handle cannot be used.
func (r *Request) failOver(member string, fault error) {
	diag.Panic(diag.Wrapped("cannot build '"+r.state.name.Text+"': "+member, fault))
}

// AddOperand appends a value to the current operand member.
func (r *Request) AddOperand(v Value) {
	if v.ctx != r.ctx || !v.Live() {
		r.failOperand(v)
	}
	r.operands = append(r.operands, v.ptr)
}

// SingleOperand is AddOperand and EndOperand in one call, since most members are single.
func (r *Request) SingleOperand(v Value) {
	if c := r.ctx; v.ctx == c && c.holdsInScope(uintptr(v.ptr), v.generation, v.scope) {
		r.operands = append(r.operands, v.ptr)
	} else {
		r.AddOperand(v)
	}
	r.EndOperand()
}

func (r *Request) failOperand(v Value) {
	name := table.Label("operand", nil, len(r.operands))
	if info := r.state.info; info != nil {
		name = table.Label("operand", info.Operands, len(r.operandSizes))
	}
	r.failOver(name, v.fault(r.ctx))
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
	r.results = append(r.results, native.ResultOfType, t.PtrIn(r.ctx))
}

// ResultLikeOperand adds a result member that has the type of an operand member.
// One of variable length stands for the op's first operand. Add the operands first.
func (r *Request) ResultLikeOperand(member int) {
	index := 0
	if member > 0 && r.state.info.Operands[member].Arity == table.Single {
		index = table.Sum(r.operandSizes[:member])
	}
	if index >= len(r.operands) {
		r.Fail("its result has the type of %s, which is empty", table.Label("operand", r.state.info.Operands, 0))
	}
	r.results = append(r.results, native.ResultLikeOperand, uintptr(index))
	r.EndResult()
}

// AddResultLikeAttr appends a result that has the type of an attribute, or the
// type in it if it is a type attribute. Set the attribute first.
func (r *Request) AddResultLikeAttr(member int) {
	name := r.state.attrNames[member]
	if !slices.Contains(r.attrNames, name) {
		r.Fail("its result has the type of %s, which is absent", table.Label("attribute", r.state.info.Attrs, member))
	}
	r.results = append(r.results, native.ResultLikeAttr, uintptr(name))
}

// EndResult closes the current result member. A flat list of all result types needs no call.
func (r *Request) EndResult() {
	r.resultSizes = append(r.resultSizes, int32(len(r.results)/2-r.resultsEnd))
	r.resultsEnd = len(r.results) / 2
}

// InferResults leaves all result types to MLIR.
func (r *Request) InferResults() { r.header.Inference = native.InferIfFamiliar }

// AddSuccessor appends a successor.
func (r *Request) AddSuccessor(block Block) {
	if block.ctx != r.ctx || !block.Live() {
		r.failOver(table.Label("successor", nil, len(r.successors)), block.fault(r.ctx))
	}
	if r.state.info == nil && len(r.successors) == 0 && !r.ctx.native.MayBeTerminator(r.state.name.ID) {
		r.Fail("it is no terminator, so it cannot have successors")
	}
	r.successors = append(r.successors, block.ptr)
}

// AddRegions appends empty regions.
func (r *Request) AddRegions(count int) {
	const limit = 1<<23 - 1 // MLIR keeps the number in 23 bits
	if count < 0 || count > limit-r.header.NumRegions {
		r.Fail("it cannot have %d regions", count)
	}
	r.header.NumRegions += count
}

// SetAttr pops the value of an attribute member.
func (r *Request) SetAttr(member int) { r.setAttr(r.state.attrNames[member]) }

// SetNamed gives an op that is built by name an attribute, or a property if its row says so.
func (r *Request) SetNamed(name string, value *Node) {
	checkAttrName(name)
	if value == nil {
		r.Fail("attribute '%s' is nil or zero", name)
	}
	if info := r.state.name.Info(); info != nil && table.FindMember(info.Props, name) != nil {
		value.PtrIn(r.ctx)
		r.SetProperty(name, value)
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

func (r *Request) setAttr(name native.Identifier) {
	r.code = append(r.code, native.SetAttr, uintptr(name))
	r.attrNames = append(r.attrNames, name)
}
