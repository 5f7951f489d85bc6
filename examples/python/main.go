// Python is a Python extension written in Go. It turns multiplications by a
// power of two into shifts, in a module that Python built. To run it:
//
//	eval "$(go tool mlir-go-gen env --python python3)"
//	go build -buildmode=c-shared -o build/strength.so ./examples/python
//	PYTHONPATH=build python3 examples/python/main.py
package main

import "C"

import (
	"math/bits"
	"unsafe"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/runtime/capsule"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

//export PyInit_strength
func PyInit_strength() unsafe.Pointer {
	return capsule.Extension("strength", map[string]any{"reduce": reduce})
}

// reduce rewrites m in place, and returns how many multiplications it replaced.
func reduce(m *mlir.Module) (replaced int) {
	for mul := range mlir.All[arith.MulIOp](m.Operation()) {
		shift, ok := log2(mul.Rhs())
		if !ok {
			continue
		}
		op := mul.Operation()
		b := mlir.NewBuilder(m.Body()).Before(op).At(op.Location())
		amount := arith.Constant(b, mlir.NewIntegerAttr(mul.Result().Type(), shift))
		op.ReplaceAllUsesWith(arith.ShLI(b, mul.Lhs(), amount))
		op.Erase()
		replaced++
	}
	return replaced
}

// log2 returns n if v is the constant 1<<n.
func log2(v mlir.Value) (n int64, ok bool) {
	op, ok := v.DefiningOp()
	if !ok {
		return 0, false
	}
	constant, ok := mlir.As[arith.ConstantOp](op)
	if !ok {
		return 0, false
	}
	value, ok := constant.Value().(mlir.IntegerAttr)
	if !ok || !value.BigInt().IsInt64() || value.Int64() <= 0 {
		return 0, false
	}
	x := uint64(value.Int64())
	return int64(bits.TrailingZeros64(x)), bits.OnesCount64(x) == 1
}

func main() {}
