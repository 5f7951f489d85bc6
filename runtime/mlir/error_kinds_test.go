package mlir_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func TestErrorKinds(t *testing.T) {
	ctx, closed := newContext(t), mlir.NewContext()
	m, i32 := parse(t, ctx, "func.func @f(%x: i32) { %y = arith.addi %x, %x : i32 return }"), closed.I32()
	add := find(t, m, "arith.addi")
	result, before, b := add.Result(0), mlir.NewBuilderBefore(add), mlir.NewBuilderBefore(find(t, m, "func.return"))
	add.Erase()
	closed.Close()
	kindOf := func(f func()) (kinds []error) {
		err := mlir.Try(f)
		wantError(t, err, "")
		for _, kind := range []error{mlir.ErrStale, mlir.ErrCrashed, errors.ErrUnsupported} {
			if errors.Is(err, kind) {
				kinds = append(kinds, kind)
			}
		}
		return kinds
	}
	want := func(kind error, name string, f func()) {
		if kinds := kindOf(f); len(kinds) != 1 || kinds[0] != kind {
			t.Errorf("%s: got the kinds %v, want %v", name, kinds, kind)
		}
	}
	want(mlir.ErrStale, "op", func() { add.Name() })
	want(mlir.ErrStale, "operand", func() { arith.AddI(b, result, result) })
	want(mlir.ErrStale, "builder", func() { before.Block() })
	want(mlir.ErrStale, "type", func() { i32.Width() })
	want(mlir.ErrStale, "context", func() { closed.NewModule() })
	if kinds := kindOf(func() { mlir.Value{}.Type() }); kinds != nil {
		t.Errorf("a zero value is %v", kinds)
	}
	if mlir.Version() < 22 {
		want(errors.ErrUnsupported, "old MLIR", func() { m.Operation().SetLocation(mlir.NewUnknownLocation(ctx)) })
		return
	}
	expect.BuildWhatCrashesTheVerifier(b)
	want(mlir.ErrCrashed, "verifier", func() { panic(m.Verify()) })
}

func mustBePositive(n int) {
	if n <= 0 {
		panic(mlir.Misusef(1, "%d is not positive: %w", n, io.EOF))
	}
}

func TestMisusefNamesTheHelpersCaller(t *testing.T) {
	var want mlir.Position
	err := mlir.Try(func() {
		want = here()
		mustBePositive(-1)
	})
	want.Line++
	if e, _ := errors.AsType[*mlir.Error](err); e.Caller != want || e.Message != "-1 is not positive: EOF" || !errors.Is(err, io.EOF) {
		t.Errorf("got %v, want it at %v", err, want)
	}
}

func TestErrorsNameALocationWithoutAFile(t *testing.T) {
	for _, location := range []string{`"layer3/matmul"`, `fused<"pass">["layer3/matmul", "b"]`, `callsite("layer3/matmul" at "main")`} {
		_, err := newContext(t).ParseModule("func.func @f() -> i32 { return loc(" + location + ") }")
		wantError(t, err, "layer3/matmul: ")
		if whole := fmt.Sprintf("%+v", err); !strings.Contains(whole, "\nlayer3/matmul: error: ") {
			t.Errorf("the whole error is\n%s", whole)
		}
	}
}

func TestWhatIsAbsentPrints(t *testing.T) {
	ctx := newContext(t)
	attrs, _ := funcops.NewFuncOp(mlir.NewBuilder(ctx.NewModule().Body()), "f", mlir.NewFunctionType(ctx, nil, nil)).ArgAttrs()
	for _, absent := range []any{
		attrs, mlir.IntegerType{}, arith.FastMathFlagsAttr{}, arith.AddIOp{}, mlir.Operation{}, mlir.Value{}, mlir.Block{},
		mlir.Region{}, mlir.Location{}, mlir.AffineExpr{}, mlir.AffineMap{}, mlir.IntegerSet{},
	} {
		wantEqual(t, fmt.Sprintf("a zero %T", absent), fmt.Sprint(absent), "<nil>")
	}
}
