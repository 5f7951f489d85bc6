package rewrite_test

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
)

func TestPDLAgreesWithMLIR(t *testing.T) {
	if !supported(t) {
		return
	}
	if !strings.Contains(mlirtest.Opt(t, "", "--help"), "--test-pdl-bytecode-pass") {
		t.Skip("this mlir-opt was built without its test passes")
	}
	data, err := os.ReadFile("testdata/pdl.mlir")
	expect.OK(t, err)
	for part := range strings.SplitSeq(string(data), "// -----") {
		ctx := mlir.NewContext()
		defer ctx.Close()
		ctx.AllowUnregisteredDialects(true)
		m, err := ctx.ParseModule(part)
		expect.OK(t, err)
		definitions, err := ctx.ParseModule(m.Body().Operation(0).String())
		expect.OK(t, err)
		all, err := rewrite.PDL(definitions, nil)
		expect.OK(t, err)
		definitions.Close()
		m.Body().Operation(0).Erase()
		before := m.String()
		// These are the defaults of C++.
		expect.OK(t, rewrite.Apply(m.Body().Operation(0), all, rewrite.ApplyOpts{MergeBlocks: true}))
		if expect.IR(t, m, mlirtest.Opt(t, part, "--test-pdl-bytecode-pass", "--allow-unregistered-dialect")); m.String() == before {
			t.Errorf("nothing matched in %s", part)
		}
	}
}

// applyPDL applies a pattern that has matched %op, an addition of %x and %y of type %t.
func applyPDL(t *testing.T, rest string, functions map[string]any) (*mlir.Module, error) {
	m := expect.Module(t, addThenMul)
	definitions, err := m.Context().ParseModule(`pdl.pattern : benefit(1) {
		%t = type
		%x = operand
		%y = operand
		%op = operation "arith.addi"(%x, %y : !pdl.value, !pdl.value) -> (%t : !pdl.type)
		` + rest + "}")
	expect.OK(t, err)
	all, err := rewrite.PDL(definitions, functions)
	if err != nil {
		return m, err
	}
	return m, rewrite.Apply(m.Operation(), all)
}

func TestPDLCallsGo(t *testing.T) {
	if !supported(t) {
		return
	}
	functions := map[string]any{
		"isFirst": func(v mlir.Value) bool { return v.Index() == 0 },
		"operands": func(op mlir.Operation) ([]mlir.Value, bool) {
			return slices.Collect(op.Operands()), true
		},
		"subtract": func(b *mlir.Builder, values []mlir.Value) (mlir.Value, error) {
			return arith.SubI(b, values[0], values[1]), nil
		},
		"whole": func(b *mlir.Builder, op mlir.Operation, x, y mlir.Value) error {
			rewrite.Replace(op, arith.XOrI(b, x, y))
			return nil
		},
	}
	const whole = `rewrite %op with "whole"(%x, %y : !pdl.value, !pdl.value)`
	for rest, want := range map[string]string{
		`apply_native_constraint "isFirst"(%x : !pdl.value)` + whole:                    "xori",
		`apply_native_constraint "isFirst"(%y : !pdl.value)` + whole:                    "addi",
		`apply_native_constraint "isFirst"(%y : !pdl.value) {isNegated = true}` + whole: "xori",
		`%all = apply_native_constraint "operands"(%op : !pdl.operation) : !pdl.range<value>
		rewrite %op {
			%new = apply_native_rewrite "subtract"(%all : !pdl.range<value>) : !pdl.value
			replace %op with (%new : !pdl.value)
		}`: "subi",
	} {
		m, err := applyPDL(t, rest, functions)
		expect.OK(t, err)
		expect.IR(t, m, mlirtest.Opt(t, strings.Replace(addThenMul, "addi", want, 1)))
	}
}

func TestFaultyPDL(t *testing.T) {
	if !supported(t) {
		return
	}
	functions := map[string]any{
		"number": 1,
		"fail":   func(*mlir.Builder, mlir.Operation) error { return errors.New("on purpose") },
		"none":   func(*mlir.Builder) (mlir.Type, error) { return nil, nil },
	}
	for body, want := range map[string]string{
		`with "absent"`: `"absent" is missing; it must be a func(*mlir.Builder, mlir.Operation) error`,
		`with "number"`: `"number" is a int, but must be`,
		`with "fail"`:   "on purpose",
		`{ %n = apply_native_rewrite "none" : !pdl.type }`: "returned a nil type",
		`{ erase %op }`:            "cannot erase 'arith.addi'",
		`{ %r = result 3 of %op }`: "has no result 3",
		`{ replace %op with (%x, %y : !pdl.value, !pdl.value) }`:                                       "in the pdl.pattern at",
		`{ replace %op with (%x : !pdl.value) erase %op }`:                                             "stale",
		`{ %new = operation "arith.subi" replace %op with %new }`:                                      "arith.subi",
		`{ %new = operation "arith.subi"(%x : !pdl.value) -> (%t : !pdl.type) replace %op with %new }`: "arith.subi",
	} {
		_, err := applyPDL(t, "rewrite %op "+body, functions)
		expect.Error(t, err, want)
	}
	_, err := rewrite.PDL(expect.Module(t, ""), nil)
	expect.Error(t, err, "has no pdl.pattern")
	_, err = rewrite.PDL(expect.Module(t, addThenMul), nil)
	expect.Error(t, err, "'func.func' is no pdl.pattern")
	foreign, err := rewrite.PDL(expect.Module(t, `pdl.pattern : benefit(1) { %op = operation rewrite %op { erase %op } }`), nil)
	expect.OK(t, err)
	expect.Error(t, rewrite.Apply(expect.Module(t, addThenMul).Operation(), foreign), "belongs to another Context")
}
