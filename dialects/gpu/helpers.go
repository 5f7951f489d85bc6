package gpu

import (
	"fmt"

	"github.com/mlirgo/mlirgo/dialects/internal/helper"
	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
)

// ODS does not define this dialect's types.
var handWrittenTypes = [...]mlirimpl.Def{
	{Mnemonic: "async.token", Zero: AsyncTokenType{}},
	{Mnemonic: "mma_matrix", Zero: MMAMatrixType{}},
	{Mnemonic: "sparse.dntensor_handle", Zero: SparseDnTensorHandleType{}},
	{Mnemonic: "sparse.spgemmop_handle", Zero: SparseSpGEMMOpHandleType{}},
	{Mnemonic: "sparse.spmat_handle", Zero: SparseSpMatHandleType{}},
}

func init() { _gpuDialect.Types = handWrittenTypes[:] }

type (
	// AsyncTokenType is the type !gpu.async.token, which orders asynchronous ops.
	AsyncTokenType struct{ _AsyncTokenType }
	// MMAMatrixType is the type !gpu.mma_matrix: a matrix that a subgroup holds together.
	MMAMatrixType struct{ _MMAMatrixType }
	// SparseDnTensorHandleType is the type !gpu.sparse.dntensor_handle.
	SparseDnTensorHandleType struct{ _SparseDnTensorHandleType }
	// SparseSpGEMMOpHandleType is the type !gpu.sparse.spgemmop_handle.
	SparseSpGEMMOpHandleType struct{ _SparseSpGEMMOpHandleType }
	// SparseSpMatHandleType is the type !gpu.sparse.spmat_handle.
	SparseSpMatHandleType struct{ _SparseSpMatHandleType }

	_AsyncTokenType           = mlirimpl.TypeBase
	_MMAMatrixType            = mlirimpl.TypeBase
	_SparseDnTensorHandleType = mlirimpl.TypeBase
	_SparseSpGEMMOpHandleType = mlirimpl.TypeBase
	_SparseSpMatHandleType    = mlirimpl.TypeBase
)

// NewAsyncTokenType returns !gpu.async.token.
func NewAsyncTokenType(ctx *mlir.Context) AsyncTokenType {
	return helper.Make(ctx, mlirimpl.ParseType[AsyncTokenType], "!gpu.async.token")
}

// NewSparseDnTensorHandleType returns !gpu.sparse.dntensor_handle.
func NewSparseDnTensorHandleType(ctx *mlir.Context) SparseDnTensorHandleType {
	return helper.Make(ctx, mlirimpl.ParseType[SparseDnTensorHandleType], "!gpu.sparse.dntensor_handle")
}

// NewSparseSpGEMMOpHandleType returns !gpu.sparse.spgemmop_handle.
func NewSparseSpGEMMOpHandleType(ctx *mlir.Context) SparseSpGEMMOpHandleType {
	return helper.Make(ctx, mlirimpl.ParseType[SparseSpGEMMOpHandleType], "!gpu.sparse.spgemmop_handle")
}

// NewSparseSpMatHandleType returns !gpu.sparse.spmat_handle.
func NewSparseSpMatHandleType(ctx *mlir.Context) SparseSpMatHandleType {
	return helper.Make(ctx, mlirimpl.ParseType[SparseSpMatHandleType], "!gpu.sparse.spmat_handle")
}

// NewMMAMatrixType returns an !gpu.mma_matrix. operand is its place in C += A*B: "AOp", "BOp" or "COp".
func NewMMAMatrixType(shape []int64, element mlir.Type, operand string) MMAMatrixType {
	ctx := helper.ContextOf("!gpu.mma_matrix", "its element type", element)
	return helper.Make(ctx, mlirimpl.ParseType[MMAMatrixType], fmt.Sprintf("!gpu.mma_matrix<%s%s, %s>", helper.Shape(shape), element, mlirtext.Quote(operand)))
}

// Shape returns the numbers of rows and columns.
func (t MMAMatrixType) Shape() []int64 {
	shape, _ := helper.Read(t).Shaped()
	return shape
}

// ElementType returns the type of the elements.
func (t MMAMatrixType) ElementType() mlir.Type {
	_, element := helper.Read(t).Shaped()
	return element
}

// Operand returns "AOp", "BOp" or "COp".
func (t MMAMatrixType) Operand() string {
	r := helper.Read(t)
	r.Until(",")
	r.Expect(",")
	operand, _ := mlirtext.Unquote(r.Next())
	return operand
}
