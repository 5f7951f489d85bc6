package mlir

import (
	"iter"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
)

// Value is a handle to an op's result or a block's argument. See [Operation] for the life of a handle.
type Value core.Value

// Use is one operand of one op.
type Use struct {
	// Op is the user.
	Op Operation
	// Index is the place among the operands of Op.
	Index int
}

func (v Value) core() core.Value { return core.Value(v) }

// IsValid reports whether the handle is neither zero nor stale.
func (v Value) IsValid() bool { return v.core().Live() }

// Context returns the value's context.
func (v Value) Context() *Context {
	c, _ := v.core().Get()
	return (*Context)(c)
}

// Type returns the value's type.
func (v Value) Type() Type { return core.TypeOf(v.core()).Wrapper().(Type) }

// SetType changes the value's type, and nothing else.
func (v Value) SetType(t Type) {
	c, value := v.core().Get()
	c.Native().ValueSetType(value, core.TypeNode(t).TypeIn(c))
	if op, isResult := v.DefiningOp(); isResult {
		c.Changed(op.core().PtrIn(c))
	} else {
		c.ChangedBlock(c.Native().BlockArgumentGetOwner(value))
	}
}

// DefiningOp returns the op whose result the value is, and false for a block argument.
func (v Value) DefiningOp() (Operation, bool) {
	c, value := v.core().Get()
	if !c.Native().ValueIsAOpResult(value) {
		return Operation{}, false
	}
	return optionalOp(c, c.Native().OpResultGetOwner(value))
}

// Block returns the block whose argument the value is, or that holds its
// defining op. It returns false if that op is detached.
func (v Value) Block() (Block, bool) {
	if op, ok := v.DefiningOp(); ok {
		return op.Block()
	}
	c, value := v.core().Get()
	return Block(c.Block(c.Native().BlockArgumentGetOwner(value))), true
}

// nearestOp returns the defining op, or else the one that holds the value's block.
func (v Value) nearestOp() Operation {
	if op, ok := v.DefiningOp(); ok {
		return op
	}
	block, _ := v.Block()
	return block.Parent()
}

// Index returns the value's place among its op's results or its block's arguments.
func (v Value) Index() int {
	c, value := v.core().Get()
	if c.Native().ValueIsAOpResult(value) {
		return c.Native().OpResultGetResultNumber(value)
	}
	return c.Native().BlockArgumentGetArgNumber(value)
}

// Location returns where the value came from. For a block argument it needs MLIR 21.
func (v Value) Location() Location {
	if op, ok := v.DefiningOp(); ok {
		return op.Location()
	}
	return Location(core.ArgumentLocation(v.core()))
}

// HasUses reports whether any op uses the value.
func (v Value) HasUses() bool {
	c, value := v.core().Get()
	return c.Native().FirstUser(value) != 0
}

// NumUses counts the operands that are this value.
func (v Value) NumUses() int { return len(core.Uses(v.core())) }

// Uses yields the value's uses, in no fixed order. The loop may change the IR:
// it sees those that were there when it began and still are.
func (v Value) Uses() iter.Seq[Use] {
	return func(yield func(Use) bool) {
		for _, use := range core.Uses(v.core()) {
			op := Operation(use.Op)
			if op.IsValid() && use.Index < op.NumOperands() && sameIR(op.Operand(use.Index).core(), v.core()) && !yield(Use{op, use.Index}) {
				return
			}
		}
	}
}

// ReplaceAllUsesWith makes every user of the value use with instead, except for the given ops.
func (v Value) ReplaceAllUsesWith(with Value, except ...Operation) {
	core.ReplaceUses(v.core(), with.core(), core.CastSlice[core.Op](except))
}

// String returns the value's name in the print of its module, such as "%arg0".
func (v Value) String() string {
	if v.core().IsZero() {
		return core.Absent
	}
	return core.PrintValue(v.core(), v.nearestOp().core())
}
