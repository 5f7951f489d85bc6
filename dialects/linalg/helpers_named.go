package linalg

import "github.com/mlirgo/mlirgo/runtime/mlir"

// The named ops for products, copies and elementwise functions.

// Matmul builds linalg.matmul, which adds the matrix product of lhs and rhs to out.
//
// Like the helpers of all named ops, it fills the op's region, and panics unless
// the op verifies. If out is a tensor it returns the new tensor. If out is a
// memref it is changed in place, and the result is a zero Value.
func Matmul(b *mlir.Builder, lhs, rhs, out mlir.Value, opts ...MatmulOpts) mlir.Value {
	op := NewMatmulOp(b, tensorTypes(out), values{lhs, rhs}, values{out}, opts...)
	return named(b, productMaps(op, 20, 0, 0), multiplyAdd)
}

// BatchMatmul builds linalg.batch_matmul, which adds a batch of matrix products to out.
func BatchMatmul(b *mlir.Builder, lhs, rhs, out mlir.Value, opts ...BatchMatmulOpts) mlir.Value {
	op := NewBatchMatmulOp(b, tensorTypes(out), values{lhs, rhs}, values{out}, opts...)
	return named(b, productMaps(op, 21, 1, 1), multiplyAdd)
}

// BatchReduceMatmul builds linalg.batch_reduce_matmul, which adds the sum of a batch of matrix products to out.
func BatchReduceMatmul(b *mlir.Builder, lhs, rhs, out mlir.Value, opts ...BatchReduceMatmulOpts) mlir.Value {
	op := NewBatchReduceMatmulOp(b, tensorTypes(out), values{lhs, rhs}, values{out}, opts...)
	return named(b, productMaps(op, 21, 1, 0), multiplyAdd)
}

// Matvec builds linalg.matvec, which adds a matrix times a vector to out.
func Matvec(b *mlir.Builder, lhs, rhs, out mlir.Value) mlir.Value {
	return named(b, NewMatvecOp(b, tensorTypes(out), values{lhs, rhs}, values{out}), multiplyAdd)
}

// BatchMatvec builds linalg.batch_matvec, which is [Matvec] on a batch.
func BatchMatvec(b *mlir.Builder, lhs, rhs, out mlir.Value) mlir.Value {
	return named(b, NewBatchMatvecOp(b, tensorTypes(out), values{lhs, rhs}, values{out}), multiplyAdd)
}

// Vecmat builds linalg.vecmat, which adds a vector times a matrix to out.
func Vecmat(b *mlir.Builder, lhs, rhs, out mlir.Value) mlir.Value {
	return named(b, NewVecmatOp(b, tensorTypes(out), values{lhs, rhs}, values{out}), multiplyAdd)
}

// BatchVecmat builds linalg.batch_vecmat, which is [Vecmat] on a batch.
func BatchVecmat(b *mlir.Builder, lhs, rhs, out mlir.Value) mlir.Value {
	return named(b, NewBatchVecmatOp(b, tensorTypes(out), values{lhs, rhs}, values{out}), multiplyAdd)
}

// Dot builds linalg.dot, which adds the dot product of two vectors to out.
func Dot(b *mlir.Builder, lhs, rhs, out mlir.Value) mlir.Value {
	return named(b, NewDotOp(b, tensorTypes(out), values{lhs, rhs}, values{out}), multiplyAdd)
}

// Mmt4D builds linalg.mmt4d, which adds a tiled lhs times a tiled, transposed rhs to out.
func Mmt4D(b *mlir.Builder, lhs, rhs, out mlir.Value) mlir.Value {
	return named(b, NewMmt4DOp(b, tensorTypes(out), values{lhs, rhs}, values{out}), multiplyAdd)
}

// BatchMmt4D builds linalg.batch_mmt4d, which is [Mmt4D] on a batch.
func BatchMmt4D(b *mlir.Builder, lhs, rhs, out mlir.Value) mlir.Value {
	return named(b, NewBatchMmt4DOp(b, tensorTypes(out), values{lhs, rhs}, values{out}), multiplyAdd)
}

// QuantizedMatmul builds linalg.quantized_matmul, which is [Matmul] less the zero points.
func QuantizedMatmul(b *mlir.Builder, lhs, rhs, lhsZero, rhsZero, out mlir.Value) mlir.Value {
	return named(b, NewQuantizedMatmulOp(b, tensorTypes(out), values{lhs, rhs, lhsZero, rhsZero}, values{out}), quantizedMultiplyAdd)
}

// QuantizedBatchMatmul builds linalg.quantized_batch_matmul, which is [BatchMatmul] less the zero points.
func QuantizedBatchMatmul(b *mlir.Builder, lhs, rhs, lhsZero, rhsZero, out mlir.Value) mlir.Value {
	return named(b, NewQuantizedBatchMatmulOp(b, tensorTypes(out), values{lhs, rhs, lhsZero, rhsZero}, values{out}), quantizedMultiplyAdd)
}

// Copy builds linalg.copy, which converts each element of input to out's type.
func Copy(b *mlir.Builder, input, out mlir.Value, opts ...CopyOpts) mlir.Value {
	return named(b, NewCopyOp(b, tensorTypes(out), values{input}, values{out}, opts...), converted)
}

// Fill builds linalg.fill, which sets each element of out to a scalar.
func Fill(b *mlir.Builder, value, out mlir.Value) mlir.Value {
	return named(b, NewFillOp(b, tensorTypes(out), values{value}, values{out}), converted)
}

// FillRng2D builds linalg.fill_rng_2d, which fills a matrix with pseudo-random numbers.
// low and high are f64, and seed is an i32.
func FillRng2D(b *mlir.Builder, low, high, seed, out mlir.Value) mlir.Value {
	return named(b, NewFillRng2DOp(b, tensorTypes(out), values{low, high, seed}, values{out}), random)
}

// Exp builds linalg.exp, which takes e to the power of each element.
func Exp(b *mlir.Builder, input, out mlir.Value) mlir.Value {
	return named(b, NewExpOp(b, tensorTypes(out), values{input}, values{out}), function(ElementwiseKindExp))
}

// Log builds linalg.log, which takes the natural logarithm of each element.
func Log(b *mlir.Builder, input, out mlir.Value) mlir.Value {
	return named(b, NewLogOp(b, tensorTypes(out), values{input}, values{out}), function(ElementwiseKindLog))
}

// Abs builds linalg.abs, which takes the magnitude of each element.
func Abs(b *mlir.Builder, input, out mlir.Value) mlir.Value {
	return named(b, NewAbsOp(b, tensorTypes(out), values{input}, values{out}), function(ElementwiseKindAbs))
}

// Ceil builds linalg.ceil, which takes the ceiling of each element.
func Ceil(b *mlir.Builder, input, out mlir.Value) mlir.Value {
	return named(b, NewCeilOp(b, tensorTypes(out), values{input}, values{out}), function(ElementwiseKindCeil))
}

// Floor builds linalg.floor, which takes the floor of each element.
func Floor(b *mlir.Builder, input, out mlir.Value) mlir.Value {
	return named(b, NewFloorOp(b, tensorTypes(out), values{input}, values{out}), function(ElementwiseKindFloor))
}

// NegF builds linalg.negf, which takes the negation of each element.
func NegF(b *mlir.Builder, input, out mlir.Value) mlir.Value {
	return named(b, NewNegFOp(b, tensorTypes(out), values{input}, values{out}), function(ElementwiseKindNegf))
}

// Reciprocal builds linalg.reciprocal, which takes one over each element.
func Reciprocal(b *mlir.Builder, input, out mlir.Value) mlir.Value {
	return named(b, NewReciprocalOp(b, tensorTypes(out), values{input}, values{out}), function(ElementwiseKindReciprocal))
}

// Round builds linalg.round, which takes the nearest whole number to each element.
func Round(b *mlir.Builder, input, out mlir.Value) mlir.Value {
	return named(b, NewRoundOp(b, tensorTypes(out), values{input}, values{out}), function(ElementwiseKindRound))
}

// Sqrt builds linalg.sqrt, which takes the square root of each element.
func Sqrt(b *mlir.Builder, input, out mlir.Value) mlir.Value {
	return named(b, NewSqrtOp(b, tensorTypes(out), values{input}, values{out}), function(ElementwiseKindSqrt))
}

// Rsqrt builds linalg.rsqrt, which takes one over the square root of each element.
func Rsqrt(b *mlir.Builder, input, out mlir.Value) mlir.Value {
	return named(b, NewRsqrtOp(b, tensorTypes(out), values{input}, values{out}), function(ElementwiseKindRsqrt))
}

// Square builds linalg.square, which takes the square of each element.
func Square(b *mlir.Builder, input, out mlir.Value) mlir.Value {
	return named(b, NewSquareOp(b, tensorTypes(out), values{input}, values{out}), function(ElementwiseKindSquare))
}

// Tanh builds linalg.tanh, which takes the hyperbolic tangent of each element.
func Tanh(b *mlir.Builder, input, out mlir.Value) mlir.Value {
	return named(b, NewTanhOp(b, tensorTypes(out), values{input}, values{out}), function(ElementwiseKindTanh))
}

// Erf builds linalg.erf, which takes the error function of each element.
func Erf(b *mlir.Builder, input, out mlir.Value) mlir.Value {
	return named(b, NewErfOp(b, tensorTypes(out), values{input}, values{out}), function(ElementwiseKindErf))
}

// Add builds linalg.add, which sets each element to lhs + rhs.
func Add(b *mlir.Builder, lhs, rhs, out mlir.Value) mlir.Value {
	return named(b, NewAddOp(b, tensorTypes(out), values{lhs, rhs}, values{out}), function(ElementwiseKindAdd))
}

// Sub builds linalg.sub, which sets each element to lhs - rhs.
func Sub(b *mlir.Builder, lhs, rhs, out mlir.Value) mlir.Value {
	return named(b, NewSubOp(b, tensorTypes(out), values{lhs, rhs}, values{out}), function(ElementwiseKindSub))
}

// Mul builds linalg.mul, which sets each element to lhs * rhs.
func Mul(b *mlir.Builder, lhs, rhs, out mlir.Value) mlir.Value {
	return named(b, NewMulOp(b, tensorTypes(out), values{lhs, rhs}, values{out}), function(ElementwiseKindMul))
}

// Div builds linalg.div, which sets each element to lhs / rhs.
func Div(b *mlir.Builder, lhs, rhs, out mlir.Value) mlir.Value {
	return named(b, NewDivOp(b, tensorTypes(out), values{lhs, rhs}, values{out}), function(ElementwiseKindDiv))
}

// DivUnsigned builds linalg.div_unsigned, which sets each element to lhs / rhs, as unsigned integers.
func DivUnsigned(b *mlir.Builder, lhs, rhs, out mlir.Value) mlir.Value {
	return named(b, NewDivUnsignedOp(b, tensorTypes(out), values{lhs, rhs}, values{out}), function(ElementwiseKindDivUnsigned))
}

// Max builds linalg.max, which sets each element to the greater of lhs and rhs.
func Max(b *mlir.Builder, lhs, rhs, out mlir.Value) mlir.Value {
	return named(b, NewMaxOp(b, tensorTypes(out), values{lhs, rhs}, values{out}), function(ElementwiseKindMaxSigned))
}

// Min builds linalg.min, which sets each element to the lesser of lhs and rhs.
func Min(b *mlir.Builder, lhs, rhs, out mlir.Value) mlir.Value {
	return named(b, NewMinOp(b, tensorTypes(out), values{lhs, rhs}, values{out}), function(ElementwiseKindMinSigned))
}

// PowF builds linalg.powf, which sets each element to lhs to the power of rhs.
func PowF(b *mlir.Builder, lhs, rhs, out mlir.Value) mlir.Value {
	return named(b, NewPowFOp(b, tensorTypes(out), values{lhs, rhs}, values{out}), function(ElementwiseKindPowf))
}

// Select builds linalg.select, which takes each element from onTrue or onFalse.
func Select(b *mlir.Builder, condition, onTrue, onFalse, out mlir.Value) mlir.Value {
	return named(b, NewSelectOp(b, tensorTypes(out), values{condition, onTrue, onFalse}, values{out}), function(ElementwiseKindSelect))
}
