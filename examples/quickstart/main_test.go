package main

import (
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

func TestMLIROptAcceptsTheOutput(t *testing.T) {
	printed := mlirtest.Stdout(t, main)
	if want := `// ult i64 loc("wraps.c":3:14)`; !strings.Contains(printed, want) {
		t.Errorf("the output lacks %q:\n%s", want, printed)
	}
	reprinted := mlirtest.Opt(t, printed)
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
