package mistakes

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/cf"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/scf"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
)

const program = `
func.func @f(%x: i32, %y: i32) -> i32 {
  %add = arith.addi %x, %y : i32
  %unused = arith.muli %add, %add : i32
  %less = arith.cmpi slt, %add, %y : i32
  %inner = scf.execute_region -> i32 {
    %sub = arith.subi %add, %x : i32
    scf.yield %sub : i32
  }
  cf.cond_br %less, ^exit(%add : i32), ^exit(%inner : i32)
^exit(%result: i32):
  return %result : i32
}`

// A fixture is the program, with handles to its parts.
type fixture struct {
	*testing.T
	ctx         *mlir.Context
	m           *mlir.Module
	fn          funcops.FuncOp
	entry, exit mlir.Block
	x, y        mlir.Value
	add         arith.AddIOp
	unused      mlir.Operation
	less        arith.CmpIOp
	region      scf.ExecuteRegionOp
	sub         arith.SubIOp
	branch      cf.CondBranchOp
	b           *mlir.Builder // before the branch
	i32, f32    mlir.Type
}

func newFixture(t *testing.T) *fixture {
	ctx := mlir.NewContext()
	t.Cleanup(ctx.Close)
	return fixtureIn(t, ctx)
}

func fixtureIn(t *testing.T, ctx *mlir.Context) *fixture {
	f := &fixture{T: t, ctx: ctx, i32: ctx.I32(), f32: ctx.F32()}
	f.m = f.parse(program)
	f.fn, f.add, f.less = first[funcops.FuncOp](f.m), first[arith.AddIOp](f.m), first[arith.CmpIOp](f.m)
	f.region, f.sub, f.branch = first[scf.ExecuteRegionOp](f.m), first[arith.SubIOp](f.m), first[cf.CondBranchOp](f.m)
	f.unused = first[arith.MulIOp](f.m).Operation()
	f.entry, f.exit = f.fn.Body().Block(0), f.fn.Body().Block(1)
	f.x, f.y = f.entry.Argument(0), f.entry.Argument(1)
	f.b = mlir.NewBuilder(f.entry).Before(f.branch.Operation())
	return f
}

func first[T mlir.OpView](m *mlir.Module) (found T) {
	for found = range mlir.All[T](m.Operation()) {
		break
	}
	return found
}

// foreign returns the same program in another context.
func (f *fixture) foreign() *fixture { return newFixture(f.T) }

func (f *fixture) ok(err error) {
	f.Helper()
	if err != nil {
		f.Fatalf("%+v", err)
	}
}

func (f *fixture) parse(text string) *mlir.Module {
	f.Helper()
	m, err := f.ctx.ParseModule(text)
	f.ok(err)
	return m
}

func (f *fixture) typ(text string) mlir.Type {
	f.Helper()
	t, err := f.ctx.ParseType(text)
	f.ok(err)
	return t
}

func (f *fixture) attr(text string) mlir.Attribute {
	f.Helper()
	a, err := f.ctx.ParseAttribute(text)
	f.ok(err)
	return a
}

// value adds a value of some type to the program.
func (f *fixture) value(typ string) mlir.Value {
	return f.b.Create("builtin.unrealized_conversion_cast", mlir.OperationState{ResultTypes: []mlir.Type{f.typ(typ)}}).Result(0)
}

// snapshot returns the program as text, or "" if it is gone.
func (f *fixture) snapshot() (text string) {
	if mlir.Try(func() { text = f.m.Operation().Text(mlir.PrintOpts{Generic: true}) }) != nil {
		return ""
	}
	return text
}

// panics expects misuse to panic with an error that has the text want, and names this package's line.
func (f *fixture) panics(want string, misuse func()) {
	f.Helper()
	err := f.fails(want, func() error { return mlir.Try(misuse) })
	if !strings.Contains(err.Caller.File, "mistakes/") {
		f.Errorf("the error blames %v", err.Caller)
	}
}

// fails expects call to return an error that has the text want, and to leave the program alone.
func (f *fixture) fails(want string, call func() error) *mlir.Error {
	f.Helper()
	before := f.snapshot()
	err := f.isError(want, call())
	if after := f.snapshot(); after != before {
		f.Errorf("the IR changed from\n%s\nto\n%s", before, after)
	}
	return err
}

func (f *fixture) isError(want string, err error) *mlir.Error {
	f.Helper()
	var e *mlir.Error
	if !errors.As(err, &e) || !strings.Contains(fmt.Sprintf("%+v", e), want) {
		f.Fatalf("got the error %+v\nwant an *mlir.Error with %q", err, want)
	}
	return e
}

func (f *fixture) prints(want string, ir fmt.Stringer) {
	f.Helper()
	if got := ir.String(); !strings.Contains(got, want) {
		f.Errorf("got\n%s\nwant it to have %q", got, want)
	}
}

// apply runs a pattern over the program. On an MLIR that has no patterns, it checks the refusal and ends the case.
func (f *fixture) apply(pattern rewrite.Pattern, opts ...rewrite.ApplyOpts) error {
	err := rewrite.Apply(f.m.Operation(), []rewrite.Pattern{pattern}, opts...)
	if mlir.Version() < 22 {
		f.isError("needs MLIR 22", err)
		f.SkipNow()
	}
	return err
}

// cases are mistakes by name.
type cases map[string]func(f *fixture)

// run gives each case a fixture, and checks afterwards that its context, if still open, works.
func (all cases) run(t *testing.T) {
	for name, mistake := range all {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			mistake(f)
			if mlir.Try(func() { f.ctx.I32() }) != nil {
				return
			}
			again := fixtureIn(t, f.ctx)
			arith.AddI(again.b, again.x, again.y)
			f.ok(again.m.Verify())
		})
	}
}

// panics makes a case that needs no preparation.
func panics(want string, misuse func(f *fixture)) func(*fixture) {
	return func(f *fixture) { f.panics(want, func() { misuse(f) }) }
}

// fails is panics for a call that returns its error.
func fails(want string, call func(f *fixture) error) func(*fixture) {
	return func(f *fixture) { f.fails(want, func() error { return call(f) }) }
}

func second[T any](_ T, err error) error { return err }
