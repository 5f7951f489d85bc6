package analysis

import (
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/native/queries"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Loop is what a loop of any dialect tells of itself. What it does not tell is nil.
type Loop struct {
	Regions []mlir.Region
	// There is one of each for every dimension. An affine.for tells only constant bounds.
	InductionVars                   []mlir.Value
	LowerBounds, UpperBounds, Steps []Bound
	// The values that it carries: before the loop, as a turn begins, as it ends, and after the loop.
	Inits, IterArgs, Yielded, Results []mlir.Value
}

// Bound is a bound or a step of a loop.
type Bound struct {
	// Value is zero if the loop holds the number itself.
	Value mlir.Value
	// Constant is nil unless the loop holds the number, or Value is a constant.
	Constant mlir.Attribute
}

// LoopOf describes op, if it is a loop.
func LoopOf(op mlir.Operation) (Loop, bool) {
	s := aboutInterface(op)
	lists := s.lists(queries.LoopOf(s.ctx.Native(), s.op))
	if lists == nil {
		return Loop{}, false
	}
	return Loop{
		Regions:       each(lists[0], s.region),
		InductionVars: each(lists[1], s.value),
		Inits:         each(lists[2], s.value),
		IterArgs:      each(lists[3], s.value),
		Yielded:       each(lists[4], s.value),
		Results:       each(lists[5], s.value),
		LowerBounds:   s.bounds(lists[6]),
		UpperBounds:   s.bounds(lists[7]),
		Steps:         s.bounds(lists[8]),
	}, true
}

func (s subject) bounds(words []uintptr) (bounds []Bound) {
	for pair := range slices.Chunk(words, 2) {
		bound := Bound{s.value(pair[0]), s.attribute(pair[1])}
		if bound.Constant == nil {
			bound.Constant, _ = Constant(bound.Value)
		}
		bounds = append(bounds, bound)
	}
	return bounds
}
