package jit_test

import (
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/jit"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

// forwarder defines @forward, which gives its arguments to @back and returns what that does.
func forwarder(types string) string {
	var parameters, args, results []string
	for i, t := range strings.Split(types, ", ") {
		parameters, args, results = append(parameters, fmt.Sprintf("%%a%d: %s", i, t)), append(args, fmt.Sprint("%a", i)), append(results, fmt.Sprint("%r#", i))
	}
	return fmt.Sprintf(`func.func private @back(%s) -> (%[1]s)
	func.func @forward(%s) -> (%[1]s) {
	  %%r:%[3]d = call @back(%s) : (%[1]s) -> (%[1]s)
	  return %[5]s : %[1]s
	}`, types, strings.Join(parameters, ", "), len(args), strings.Join(args, ", "), strings.Join(results, ", "))
}

func calling(name string, f any) jit.EngineOpts {
	return jit.EngineOpts{Functions: map[string]any{name: f}}
}

func TestGoFunctionsTakeMemRefs(t *testing.T) {
	var seen jit.MemRef[int32]
	e := compile(t, `
	func.func private @look(memref<2xi32, strided<[3], offset: 1>>, memref<*xi32>) attributes {llvm.emit_c_interface}
	func.func private @make(memref<2x3xi32>) -> (memref<?x2xi32>, memref<*xi32>)
	func.func @f(%m: memref<2x3xi32>) -> (memref<?x2xi32>, memref<*xi32>) {
	  %column = memref.subview %m[0, 1] [2, 1] [1, 1] : memref<2x3xi32> to memref<2xi32, strided<[3], offset: 1>>
	  %any = memref.cast %m : memref<2x3xi32> to memref<*xi32>
	  call @look(%column, %any) : (memref<2xi32, strided<[3], offset: 1>>, memref<*xi32>) -> ()
	  %r:2 = call @make(%m) : (memref<2x3xi32>) -> (memref<?x2xi32>, memref<*xi32>)
	  return %r#0, %r#1 : memref<?x2xi32>, memref<*xi32>
	}`, jit.EngineOpts{Functions: map[string]any{
		"look": func(column, all jit.MemRef[int32]) {
			seen = column
			seen.Data, all.Data[0] = slices.Clone(column.Data), int32(10*all.Shape[1])
		},
		"make": func(all []int32) (jit.MemRef[int32], []int32) {
			return jit.MemRef[int32]{Data: all, Shape: []int{3, 2}, Strides: []int{1, 3}}, all[4:]
		},
		"unused": func() {},
	}})
	wantCall(t, e, "f", []any{[]int32{1, 2, 3, 4, 5, 6}}, jit.NewMemRef([]int32{30, 4, 2, 5, 3, 6}, 3, 2), jit.NewMemRef([]int32{5, 6}, 2))
	if want := (jit.MemRef[int32]{Data: []int32{2, 3, 4, 5}, Shape: []int{2}, Strides: []int{3}}); !reflect.DeepEqual(seen, want) {
		t.Errorf("the Go function saw %v, want %v", seen, want)
	}
}

func TestGoFunctionNamedLikeTheCLibrarys(t *testing.T) {
	e := compile(t, `func.func private @log(f64) -> f64
	func.func @f(%x: f64) -> (f64, f64) {
	  %two = arith.constant 2.0 : f64
	  %ours = call @log(%two) : (f64) -> f64
	  %theirs = math.log %x : f64
	  return %ours, %theirs : f64, f64
	}`, calling("log", func(x float64) float64 { return 100 * x }))
	wantCall(t, e, "f", []any{math.E}, 200.0, 1.0)
}

func TestFailuresComeBackFromTheCall(t *testing.T) {
	var behave func() error
	e := compile(t, forwarder("i32"), calling("back", func(n int32) (int32, error) { return n + 1, behave() }))
	call := func() (err error) {
		_, err = e.Call("forward", 1)
		return err
	}

	behave = func() error { return io.EOF }
	if expect.Error(t, call(), "cannot call @forward: the Go function for @back failed: EOF"); !errors.Is(call(), io.EOF) {
		t.Error("the error does not wrap its cause")
	}
	if n, err := typed[func(int32) (int32, error)](t, e, "forward")(1); n != 0 || !errors.Is(err, io.EOF) {
		t.Errorf("the typed call gave %d and %v", n, err)
	}
	behave = func() error { panic("boom") }
	if _, cause := expect.Outcome(func() { call() }); cause != "boom" {
		t.Errorf("the caller got the panic %v", cause)
	}
	behave = func() error { runtime.Goexit(); return nil }
	if returned, cause := expect.Outcome(func() { call() }); returned || cause != nil {
		t.Errorf("after Goexit the call returned (%v) or panicked with %v", returned, cause)
	}

	depth := 0
	behave = func() error {
		if depth++; depth < 50 {
			return call()
		}
		e.Close() // which must not wait for this very call
		return nil
	}
	wantCall(t, e, "forward", []any{1}, int32(2))
	expect.Panic(t, "use of a stale jit.Engine", func() { call() })
}

func TestGoFunctionsThatDoNotFit(t *testing.T) {
	for _, c := range []struct {
		text string
		opts jit.EngineOpts
		want string
	}{
		{forwarder("i32"), calling("back", 3), `EngineOpts.Functions["back"]: got int, want a function`},
		{forwarder("i32"), calling("back", nil), "got nil, want a function"},
		{forwarder("i32"), calling("back", func(int64) int32 { return 0 }), "argument 0 is i32: got int64, want int32"},
		{forwarder("i32"), calling("bakc", func(int32) int32 { return 0 }), "uses @back"},
		{forwarder("i32"), calling("forward", func(int32) int32 { return 0 }), "the module has a definition"},
		{forwarder("memref<*xi8>"), calling("back", func(s []int8) []int8 { return s }), "a slice has no strides"},
		{forwarder("memref<?x?xi8>"), calling("back", func(s []int8) []int8 { return s }), "a slice has no shape"},
	} {
		_, err := jit.NewEngine(expect.Module(t, c.text), c.opts)
		expect.Error(t, err, c.want)
	}
	_, err := compile(t, forwarder("memref<2xi8>"), calling("back", func(s []int8) []int8 { return s[:1] })).Call("forward", []int8{1, 2})
	expect.Error(t, err, "result 0 is memref<2xi8>: got the shape [1]")
}

// The async runtime has threads of its own, and state that all engines share.
func TestAsyncRuntime(t *testing.T) {
	library, _ := filepath.Glob(filepath.Join(mlirtest.Install(t).LibDir(), "libmlir_async_runtime.so*"))
	if len(library) == 0 {
		mlirtest.SkipOutsideCI(t, "this MLIR %d has no async runtime", mlir.Version())
	}
	opts := calling("back", func(n int32) int32 { return 10 / n })
	opts.Libraries = library[:1]
	opts.Lowering = pass.Sequence(pass.Text(`async-to-async-runtime, func.func(async-runtime-ref-counting), convert-async-to-llvm`), jit.DefaultLowering())
	const text = `func.func private @back(i32) -> i32
	func.func @f(%x: i32) -> i32 {
	  %token, %value = async.execute -> !async.value<i32> {
	    %y = func.call @back(%x) : (i32) -> i32
	    async.yield %y : i32
	  }
	  %r = async.await %value : !async.value<i32>
	  return %r : i32
	}
	func.func @forget(%x: i32) {
	  %token = async.execute {
	    %y = func.call @back(%x) : (i32) -> i32
	    async.yield
	  }
	  return
	}`
	first, second := compile(t, text, opts), compile(t, text, opts)
	wantCall(t, first, "f", []any{5}, int32(2))
	first.Close()
	if _, cause := expect.Outcome(func() { second.Call("f", 0) }); !strings.Contains(fmt.Sprint(cause), "divide by zero") {
		t.Errorf("the caller got the panic %v", cause)
	}
	wantCall(t, second, "f", []any{2}, int32(5))

	var finished atomic.Bool
	opts.Functions = map[string]any{"back": func(n int32) int32 {
		time.Sleep(20 * time.Millisecond)
		finished.Store(true)
		return n
	}}
	third := compile(t, text, opts)
	wantCall(t, third, "forget", []any{1})
	if third.Close(); !finished.Load() {
		t.Error("Close freed the code under a task")
	}
}
