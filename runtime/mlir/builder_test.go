package mlir_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func constant(b *mlir.Builder, value int64) mlir.Operation {
	attr := mlir.NamedAttribute{Name: "value", Value: mlir.NewIntegerAttr(b.Context().I32(), value)}
	return b.Create("arith.constant", mlir.OperationState{Attributes: []mlir.NamedAttribute{attr}, InferResultTypes: true})
}

func here() mlir.Position {
	_, file, line, _ := runtime.Caller(1)
	return mlir.Position{File: file, Line: line}
}

func TestNewBuilderBefore(t *testing.T) {
	old := find(t, parse(t, newContext(t), `%0 = arith.constant 1 : i32 loc("a.c":3:4)`), "arith.constant")
	replacement := constant(mlir.NewBuilderBefore(old), 2)
	wantEqual(t, "the next op", present(replacement.Next()), old)
	wantEqual(t, "the location", replacement.Location(), old.Location())
}

func TestInsertionPoints(t *testing.T) {
	m := newContext(t).NewModule()
	b := mlir.NewBuilder(m.Body())
	five := constant(b.AtStart(m.Body()), 5)
	constant(b, 8)
	for _, step := range []struct {
		at    *mlir.Builder
		first int64
	}{{b.Before(five), 3}, {b.After(five), 6}} {
		constant(step.at, step.first)
		constant(step.at, step.first+1)
	}
	start := b.AtStart(m.Body())
	constant(start, 1)
	constant(start, 2)
	var got []int64
	for op := range m.Body().Operations() {
		got = append(got, present(op.Attribute("value")).(mlir.IntegerAttr).Int64())
	}
	if !slices.Equal(got, []int64{1, 2, 3, 4, 5, 6, 7, 8}) {
		t.Errorf("the order is %v", got)
	}

	before := b.Before(five)
	five.Erase()
	wantPanic(t, "the op that the Builder inserts before is gone", func() { constant(before, 0) })
	wantPanic(t, "nil or zero Builder", func() { (*mlir.Builder)(nil).In(m.Body()) })
}

func TestLocationsAndListeners(t *testing.T) {
	ctx := newContext(t)
	m, want := ctx.NewModule(), here()
	wantEqual(t, "a module's position", present(m.Operation().Location().Position()), want)
	b := mlir.NewBuilder(m.Body())
	for range 2 { // the second time comes from the cache
		op, want := b.Create("builtin.module", mlir.OperationState{NumRegions: 1}), here()
		wantEqual(t, "an op's position", present(op.Location().Position()), want)
	}
	err, want := m.Build(func(b *mlir.Builder) { b.Create("no.such", mlir.OperationState{}) }), here()
	wantEqual(t, "a misuse's position", err.(*mlir.Error).Caller, want)

	var heard []string
	listen := func(name string) func(mlir.Operation) {
		return func(op mlir.Operation) { heard = append(heard, name+":"+present(op.Parent()).Name()) }
	}
	loc := mlir.NewFileLocation(ctx, "a.toy", 3, 4)
	derived := b.At(loc).WithListener(listen("first")).WithListener(listen("second")).In(m.Body())
	wantEqual(t, "a fixed location", constant(derived, 1).Location(), loc)
	constant(b, 2)
	wantEqual(t, "listeners", strings.Join(heard, " "), "first:builtin.module second:builtin.module")
}

func TestCreateRefusesWhatMLIRWouldDropOrCrashOn(t *testing.T) {
	ctx := newContext(t)
	m := ctx.NewModule()
	b := mlir.NewBuilder(m.Body())
	x := constant(b, 1).Result(0)
	before := m.String()
	attr := func(name string, value mlir.Attribute) []mlir.NamedAttribute {
		return []mlir.NamedAttribute{{Name: name, Value: value}}
	}
	inferFrom := func(operands ...mlir.Value) mlir.OperationState {
		return mlir.OperationState{Operands: operands, InferResultTypes: true}
	}
	foreign := constant(mlir.NewBuilder(newContext(t).NewModule().Body()), 1).Result(0)
	for _, test := range []struct {
		op      string
		state   mlir.OperationState
		message string
	}{
		{"tensor.extract", inferFrom(x), "operand #0 must be ranked tensor"},
		{"memref.load", inferFrom(x), "operand #0 must be memref"},
		{"complex.re", inferFrom(x), "operand #0 must be complex"},
		{"arith.addi", inferFrom(), "expected 2 operands"},
		{"arith.constant", inferFrom(), "requires attribute 'value'"},
		{"arith.extsi", inferFrom(x), "cannot infer"},
		{"arith.addi", inferFrom(x, foreign), "operand #1: the Value belongs to another Context"},
		{"arith.addi", mlir.OperationState{Attributes: attr("overflowFlags", mlir.NewUnitAttr(ctx))}, "attribute 'overflowFlags' must be"},
		{"memref.alloc", mlir.OperationState{Attributes: attr("operandSegmentSizes", mlir.NewDenseArrayAttr(ctx, []int32{0}))}, "one element for each group"},
		{"arith.addi", mlir.OperationState{Attributes: attr("x", nil)}, "attribute 'x' is nil"},
		{"arith.addi", mlir.OperationState{ResultTypes: []mlir.Type{nil}}, "result #0 is nil"},
		{"builtin.module", mlir.OperationState{NumRegions: -1}, "cannot have -1 regions"},
	} {
		wantPanic(t, test.message, func() { b.Create(test.op, test.state) })
	}
	wantEqual(t, "module", m.String(), before)
	wantEqual(t, "results", b.Create("arith.addui_extended", mlir.OperationState{
		Operands: []mlir.Value{x, x}, ResultTypes: []mlir.Type{ctx.I32(), ctx.I1()}}).NumResults(), 2)
	wantEqual(t, "inferred results", b.Create("arith.mulsi_extended", inferFrom(x, x)).NumResults(), 2)
	wantValid(t, m)
}

func TestNestingLimitOfRegions(t *testing.T) {
	ctx := newContext(t)
	m := ctx.NewModule()
	b := mlir.NewBuilder(m.Body())
	nest := func(b *mlir.Builder) mlir.Block {
		return b.Create("builtin.module", mlir.OperationState{NumRegions: 1}).Region(0).AddBlock()
	}
	other := nest(b)
	for range mlir.MaxNesting - 1 {
		b = b.In(nest(b))
	}
	wantValid(t, m)
	wantPanic(t, "deeper than the limit of 512", func() { nest(b) })
	wantPanic(t, "deeper than the limit of 512", func() { m.Body().Operation(1).MoveToEnd(other) })
}

// A context remembers the regions and the result of the last op that it built with regions.
func TestPartsOfANewOpAreItsOwn(t *testing.T) {
	ctx := newContext(t)
	b := mlir.NewBuilder(ctx.NewModule().Body())
	for _, regions := range []int{3, 1, 2} {
		state := mlir.OperationState{NumRegions: regions, ResultTypes: slices.Repeat([]mlir.Type{ctx.I32()}, regions-1)}
		op := b.Create("scf.execute_region", state)
		distinct := map[mlir.Region]bool{}
		for region := range op.Regions() {
			wantEqual(t, "the region's parent", region.Parent(), op)
			distinct[region] = true
		}
		wantEqual(t, "the number of regions", len(distinct), regions)
		for result := range op.Results() {
			wantEqual(t, "the result's op", present(result.DefiningOp()), op)
		}
		wantPanic(t, "out of range", func() { op.Region(regions) })
		wantPanic(t, "out of range", func() { op.Result(regions - 1) })
		op.Erase()
		wantPanic(t, "stale", func() { op.Region(0) })
	}
}

func TestMisuseInsideAnIteratorNamesTheUsersLine(t *testing.T) {
	m := newContext(t).NewModule()
	ops := m.Body().Operations()
	m.Close()
	err, want := mlir.Try(func() { _ = slices.Collect(ops) }), here()
	wantEqual(t, "the position", err.(*mlir.Error).Caller, want)
}
