package convert_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/scf"
	"github.com/mlirgo/mlirgo/runtime/convert"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
)

// internal/twins/transforms compares whole conversions with C++.

func wantOps(t *testing.T, m *mlir.Module, want string) {
	t.Helper()
	var got []string
	for op := range m.Operation().Preorder() {
		if name, ok := strings.CutPrefix(op.Name(), "arith."); ok {
			got = append(got, name)
		}
	}
	if strings.Join(got, " ") != want {
		t.Errorf("want %s, got\n%s", want, m)
	}
}

type binary interface {
	mlir.OpView
	Lhs() mlir.Value
	Rhs() mlir.Value
}

func anyToOr() convert.Pattern {
	return convert.Func(func(b builder, op binary, r rewriter) error {
		rewrite.Replace(op.Operation(), arith.OrI(b, op.Lhs(), op.Rhs()))
		return nil
	})
}

func TestRules(t *testing.T) {
	type tests = map[string]func(mlir.Operation) bool
	isAdd := func(op mlir.Operation) bool { return op.Name() == "arith.addi" }
	notAdd := func(op mlir.Operation) bool { return !isAdd(op) }
	for _, test := range []struct {
		c    convert.Conversion
		want string
	}{
		{convert.Conversion{Legal: names{"arith"}}, "addi muli"},
		{convert.Conversion{Legal: names{"arith"}, Illegal: names{"arith.muli"}}, "addi ori"},
		{convert.Conversion{Legal: names{"arith.ori", "arith.muli"}, Illegal: names{"arith"}}, "ori muli"},
		{convert.Conversion{Legal: names{"arith.ori"}}, "ori ori"},
		{convert.Conversion{Legal: names{"arith.ori"}, LegalIf: tests{"arith": isAdd}}, "addi ori"},
		{convert.Conversion{LegalIf: tests{"": notAdd}}, "ori muli"},
		{convert.Conversion{Legal: names{"func"}, Illegal: names{"arith"}, Recursive: names{"func.func"}}, "addi muli"},
		{convert.Conversion{LegalIf: tests{"": notAdd}, Recursive: names{"builtin.module"}}, "addi muli"},
	} {
		m := expect.Module(t, addThenMul)
		test.c.Patterns = patterns{anyToOr()}
		expect.OK(t, convert.Partial(m.Operation(), test.c))
		wantOps(t, m, test.want)
	}
}

func TestFolding(t *testing.T) {
	const text = `func.func @f(%x: i16) -> i16 { %a = arith.subi %x, %x : i16 return %a : i16 }`
	for want, c := range map[string]convert.Conversion{
		"constant": {Legal: names{"arith"}, Illegal: names{"arith.subi"}},
		"ori":      {Legal: names{"arith"}, Illegal: names{"arith.subi"}, SkipFold: true},
		"ori ":     {Legal: names{"arith"}, Illegal: names{"arith.subi", "arith.constant"}},
	} {
		m := expect.Module(t, text)
		c.Patterns = patterns{anyToOr()}
		expect.OK(t, convert.Partial(m.Operation(), c))
		wantOps(t, m, strings.TrimSpace(want))
	}
}

// Replacing an op changes its user, which must not be converted from within that pattern.
func TestALongChainIsConvertedInOrder(t *testing.T) {
	const length = 10_000
	var text strings.Builder
	for i := range length {
		fmt.Fprintf(&text, "%%x%d = arith.addi %%x%d, %%y : i16\n", i+1, i)
	}
	m := expect.Module(t, fmt.Sprintf("func.func @f(%%x0: i16, %%y: i16) -> i16 {\n%s return %%x%d : i16 }", &text, length))
	expect.OK(t, convert.Partial(m.Operation(), convert.Conversion{Legal: names{"arith.ori"}, Patterns: patterns{anyToOr()}}))
	wantOps(t, m, strings.TrimSpace(strings.Repeat("ori ", length)))
}

// Each edit leaves an illegal op that the driver's first walk has not seen, or erases one that it has.
func TestEveryEditReachesTheDriver(t *testing.T) {
	const text = `
func.func @f(%x: i16, %y: i16) {
  %first = arith.xori %x, %y : i16
  %a = arith.addi %x, %y : i16
  scf.execute_region {
    %b = arith.muli %x, %y : i16
    scf.yield
  }
  return
}`
	for _, test := range []struct {
		want string
		edit func(b builder, first mlir.Operation, next scf.ExecuteRegionOp)
	}{
		{"xori ori ori", func(b builder, _ mlir.Operation, next scf.ExecuteRegionOp) { b.Clone(next.Operation(), nil) }},
		{"xori ori ori", func(b builder, _ mlir.Operation, next scf.ExecuteRegionOp) {
			next.Region().CloneInto(b.Create("scf.execute_region", mlir.OperationState{NumRegions: 1}).Region(0), nil)
		}},
		{"xori ori", func(b builder, _ mlir.Operation, next scf.ExecuteRegionOp) {
			end, _ := next.Region().Block(0).Terminator()
			end.Erase()
			b.Inline(next.Region().Block(0))
			next.Operation().Erase()
		}},
		{"xori", func(_ builder, _ mlir.Operation, next scf.ExecuteRegionOp) { next.Operation().Erase() }},
		{"xori", func(b builder, _ mlir.Operation, next scf.ExecuteRegionOp) {
			next.Region().Block(0).Erase()
			b.In(next.Region().AddBlock()).Create("scf.yield", mlir.OperationState{})
		}},
		{"ori ori", func(b builder, first mlir.Operation, _ scf.ExecuteRegionOp) {
			first.SetAttribute("spoiled", mlir.NewUnitAttr(b.Context()))
		}},
	} {
		m := expect.Module(t, text)
		edit := convert.Func(func(b builder, op arith.AddIOp, r rewriter) error {
			first, _ := b.Block().First()
			next, _ := op.Operation().Next()
			test.edit(b, first, next.View().(scf.ExecuteRegionOp))
			op.Operation().Erase()
			return nil
		})
		expect.OK(t, convert.Full(m.Operation(), convert.Conversion{
			Legal: names{"builtin", "func", "scf", "arith.ori"},
			LegalIf: map[string]func(mlir.Operation) bool{"arith.xori": func(op mlir.Operation) bool {
				_, spoiled := op.Attribute("spoiled")
				return !spoiled
			}},
			Patterns: patterns{edit, anyToOr()},
		}))
		wantOps(t, m, test.want)
	}
}

func TestAFunctionInAPassConvertsItsOwnSignature(t *testing.T) {
	m := expect.Module(t, "func.func @f(%x: i16) -> i16 { return %x : i16 }")
	types := widening()
	c := convert.Conversion{Types: types, LegalIf: map[string]func(mlir.Operation) bool{"": types.IsLegal}, Patterns: patterns{
		convert.Func(func(b builder, op funcops.FuncOp, r rewriter) error {
			i32 := r.Types(op.Body().Block(0).Argument(0).Type())
			op.SetFunctionType(mlir.NewFunctionType(b.Context(), i32, i32))
			r.ConvertRegion(op.Body())
			return nil
		}),
		convert.Func(func(b builder, op funcops.ReturnOp, r rewriter) error {
			op.Operation().SetOperands(r.Operands(slices.Collect(op.Operation().Operands())...)...)
			return nil
		}),
	}}
	expect.OK(t, pass.Run(m.Operation(), pass.Nest("func.func", pass.Func("widen", func(op mlir.Operation) error { return convert.Full(op, c) }))))
	expect.IR(t, m, `
module {
  func.func @f(%arg0: i32) -> i32 {
    return %arg0 : i32
  }
}`)
}
