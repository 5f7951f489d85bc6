package mlir

import (
	"fmt"
	"math"
	"math/big"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// AffineExpr is an expression over the dimensions and symbols of an [AffineMap] or
// an [IntegerSet], such as d0 * 4 + s0. MLIR simplifies each as it is built. It is
// comparable, and lives as long as its context.
type AffineExpr core.AffineExpr

// AffineExprKind is the form of an [AffineExpr].
type AffineExprKind int

// The kinds. Those from AffineAdd on have two operands. A difference is a sum with a product by -1.
const (
	AffineDim AffineExprKind = iota
	AffineSymbol
	AffineConstant
	AffineAdd
	AffineMul
	AffineMod
	AffineFloorDiv
	AffineCeilDiv
)

// String returns the kind in lower case, such as "floordiv".
func (k AffineExprKind) String() string {
	if k < AffineDim || k > AffineCeilDiv {
		return fmt.Sprintf("AffineExprKind(%d)", int(k))
	}
	return [...]string{"dim", "symbol", "constant", "add", "mul", "mod", "floordiv", "ceildiv"}[k]
}

// maxAffineInputs bounds dimensions and symbols, for each of which MLIR allocates and prints.
const maxAffineInputs = 1 << 20

func affineCount(what string, n int) int {
	if n < 0 || n > maxAffineInputs {
		diag.Fail("%s is %d, but must be from 0 to %d", what, n, maxAffineInputs)
	}
	return n
}

func affineExprAt(c *core.Context, e native.AffineExpr) AffineExpr {
	return AffineExpr(c.AffineExpr(e))
}

func (e AffineExpr) core() core.AffineExpr   { return core.AffineExpr(e) }
func (e AffineExpr) owner() *core.Context    { return e.core().Context() }
func (e AffineExpr) native() *native.Context { return e.owner().Native() }
func (e AffineExpr) ptr() native.AffineExpr  { return e.core().Ptr() }

// NewAffineDim returns the dimension at a position, such as d0.
func NewAffineDim(ctx *Context, position int) AffineExpr {
	return affineExprAt(ctx.core(), ctx.native().AffineDimExprGet(affineCount("the position of a dimension", position)))
}

// NewAffineSymbol returns the symbol at a position, such as s0.
func NewAffineSymbol(ctx *Context, position int) AffineExpr {
	return affineExprAt(ctx.core(), ctx.native().AffineSymbolExprGet(affineCount("the position of a symbol", position)))
}

// NewAffineConstant returns a constant expression.
func NewAffineConstant(ctx *Context, value int64) AffineExpr {
	if value == math.MinInt64 { // MLIR could not parse it back
		diag.Fail("an affine constant cannot be %d, which is mlir.Dynamic", value)
	}
	return affineExprAt(ctx.core(), ctx.native().AffineConstantExprGet(value))
}

// Context returns the expression's context.
func (e AffineExpr) Context() *Context { return (*Context)(e.owner()) }

// String returns the expression as MLIR prints it.
func (e AffineExpr) String() string {
	if e.core().IsZero() {
		return core.Absent
	}
	return e.native().AffineExprPrint(e.ptr())
}

// Kind returns the form of the expression.
func (e AffineExpr) Kind() AffineExprKind {
	return AffineExprKind(e.native().AffineKind(e.ptr()))
}

// Position returns the position of a dimension or a symbol. It panics for other kinds.
func (e AffineExpr) Position() int {
	switch e.Kind() {
	case AffineDim:
		return e.native().AffineDimExprGetPosition(e.ptr())
	case AffineSymbol:
		return e.native().AffineSymbolExprGetPosition(e.ptr())
	}
	diag.Fail("%s is neither a dimension nor a symbol, so it has no position", e)
	return 0
}

// Constant returns the value of the expression, if it is a constant.
func (e AffineExpr) Constant() (int64, bool) {
	if e.Kind() != AffineConstant {
		return 0, false
	}
	return e.native().AffineConstantExprGetValue(e.ptr()), true
}

// Operands returns the two sides of a sum, product, remainder or quotient. It panics for other kinds.
func (e AffineExpr) Operands() (lhs, rhs AffineExpr) {
	if kind := e.Kind(); kind < AffineAdd {
		diag.Fail("%s is a %s, so it has no operands", e, kind)
	}
	c := e.owner()
	return affineExprAt(c, e.native().AffineBinaryOpExprGetLHS(e.ptr())), affineExprAt(c, e.native().AffineBinaryOpExprGetRHS(e.ptr()))
}

// Add returns e + rhs.
func (e AffineExpr) Add(rhs AffineExpr) AffineExpr { return e.combine(AffineAdd, rhs) }

// Sub returns e - rhs.
func (e AffineExpr) Sub(rhs AffineExpr) AffineExpr {
	return e.Add(NewAffineConstant(e.Context(), -1).Mul(rhs))
}

// Mul returns e * rhs. One of the two must be free of dimensions.
func (e AffineExpr) Mul(rhs AffineExpr) AffineExpr { return e.combine(AffineMul, rhs) }

// Mod returns e mod rhs. rhs must be free of dimensions, and positive if constant.
func (e AffineExpr) Mod(rhs AffineExpr) AffineExpr { return e.combine(AffineMod, rhs) }

// FloorDiv returns e / rhs, rounded down. rhs is as for [AffineExpr.Mod].
func (e AffineExpr) FloorDiv(rhs AffineExpr) AffineExpr { return e.combine(AffineFloorDiv, rhs) }

// CeilDiv returns e / rhs, rounded up. rhs is as for [AffineExpr.Mod].
func (e AffineExpr) CeilDiv(rhs AffineExpr) AffineExpr { return e.combine(AffineCeilDiv, rhs) }

// AddInt is [AffineExpr.Add] with a constant.
func (e AffineExpr) AddInt(n int64) AffineExpr { return e.Add(NewAffineConstant(e.Context(), n)) }

// MulInt is [AffineExpr.Mul] with a constant.
func (e AffineExpr) MulInt(n int64) AffineExpr { return e.Mul(NewAffineConstant(e.Context(), n)) }

// ModInt is [AffineExpr.Mod] with a constant.
func (e AffineExpr) ModInt(n int64) AffineExpr { return e.Mod(NewAffineConstant(e.Context(), n)) }

// FloorDivInt is [AffineExpr.FloorDiv] with a constant.
func (e AffineExpr) FloorDivInt(n int64) AffineExpr {
	return e.FloorDiv(NewAffineConstant(e.Context(), n))
}

// CeilDivInt is [AffineExpr.CeilDiv] with a constant.
func (e AffineExpr) CeilDivInt(n int64) AffineExpr {
	return e.CeilDiv(NewAffineConstant(e.Context(), n))
}

func (e AffineExpr) combine(kind AffineExprKind, rhs AffineExpr) AffineExpr {
	c := e.owner()
	n, x, y := c.Native(), e.ptr(), rhs.core().PtrIn(c)
	e.checkCombination(kind, rhs)
	var combined native.AffineExpr
	switch kind {
	case AffineAdd:
		combined = n.AffineAddExprGet(x, y)
	case AffineMul:
		combined = n.AffineMulExprGet(x, y)
	case AffineMod:
		combined = n.AffineModExprGet(x, y)
	case AffineFloorDiv:
		combined = n.AffineFloorDivExprGet(x, y)
	default:
		combined = n.AffineCeilDivExprGet(x, y)
	}
	return AffineExpr(c.NestAffine(combined))
}

func (e AffineExpr) checkCombination(kind AffineExprKind, rhs AffineExpr) {
	switch kind {
	case AffineAdd:
		checkFolded(new(big.Int).Add(e.foldedPart(kind, 0), rhs.foldedPart(kind, 0)), e, rhs)
		// MLIR also folds x * a + x * b.
		if e.withoutFactor() == rhs.withoutFactor() {
			checkFolded(new(big.Int).Add(e.foldedPart(AffineMul, 1), rhs.foldedPart(AffineMul, 1)), e, rhs)
		}
	case AffineMul:
		if e.hasDims() && rhs.hasDims() {
			diag.Fail("the product of %s and %s is not affine: both use dimensions", e, rhs)
		}
		checkFolded(new(big.Int).Mul(e.foldedPart(kind, 1), rhs.foldedPart(kind, 1)), e, rhs)
	default:
		if rhs.hasDims() {
			diag.Fail("%s by %s is not affine: the divisor uses a dimension", kind, rhs)
		}
		if divisor, ok := rhs.Constant(); ok && divisor <= 0 {
			diag.Fail("%s by %d: the divisor must be positive", kind, divisor)
		}
	}
}

func (e AffineExpr) hasDims() bool {
	return !e.native().AffineExprIsSymbolicOrConstant(e.ptr())
}

// foldedPart returns the constant in e that MLIR would fold into a sum or a product, where it may wrap around.
func (e AffineExpr) foldedPart(kind AffineExprKind, neutral int64) *big.Int {
	if e.Kind() == kind {
		_, e = e.Operands()
	}
	if value, ok := e.Constant(); ok {
		return big.NewInt(value)
	}
	return big.NewInt(neutral)
}

func (e AffineExpr) withoutFactor() AffineExpr {
	if e.Kind() == AffineMul {
		if lhs, rhs := e.Operands(); rhs.Kind() == AffineConstant {
			return lhs
		}
	}
	return e
}

func checkFolded(constant *big.Int, lhs, rhs AffineExpr) {
	if constant.BitLen() > 63 {
		diag.Fail("combining %s and %s overflows an int64", lhs, rhs)
	}
}

// mapLeaves rebuilds e with each dimension and symbol replaced.
func (e AffineExpr) mapLeaves(replace func(AffineExpr) AffineExpr) AffineExpr {
	switch kind := e.Kind(); kind {
	case AffineConstant:
		return e
	case AffineDim, AffineSymbol:
		return replace(e)
	default:
		lhs, rhs := e.Operands()
		return lhs.mapLeaves(replace).combine(kind, rhs.mapLeaves(replace))
	}
}

// checkInputs panics if e uses a dimension or symbol beyond the counts.
func (e AffineExpr) checkInputs(numDims, numSymbols int) {
	switch kind := e.Kind(); {
	case kind == AffineDim && e.Position() >= numDims:
		diag.Fail("dimension %s is out of range: there are %d", e, numDims)
	case kind == AffineSymbol && e.Position() >= numSymbols:
		diag.Fail("symbol %s is out of range: there are %d", e, numSymbols)
	case kind >= AffineAdd:
		lhs, rhs := e.Operands()
		lhs.checkInputs(numDims, numSymbols)
		rhs.checkInputs(numDims, numSymbols)
	}
}
