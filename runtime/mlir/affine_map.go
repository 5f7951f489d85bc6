package mlir

/*
#include "../internal/core/mlirgo.h"
#include <mlir-c/AffineMap.h>
#include <mlir-c/IntegerSet.h>
MLIRGO_PRINTER(printAffineMap, MlirAffineMap, mlirAffineMapPrint)
MLIRGO_PRINTER(printIntegerSet, MlirIntegerSet, mlirIntegerSetPrint)

// Both return null where the C API lacks the function.
#if MLIRGO_MLIR_VERSION >= 20
static uintptr_t setToAttr(uintptr_t set) { return ADDRESS(mlirIntegerSetAttrGet(AS(MlirIntegerSet, set))); }
static uintptr_t attrToSet(uintptr_t a) { return ADDRESS(mlirIntegerSetAttrGetValue(AS(MlirAttribute, a))); }
#else
static uintptr_t setToAttr(uintptr_t set) { return 0; }
static uintptr_t attrToSet(uintptr_t a) { return 0; }
#endif
*/
import "C"

import (
	"iter"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
)

// AffineMap maps dimensions and symbols to a list of results, such as
// (d0, d1)[s0] -> (d1, d0 + s0). It is comparable, and lives as long as its context.
type AffineMap core.AffineMap

func (m AffineMap) core() core.AffineMap  { return core.AffineMap(m) }
func (m AffineMap) owner() *core.Context  { return m.core().Context() }
func (m AffineMap) capi() C.MlirAffineMap { return core.As[C.MlirAffineMap](m.core().Ptr()) }

// affineParts checks the contents of a map or a set, and returns their addresses.
func affineParts(c *core.Context, numDims, numSymbols int, exprs []AffineExpr) []uintptr {
	affineCount("the number of dimensions", numDims)
	affineCount("the number of symbols", numSymbols)
	parts := make([]uintptr, len(exprs))
	for i, e := range exprs {
		parts[i] = e.core().PtrIn(c)
		e.checkInputs(numDims, numSymbols)
	}
	return parts
}

// NewAffineMap returns a map. Its results may use only the dimensions and symbols that it has.
func NewAffineMap(ctx *Context, numDims, numSymbols int, results ...AffineExpr) AffineMap {
	c, context := ctx.core(), ctx.capi()
	parts := affineParts(c, numDims, numSymbols, results)
	return AffineMap(c.AffineMap(c.Nest(func() uintptr {
		return core.Address(C.mlirAffineMapGet(context, C.intptr_t(numDims), C.intptr_t(numSymbols),
			C.intptr_t(len(parts)), cArray[C.MlirAffineExpr](parts)))
	}, parts...)))
}

// NewIdentityMap returns the map whose results are its dimensions, such as (d0, d1) -> (d0, d1).
func NewIdentityMap(ctx *Context, numDims int) AffineMap {
	identity := C.mlirAffineMapMultiDimIdentityGet(ctx.capi(), affineCount("the number of dimensions", numDims))
	return AffineMap(ctx.core().AffineMap(core.Address(identity)))
}

// NewPermutationMap returns the map whose result i is dimension order[i].
func NewPermutationMap(ctx *Context, order ...int) AffineMap {
	results := make([]AffineExpr, len(order))
	for i, position := range slices.Sorted(slices.Values(order)) {
		if position != i {
			core.Fail("%v is not a permutation of 0 to %d", order, len(order)-1)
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
	return core.TakeText(m.owner(), C.printAffineMap(C.uintptr_t(m.core().Ptr())))
}

// NumDims returns the number of dimensions.
func (m AffineMap) NumDims() int {
	return int(core.Keep(m.owner(), C.mlirAffineMapGetNumDims(m.capi())))
}

// NumSymbols returns the number of symbols.
func (m AffineMap) NumSymbols() int {
	return int(core.Keep(m.owner(), C.mlirAffineMapGetNumSymbols(m.capi())))
}

// NumResults returns the number of results.
func (m AffineMap) NumResults() int {
	return int(core.Keep(m.owner(), C.mlirAffineMapGetNumResults(m.capi())))
}

// Result returns result i.
func (m AffineMap) Result(i int) AffineExpr {
	core.CheckIndex("result", i, m.NumResults())
	return affineExprAt(m.owner(), C.mlirAffineMapGetResult(m.capi(), C.intptr_t(i)))
}

// Results yields the results in order.
func (m AffineMap) Results() iter.Seq[AffineExpr] { return eachIndex(m.NumResults(), m.Result) }

// IsIdentity reports whether the results are the dimensions, in order.
func (m AffineMap) IsIdentity() bool {
	return bool(core.Keep(m.owner(), C.mlirAffineMapIsIdentity(m.capi())))
}

// IsPermutation reports whether the results are the dimensions in any order, and there are no symbols.
func (m AffineMap) IsPermutation() bool {
	return bool(core.Keep(m.owner(), C.mlirAffineMapIsPermutation(m.capi())))
}

// IsProjectedPermutation is [AffineMap.IsPermutation], but lets dimensions be left out.
func (m AffineMap) IsProjectedPermutation() bool {
	return bool(core.Keep(m.owner(), C.mlirAffineMapIsProjectedPermutation(m.capi())))
}

// Compose returns the map that applies inner and then m. Its symbols are those
// of m, followed by those of inner.
func (m AffineMap) Compose(inner AffineMap) AffineMap {
	ctx := m.Context()
	inner.core().PtrIn(ctx.core())
	if m.NumDims() != inner.NumResults() {
		core.Fail("cannot compose a map of %d dimensions with one of %d results", m.NumDims(), inner.NumResults())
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
	return attrAs[AffineMapAttr](c, c.Nest(func() uintptr { return core.Address(C.mlirAffineMapAttrGet(m.capi())) }, m.core().Ptr()))
}

// Value returns the map.
func (a AffineMapAttr) Value() AffineMap {
	return AffineMap(a.owner().AffineMap(core.Address(C.mlirAffineMapAttrGetValue(a.capi()))))
}

// IntegerSet is the points that meet affine constraints, such as
// (d0)[s0] : (d0 >= 0, d0 - s0 == 0). It is comparable, and lives as long as its context.
type IntegerSet core.IntegerSet

// AffineConstraint is Expr >= 0, or Expr == 0 if it is an equality.
type AffineConstraint struct {
	Expr       AffineExpr
	IsEquality bool
}

func (s IntegerSet) core() core.IntegerSet  { return core.IntegerSet(s) }
func (s IntegerSet) owner() *core.Context   { return s.core().Context() }
func (s IntegerSet) capi() C.MlirIntegerSet { return core.As[C.MlirIntegerSet](s.core().Ptr()) }

// NewIntegerSet returns a set. Without constraints it holds every point, which MLIR writes as 0 == 0.
func NewIntegerSet(ctx *Context, numDims, numSymbols int, constraints ...AffineConstraint) IntegerSet {
	c, context := ctx.core(), ctx.capi()
	if len(constraints) == 0 {
		constraints = []AffineConstraint{{NewAffineConstant(ctx, 0), true}}
	}
	exprs, equalities := make([]AffineExpr, len(constraints)), make([]bool, len(constraints))
	for i, constraint := range constraints {
		exprs[i], equalities[i] = constraint.Expr, constraint.IsEquality
	}
	parts := affineParts(c, numDims, numSymbols, exprs)
	return IntegerSet(c.IntegerSet(c.Nest(func() uintptr {
		return core.Address(C.mlirIntegerSetGet(context, C.intptr_t(numDims), C.intptr_t(numSymbols),
			C.intptr_t(len(parts)), cArray[C.MlirAffineExpr](parts), cArray[C.bool](equalities)))
	}, parts...)))
}

// Context returns the set's context.
func (s IntegerSet) Context() *Context { return (*Context)(s.owner()) }

// String returns the set as MLIR prints it.
func (s IntegerSet) String() string {
	return core.TakeText(s.owner(), C.printIntegerSet(C.uintptr_t(s.core().Ptr())))
}

// NumDims returns the number of dimensions.
func (s IntegerSet) NumDims() int {
	return int(core.Keep(s.owner(), C.mlirIntegerSetGetNumDims(s.capi())))
}

// NumSymbols returns the number of symbols.
func (s IntegerSet) NumSymbols() int {
	return int(core.Keep(s.owner(), C.mlirIntegerSetGetNumSymbols(s.capi())))
}

// NumConstraints returns the number of constraints.
func (s IntegerSet) NumConstraints() int {
	return int(core.Keep(s.owner(), C.mlirIntegerSetGetNumConstraints(s.capi())))
}

// Constraint returns constraint i.
func (s IntegerSet) Constraint(i int) AffineConstraint {
	core.CheckIndex("constraint", i, s.NumConstraints())
	isEquality := bool(C.mlirIntegerSetIsConstraintEq(s.capi(), C.intptr_t(i)))
	return AffineConstraint{affineExprAt(s.owner(), C.mlirIntegerSetGetConstraint(s.capi(), C.intptr_t(i))), isEquality}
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
	c, set := s.owner(), s.core().Ptr()
	return attrAs[IntegerSetAttr](c, c.Nest(func() uintptr {
		if ptr := C.setToAttr(C.uintptr_t(set)); ptr != 0 {
			return uintptr(ptr)
		}
		return mustParseAttr(c, "affine_set<"+s.String()+">").Ptr()
	}, set))
}

// Value returns the set.
func (a IntegerSetAttr) Value() IntegerSet {
	if ptr := C.attrToSet(C.uintptr_t(a.node().Ptr())); ptr != 0 {
		return IntegerSet(a.owner().IntegerSet(uintptr(ptr)))
	}
	// MLIR 19 can only print the set, so read its expressions as the results of a map.
	asMap := strings.NewReplacer("affine_set", "affine_map", " : ", " -> ", " >= 0", "", " == 0", "").Replace(a.String())
	m := core.Wrap[AffineMapAttr](mustParseAttr(a.owner(), asMap)).Value()
	_, list, _ := strings.Cut(a.String(), " : ")
	var constraints []AffineConstraint
	for i, text := range strings.Split(list, ",") {
		constraints = append(constraints, AffineConstraint{m.Result(i), strings.Contains(text, "==")})
	}
	return NewIntegerSet(a.Context(), m.NumDims(), m.NumSymbols(), constraints...)
}
