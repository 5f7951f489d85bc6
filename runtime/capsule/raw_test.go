package capsule_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/capsule"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

const text = `
func.func @f(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32
  %unused = arith.muli %x, %x : i32
  return %sum : i32
}`

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%+v", err)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if _, ok := err.(*mlir.Error); !ok || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want an *mlir.Error with %q", err, want)
	}
}

func parse(t *testing.T) *mlir.Module {
	t.Helper()
	ctx := mlir.NewContext()
	t.Cleanup(ctx.Close)
	m, err := ctx.ParseModule(text)
	check(t, err)
	return m
}

func roundTrip[T comparable](t *testing.T, v T) {
	t.Helper()
	if got := capsule.Borrow[T](capsule.Pointer(v)); got != v {
		t.Errorf("%T: got %v, want %v", v, got, v)
	}
}

func TestRawPointersRoundTrip(t *testing.T) {
	m := parse(t)
	ctx, f := m.Context(), m.Body().Operation(0)
	block, d0 := f.Region(0).Block(0), mlir.NewAffineDim(ctx, 0)
	roundTrip(t, ctx)
	roundTrip(t, f)
	roundTrip(t, f.View())
	roundTrip(t, block)
	roundTrip(t, block.Argument(0))
	roundTrip(t, block.Operation(0).Result(0))
	roundTrip(t, ctx.I32())
	roundTrip[mlir.Type](t, ctx.F32())
	roundTrip[mlir.Attribute](t, mlir.NewUnitAttr(ctx))
	roundTrip(t, f.Location())
	roundTrip(t, d0)
	roundTrip(t, mlir.NewIdentityMap(ctx, 2))
	roundTrip(t, mlir.NewIntegerSet(ctx, 1, 0, mlir.AffineConstraint{Expr: d0}))
	if got := capsule.Borrow[*mlir.Module](capsule.Pointer(m)); got.Operation() != m.Operation() {
		t.Errorf("got the module %v", got)
	}
}

func TestDisownBorrowAndAdoptAModule(t *testing.T) {
	m := parse(t)
	want := m.String()
	ptr := capsule.Disown(m)
	wantError(t, mlir.Try(func() { m.Body() }), "handed over")
	m.Close()

	borrowed := capsule.Borrow[*mlir.Module](ptr)
	wantError(t, mlir.Try(borrowed.Close), "foreign code")
	wantError(t, mlir.Try(func() { capsule.Disown(borrowed) }), "that Go owns")
	f := borrowed.Body().Operation(0)
	capsule.Release(f)
	if f.IsValid() {
		t.Error("a handle outlived Release")
	}

	adopted := capsule.Adopt[*mlir.Module](ptr)
	if got := adopted.String(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	adopted.Close()
}

func TestDisownBorrowAndAdoptAContext(t *testing.T) {
	ctx := mlir.NewContext()
	m, err := ctx.ParseModule(text)
	check(t, err)
	module, context := capsule.Disown(m), capsule.Disown(ctx)
	wantError(t, mlir.Try(func() { ctx.I32() }), "closed")

	// Only Close may end a borrowed context, and it must leave the module.
	capsule.Borrow[*mlir.Module](module)
	runtime.GC()
	wantError(t, mlir.Try(func() { capsule.Adopt[*mlir.Context](context) }), "uses already")
	capsule.Borrow[*mlir.Context](context).Close()

	context = capsule.Disown(capsule.Adopt[*mlir.Context](context))
	ctx = capsule.Adopt[*mlir.Context](context)
	defer ctx.Close()
	if m = capsule.Adopt[*mlir.Module](module); m.Context() != ctx || !strings.Contains(m.String(), "arith.addi") {
		t.Errorf("got %v in another context, or damaged", m)
	}
}

func TestRawMisuse(t *testing.T) {
	m := parse(t)
	ctx, f := m.Context(), m.Body().Operation(0)
	f.Region(0).Block(0).Operation(0).Clone() // uses a value of m
	for want, misuse := range map[string]func(){
		"null pointer":              func() { capsule.Borrow[mlir.Operation](nil) },
		"cannot make a int":         func() { capsule.Borrow[int](capsule.Pointer(f)) },
		"expected mlir.FloatType":   func() { capsule.Borrow[mlir.FloatType](capsule.Pointer(ctx.I32())) },
		"but got string":            func() { capsule.Pointer("") },
		"but got <nil>":             func() { capsule.Disown(nil) },
		"zero Operation":            func() { capsule.Pointer(mlir.Operation{}) },
		"cannot adopt a Type":       func() { capsule.Adopt[mlir.Type](capsule.Pointer(ctx.I32())) },
		"it is in a block":          func() { capsule.Adopt[mlir.Operation](capsule.Pointer(f)) },
		"Go owns it already":        func() { capsule.Adopt[*mlir.Module](capsule.Pointer(m)) },
		"cannot disown this Op":     func() { capsule.Disown(f) },
		"still used by":             func() { capsule.Disown(m) },
		"release IR that Go owns":   func() { capsule.Release(f) },
		"Release needs a module":    func() { capsule.Release(ctx) },
		"called by Python's import": func() { capsule.Extension("x", nil) },
	} {
		wantError(t, mlir.Try(misuse), want)
	}
	check(t, m.Verify())
}

func TestIRThatForeignCodeBrokeIsRefused(t *testing.T) {
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := ctx.ParseModule(text)
	check(t, err)
	foreign := &native.Context{Raw: native.RawContext(capsule.Pointer(ctx))}
	function := foreign.BlockGetFirstOperation(foreign.RegionGetFirstBlock(
		native.Region(foreign.ListElement(native.Regions, uintptr(capsule.Pointer(m.Operation())), 0))))
	body := foreign.RegionGetFirstBlock(native.Region(foreign.ListElement(native.Regions, uintptr(function), 0)))
	foreign.Destroy(foreign.LastOperation(body))
	wantError(t, pass.Run(m.Operation(), pass.Text("cse")), "invalid IR")
}
