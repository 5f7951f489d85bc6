package mlir

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

// Builder is a place to insert ops, which the functions of generated packages
// take first. It gives each op the Go file and line of the code that asked for
// it, unless [Builder.At] has fixed a location.
//
// A Builder never changes: its methods return new ones, which keep the location
// and the listeners. It goes stale with the block or op that it points at.
type Builder core.Builder

// NewBuilder returns a builder that appends to block.
func NewBuilder(block Block) *Builder {
	block.core().Get()
	return (*Builder)(core.Builder{}.Moved(block.core(), core.Op{}))
}

// NewBuilderBefore returns a builder for what is to replace op: it inserts
// before op, and gives every op the location of op.
func NewBuilderBefore(op Operation) *Builder {
	return NewBuilder(op.home()).Before(op).At(op.Location())
}

func (b *Builder) core() *core.Builder { return (*core.Builder)(b) }

// settings returns b for deriving another builder, which works even if b is stale.
func (b *Builder) settings() core.Builder {
	if b == nil {
		b.core().Point()
	}
	return *b.core()
}

// In returns a builder that appends to block.
func (b *Builder) In(block Block) *Builder {
	// This much is inlined, so a short-lived builder stays on the stack.
	moved := b.in(block)
	return &moved
}

func (b *Builder) in(block Block) Builder {
	block.core().Get()
	return Builder(*b.settings().Moved(block.core(), core.Op{}))
}

// AtStart returns a builder that inserts, in order, before the ops that block has now.
func (b *Builder) AtStart(block Block) *Builder {
	if first, ok := block.First(); ok {
		return b.Before(first)
	}
	return b.In(block)
}

// Before returns a builder that inserts, in order, before op.
func (b *Builder) Before(op Operation) *Builder {
	op.home()
	return (*Builder)(b.settings().Moved(core.Block{}, op.core()))
}

// After returns a builder that inserts, in order, between op and what now follows it.
func (b *Builder) After(op Operation) *Builder {
	if next, ok := op.Next(); ok {
		return b.Before(next)
	}
	return b.In(op.home())
}

// At returns a builder that gives every op the location loc.
func (b *Builder) At(loc Location) *Builder {
	loc.core().PtrIn(b.Context().core())
	return (*Builder)(b.core().At(loc.core()))
}

// WithListener returns a builder that also calls listener with each op that it
// builds or inserts, once that is in its block and before its regions are filled.
func (b *Builder) WithListener(listener func(Operation)) *Builder {
	needFunc(listener == nil, "WithListener")
	return (*Builder)(b.settings().Listening(func(op core.Op) { listener(Operation(op)) }))
}

// Context returns the context that the builder builds in.
func (b *Builder) Context() *Context {
	c, _, _ := b.core().Point()
	return (*Context)(c)
}

// Block returns the block that the builder inserts into.
func (b *Builder) Block() Block {
	c, block, _ := b.core().Point()
	return Block(c.Block(block))
}

// Location returns the location that an op built on the caller's line would get.
func (b *Builder) Location() Location {
	c := b.Context().core()
	return Location(c.Location(b.core().Location(c)))
}

// Insert inserts a detached op, such as a clone, and returns it. It panics if
// the op is in a block; see [Operation.MoveBefore] for that.
func (b *Builder) Insert(op Operation) Operation {
	c, block, before := b.core().Point()
	ptr := op.core().PtrIn(c)
	if _, attached := op.Block(); attached {
		diag.Fail("cannot insert '%s', which is already in a block: move it, or insert a clone", op.Name())
	}
	c.Place(ptr, block, before)
	b.core().Announce(op.core())
	return op
}

// OperationState is the content of an op for [Builder.Create].
type OperationState struct {
	Operands    []Value
	ResultTypes []Type
	// InferResultTypes asks MLIR for the result types. The op must have no regions.
	InferResultTypes bool
	// Attributes includes the segment sizes, if the op needs any. It may set
	// properties if the op's generated package is imported.
	Attributes []NamedAttribute
	Successors []Block
	NumRegions int
}

// Create builds any op by its name, such as "arith.addi". It panics if the op
// is unknown or an attribute is of the wrong kind, and leaves the rest to [Operation.Verify].
func (b *Builder) Create(name string, state OperationState) Operation {
	r := core.BeginNamed(b.core(), name)
	serial := r.Serial()
	for _, v := range state.Operands {
		r.AddOperand(v.core())
	}
	for _, t := range state.ResultTypes {
		r.AddResult(core.OptionalType(t))
	}
	if state.InferResultTypes {
		if len(state.ResultTypes) > 0 || state.NumRegions > 0 {
			r.Fail("InferResultTypes cannot be combined with ResultTypes or regions")
		}
		r.InferResults()
	}
	for _, attr := range state.Attributes {
		r.SetNamed(attr.Name, core.OptionalAttr(attr.Value))
	}
	for _, block := range state.Successors {
		r.AddSuccessor(block.core())
	}
	r.AddRegions(state.NumRegions)
	r.CheckSerial(serial)
	return Operation(r.Finish())
}
