// Testext is the extension that testdata/test_extension.py imports.
package main

import "C"

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"unsafe"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/runtime/capsule"
	"github.com/mlirgo/mlirgo/runtime/jit"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

//export PyInit_testext
func PyInit_testext() unsafe.Pointer {
	return capsule.Extension("testext", map[string]any{
		"VERSION": mlir.Version(),

		"context":      func(ctx *mlir.Context) *mlir.Context { return ctx },
		"module":       echo[*mlir.Module],
		"operation":    echo[mlir.Operation],
		"block":        echo[mlir.Block],
		"value":        echo[mlir.Value],
		"type":         echo[mlir.Type],
		"attribute":    echo[mlir.Attribute],
		"location":     echo[mlir.Location],
		"affine_expr":  echo[mlir.AffineExpr],
		"affine_map":   echo[mlir.AffineMap],
		"integer_set":  echo[mlir.IntegerSet],
		"addi":         echo[arith.AddIOp],
		"integer_type": echo[mlir.IntegerType],

		"plain": func(b bool, i int8, u uint64, x float32, s string, data []byte) (bool, int8, uint64, float32, string, []byte) {
			return b, i, u, x, s, data
		},
		"nested": func(m map[string][]int) map[string][]int { return m },
		"join":   func(sep string, parts ...string) string { return strings.Join(parts, sep) },
		"object": func(o *capsule.Object) *capsule.Object { return o },

		"fail":   func(message string) (int, error) { return 0, errors.New(message) },
		"panic":  func(*mlir.Module) { panic("on purpose") },
		"goexit": func(*mlir.Module) { runtime.Goexit() },

		"same_context":  func(a, b *mlir.Module) bool { return a.Context() == b.Context() },
		"live_contexts": mlir.LiveContexts,
		"set_prefix":    capsule.SetPrefix,
		"close_module":  (*mlir.Module).Close,
		"close_context": (*mlir.Context).Close,
		"parse":         (*mlir.Context).ParseModule,
		"parse_alone":   func(text string) (*mlir.Module, error) { return mlir.NewContext().ParseModule(text) },
		"lend":          lend,
		"hand_over_all": handOverAll,
		"clone":         mlir.Operation.Clone,
		"erase":         mlir.Operation.Erase,
		"erase_block":   mlir.Block.Erase,
		"move_to_end":   mlir.Operation.MoveToEnd,
		"first":         func(m *mlir.Module) mlir.Operation { return m.Body().Operation(0) },

		"keep":           func(op mlir.Operation) { kept = op },
		"retain":         func(op mlir.Operation) { kept = capsule.Retain(op) },
		"kept":           func() string { return kept.String() },
		"release":        func() { capsule.Release(kept) },
		"forget":         func() { kept, keptObject = mlir.Operation{}, nil },
		"keep_object":    func(o *capsule.Object) { keptObject = o },
		"retain_object":  func(o *capsule.Object) { keptObject = capsule.Retain(o) },
		"kept_object":    func() *capsule.Object { return keptObject },
		"visit":          visit,
		"call_from_many": callFromMany,

		"run_passes":    func(m *mlir.Module, pipeline string) error { return pass.Run(m.Operation(), pass.Text(pipeline)) },
		"visit_by_pass": visitByPass,
		"engine":        engine,
		"pass_manager":  passManager,
	})
}

//export PyInit_unconvertible
func PyInit_unconvertible() unsafe.Pointer {
	return capsule.Extension("unconvertible", map[string]any{"bad": func(chan int) {}})
}

var (
	kept       mlir.Operation
	keptObject *capsule.Object
)

func echo[T fmt.Stringer](v T) (T, string) { return v, v.String() }

// lend returns the first op of a module that stays Go's.
func lend(ctx *mlir.Context, text string) (mlir.Operation, error) {
	m, err := ctx.ParseModule(text)
	if err != nil {
		return mlir.Operation{}, err
	}
	kept = capsule.Retain(m.Operation())
	return m.Body().Operation(0), nil
}

func handOverAll(ctx *mlir.Context, text string) (*mlir.Module, *mlir.Module, mlir.Operation, error) {
	m, err := ctx.ParseModule(text)
	if err != nil {
		return nil, nil, mlir.Operation{}, err
	}
	kept = capsule.Retain(m.Body().Operation(0))
	return m, m, kept, nil
}

// visit calls back for each op, and uses all its handles afterwards.
func visit(m *mlir.Module, callback *capsule.Object) (names []string, err error) {
	var seen []mlir.Operation
	for op := range m.Operation().Preorder() {
		if _, err := callback.Call(op); err != nil {
			return nil, err
		}
		seen = append(seen, op)
	}
	for _, op := range seen {
		names = append(names, op.Name())
	}
	return names, nil
}

func visitByPass(m *mlir.Module, callback *capsule.Object) error {
	return pass.Run(m.Operation(), pass.Nest("func.func", pass.Func("visit", func(op mlir.Operation) error {
		_, err := callback.Call(op)
		return err
	})))
}

func callFromMany(callback *capsule.Object, count int) ([]int, error) {
	results, errs := make([]int, count), make([]error, count)
	var wg sync.WaitGroup
	for i := range count {
		wg.Go(func() {
			var result *capsule.Object
			if result, errs[i] = callback.Call(i); errs[i] == nil {
				results[i], errs[i] = capsule.FromPython[int](result)
			}
		})
	}
	wg.Wait()
	return results, errors.Join(errs...)
}

// passManager also returns what using the manager in Go gives once Python has it.
func passManager(ctx *mlir.Context, pipeline string, withGoPass bool) (*capsule.Object, string, error) {
	pm := pass.NewManager(ctx)
	defer pm.Close()
	passes := []pass.Pass{pass.Text(pipeline)}
	if withGoPass {
		passes = append(passes, pass.Func("nothing", func(mlir.Operation) error { return nil }))
	}
	if err := pm.Add(passes...); err != nil {
		return nil, "", err
	}
	object, err := capsule.ToPython(pm)
	if err != nil {
		return nil, "", err
	}
	_, again := capsule.ToPython(pm)
	return object, fmt.Sprint(again), nil
}

// engine also returns what using the engine in Go gives once Python has it.
func engine(m *mlir.Module) (*capsule.Object, string, error) {
	e, err := jit.NewEngine(m)
	if err != nil {
		return nil, "", err
	}
	defer e.Close()
	object, err := capsule.ToPython(e)
	if err != nil {
		return nil, "", err
	}
	_, again := capsule.ToPython(e)
	return object, fmt.Sprint(again), nil
}

func main() {}
