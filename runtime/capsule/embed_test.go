//go:build python

package capsule_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/capsule"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// These tests embed the Python that "make test-python" names.

const helpers = `
import gc, threading, time
from mlir import ir

def parse(text): return ir.Module.parse(text, ir.Context())
def ops(top): return list(top.regions[0].blocks[0].operations[0].regions[0].blocks[0].operations)
def erase_unused(top): ops(top.operation)[1].operation.erase()
def show(*args, **keywords): return repr((args, keywords))
def apply(function, *args):
    time.sleep(0.001)
    return function(*args)
def on_main_thread(): return threading.current_thread() is threading.main_thread()
def python_contexts():
    gc.collect()
    return ir.Context._get_live_count()
`

var script = sync.OnceValues(func() (*capsule.Object, error) {
	if err := capsule.Start(os.Getenv("MLIRGO_TEST_PYTHON")); err != nil {
		return nil, err
	}
	return capsule.Exec("helpers", helpers)
})

func tryCall(t *testing.T, name string, args ...any) (*capsule.Object, error) {
	t.Helper()
	module, err := script()
	check(t, err)
	return module.CallMethod(name, args...)
}

func call[T any](t *testing.T, name string, args ...any) T {
	t.Helper()
	result, err := tryCall(t, name, args...)
	check(t, err)
	defer result.Close()
	v, err := capsule.FromPython[T](result)
	check(t, err)
	return v
}

func TestStartTwice(t *testing.T) {
	call[string](t, "show")
	check(t, capsule.Start(os.Getenv("MLIRGO_TEST_PYTHON")))
}

func TestCallsInTurnUsePythonsMainThread(t *testing.T) {
	for range 100 {
		if !call[bool](t, "on_main_thread") {
			t.Fatal("a call ran on another thread")
		}
	}
}

func TestArguments(t *testing.T) {
	got := call[string](t, "show", nil, []any{1, "a"}, (*mlir.Module)(nil), capsule.Keywords{"k": 1.5})
	if want := "((None, [1, 'a'], None), {'k': 1.5})"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	cyclic := []any{nil}
	cyclic[0] = cyclic
	m := parse(t)
	for want, bad := range map[string]any{
		"cannot convert chan int": make(chan int),
		"nest deeper":             cyclic,
		"zero Operation":          mlir.Operation{},
		"zero Object":             new(capsule.Object),
	} {
		_, err := tryCall(t, "show", m, bad)
		wantError(t, err, want)
	}
	check(t, m.Verify()) // it was not handed over
}

func TestException(t *testing.T) {
	_, err := tryCall(t, "parse", "nonsense")
	e, ok := errors.AsType[*capsule.Exception](err)
	if !ok || e.Type != "MLIRError" || !strings.Contains(e.Message, "nonsense") || !strings.Contains(e.Traceback, "in parse") {
		t.Errorf("got %#v", e)
	}
	_, err = capsule.Import("no_such_module")
	wantError(t, err, "ModuleNotFoundError")
	_, err = capsule.Exec("broken", "def")
	wantError(t, err, "SyntaxError")
}

func TestObjectLifeCycle(t *testing.T) {
	o := call[*capsule.Object](t, "show")
	again := capsule.Borrow[*capsule.Object](capsule.Pointer(o))
	o.Close()
	o.Close()
	_, err := o.Get("upper")
	wantError(t, err, "stale Object")
	if got := again.String(); got != "((), {})" {
		t.Errorf("got %s", got)
	}
	_, err = again.Call()
	wantError(t, err, "cannot call an object of type str")
	_, err = capsule.FromPython[chan int](again)
	wantError(t, err, "cannot convert a Python object to chan int")
}

func TestGoHoldsPythonsModule(t *testing.T) {
	before := call[int](t, "python_contexts")
	m := call[*mlir.Module](t, "parse", text)
	if got := call[int](t, "python_contexts"); got != before+1 {
		t.Errorf("Python has %d contexts, want %d", got, before+1)
	}
	check(t, m.Verify())
	m.Context().Close()
	if got := call[int](t, "python_contexts"); got != before {
		t.Errorf("Python has %d contexts after Close, want %d", got, before)
	}
}

func TestHandedModuleOutlivesClose(t *testing.T) {
	call[string](t, "show")
	m := parse(t)
	ctx, f, want := m.Context(), m.Body().Operation(0), m.String()
	module, err := capsule.ToPython(m)
	check(t, err)
	defer module.Close()
	if f.IsValid() {
		t.Error("a handle outlived the handover")
	}
	_, err = capsule.ToPython(m)
	wantError(t, err, "handed over")

	back, err := capsule.FromPython[*mlir.Module](module)
	check(t, err)
	if back.Context() != ctx {
		t.Error("the module came back in another Context")
	}
	ctx.Close()
	call[int](t, "python_contexts")
	if got := module.String(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLentOpsEndWithTheirOwner(t *testing.T) {
	for name, end := range map[string]func(*mlir.Module){
		"module":  (*mlir.Module).Close,
		"context": func(m *mlir.Module) { m.Context().Close() },
	} {
		m := parse(t)
		wrappers := call[[]*capsule.Object](t, "ops", m.Operation())
		end(m)
		if got := wrappers[0].String(); !strings.Contains(got, "invalidated") {
			t.Errorf("after closing the %s, Python prints %s", name, got)
		}
	}
}

func TestInvalidateSparesPythonsWrappers(t *testing.T) {
	m := parse(t)
	f := m.Body().Operation(0)
	wrappers := call[[]*capsule.Object](t, "ops", m.Operation())
	m.Operation().Invalidate()
	call[*capsule.Object](t, "erase_unused", m.Operation())
	if f.IsValid() || strings.Contains(m.String(), "muli") || !strings.Contains(wrappers[0].String(), "addi") {
		t.Errorf("got %v with the wrapper %v", m, wrappers[0])
	}
}

func TestGoroutinesCallPythonThatCallsGo(t *testing.T) {
	for i := range 8 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			m := parse(t)
			for range 20 {
				if got := call[string](t, "apply", mlir.Operation.Name, m.Body().Operation(0)); got != "func.func" {
					t.Errorf("got %s", got)
				}
			}
		})
	}
}
