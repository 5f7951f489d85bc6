package mlirimpl

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/format"
	"github.com/mlirgo/mlirgo/runtime/internal/member"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Build is an op being put together. It takes one call for each operand, result
// and successor member, in ODS order within each role, and results come after
// operands and attributes.
type Build struct {
	r      *core.Request
	serial uint32
}

// Begin starts an op, with the regions that it always has.
func Begin(b *mlir.Builder, info *Op) Build {
	r := core.Begin((*core.Builder)(b), info)
	return Build{r, r.Serial()}
}

// HasOptions reports whether a builder was given an options struct, and panics
// if it was given several.
func (s Build) HasOptions(count int) bool {
	if count > 1 {
		s.failOptions(count)
	}
	return count == 1
}

//go:noinline
func (s Build) failOptions(count int) {
	s.r.Fail("it takes one options struct, but got %d", count)
}

// Operand adds a single operand.
func (s Build) Operand(v mlir.Value) { s.r.SingleOperand(core.Value(v)) }

// OptionalOperand adds an operand that is absent if it is zero.
func (s Build) OptionalOperand(v mlir.Value) {
	if !core.Value(v).IsZero() {
		s.r.AddOperand(core.Value(v))
	}
	s.r.EndOperand()
}

// Operands adds a variadic operand.
func (s Build) Operands(values []mlir.Value) {
	for _, v := range values {
		s.r.AddOperand(core.Value(v))
	}
	s.r.EndOperand()
}

// OperandGroups adds a variadic of variadic operand, and the attribute that divides it.
func (s Build) OperandGroups(groups [][]mlir.Value) {
	for _, group := range groups {
		for _, v := range group {
			s.r.AddOperand(core.Value(v))
		}
		s.r.EndInner()
	}
	s.r.EndNestedOperand()
}

// Attr returns the slot for an attribute or property.
func (s Build) Attr(index int) Slot { return member.SlotIn(s.r, index) }

// Result adds a single result.
func (s Build) Result(t mlir.Type) {
	s.r.AddResult(core.OptionalType(t))
	s.r.EndResult()
}

// OptionalResult adds a result that is absent if its type is nil or zero.
func (s Build) OptionalResult(t mlir.Type) {
	if n := core.OptionalType(t); n != nil {
		s.r.AddResult(n)
	}
	s.r.EndResult()
}

// Results adds a variadic result.
func (s Build) Results(types []mlir.Type) {
	s.addResults(types)
	s.r.EndResult()
}

func (s Build) addResults(types []mlir.Type) {
	for _, t := range types {
		s.r.AddResult(core.OptionalType(t))
	}
}

// ResultOfType adds a single result whose type is given in MLIR's syntax.
func (s Build) ResultOfType(text string) {
	s.r.AddResult(format.TableType(s.r.Context(), text))
	s.r.EndResult()
}

// ResultLikeOperand adds a single result that has the type of an operand. One
// of variable length stands for the op's first operand.
func (s Build) ResultLikeOperand(member int) { s.r.ResultLikeOperand(member) }

// ResultLikeAttr adds a single result that has the type of an attribute, or
// the type in it if it is a type attribute.
func (s Build) ResultLikeAttr(member int) {
	s.r.AddResultLikeAttr(member)
	s.r.EndResult()
}

// Infer leaves all results to MLIR.
//
//go:noinline
func (s Build) Infer() { s.r.InferResults() }

// Override adds all results at once and returns true, unless types is nil.
func (s Build) Override(types []mlir.Type) bool {
	if types == nil {
		return false
	}
	s.addResults(types)
	return true
}

// Successor adds a single successor.
func (s Build) Successor(block mlir.Block) { s.r.AddSuccessor(core.Block(block)) }

// Successors adds a variadic successor.
func (s Build) Successors(blocks []mlir.Block) {
	for _, block := range blocks {
		s.Successor(block)
	}
}

// Regions adds the variadic regions.
func (s Build) Regions(count int) { s.r.AddRegions(count) }

// Finish builds the op and inserts it.
func (s Build) Finish() mlir.Operation {
	s.r.CheckSerial(s.serial)
	return mlir.Operation(s.r.Finish())
}

// SoleOpts returns the options of a call that builds no op, and panics if it got several.
func SoleOpts[O any](opts []O) O { return diag.SoleOpts(opts) }
