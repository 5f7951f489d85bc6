package mlir

import (
	"iter"
	"slices"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// AffineMap maps dimensions and symbols to a list of results, such as
// (d0, d1)[s0] -> (d1, d0 + s0). It is comparable, and lives as long as its context.
type AffineMap core.AffineMap

func (m AffineMap) core() core.AffineMap    { return core.AffineMap(m) }
func (m AffineMap) owner() *core.Context    { return m.core().Context() }
func (m AffineMap) native() *native.Context { return m.owner().Native() }
func (m AffineMap) ptr() native.AffineMap   { return m.core().Ptr() }

// affineParts checks the contents of a map or a set, and returns their addresses.
func affineParts(c *core.Context, numDims, numSymbols int, exprs []AffineExpr) []native.AffineExpr {
	affineCount("the number of dimensions", numDims)
	affineCount("the number of symbols", numSymbols)
	parts := make([]native.AffineExpr, len(exprs))
	for i, e := range exprs {
		parts[i] = e.core().PtrIn(c)
		e.checkInputs(numDims, numSymbols)
	}
	return parts
}

// NewAffineMap returns a map. Its results may use only the dimensions and symbols that it has.
func NewAffineMap(ctx *Context, numDims, numSymbols int, results ...AffineExpr) AffineMap {
	c, n := ctx.core(), ctx.native()
	parts := affineParts(c, numDims, numSymbols, results)
	return AffineMap(c.AffineMap(core.Nest(c, n.AffineMapGet(numDims, numSymbols, parts), parts...)))
}

// NewIdentityMap returns the map whose results are its dimensions, such as (d0, d1) -> (d0, d1).
func NewIdentityMap(ctx *Context, numDims int) AffineMap {
	identity := ctx.native().AffineMapMultiDimIdentityGet(affineCount("the number of dimensions", numDims))
	return AffineMap(ctx.core().AffineMap(identity))
}

// NewPermutationMap returns the map whose result i is dimension order[i].
func NewPermutationMap(ctx *Context, order ...int) AffineMap {
	results := make([]AffineExpr, len(order))
	for i, position := range slices.Sorted(slices.Values(order)) {
		if position != i {
			diag.Fail("%v is not a permutation of 0 to %d", order, len(order)-1)
		}
	}
	for i, position := range order {
		results[i] = NewAffineDim(ctx, position)
	}
	return NewAffineMap(ctx, len(order), 0, results...)
}

// Context returns the map's context.
func (m AffineMap) Context() *Context { return (*Context)(m.owner()) }

// String returns the map as MLIR prints it.
func (m AffineMap) String() string {
	if m.core().IsZero() {
		return core.Absent
	}
	return m.native().AffineMapPrint(m.ptr())
}

// NumDims returns the number of dimensions.
func (m AffineMap) NumDims() int {
	return m.native().AffineMapGetNumDims(m.ptr())
}

// NumSymbols returns the number of symbols.
func (m AffineMap) NumSymbols() int {
	return m.native().AffineMapGetNumSymbols(m.ptr())
}

// NumResults returns the number of results.
func (m AffineMap) NumResults() int {
	return m.native().AffineMapGetNumResults(m.ptr())
}

// Result returns result i.
func (m AffineMap) Result(i int) AffineExpr {
	diag.CheckIndex("result", i, m.NumResults())
	return affineExprAt(m.owner(), m.native().AffineMapGetResult(m.ptr(), i))
}

// Results yields the results in order.
func (m AffineMap) Results() iter.Seq[AffineExpr] { return eachIndex(m.NumResults(), m.Result) }

// IsIdentity reports whether the results are the dimensions, in order.
func (m AffineMap) IsIdentity() bool {
	return m.native().AffineMapIsIdentity(m.ptr())
}

// IsPermutation reports whether the results are the dimensions in any order, and there are no symbols.
func (m AffineMap) IsPermutation() bool {
	return m.native().AffineMapIsPermutation(m.ptr())
}

// IsProjectedPermutation is [AffineMap.IsPermutation], but lets dimensions be left out.
func (m AffineMap) IsProjectedPermutation() bool {
	return m.native().AffineMapIsProjectedPermutation(m.ptr())
}

// Compose returns the map that applies inner and then m. Its symbols are those
// of m, followed by those of inner.
func (m AffineMap) Compose(inner AffineMap) AffineMap {
	ctx := m.Context()
	inner.core().PtrIn(ctx.core())
	if m.NumDims() != inner.NumResults() {
		diag.Fail("cannot compose a map of %d dimensions with one of %d results", m.NumDims(), inner.NumResults())
	}
	shiftSymbol := func(leaf AffineExpr) AffineExpr {
		if leaf.Kind() == AffineSymbol {
			return NewAffineSymbol(ctx, m.NumSymbols()+leaf.Position())
		}
		return leaf
	}
	applyInner := func(leaf AffineExpr) AffineExpr {
		if leaf.Kind() == AffineDim {
			return inner.Result(leaf.Position()).mapLeaves(shiftSymbol)
		}
		return leaf
	}
	var results []AffineExpr
	for result := range m.Results() {
		results = append(results, result.mapLeaves(applyInner))
	}
	return NewAffineMap(ctx, inner.NumDims(), m.NumSymbols()+inner.NumSymbols(), results...)
}

// AffineMapAttr holds an [AffineMap].
type AffineMapAttr struct {
	_ distinct[AffineMapAttr]
	attrBase
}

// NewAffineMapAttr returns the attribute that holds m.
func NewAffineMapAttr(m AffineMap) AffineMapAttr {
	c := m.owner()
	return attrAs[AffineMapAttr](c, core.Nest(c, m.native().AffineMapAttrGet(m.ptr()), m.core().Ptr()))
}

// Value returns the map.
func (a AffineMapAttr) Value() AffineMap {
	return AffineMap(a.owner().AffineMap(a.native().AffineMapAttrGetValue(a.ptr())))
}

// IntegerSet is the points that meet affine constraints, such as
// (d0)[s0] : (d0 >= 0, d0 - s0 == 0). It is comparable, and lives as long as its context.
type IntegerSet core.IntegerSet

// AffineConstraint is Expr >= 0, or Expr == 0 if it is an equality.
type AffineConstraint struct {
	Expr       AffineExpr
	IsEquality bool
}

func (s IntegerSet) core() core.IntegerSet   { return core.IntegerSet(s) }
func (s IntegerSet) owner() *core.Context    { return s.core().Context() }
func (s IntegerSet) native() *native.Context { return s.owner().Native() }
func (s IntegerSet) ptr() native.IntegerSet  { return s.core().Ptr() }

// NewIntegerSet returns a set. Without constraints it holds every point, which MLIR writes as 0 == 0.
func NewIntegerSet(ctx *Context, numDims, numSymbols int, constraints ...AffineConstraint) IntegerSet {
	c, n := ctx.core(), ctx.native()
	if len(constraints) == 0 {
		constraints = []AffineConstraint{{NewAffineConstant(ctx, 0), true}}
	}
	exprs, equalities := make([]AffineExpr, len(constraints)), make([]bool, len(constraints))
	for i, constraint := range constraints {
		exprs[i], equalities[i] = constraint.Expr, constraint.IsEquality
	}
	parts := affineParts(c, numDims, numSymbols, exprs)
	return IntegerSet(c.IntegerSet(core.Nest(c, n.IntegerSetGet(numDims, numSymbols, parts, equalities), parts...)))
}

// Context returns the set's context.
func (s IntegerSet) Context() *Context { return (*Context)(s.owner()) }

// String returns the set as MLIR prints it.
func (s IntegerSet) String() string {
	if s.core().IsZero() {
		return core.Absent
	}
	return s.native().IntegerSetPrint(s.ptr())
}

// NumDims returns the number of dimensions.
func (s IntegerSet) NumDims() int {
	return s.native().IntegerSetGetNumDims(s.ptr())
}

// NumSymbols returns the number of symbols.
func (s IntegerSet) NumSymbols() int {
	return s.native().IntegerSetGetNumSymbols(s.ptr())
}

// NumConstraints returns the number of constraints.
func (s IntegerSet) NumConstraints() int {
	return s.native().IntegerSetGetNumConstraints(s.ptr())
}

// Constraint returns constraint i.
func (s IntegerSet) Constraint(i int) AffineConstraint {
	diag.CheckIndex("constraint", i, s.NumConstraints())
	isEquality := s.native().IntegerSetIsConstraintEq(s.ptr(), i)
	return AffineConstraint{affineExprAt(s.owner(), s.native().IntegerSetGetConstraint(s.ptr(), i)), isEquality}
}

// Constraints yields the constraints in order.
func (s IntegerSet) Constraints() iter.Seq[AffineConstraint] {
	return eachIndex(s.NumConstraints(), s.Constraint)
}

// IntegerSetAttr holds an [IntegerSet].
type IntegerSetAttr struct {
	_ distinct[IntegerSetAttr]
	attrBase
}

// NewIntegerSetAttr returns the attribute that holds s.
func NewIntegerSetAttr(s IntegerSet) IntegerSetAttr {
	c, attr := s.owner(), s.native().IntegerSetAttrGet(s.ptr())
	if attr == 0 { // before MLIR 20
		attr = mustParseAttr(c, "affine_set<"+s.String()+">").Attr()
	}
	return attrAs[IntegerSetAttr](c, core.Nest(c, attr, s.ptr()))
}

// Value returns the set.
func (a IntegerSetAttr) Value() IntegerSet {
	if ptr := a.native().IntegerSetAttrGetValue(a.ptr()); ptr != 0 {
		return IntegerSet(a.owner().IntegerSet(ptr))
	}
	// MLIR 19 can only print the set, so read its expressions as the results of a map.
	asMap, equalities := mlirtext.SetAsMap(a.String())
	m := core.Wrap[AffineMapAttr](mustParseAttr(a.owner(), asMap)).Value()
	var constraints []AffineConstraint
	for i, isEquality := range equalities {
		constraints = append(constraints, AffineConstraint{m.Result(i), isEquality})
	}
	return NewIntegerSet(a.Context(), m.NumDims(), m.NumSymbols(), constraints...)
}
