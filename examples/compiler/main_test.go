package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

func Example() {
	if err := run(os.Stdout, "fib.calc", "", false); err != nil {
		fmt.Println(err)
	}
	// Output: 832040
}

func TestCompiledFunctions(t *testing.T) {
	engine, err := compile("t.calc", `
		def ints(a: int, b: int): int = a - b - 1 + 2 * 3 * a * (1 * b + 1)
		def floats(a: float, b: float): float = a - b / 4.0 * a + 0.5
		def orderInts(a: int, b: int): int = if a < b then 1 else if a > b then 2 else if a = b then 3 else 4
		def orderFloats(a: float, b: float): int = if a < b then 1 else if a > b then 2 else if a = b then 3 else 4
		def even(n: int): bool = if n = 0 then 0 = 0 else odd(n - 1)
		def odd(n: int): bool = if n = 0 then 0 = 1 else even(n - 1)
		def gap(): int = orderFloats(0.0 / 0.0, 1.0)`, nil)
	if err != nil {
		t.Fatalf("%+v", err)
	}
	defer engine.Close()
	for _, call := range []struct {
		name string
		args []any
		want any
	}{
		{"ints", []any{7, -3}, int64(7 + 3 - 1 + 2*3*7*(-3+1))},
		{"floats", []any{3.0, 10.0}, 3 - 10/4.0*3 + 0.5},
		{"orderInts", []any{-1, 1}, int64(1)},
		{"orderInts", []any{1, -1}, int64(2)},
		{"orderInts", []any{5, 5}, int64(3)},
		{"orderFloats", []any{-1.0, 1.0}, int64(1)},
		{"orderFloats", []any{1.0, -1.0}, int64(2)},
		{"orderFloats", []any{5.0, 5.0}, int64(3)},
		{"gap", nil, int64(4)},
		{"even", []any{10}, true},
		{"even", []any{7}, false},
	} {
		if got, err := engine.Call(call.name, call.args...); err != nil || got[0] != call.want {
			t.Errorf("%s%v is %v with the error %v, want %v", call.name, call.args, got, err, call.want)
		}
	}
}

func TestSimplifyAndLowerKeepSourceLocations(t *testing.T) {
	ctx := mlir.NewContext()
	defer ctx.Close()
	program, err := parse("t.calc", "def f(x: int): int =\n  (1 * x * 1 + x - x)\n  + 2 * 3 * 7")
	if err != nil {
		t.Fatal(err)
	}
	m, err := emit(ctx, program)
	if err == nil {
		err = pass.Run(m.Operation(), simplify, lower)
	}
	if err != nil {
		t.Fatalf("%+v", err)
	}
	got := mlirtest.Opt(t, m.Operation().Text(mlir.PrintOpts{DebugInfo: true}), "--mlir-print-debuginfo", "--mlir-print-local-scope")
	const want = `{
    %c42_i64 = arith.constant 42 : i64 loc("t.calc":3:11)
    %0 = arith.addi %arg0, %c42_i64 : i64 loc("t.calc":3:3)
    return %0 : i64 loc("t.calc":1:5)
`
	if !strings.Contains(got, want) {
		t.Errorf("got\n%s\nwant the body\n%s", got, want)
	}
}

func TestErrorsPointAtTheSource(t *testing.T) {
	for _, c := range []struct{ body, at, message string }{
		{"x\n  + 1.5", "3:3", "same type"},
		{"if x < 1 then 1 else\n x / 2", "3:4", "'calc.div' op operand"},
		{"if\n x < 1.5 then 1 else 2", "3:4", "same type"},
		{"if (x < 1) + (x < 2) then 1 else 2", "2:12", "an int or a float"},
		{"if x then 1 else 2", "2:4", "expected a value of type i1, found i64"},
		{"if x < 1 then 1\n else 2.0", "3:7", "expected a value of type i64, found f64"},
		{"1.5", "2:1", "expected a value of type i64, found f64"},
		{"1 +\n f(2.5)", "3:2", "operand type mismatch"},
		{"f()", "2:1", "incorrect number of operands"},
		{"1 + y", "2:5", "unknown name y"},
		{"g(1)", "2:1", "unknown function g"},
		{"99999999999999999999", "2:1", "fits in 64 bits"},
		{"1 def f(): int = 2", "2:7", "redefinition of symbol"},
		{"1 def g(): text = 2", "2:12", "unknown type text"},
		{"1 def g(a: int, a: int): int = 2", "2:17", "two parameters named a"},
		{"(1 + 2", "2:7", `expected ")", found the end of the file`},
		{"1 + then", "2:5", `expected an expression, found "then"`},
		{"1 /* open", "2:10", "comment not terminated"},
	} {
		_, err := compile("t.calc", "def f(x: int): int =\n"+c.body, nil)
		if text := fmt.Sprintf("%+v", err); !strings.Contains(text, "t.calc:"+c.at+": ") || !strings.Contains(text, c.message) {
			t.Errorf("%q gives %s\nwant %q at %s", c.body, text, c.message, c.at)
		}
	}
}

// Each paragraph of a block that is not Go must be in the example's files, or in what it prints.
func TestTutorialShowsWhatIsThere(t *testing.T) {
	t.Chdir(mlirtest.Path(t, "."))
	var actual strings.Builder
	if err := run(&actual, "examples/compiler/fib.calc", "", true); err != nil {
		t.Fatal(err)
	}
	fmt.Fprintf(&actual, "%+v\n", run(&actual, "examples/compiler/mistake.calc", "", false))
	read := func(file string) string {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	for _, file := range []string{"fib.calc", "mistake.calc", "internal/calc/CalcOps.td"} {
		actual.WriteString(read("examples/compiler/" + file))
	}
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }

	blocks := regexp.MustCompile("(?s)```(\\w*)\n(?:\\$ [^\n]*\n)?(.*?)```").FindAllStringSubmatch(read("docs/tutorial.md"), -1)
	if len(blocks) == 0 {
		t.Fatal("the tutorial has no code")
	}
	for _, block := range blocks {
		for paragraph := range strings.SplitSeq(block[2], "\n\n") {
			if block[1] != "go" && !strings.Contains(squeeze(actual.String()), squeeze(paragraph)) {
				t.Errorf("the tutorial shows what the example neither holds nor prints:\n%s", paragraph)
			}
		}
	}
}
