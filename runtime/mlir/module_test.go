package mlir_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func TestPrintsAsMlirOpt(t *testing.T) {
	const text = sample + `
func.func @g() -> tensor<4xi8> {
  %0 = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi8> loc("a.toy":1:2)
  return %0 : tensor<4xi8>
}`
	m := parse(t, newContext(t), text)
	for flag, opts := range map[string]mlir.PrintOpts{
		"--verify-each":                          {},
		"--mlir-print-op-generic":                {Generic: true},
		"--mlir-print-local-scope":               {LocalScope: true},
		"--mlir-elide-elementsattrs-if-larger=3": {ElideOver: 3},
		"--mlir-print-debuginfo":                 {DebugInfo: true},
	} {
		want := strings.ReplaceAll(mlirtest.Opt(t, text, flag), `"<stdin>"`, `"-"`)
		wantEqual(t, flag, strings.TrimSpace(m.Operation().Text(opts)), strings.TrimSpace(want))
	}
	got := find(t, m, "scf.if").Text(mlir.PrintOpts{SkipRegions: true})
	wantEqual(t, "SkipRegions", got, "%1 = scf.if %arg1 -> (i32) {...} else {...}")
}

func TestBytecode(t *testing.T) {
	ctx := newContext(t)
	m := parse(t, ctx, sample)
	var ours bytes.Buffer
	if err := m.WriteBytecode(&ours); err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "mlir-opt on our bytecode", mlirtest.Opt(t, ours.String()), sample+"\n")

	theirs := mlirtest.Opt(t, sample, "--emit-bytecode")
	back, err := ctx.ReadBytecode(strings.NewReader(theirs))
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "mlir-opt's bytecode", back.String(), sample)
	for cut := range len(theirs) {
		_, err := ctx.ReadBytecode(strings.NewReader(theirs[:cut]))
		wantError(t, err, "cannot read bytecode")
	}

	ours.Reset()
	wantError(t, find(t, m, "scf.if").WriteBytecode(&ours), "from outside the op")
	find(t, m, "func.return").Erase()
	wantError(t, m.WriteBytecode(&ours), "cannot write bytecode: invalid IR")
	wantEqual(t, "bytes written of invalid IR", ours.Len(), 0)
}

func TestBytecodeVersions(t *testing.T) {
	ctx := newContext(t)
	if err := parse(t, ctx, "").Operation().WriteBytecodeVersion(io.Discard, 0); errors.Is(err, errors.ErrUnsupported) {
		t.Skip(err)
	}
	const sum = "llvm.func @f(%%x: i32) { %%0 = llvm.add %%x, %%x %s : i32 llvm.return }"
	// The flags are a property, or in an older MLIR perhaps an attribute.
	for text, hasProperty := range map[string]bool{sample: false, fmt.Sprintf(sum, ""): false, fmt.Sprintf(sum, "overflow<nsw>"): true} {
		m := parse(t, ctx, text)
		for version := range 7 {
			var code bytes.Buffer
			err := m.Operation().WriteBytecodeVersion(&code, version)
			if hasProperty && version < 5 && (err != nil || mlir.Version() >= 22) {
				wantError(t, err, "'llvm.add' op has a property that is no attribute")
				continue
			} else if err != nil {
				t.Fatal(err)
			}
			// The version follows the four bytes of the magic number, with a marker in its lowest bit.
			wantEqual(t, "the version", int(code.Bytes()[4]>>1), version)
			wantEqual(t, "what mlir-opt reads", mlirtest.Opt(t, code.String()), m.String()+"\n")
		}
	}
	op := parse(t, ctx, sample).Operation()
	wantError(t, op.WriteBytecodeVersion(io.Discard, 99), "unsupported version")
	wantError(t, op.WriteBytecodeVersion(io.Discard, -1), "is negative")
}

func TestParseFile(t *testing.T) {
	ctx := newContext(t)
	path := filepath.Join(t.TempDir(), "é x.mlir")
	_, err := ctx.ParseFile(path)
	if !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
	for _, text := range []string{"\ufeff" + sample, strings.ReplaceAll(sample, "\n", "\r\n"), mlirtest.Opt(t, sample, "--emit-bytecode"), sample} {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		m, err := ctx.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		wantEqual(t, "module", m.String(), sample)
		if text == sample && mlir.Version() >= 21 {
			wantEqual(t, "position", present(find(t, m, "arith.addi").Location().Position()), mlir.Position{File: path, Line: 4, Column: 10})
		}
	}
}

func TestParseOperation(t *testing.T) {
	ctx := newContext(t)
	op, err := ctx.ParseOperation("in.mlir", "func.func private @g()")
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "position", present(op.Location().Position()).String(), "in.mlir:1:1")
	m := ctx.NewModule()
	mlir.NewBuilder(m.Body()).Insert(op)
	wantEqual(t, "module", m.String(), "module {\n  func.func private @g()\n}\n")
	_, err = ctx.ParseOperation("in.mlir", "module {}\nmodule {}")
	wantError(t, err, "single top-level operation")
}

func TestCloneAndCloseModule(t *testing.T) {
	m := parse(t, newContext(t), sample)
	clone, add := m.Clone(), find(t, m, "arith.addi")
	user := mlir.NewBuilder(clone.Body()).Insert(add.Clone())
	wantPanic(t, "still used by 'arith.addi'", m.Close)
	wantError(t, clone.Verify(), "uses a value or block of another module")
	if got := clone.String(); !strings.Contains(got, `"arith.addi"(<<UNKNOWN SSA VALUE>>`) {
		t.Errorf("IR that spans modules must print in generic form:\n%s", got)
	}
	user.Erase()
	m.Close()
	m.Close()
	wantPanic(t, "stale Module", func() { m.Body() })
	wantPanic(t, "its module was closed", func() { add.Name() })
	wantEqual(t, "clone", clone.String(), sample)
}

func TestNestingLimitOfText(t *testing.T) {
	chain := func(n int) string {
		text := "#a0 = []\n"
		for i := range n {
			text += fmt.Sprintf("#a%d = [#a%d]\n", i+1, i)
		}
		return text + fmt.Sprintf("module attributes {x.a = #a%d} {}", n)
	}
	inMap := func(expr string) string { return "module attributes {x.a = affine_map<(d0, d1) -> (" + expr + ")>} {}" }
	shapes := map[string]func(int) string{
		"regions": func(n int) string { return strings.Repeat("module {", n) + strings.Repeat("}", n) },
		"generic regions": func(n int) string {
			return strings.Repeat(`"builtin.module"() ({`, n) + "^bb0:" + strings.Repeat("}) : () -> ()", n)
		},
		"types": func(n int) string {
			return "func.func private @f(" + strings.Repeat("tuple<", n) + strings.Repeat(">", n) + ")"
		},
		"aliases":  chain,
		"negation": func(n int) string { return inMap(strings.Repeat("- ", n) + "d0") },
		"mod":      func(n int) string { return inMap("d0" + strings.Repeat(" mod 7 floordiv 2", n/2)) },
	}
	ctx := newContext(t)
	for name, shape := range shapes {
		if _, err := ctx.ParseModule(shape(mlir.MaxNesting - 8)); err != nil {
			t.Errorf("%s within the limit: %v", name, err)
		}
		_, err := ctx.ParseModule(shape(mlir.MaxNesting + 2))
		wantError(t, err, "nests deeper than the limit of 512")
	}

	// Long is not deep.
	long := "!t = tuple<i1>\nfunc.func private @f(" + strings.Repeat("!t, ", 2000) + "!t)\n// " + strings.Repeat("(", 2000) +
		"\nmodule attributes {x.s = \"\\\"" + strings.Repeat("{", 2000) + "\", x.set = affine_set<(d0) : (" + strings.Repeat("d0 - 1 >= 0, d0 <= 9, ", 600) + "d0 == 0)>} {}"
	parse(t, ctx, long)
}
