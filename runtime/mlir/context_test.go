package mlir_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// collectUntil collects garbage until want contexts are live. Cleanups run on another goroutine.
func collectUntil(t *testing.T, want int) {
	t.Helper()
	for range 2000 {
		runtime.GC()
		time.Sleep(time.Millisecond)
		if mlir.LiveContexts() == want {
			return
		}
	}
	t.Fatalf("%d contexts are live, want %d", mlir.LiveContexts(), want)
}

func TestContextLifeCycle(t *testing.T) {
	collectUntil(t, 0)
	first, second := mlir.NewContext(), mlir.NewContext()
	if n := mlir.LiveContexts(); n != 2 {
		t.Fatalf("two contexts count as %d", n)
	}
	var onlyType mlir.Type = first.I32()
	onlyValue := find(t, parse(t, second, sample), "arith.addi").Result(0)
	mlir.NewContext().NewModule()

	collectUntil(t, 2)
	runtime.GC()
	if got := fmt.Sprint(onlyType, " ", onlyValue, " ", onlyValue.Type()); got != "i32 %0 i32" {
		t.Errorf("after a collection the handles give %q", got)
	}
	if onlyType.Context() == onlyValue.Context() || onlyValue.Type().Context() != onlyValue.Context() {
		t.Error("each MlirContext must have exactly one *Context")
	}
	collectUntil(t, 0)
}

func TestCloseFreesAtOnce(t *testing.T) {
	collectUntil(t, 0)
	ctx := mlir.NewContext()
	m := parse(t, ctx, sample)
	add := find(t, m, "arith.addi")
	add.Clone() // a detached op that uses the module's values
	i32 := ctx.I32()

	ctx.Close()
	ctx.Close()
	m.Close()
	if n := mlir.LiveContexts(); n != 0 {
		t.Errorf("%d contexts are live after Close", n)
	}
	wantPanic(t, "stale Operation: its Context was closed", func() { add.Name() })
	wantPanic(t, "stale Type: its Context was closed", func() { i32.Width() })
	wantPanic(t, "Context after it was closed", func() { ctx.NewModule() })
	wantPanic(t, "nil or zero Context", func() { new(mlir.Context).NewModule() })
}

func TestUnregisteredDialects(t *testing.T) {
	const text = `"foo.bar"() <{kept = 1 : i8}> {extra} : () -> ()`
	ctx := newContext(t)
	_, err := ctx.ParseModule(text)
	wantError(t, err, "unregistered dialect")
	b := mlir.NewBuilder(ctx.NewModule().Body())
	wantPanic(t, `unknown dialect "foo"`, func() { b.Create("foo.bar", mlir.OperationState{}) })
	wantPanic(t, `dialect "arith" has no such op`, func() { b.Create("arith.bar", mlir.OperationState{}) })

	ctx.AllowUnregisteredDialects(true)
	if got := b.Create("foo.bar", mlir.OperationState{}).Name(); got != "foo.bar" {
		t.Errorf("built %s", got)
	}
	op := find(t, parse(t, ctx, text), "foo.bar")
	if got := attributeNames(op.Attributes()); got != "extra kept" {
		t.Errorf("attributes are %q", got)
	}
	if mlir.Version() < 21 {
		wantPanic(t, "needs MLIR 21", func() { op.Clone() })
	} else if got := attributeNames(op.Clone().Attributes()); got != "extra kept" {
		t.Errorf("the clone's attributes are %q", got)
	}
	op.RemoveAttribute("kept")
	if got := attributeNames(op.Attributes()); got != "extra" {
		t.Errorf("after removing one, the attributes are %q", got)
	}
	if ctx.IsRegistered("foo.bar") || !ctx.IsRegistered("scf.for") {
		t.Error("IsRegistered is wrong")
	}
}

func TestErrorsHoldDiagnostics(t *testing.T) {
	ctx := mlir.NewContext()
	var seen []string
	remove := ctx.OnDiagnostic(func(d mlir.Diagnostic) { seen = append(seen, d.Message) })
	const twice = "func.func private @f()\nfunc.func private @f()"
	_, err := ctx.ParseModule(twice)
	remove()
	if _, again := ctx.ParseModule(twice); again == nil || len(seen) != 1 {
		t.Errorf("the handler saw %q", seen)
	}
	ctx.Close()

	if want := "cannot parse the module: -:2:1: redefinition of symbol named 'f'"; err.Error() != want {
		t.Errorf("got %q, want %q", err, want)
	}
	want := "cannot parse the module\n-:2:1: error: redefinition of symbol named 'f'\n\t-:2:1: note: see current operation"
	if got := fmt.Sprintf("%+v", err); !strings.HasPrefix(got, want) || !strings.Contains(got, "-:1:1: note: see existing symbol") {
		t.Errorf("%%+v gives %q", got)
	}
}

func TestErrorfKeepsPositionAndCause(t *testing.T) {
	ctx := newContext(t)
	cause := fmt.Errorf("bad operand")
	loc := mlir.NewNameLocation("x", mlir.NewFileLocation(ctx, "dir \"é\"\\a.toy", 3, 7))
	err := mlir.Errorf(loc, "in f: %w", cause)
	if want := "dir \"é\"\\a.toy:3:7: in f: bad operand"; err.Error() != want || !errors.Is(err, cause) {
		t.Errorf("got %q, want %q wrapping its cause", err, want)
	}
}

func TestTryPassesOtherPanics(t *testing.T) {
	defer func() {
		if r := recover(); r != "mine" {
			t.Errorf("recovered %v", r)
		}
	}()
	err := mlir.Try(func() { panic("mine") })
	t.Errorf("Try returned %v", err)
}
