package script_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/script"
)

const payload = `func.func @f(%a: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = linalg.matmul ins(%a, %a : tensor<8x8xf32>, tensor<8x8xf32>) outs(%a : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %0 : tensor<8x8xf32>
}`

const (
	match = `%m = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op` + "\n"
	tile  = `%t, %l = transform.structured.tile_using_for %m tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)` + "\n"
	call  = `transform.include @tile failures(propagate) (%root) : (!transform.any_op) -> ()` + "\n"

	declaration = "transform.named_sequence private @tile(!transform.any_op {transform.readonly})\n"
)

func sequence(name, body string) string {
	return "transform.named_sequence @" + name + "(%root: !transform.any_op {transform.readonly}) {\n" + body + "transform.yield\n}\n"
}

func inModule(sequences string) string {
	return "module attributes {transform.with_named_sequence} {\n" + sequences + "}\n"
}

func parse(t *testing.T, ctx *mlir.Context, text string) *mlir.Module {
	t.Helper()
	m, err := ctx.ParseModule(text)
	expect.OK(t, err)
	return m
}

func save(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "script.mlir")
	expect.OK(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func tiledByOpt(t *testing.T) string {
	library := save(t, inModule(sequence("__transform_main", match+tile)))
	return mlirtest.Opt(t, payload, "--transform-preload-library=transform-library-paths="+library, "--transform-interpreter")
}

func TestApplyManyTimes(t *testing.T) {
	want := tiledByOpt(t)
	schedule := expect.Module(t, inModule(sequence("__transform_main", match+tile)))
	before := schedule.String()
	for range 3 {
		m := parse(t, schedule.Context(), payload)
		matmul := expect.First(t, m.Operation(), "linalg.matmul")
		expect.OK(t, script.Apply(m.Operation(), schedule))
		expect.IR(t, m, want)
		if matmul.IsValid() {
			t.Error("a handle into the payload is still valid")
		}
	}
	expect.IR(t, schedule, before)
}

func TestLibrariesAndEntry(t *testing.T) {
	want := tiledByOpt(t)
	schedule := expect.Module(t, inModule(declaration+sequence("start", call)))
	library := parse(t, schedule.Context(), inModule(sequence("tile", match+tile)))
	for range 2 {
		m := parse(t, schedule.Context(), payload)
		expect.OK(t, script.Apply(m.Operation(), schedule, script.ApplyOpts{Entry: "start", Libraries: []*mlir.Module{library}}))
		expect.IR(t, m, want)
	}
	m := parse(t, schedule.Context(), payload)
	expect.Error(t, script.Apply(m.Operation(), schedule, script.ApplyOpts{Entry: "start"}), "unresolved external")
	expect.Error(t, script.Apply(m.Operation(), schedule, script.ApplyOpts{Entry: "tile"}), "@tile is only declared")
}

func TestScriptInsideItsPayloadRunsPasses(t *testing.T) {
	const cse = `%r = transform.apply_registered_pass "convert-linalg-to-loops" to %f : (!transform.any_op) -> !transform.any_op` + "\n"
	text := strings.ReplaceAll(payload, "-> tensor<8x8xf32>", "")
	text = strings.NewReplacer("%0 = ", "", "return %0 : tensor<8x8xf32>", "return", "tensor<", "memref<").Replace(text)
	text += inModule(sequence("__transform_main", strings.NewReplacer("%m", "%f", "linalg.matmul", "func.func").Replace(match)+cse))
	m := expect.Module(t, text)
	expect.OK(t, script.Apply(m.Operation(), m))
	expect.IR(t, m, mlirtest.Opt(t, text, "--transform-interpreter"))
	expect.First(t, m.Operation(), "scf.for")
}

func TestFaultyScripts(t *testing.T) {
	m := expect.Module(t, payload)
	for want, text := range map[string]string{
		"has no transform.named_sequence @__transform_main": "",
		"must take one argument, the payload, but takes 0":  "transform.named_sequence @__transform_main() { transform.yield }",
		"invalidated by a previously executed transform op": sequence("__transform_main", match+tile+"transform.print %m : !transform.any_op\n"),
		"only ops implementing TilingInterface":             sequence("__transform_main", strings.Replace(match, "linalg.matmul", "func.return", 1)+tile),
	} {
		expect.Error(t, script.Apply(m.Clone().Operation(), parse(t, m.Context(), inModule(text))), want)
	}
	schedule := parse(t, m.Context(), inModule(sequence("__transform_main", "")))
	expect.Error(t, script.Apply(m.Body().Operation(0), schedule), "must be an outermost module")
	expect.Panic(t, "another Context", func() { _ = script.Apply(expect.Module(t, "").Operation(), schedule) })
}

// Members have names from MLIR 20 on.
func definition(dialect string) string {
	members := "irdl.operands(x: %0) irdl.results(y: %0)"
	if mlir.Version() < 20 {
		members = "irdl.operands(%0) irdl.results(%0)"
	}
	return "irdl.dialect @" + dialect + " { irdl.type @point irdl.operation @twice { %0 = irdl.is i32 " + members + " } }\n"
}

const user = `func.func @f(%a: i32, %p: !geo.point) { %0 = "geo.twice"(%a) : (i32) -> i32 return }`

// needIRDL skips a test on the library of Python's bindings, which lacks the loader.
func needIRDL(t *testing.T) {
	t.Helper()
	if err := script.LoadIRDL(expect.Module(t, definition("probe"))); errors.Is(err, errors.ErrUnsupported) && mlir.Version() < 22 {
		t.Skip(err)
	}
}

func TestLoadIRDL(t *testing.T) {
	needIRDL(t)
	definitions := expect.Module(t, definition("geo"))
	ctx := definitions.Context()
	if _, err := ctx.ParseModule(user); err == nil {
		t.Fatal("the dialect is known before it is loaded")
	}
	expect.OK(t, script.LoadIRDL(definitions))
	expect.Error(t, script.LoadIRDL(definitions), `has a dialect "geo" already`)
	definitions.Close()
	expect.IR(t, parse(t, ctx, user), mlirtest.Opt(t, user, "--irdl-file="+save(t, definition("geo"))))
	_, err := ctx.ParseModule(strings.ReplaceAll(user, "i32", "f32"))
	expect.Error(t, err, "expected 'i32' but got 'f32'")
	if !ctx.IsRegistered("geo.twice") {
		t.Error("geo.twice is not registered")
	}
}

func TestFaultyIRDL(t *testing.T) {
	needIRDL(t)
	for want, text := range map[string]string{
		`has a dialect "arith" already`: definition("arith"),
		`"geo" is defined twice`:        definition("geo") + "module {" + definition("geo") + "}",
		"has no irdl.dialect":           payload,
	} {
		expect.Error(t, script.LoadIRDL(expect.Module(t, text)), want)
	}
	definitions := expect.Module(t, definition("geo"))
	definitions.Context().AllowUnregisteredDialects(true)
	early := parse(t, definitions.Context(), user)
	expect.Error(t, script.LoadIRDL(definitions), "was made before its dialect")
	early.Close()
	expect.OK(t, script.LoadIRDL(definitions))
	_, err := definitions.Context().ParseModule(strings.ReplaceAll(user, "i32", "f32"))
	expect.Error(t, err, "expected 'i32' but got 'f32'")
}
