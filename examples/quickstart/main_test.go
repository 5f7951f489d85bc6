package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

func TestMLIROptAcceptsTheOutput(t *testing.T) {
	stdout, err := os.Create(filepath.Join(t.TempDir(), "stdout"))
	if err != nil {
		t.Fatal(err)
	}
	defer stdout.Close()
	saved := os.Stdout
	os.Stdout = stdout
	main()
	os.Stdout = saved
	printed, err := os.ReadFile(stdout.Name())
	if err != nil {
		t.Fatal(err)
	}

	if want := `// ult i64 loc("wraps.c":3:14)`; !strings.Contains(string(printed), want) {
		t.Errorf("the output lacks %q:\n%s", want, printed)
	}
	reprinted := mlirtest.Opt(t, string(printed))
	for _, want := range []string{
		"func.func @max(%arg0: i32, %arg1: i32) -> i32",
		"%0 = arith.cmpi slt, %arg0, %arg1 : i32",
		"%1 = arith.select %0, %arg1, %arg0 : i32",
		"return %1 : i32",
		"arith.addi %arg0, %arg1 overflow<nsw> : i64",
	} {
		if !strings.Contains(reprinted, want) {
			t.Errorf("mlir-opt's output lacks %q:\n%s", want, reprinted)
		}
	}
}
