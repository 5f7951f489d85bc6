package mistakes

import (
	"iter"
	"runtime"
	"slices"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/cf"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/scf"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
)

const (
	freed    = ": it or an ancestor was erased, its module was closed, or a pass, a rewrite or Invalidate ran over it"
	closed   = ": its Context was closed"
	returned = ": it was made inside a pass, pattern or capsule callback that has returned"
)

// handles has one handle of each kind, from inside the function.
type handles struct {
	op               mlir.Operation
	result, argument mlir.Value
	block            mlir.Block
	region           mlir.Region
}

func handlesIn(fn mlir.Operation) (h handles) {
	h.block = fn.Region(0).Block(0)
	h.op, h.argument = h.block.Operation(0), h.block.Argument(0)
	for region := range mlir.All[scf.ExecuteRegionOp](fn) {
		h.region = region.Operation().Region(0)
	}
	h.result = h.op.Result(0)
	return h
}

// areStale uses each handle as a receiver, and as an argument in another, live program.
func (f *fixture) areStale(h handles, why string) {
	f.Helper()
	if h.op.IsValid() || h.result.IsValid() || h.argument.IsValid() || h.block.IsValid() || h.region.IsValid() {
		f.Fatal("a stale handle claims to be valid")
	}
	live := f.foreign()
	if why != closed {
		live = fixtureIn(f.T, f.ctx)
	}
	live.panics("stale Operation"+why, func() { h.op.Name() })
	live.panics("stale Operation"+why, func() { live.unused.MoveBefore(h.op) })
	live.panics("stale Value"+why, func() { h.result.Type() })
	live.panics("stale Value"+why, func() { h.argument.Type() })
	live.panics("operand 'rhs': use of a stale Value"+why, func() { arith.AddI(live.b, live.x, h.result) })
	live.panics("stale Value"+why, func() { live.add.SetLhs(h.argument) })
	live.panics("stale Block"+why, func() { h.block.NumArguments() })
	live.panics("stale Block"+why, func() { cf.Branch(live.b, nil, h.block) })
	live.panics("stale Region"+why, func() { h.region.AddBlock() })
	live.panics("stale Region"+why, func() { live.fn.Body().TakeBody(h.region) })
}

func staleAfter(why string, end func(f *fixture)) func(*fixture) {
	return func(f *fixture) {
		h := handlesIn(f.fn.Operation())
		end(f)
		f.areStale(h, why)
	}
}

func TestLifetime(t *testing.T) {
	cases{
		"ancestor erased": staleAfter(freed, func(f *fixture) { f.fn.Operation().Erase() }),
		"block erased":    staleAfter(freed, func(f *fixture) { f.m.Body().Erase() }),
		"module closed":   staleAfter(freed, func(f *fixture) { f.m.Close() }),
		"context closed":  staleAfter(closed, func(f *fixture) { f.ctx.Close() }),
		"invalidated":     staleAfter(freed, func(f *fixture) { f.m.Operation().Invalidate() }),
		"pass ran":        staleAfter(freed, func(f *fixture) { f.ok(pass.Run(f.m.Operation(), pass.Text("canonicalize"))) }),
		"patterns ran": staleAfter(freed, func(f *fixture) {
			f.ok(f.apply(rewrite.Func(func(*mlir.Builder, arith.AddIOp) error { return nil })))
		}),
		"pass returned": func(f *fixture) {
			var h handles
			keep := pass.Func("keep", func(op mlir.Operation) error { h = handlesIn(op); return nil })
			f.ok(pass.Run(f.m.Operation(), pass.Nest("func.func", keep, pass.Text("canonicalize"))))
			f.areStale(h, returned)
		},
		"pattern returned": func(f *fixture) {
			var op arith.AddIOp
			var builder *mlir.Builder
			f.ok(f.apply(rewrite.Func(func(b *mlir.Builder, add arith.AddIOp) error { builder, op = b, add; return nil })))
			f.panics("stale Operation"+returned, func() { op.Lhs() })
			f.panics(returned, func() { arith.ConstantIndex(builder, 1) })
		},
		"handle from before a pass, inside it": func(f *fixture) {
			f.isError("stale Operation"+freed, pass.Run(f.m.Operation(), pass.Func("use", func(mlir.Operation) error {
				f.add.Lhs()
				return nil
			})))
		},
		"op erased": func(f *fixture) {
			result := f.unused.Result(0)
			f.unused.Erase()
			f.panics("stale Value"+freed, func() { f.sub.SetLhs(result) })
			f.panics("stale Operation"+freed, f.unused.Erase)
		},
		"argument erased": func(f *fixture) {
			extra := f.exit.AddArgument(f.i32, mlir.Location{})
			f.exit.EraseArgument(1)
			f.panics("stale Value"+freed, func() { extra.Index() })
		},
		"address reused": func(f *fixture) {
			var erased []mlir.Value
			for range 200 {
				sum := arith.NewAddIOp(f.b, f.x, f.y)
				if slices.ContainsFunc(erased, mlir.Value.IsValid) || slices.Contains(erased, sum.Result()) {
					f.Fatal("a new op revived a stale handle")
				}
				erased = append(erased, sum.Result())
				sum.Operation().Erase()
			}
			arith.AddI(f.b, f.x, f.y)
			f.panics("stale Value"+freed, func() { erased[199].Type() })
		},
		"closed twice": func(f *fixture) {
			f.m.Close()
			next := f.parse(program)
			f.m.Close()
			f.ok(next.Verify())
			f.panics("stale Module", func() { f.m.Body() })
			f.ctx.Close()
			f.ctx.Close()
			next.Close()
			f.panics("Context after it was closed", func() { f.ctx.NewModule() })
			f.panics("stale Type"+closed, func() { _ = f.i32.String() })
		},
		"builder's anchor erased": func(f *fixture) {
			b := f.b.Before(f.unused)
			f.unused.Erase()
			f.panics("the op that the Builder inserts before is gone", func() { arith.AddI(b, f.x, f.y) })
		},
		"helper's body erases its op": panics("stale", func(f *fixture) {
			funcops.Func(f.b, "g", nil, nil, func(b *mlir.Builder, _ []mlir.Value) {
				b.Block().Parent().Erase()
				funcops.Return(b)
			})
		}),
		"zero handle": panics("zero Operation", func(*fixture) { mlir.Operation{}.Name() }),
		"zero view":   panics("zero Operation", func(*fixture) { arith.AddIOp{}.Lhs() }),
		"zero operand": panics("'arith.addi': operand 'lhs': use of a zero Value", func(f *fixture) {
			arith.AddI(f.b, mlir.Value{}, f.y)
		}),
		"nil builder": panics("nil or zero Builder", func(f *fixture) { arith.AddI(nil, f.x, f.y) }),
		"only a value is held": func(f *fixture) {
			x := fixtureIn(f.T, mlir.NewContext()).x
			for range 3 {
				runtime.GC()
			}
			f.prints("i32", x.Type())
			x.Context().Close()
		},
	}.run(t)
}

func TestDanglingUses(t *testing.T) {
	cases{
		"used op":       panics("cannot erase 'arith.addi'", func(f *fixture) { f.add.Operation().Erase() }),
		"branched to":   panics("still branched to, or a value in it is still used, by 'cf.cond_br'", func(f *fixture) { f.exit.Erase() }),
		"used argument": panics("cannot erase block argument 0: it is still used by", func(f *fixture) { f.entry.EraseArgument(0) }),
		"used by a clone": func(f *fixture) {
			clone := f.unused.Clone()
			f.panics("still used by 'arith.muli'", f.m.Close)
			f.fails("is used outside it", func() error { return pass.Run(f.m.Operation(), pass.Text("cse")) })
			clone.Erase()
			f.m.Close()
		},
		"used by another module": func(f *fixture) {
			other := fixtureIn(f.T, f.ctx)
			other.sub.SetRhs(f.x)
			f.panics("still used by 'arith.subi'", f.m.Close)
			other.fails("uses a value or block of another module", other.m.Verify)
			f.prints(`"arith.subi"`, other.m)
		},
		"detached but used": func(f *fixture) {
			f.add.Operation().Detach()
			f.fails("uses a value or block of another module or of a detached op", f.m.Verify)
			f.prints(`"arith.muli"`, f.m)
		},
		"pattern erases a used op": func(f *fixture) {
			f.isError("still used", f.apply(rewrite.Func(func(_ *mlir.Builder, add arith.AddIOp) error {
				add.Operation().Erase()
				return nil
			})))
			f.ok(f.m.Verify())
		},
	}.run(t)
}

// erasing walks the program, calls erase at the op of a given name, and expects some visits after that one.
func erasing(walk func(mlir.Operation) iter.Seq[mlir.Operation], at string, erase func(f *fixture), rest ...string) func(*fixture) {
	return func(f *fixture) {
		var visited []string
		for op := range walk(f.m.Operation()) {
			if visited = append(visited, op.Name()); op.Name() == at {
				erase(f)
				visited = nil
			}
		}
		if !slices.Equal(visited, rest) {
			f.Errorf("the walk went on with %v, want %v", visited, rest)
		}
		f.ok(f.m.Verify())
	}
}

func TestWalks(t *testing.T) {
	pre, post := mlir.Operation.Preorder, mlir.Operation.Postorder
	eraseUnused := func(f *fixture) { f.unused.Erase() }
	eraseRegion := func(f *fixture) {
		f.region.Operation().ReplaceAllUsesWith(f.x)
		f.region.Operation().Erase()
	}
	rest := []string{"arith.cmpi", "scf.execute_region", "arith.subi", "scf.yield", "cf.cond_br", "func.return"}
	cases{
		"erase current":          erasing(pre, "arith.muli", eraseUnused, rest...),
		"erase next":             erasing(pre, "arith.addi", eraseUnused, rest...),
		"erase parent":           erasing(pre, "arith.subi", eraseRegion, "cf.cond_br", "func.return"),
		"erase parent postorder": erasing(post, "arith.subi", eraseRegion, "cf.cond_br", "func.return", "func.func", "builtin.module"),
		"erase function":         erasing(post, "arith.subi", func(f *fixture) { f.fn.Operation().Erase() }, "builtin.module"),
		"close context": func(f *fixture) {
			f.isError("cannot go on with a walk", mlir.Try(func() {
				for range f.m.Operation().Preorder() {
					f.ctx.Close()
				}
			}))
		},
	}.run(t)
}

func TestStructure(t *testing.T) {
	cases{
		"insert an attached op": panics("already in a block", func(f *fixture) { f.b.Insert(f.unused) }),
		"op into its own region": panics("into its own region", func(f *fixture) {
			f.region.Operation().MoveBefore(f.sub.Operation())
		}),
		"block into its own op":  panics("into its own region", func(f *fixture) { f.entry.MoveToEnd(f.region.Operation().Region(0)) }),
		"module into itself":     panics("into its own region", func(f *fixture) { f.b.Insert(f.m.Operation()) }),
		"next to a detached op":  panics("which is detached", func(f *fixture) { f.unused.MoveAfter(f.add.Operation().Clone()) }),
		"operands for no room":   panics("which takes none", func(f *fixture) { f.fn.Operation().SetOperands(f.x) }),
		"wrong replacement size": panics("1 results of 'arith.addi' with 2 values", func(f *fixture) { f.add.Operation().ReplaceAllUsesWith(f.x, f.y) }),
		"replace by itself": func(f *fixture) {
			before := f.m.String()
			f.x.ReplaceAllUsesWith(f.x)
			f.prints(before, f.m)
		},
		"helper body without terminator": panics("must end with 'scf.yield'", func(f *fixture) {
			scf.For(f.b, f.x, f.y, f.y, []mlir.Value{f.x}, func(*mlir.Builder, mlir.Value, []mlir.Value) {})
		}),
	}.run(t)
}

func TestContexts(t *testing.T) {
	const other = "belongs to another Context"
	cases{
		"type":      panics("Type i32 "+other, func(f *fixture) { f.x.SetType(f.foreign().i32) }),
		"type part": panics(other, func(f *fixture) { mlir.NewTupleType(f.ctx, f.i32, f.foreign().i32) }),
		"attribute": panics(other, func(f *fixture) { arith.Constant(f.b, f.foreign().attr("1 : i32")) }),
		"value":     panics("operand 'rhs': the Value "+other, func(f *fixture) { arith.AddI(f.b, f.x, f.foreign().y) }),
		"location":  panics("Location "+other, func(f *fixture) { f.b.At(f.foreign().unused.Location()) }),
		"block":     panics("Block "+other, func(f *fixture) { f.branch.SetTrueDest(f.foreign().exit) }),
		"op":        panics("Operation "+other, func(f *fixture) { f.b.Insert(f.foreign().unused.Clone()) }),
		"helper":    panics(other, func(f *fixture) { funcops.CallFunc(f.b, f.foreign().fn, f.x, f.y) }),
		"manager":   panics("pass.Manager "+other, func(f *fixture) { pass.NewManager(f.foreign().ctx).Run(f.m.Operation()) }),
	}.run(t)
}
