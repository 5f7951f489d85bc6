package convert

import (
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/conversion"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Rewriter has what a pattern needs where types change. It works only while that pattern runs.
type Rewriter struct {
	run       *run // nil between patterns
	operands  []operand
	converted []mlir.Value
	next      int // the operand that is likely to be asked for next
	words     []uintptr
}

// An operand has become converted[start:end].
type operand struct {
	value      core.Value
	start, end int
}

func (r *Rewriter) begin(run *run, words []uintptr) {
	r.run, r.operands, r.converted, r.next = run, r.operands[:0], r.converted[:0], 0
	for len(words) > 0 {
		start, count := len(r.converted), int(words[1])
		for _, value := range words[2 : 2+count] {
			r.converted = append(r.converted, mlir.Value(run.ctx.Value(native.Value(value))))
		}
		r.operands = append(r.operands, operand{run.ctx.Value(native.Value(words[0])).Retained(), start, start + count})
		words = words[2+count:]
	}
}

func (r *Rewriter) end() { r.run = nil }

func (r *Rewriter) running() *run {
	if r == nil || r.run == nil {
		diag.Panic(diag.New(diag.ErrStale, "use of a Rewriter outside the pattern that it was given to"))
	}
	return r.run
}

// Operand returns the value that an operand of the pattern's op has become, as in
// r.Operand(op.Lhs()). It panics if that has become several values or none.
func (r *Rewriter) Operand(v mlir.Value) mlir.Value {
	values := r.find(v)
	if len(values) != 1 {
		diag.Fail("the operand of type %v has become %d values: get them with Operands", v.Type(), len(values))
	}
	return values[0]
}

// Operands returns all that some operands have become, in order, as in r.Operands(op.Inputs()...).
func (r *Rewriter) Operands(vs ...mlir.Value) (converted []mlir.Value) {
	r.running()
	for _, v := range vs {
		converted = append(converted, r.find(v)...)
	}
	return converted
}

func (r *Rewriter) find(v mlir.Value) []mlir.Value {
	core.Value(v).PtrIn(r.running().ctx)
	wanted := core.Value(v).Retained()
	for range r.operands {
		o := r.operands[r.next]
		if r.next++; r.next == len(r.operands) {
			r.next = 0
		}
		if o.value == wanted {
			return r.converted[o.start:o.end]
		}
	}
	diag.Fail("the value of type %v was no operand of the pattern's op when the pattern began", v.Type())
	return nil
}

// Type returns what t becomes under [Conversion.Types]. It panics unless that is one type.
func (r *Rewriter) Type(t mlir.Type) mlir.Type {
	var buffer [1]mlir.Type
	types := r.appendTypes(buffer[:0], t)
	if len(types) != 1 {
		diag.Fail("the type %v becomes %d types: get them with Types", t, len(types))
	}
	return types[0]
}

// Types returns all that some types become, in order. It panics if one cannot be converted.
func (r *Rewriter) Types(ts ...mlir.Type) (converted []mlir.Type) {
	r.running()
	for _, t := range ts {
		converted = r.appendTypes(converted, t)
	}
	return converted
}

func (r *Rewriter) appendTypes(types []mlir.Type, t mlir.Type) []mlir.Type {
	core.TypeNode(t).PtrIn(r.running().ctx)
	types, ok := r.run.Types.convert(types, t)
	if !ok {
		diag.Fail("the TypeConverter cannot convert %v", t)
	}
	return types
}

// Replace erases op, and has the users of each result use the value at its index.
// The types may differ: a user's pattern gets the value from [Rewriter.Operand].
func (r *Rewriter) Replace(op mlir.Operation, values ...mlir.Value) {
	c := r.running().ctx
	r.words = r.words[:0]
	for i := range values {
		r.words = appendValues(append(r.words, 1), c, values[i:i+1])
	}
	r.replace(op, len(values))
}

// ReplaceGroups is [Rewriter.Replace] where each result becomes any number of values, or none.
func (r *Rewriter) ReplaceGroups(op mlir.Operation, groups ...[]mlir.Value) {
	c := r.running().ctx
	r.words = r.words[:0]
	for _, group := range groups {
		r.words = appendValues(append(r.words, uintptr(len(group))), c, group)
	}
	r.replace(op, len(groups))
}

func (r *Rewriter) replace(op mlir.Operation, count int) {
	c := r.run.ctx
	address := core.Op(op).PtrIn(c)
	if address == r.run.root {
		diag.Fail("cannot replace '%s', the root of the conversion: convert the op around it", op.Name())
	}
	r.checkInside(address)
	if !r.run.checkReplacement(address, r.words) {
		diag.Fail("cannot replace the %d results of '%s' with %d", op.NumResults(), op.Name(), count)
	}
	c.BeforeReplacing(address)
	r.run.driver.changed = true
	conversion.Replace(c.Native(), r.run.native, address, r.words)
}

func (r *Rewriter) checkInside(op native.Op) {
	if c := r.run.ctx; c.DriverFor(op) != &r.run.driver {
		diag.Fail("'%s' is not in the IR that is being converted", core.NameOf(c.Op(op)).Text)
	}
}

// checkReplacement panics unless the values may replace op's results, and reports whether there is a group for each.
func (r *run) checkReplacement(op native.Op, groups []uintptr) bool {
	fault := conversion.CheckReplacement(r.ctx.Native(), r.native, op, groups)
	switch fault {
	case conversion.FromItself:
		diag.Fail("cannot replace '%s' with a value that lies in it or depends on it", core.NameOf(r.ctx.Op(op)).Text)
	case conversion.FromElsewhere:
		diag.Fail("cannot replace '%s' with a value that is not in the IR that is being converted", core.NameOf(r.ctx.Op(op)).Text)
	}
	return fault != conversion.WrongCount
}

// ConvertRegion converts the arguments of each block of a region under
// [Conversion.Types], as [Rewriter.ConvertBlock] does.
func (r *Rewriter) ConvertRegion(region mlir.Region) {
	core.Region(region).PtrIn(r.running().ctx)
	blocks := slices.Collect(region.Blocks())
	groups := make([][][]mlir.Type, len(blocks))
	for i, block := range blocks {
		for argument := range block.Arguments() {
			groups[i] = append(groups[i], r.Types(argument.Type()))
		}
	}
	for i, block := range blocks {
		r.ConvertBlock(block, groups[i]...)
	}
}

// ConvertBlock replaces each argument of a block with arguments of the types in its
// group, which the patterns for its users get from [Rewriter.Operands]. It returns a
// block that has taken the ops, the place and the predecessors of the old one. Unless
// the types are the same, handles to the old block and its arguments go stale.
func (r *Rewriter) ConvertBlock(block mlir.Block, groups ...[]mlir.Type) mlir.Block {
	c := r.running().ctx
	address, parent := core.Block(block).PtrIn(c), core.Op(block.Parent()).PtrIn(c)
	r.checkInside(parent)
	if len(groups) != block.NumArguments() {
		diag.Fail("cannot convert the %d arguments of a block with %d groups of types", block.NumArguments(), len(groups))
	}
	var words []uintptr
	for _, group := range groups {
		words = appendTypes(append(words, uintptr(len(group))), c, group)
	}
	converted := c.Renew(address, func() native.Block { return conversion.ConvertBlock(c.Native(), r.run.native, address, words) })
	if converted != address {
		c.Changed(parent)
	}
	return mlir.Block(c.Block(converted))
}
