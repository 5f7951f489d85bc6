package mistakes

import (
	"bytes"
	"io"
	"runtime"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/runtime/jit"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
)

// spoil makes the program invalid.
func (f *fixture) spoil() { f.y.SetType(f.f32) }

func pipeline(text string) func(*fixture) error {
	return func(f *fixture) error { return pass.Run(f.m.Operation(), pass.Text(text)) }
}

// inPass makes a case whose mistake is in a Go pass on the function.
func inPass(want string, mistake func(f *fixture, fn mlir.Operation)) func(*fixture) {
	return fails(want, func(f *fixture) error {
		return pass.Run(f.m.Operation(), pass.Nest("func.func", pass.Func("mistake", func(fn mlir.Operation) error {
			mistake(f, fn)
			return nil
		})))
	})
}

func TestPasses(t *testing.T) {
	cases{
		"invalid IR": func(f *fixture) {
			f.spoil()
			f.fails("cannot run passes: invalid IR", func() error { return pipeline("canonicalize")(f) })
		},
		"wrong anchor of a pass": fails("runs on 'builtin.module', not on 'func.func'", pipeline("func.func(convert-func-to-llvm)")),
		"wrong anchor of a manager": fails("the manager is for 'builtin.module', but the op is 'func.func'", func(f *fixture) error {
			return pass.NewManager(f.ctx).Run(f.fn.Operation())
		}),
		"unknown pass":   fails(`no pass or pipeline "nope"`, pipeline("nope")),
		"unknown option": fails(`has no option "nope"`, pipeline("canonicalize{nope=1}")),
		"printing with threads": panics("with Threads on", func(f *fixture) {
			pass.NewManager(f.ctx, pass.ManagerOpts{Threads: true, Print: pass.PrintOpts{To: io.Discard, WholeModule: true}})
		}),
		"erase its own op":  inPass("only what lies inside that op", func(_ *fixture, fn mlir.Operation) { fn.Erase() }),
		"close the module":  inPass("only what lies inside that op", func(f *fixture, _ mlir.Operation) { f.m.Close() }),
		"close the context": inPass("cannot close a Context from inside a pass", func(f *fixture, _ mlir.Operation) { f.ctx.Close() }),
		"transform around":  inPass("only what lies inside that op", func(f *fixture, _ mlir.Operation) { pipeline("cse")(f) }),
		"leave invalid IR": func(f *fixture) {
			f.isError(`after pass "spoil": invalid IR`, pass.Run(f.m.Operation(), pass.Func("spoil", func(mlir.Operation) error {
				first[arith.AddIOp](f.m).Operation().SetOperands()
				return nil
			}), pass.Text("canonicalize")))
		},
		"pattern never ends": func(f *fixture) {
			f.isError("do not converge", f.apply(rewrite.Func(func(b *mlir.Builder, add arith.AddIOp) error {
				rewrite.Replace(add.Operation(), arith.AddI(b, add.Rhs(), add.Lhs()))
				return nil
			}), rewrite.ApplyOpts{MaxRewrites: 100}))
		},
	}.run(t)
}

func compiling(text string, opts jit.EngineOpts) func(*fixture) error {
	return func(f *fixture) error { return second(jit.NewEngine(f.parse(text), opts)) }
}

func TestJIT(t *testing.T) {
	engine, err := jit.NewEngine(newFixture(t).m)
	if err != nil {
		t.Fatal(err)
	}
	defer engine.Close()
	calling := func(name string, args ...any) func(*fixture) error {
		return func(*fixture) error { return second(engine.Call(name, args...)) }
	}
	cases{
		"not lowered": fails("func.func", compiling(program, jit.EngineOpts{Lowering: pass.Text("cse")})),
		"lowered for a GPU": fails("nvvm.read.ptx.sreg.tid.x", compiling(
			`llvm.func @id() -> i32 { %id = nvvm.read.ptx.sreg.tid.x : i32  llvm.return %id : i32 }`, jit.EngineOpts{})),
		"missing library":   fails("libnope.so", compiling(program, jit.EngineOpts{Libraries: []string{"libnope.so"}})),
		"unknown function":  fails("@g: the module defines no such function", calling("g")),
		"too few arguments": fails("got 1 arguments", calling("f", 1)),
		"wrong argument":    fails("argument 1 is i32: got float64", calling("f", 1, 2.5)),
	}.run(t)
	if results, err := engine.Call("f", 1, 2); err != nil || results[0] != int32(2) {
		t.Errorf("after the mistakes, f(1, 2) = %v, %v", results, err)
	}
}

func TestBytecode(t *testing.T) {
	cases{
		"truncated": func(f *fixture) {
			var whole bytes.Buffer
			f.ok(f.m.WriteBytecode(&whole))
			for length := range whole.Len() {
				f.isError("cannot read bytecode", second(f.ctx.ReadBytecode(bytes.NewReader(whole.Bytes()[:length]))))
			}
		},
		"from invalid IR": func(f *fixture) {
			var written bytes.Buffer
			f.spoil()
			f.fails("cannot write bytecode: invalid IR", func() error { return f.m.WriteBytecode(&written) })
			if written.Len() > 0 {
				f.Error("some bytecode was written")
			}
		},
	}.run(t)
}

func TestCallbacks(t *testing.T) {
	hosts := map[string]func(f *fixture, leave func()){
		"walk": func(f *fixture, leave func()) {
			for range f.m.Operation().Preorder() {
				leave()
			}
		},
		"handler": func(f *fixture, leave func()) {
			defer f.ctx.OnDiagnostic(func(mlir.Diagnostic) { leave() })()
			f.ctx.ParseModule("nonsense")
		},
		"listener": func(f *fixture, leave func()) {
			arith.AddI(f.b.WithListener(func(mlir.Operation) { leave() }), f.x, f.y)
		},
		"pass": func(f *fixture, leave func()) {
			pass.Run(f.m.Operation(), pass.Nest("func.func", pass.Func("leave", func(mlir.Operation) error { leave(); return nil })))
		},
	}
	if mlir.Version() >= 22 {
		hosts["pattern"] = func(f *fixture, leave func()) {
			f.apply(rewrite.Func(func(*mlir.Builder, arith.AddIOp) error { leave(); return nil }))
		}
	}
	// leaving expects the callback to end its goroutine, with a given panic or none.
	leaving := func(host func(*fixture, func()), leave func(), want any) func(*fixture) {
		return func(f *fixture) {
			ended := make(chan any)
			go func() {
				defer func() { ended <- recover() }()
				host(f, leave)
				f.Error("the call returned")
			}()
			if got := <-ended; got != want {
				f.Errorf("the goroutine ended with %v, want %v", got, want)
			}
			f.ok(pipeline("canonicalize")(f))
		}
	}
	all := cases{}
	for name, host := range hosts {
		all["panic in "+name] = leaving(host, func() { panic("boom") }, "boom")
		all["Goexit in "+name] = leaving(host, runtime.Goexit, nil)
	}
	all.run(t)
}
