package main

import (
	"os"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

// TestCompilerNamesHooks follows the author of a dialect from no hooks to too many.
func TestCompilerNamesHooks(t *testing.T) {
	t.Parallel()
	m := mlirtest.NewModule(t)
	definition, err := os.ReadFile(mlirtest.Path(t, "testdata/ods/hooked/Hooked.td"))
	if err != nil {
		t.Fatal(err)
	}
	m.Write("Hooked.td", string(definition))
	complaints := func() string {
		printed, _ := m.Command("go", "build", "-gcflags=-e", ".").CombinedOutput()
		return string(printed)
	}

	m.Generate("--link", "go", "Hooked.td")
	wantAll(t, complaints(), "AllOp.verify undefined", "undefined: materializeConstant", "undefined: parseSizes", "BoxType.print undefined")

	stubs := m.Generate("hooks", "Hooked.td")
	m.Write("hooks.go", stubs)
	m.Lint()
	if again := m.Generate("hooks", "Hooked.td"); strings.Contains(again, "func") {
		t.Errorf("these are printed though they exist:\n%s", again)
	}

	m.Write("hooks.go", strings.Replace(stubs, "AllOp) verify() error", "AllOp) verify() bool", 1))
	wantAll(t, complaints(), "cannot convert AllOp.verify", "to type func(AllOp) error")

	m.Write("hooks.go", stubs+"\nfunc (AllOp) canInline() bool { return false }\nfunc checkSmall(mlir.Type) bool { return true }\n")
	wantAll(t, complaints(), "runGoGenerateToUse.canInline", "checkSmall redeclared")
	m.Generate("--link", "go", "Hooked.td")
	m.Go("build", ".")

	m.Write("hooks.go", "package hooked\n")
	m.Generate("--link", "go", "--partial", "Hooked.td")
	m.Lint()
}
