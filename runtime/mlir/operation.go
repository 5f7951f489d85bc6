package mlir

import (
	"iter"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// Operation is a handle to an op. Like [Value], [Block] and [Region] it is a
// small comparable value that works as a map key and keeps its context alive.
//
// A handle goes stale when its IR or an ancestor is erased or closed, when a pass
// or a rewrite runs over it, or when the pass, pattern or capsule callback that
// it was made in returns. Using a stale or zero handle panics with an [*Error].
//
// A handle made in such a callback is == only to others made in the same call, so
// it is not found in a map that was filled outside. [Equal] compares across calls.
type Operation core.Op

func (op Operation) core() core.Op { return core.Op(op) }

func (op Operation) get() (*core.Context, native.Op) { return op.core().Get() }

// IsValid reports whether the handle is neither zero nor stale. It says nothing
// of the IR; see [Operation.Verify].
func (op Operation) IsValid() bool { return op.core().Live() }

// Context returns the op's context.
func (op Operation) Context() *Context {
	c, _ := op.get()
	return (*Context)(c)
}

// Name returns the op's full name, such as "arith.addi".
func (op Operation) Name() string { return core.NameOf(op.core()).Text }

// Location returns where the op came from.
func (op Operation) Location() Location { return Location(core.LocationOf(op.core())) }

// SetLocation changes the op's location. It needs MLIR 22.
func (op Operation) SetLocation(loc Location) { core.SetLocation(op.core(), loc.core()) }

// Block returns the block that holds the op, and false if it is detached.
func (op Operation) Block() (Block, bool) {
	c, o := op.get()
	block := c.Block(c.Native().OperationGetBlock(o))
	return Block(block), !block.IsZero()
}

// Parent returns the op that holds this one, and false if it is detached.
func (op Operation) Parent() (Operation, bool) {
	c, o := op.get()
	return optionalOp(c, c.Native().OperationGetParentOperation(o))
}

// Next returns the op after this one in its block, if there is one.
func (op Operation) Next() (Operation, bool) {
	if _, attached := op.Block(); !attached {
		return Operation{}, false
	}
	c, o := op.get()
	return optionalOp(c, c.Native().OperationGetNextInBlock(o))
}

func optionalOp(c *core.Context, op native.Op) (Operation, bool) {
	return Operation(c.Op(op)), op != 0
}

// NumOperands returns the number of operands.
func (op Operation) NumOperands() int { return core.Operands.Len(op.core()) }

// Operand returns operand i.
func (op Operation) Operand(i int) Value { return Value(core.Operands.At(op.core(), i)) }

// Operands yields the operands.
func (op Operation) Operands() iter.Seq[Value] { return sequence(op.NumOperands, op.Operand) }

// SetOperand replaces operand i.
func (op Operation) SetOperand(i int, v Value) { core.SetOperand(op.core(), i, v.core()) }

// SetOperands replaces all operands. Unlike a view's setters it leaves segment sizes as they are.
func (op Operation) SetOperands(values ...Value) {
	core.SetOperands(op.core(), core.CastSlice[core.Value](values))
}

// NumResults returns the number of results.
func (op Operation) NumResults() int { return core.Results.Len(op.core()) }

// Result returns result i.
func (op Operation) Result(i int) Value { return Value(core.Result(op.core(), i)) }

// Results yields the results.
func (op Operation) Results() iter.Seq[Value] { return sequence(op.NumResults, op.Result) }

// NumRegions returns the number of regions.
func (op Operation) NumRegions() int { return core.Regions.Len(op.core()) }

// Region returns region i.
func (op Operation) Region(i int) Region { return Region(core.Regions.At(op.core(), i)) }

// Regions yields the regions.
func (op Operation) Regions() iter.Seq[Region] { return sequence(op.NumRegions, op.Region) }

// NumSuccessors returns the number of blocks that the op may branch to.
func (op Operation) NumSuccessors() int { return core.Successors.Len(op.core()) }

// Successor returns successor i.
func (op Operation) Successor(i int) Block { return Block(core.Successors.At(op.core(), i)) }

// Successors yields the successors.
func (op Operation) Successors() iter.Seq[Block] { return sequence(op.NumSuccessors, op.Successor) }

// SetSuccessor replaces successor i.
func (op Operation) SetSuccessor(i int, block Block) { core.SetSuccessor(op.core(), i, block.core()) }

// sequence yields a list whose length may change meanwhile.
func sequence[T any](length func() int, at func(int) T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for i := 0; i < length() && yield(at(i)); i++ {
		}
	}
}

// Attribute returns the inherent or discardable attribute of that name, if the op has it.
func (op Operation) Attribute(name string) (Attribute, bool) {
	if n := core.Attr(op.core(), name); n != nil {
		return n.Wrapper().(Attribute), true
	}
	return nil, false
}

// Attributes yields the inherent and discardable attributes, sorted by name.
// Properties that are not attributes are reached through the op's view.
func (op Operation) Attributes() iter.Seq2[string, Attribute] { return wrapped(core.Attrs(op.core())) }

// DiscardableAttributes is [Operation.Attributes] without those that belong to the op's definition.
func (op Operation) DiscardableAttributes() iter.Seq2[string, Attribute] {
	return wrapped(core.DiscardableAttrs(op.core()))
}

func wrapped(attrs iter.Seq2[string, *core.Node]) iter.Seq2[string, Attribute] {
	return func(yield func(string, Attribute) bool) {
		attrs(func(name string, n *core.Node) bool { return yield(name, n.Wrapper().(Attribute)) })
	}
}

// SetAttribute sets an attribute, or a property of an op whose generated package is
// imported. It panics if the op defines it to be of another kind.
func (op Operation) SetAttribute(name string, value Attribute) {
	c, _ := op.core().Get()
	attr := core.AttrNode(value)
	attr.PtrIn(c)
	core.CheckAttr("change", core.NameOf(op.core()), name, attr)
	core.SetAttr(op.core(), name, attr)
}

// SetDiscardableAttribute sets one of [Operation.DiscardableAttributes], as when
// copying those to another op. It panics if the op defines an attribute of that
// name. The name of a property is allowed, and leaves the property as it is.
func (op Operation) SetDiscardableAttribute(name string, value Attribute) {
	core.SetDiscardableAttr(op.core(), name, core.AttrNode(value))
}

// RemoveAttribute removes an attribute, if the op has it. One that MLIR gives a
// default returns to that default. It panics if the op requires the attribute.
func (op Operation) RemoveAttribute(name string) { core.RemoveAttr(op.core(), name) }

// Verify checks the op and everything in it, and returns an [*Error] with MLIR's
// diagnostics if it is invalid. Ops of a --link=none package are checked against their ODS.
func (op Operation) Verify() error { return core.Verify(op.core()) }
