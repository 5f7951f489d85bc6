package host_test

//go:generate go generate ../../../testdata/rogue

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/analysis"
	"github.com/mlirgo/mlirgo/runtime/convert"
	"github.com/mlirgo/mlirgo/runtime/dialect"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
	"github.com/mlirgo/mlirgo/runtime/script"
	"github.com/mlirgo/mlirgo/testdata/rogue"
)

// sample leads to every hook of the dialect rogue.
const sample = `
func.func @%s(%%x: i32, %%box: !rogue.box<f32>) -> i32 {
  %%0 = rogue.act %%x : i32
  %%1 = rogue.act %%0 : i32
  %%2 = arith.addi %%1, %%x : i32
  rogue.jump ^end
^end:
  return %%2 : i32
}`

func functions(count int) (text string) {
	for i := range count {
		text += fmt.Sprintf(sample, fmt.Sprint("f", i))
	}
	return text
}

func newContext(t *testing.T) *mlir.Context {
	if native.LacksCXX("") != nil {
		t.Skip("this MLIR cannot have a dialect that is written in Go")
	}
	ctx := mlir.NewContext()
	t.Cleanup(func() {
		rogue.Now = rogue.Script{}
		ctx.Close()
	})
	return ctx
}

func parse(t *testing.T, ctx *mlir.Context, text string) *mlir.Module {
	t.Helper()
	m, err := ctx.ParseModule(text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func run(m *mlir.Module, pipeline string, threads bool) error {
	manager := pass.NewManager(m.Context(), pass.ManagerOpts{Threads: threads})
	defer manager.Close()
	return errors.Join(manager.Add(pass.Text(pipeline)), manager.Run(m.Operation()))
}

// here returns the caller's place as an error shows it, and some lines further down.
func here(down int) string {
	_, file, line, _ := runtime.Caller(1)
	return fmt.Sprintf("%s:%d", filepath.Base(file), line+down)
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if _, ok := errors.AsType[*mlir.Error](err); !ok {
		t.Fatalf("got %v, want an *mlir.Error with %q", err, parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("the error lacks %q: %v", part, err)
		}
	}
}

// checkUsable makes sure that nothing of a failure stays behind in a context.
func checkUsable(t *testing.T, ctx *mlir.Context) {
	t.Helper()
	rogue.Now = rogue.Script{Fold: func(op rogue.ActOp, _ dialect.Constants) dialect.Folded { return op.Input() }}
	m := parse(t, ctx, functions(2))
	if err := run(m, "func.func(canonicalize)", true); err != nil || strings.Contains(m.String(), "rogue.act") {
		t.Errorf("the context no longer folds (%v):\n%s", err, m)
	}
	_, err := ctx.ParseModule(`"rogue.act"() : () -> ()`)
	wantError(t, err, "'rogue.act' op has 0 operands")
}

// A route is a call that leads MLIR to a hook.
type route struct {
	name, hook string
	// inMLIR says that the hook cannot end the caller's goroutine.
	inMLIR bool
	call   func(*mlir.Module) error
}

func routes() (all []route) {
	parsing := func(m *mlir.Module) error {
		_, err := m.Context().ParseModule(strings.ReplaceAll(functions(1), "f32", "f64"))
		return err
	}
	printing := func(m *mlir.Module) error { return mlir.Try(func() { _ = m.String() }) }
	building := func(m *mlir.Module) error {
		entry := m.Body().Operation(0).Region(0).Block(0)
		return mlir.Try(func() { rogue.Act(mlir.NewBuilder(entry).Before(entry.Operation(0)), entry.Argument(0)) })
	}
	box := func(m *mlir.Module) mlir.Type { return rogue.NewBoxType(m.Context(), m.Context().I8()) }
	all = []route{
		{"parsing", "verify", false, parsing},
		{"parsing", "inferResultTypes", false, parsing},
		{"parsing", "parse type", false, parsing},
		{"parsing", "verify type", false, parsing},
		{"verifying", "verify", false, (*mlir.Module).Verify},
		{"printing", "asmResultNames", false, printing},
		{"building", "inferResultTypes", false, building},
		{"making", "verify type", false, func(m *mlir.Module) error { return mlir.Try(func() { box(m) }) }},
		{"printing a type", "print type", true, func(m *mlir.Module) error { return mlir.Try(func() { _ = box(m).String() }) }},
		{"a diagnostic", "print type", true, func(m *mlir.Module) error {
			_, err := m.Context().ParseModule(`func.func @f(%x: !rogue.box<i2>) -> i1 { return %x : i1 }`)
			return err
		}},
	}
	for hook, pipeline := range map[string]string{
		"fold": "canonicalize", "canonicalize": "canonicalize", "materializeConstant": "canonicalize", "memoryEffects": "cse", "successorFor": "sccp",
	} {
		for _, threads := range []bool{false, true} {
			call := func(m *mlir.Module) error { return run(m, "func.func("+pipeline+")", threads) }
			all = append(all, route{fmt.Sprint(pipeline, " with threads ", threads), hook, threads, call})
		}
	}
	return append(all, driverRoutes()...)
}

// driverRoutes are those on which MLIR runs hooks between its calls of Go, or for Go's questions.
func driverRoutes() (all []route) {
	// The driver starts at the last op, so this one runs before any hook.
	idle := rewrite.Named("func.return", func(*mlir.Builder, mlir.Operation) error { return nil })
	schedule := func(m *mlir.Module) error {
		canonicalize, err := m.Context().ParseModule(`module attributes {transform.with_named_sequence} {
		  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
		    transform.apply_patterns to %root { transform.apply_patterns.canonicalization } : !transform.any_op
		    transform.yield
		  }
		}`)
		if err != nil {
			return err
		}
		return script.Apply(m.Operation(), canonicalize)
	}
	for name, call := range map[string]func(*mlir.Module) error{
		"before any pattern": func(m *mlir.Module) error { return rewrite.Apply(m.Operation(), nil) },
		"after a pattern":    func(m *mlir.Module) error { return rewrite.Apply(m.Operation(), []rewrite.Pattern{idle}) },
		"a conversion":       func(m *mlir.Module) error { return convert.Partial(m.Operation(), convert.Conversion{}) },
		"a script":           schedule,
	} {
		all = append(all, route{name, "fold", false, call}, route{name, "materializeConstant", false, call})
	}
	return append(all, route{"an analysis", "memoryEffects", false, func(m *mlir.Module) error {
		return mlir.Try(func() { analysis.Effects(m.Body().Operation(0).Region(0).Block(0).Operation(0)) })
	}})
}

// alongRoutes runs a test for each route, in which the route's hook calls act.
func alongRoutes(t *testing.T, act func(mlir.Operation), test func(*testing.T, route, *mlir.Module)) {
	for _, r := range routes() {
		t.Run(r.hook+" from "+r.name, func(t *testing.T) {
			ctx := newContext(t)
			m := parse(t, ctx, functions(4))
			rogue.Now.Enter = func(hook string, op mlir.Operation) {
				if hook == r.hook {
					act(op)
				}
			}
			if r.hook == "materializeConstant" {
				rogue.Now.Fold = func(rogue.ActOp, dialect.Constants) dialect.Folded { return mlir.NewUnitAttr(ctx) }
			}
			test(t, r, m)
			checkUsable(t, ctx)
		})
	}
}
