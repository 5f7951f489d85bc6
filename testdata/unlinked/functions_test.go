package unlinked_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/user/checked"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// MLIR's verdict on a func.func is the oracle for the same op in a dialect without C++.
func TestFunctionsAreVerifiedAsMLIRDoes(t *testing.T) {
	ctx := newContext(t)
	function := func(attrs, arguments, body string) string {
		return fmt.Sprintf(`"func.func"() <{sym_name = "f", function_type = (i32) -> ()%s}> ({
^entry(%s):
  %s
  "func.return"() : () -> ()
}) : () -> ()`, attrs, arguments, body)
	}
	for ir, fault := range map[string]string{
		function(`, sym_visibility = "nested", arg_attrs = [{}]`, "%x: i32", ""): "",
		function("", "", ""):                                   "entry block must have 1 arguments to match function signature",
		function("", "%x: f32", ""):                            "type of entry block argument #0('f32') must match the type of the corresponding argument in function signature('i32')",
		function(`, sym_visibility = "secret"`, "%x: i32", ""): `visibility expected to be one of ["public", "private", "nested"], but got "secret"`,
		function(", arg_attrs = [{}, {}]", "%x: i32", ""):      "number of function arguments, got 2, but expected 1",
		function(", res_attrs = [{}]", "%x: i32", ""):          "number of function results, got 1, but expected 0",
		function("", "%x: i32", function("", "%y: i32", "")):   "symbol's parent must have the SymbolTable trait",
	} {
		wantFault(t, ctx, ir, fault)
		wantFault(t, ctx, strings.ReplaceAll(ir, `"func.`, `"checked.`), fault)
	}
	// These have a rule of their own for the body.
	for _, op := range []string{"checked.kernel", "checked.shader"} {
		wantFault(t, ctx, strings.NewReplacer("func.func", op, "func.return", "checked.return").Replace(function("", "", "")), "")
	}
}

func Example_function() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, i32 := ctx.NewModule(), ctx.I32()
	b := mlir.NewBuilder(m.Body())

	signature := mlir.NewFunctionType(ctx, []mlir.Type{i32}, []mlir.Type{i32})
	entry := checked.NewFuncOp(b, "identity", signature).Body().AddBlock(i32)
	checked.Return(b.In(entry), entry.Argument(0))

	_, found := m.Operation().LookupSymbol("identity")
	fmt.Println(found, m.Verify())
	// Output: true <nil>
}

func TestCustomFormsAreExplained(t *testing.T) {
	ctx := newContext(t)
	for ir, explained := range map[string]bool{"checked.return": true, "other.return": false} {
		_, err := ctx.ParseModule(ir)
		if err == nil || strings.Contains(err.Error(), "only the generic form parses") != explained {
			t.Errorf("%s gives the error %v", ir, err)
		}
	}
}

func TestParsersRefuseMalformedText(t *testing.T) {
	ctx := newContext(t)
	for text, fault := range map[string]string{
		"!checked.box<align=2, size = 0x10>": "",
		"!checked.box":                       "is malformed",
		"!checked.box<oops>":                 "is malformed",
		"!checked.box<align = 2>":            "size",
		"!checked.box<size = big>":           "is malformed",
		"!checked.row<f32, [1, -2]>":         "",
		"!checked.row<!checked.token, [1]>":  "",
		"!checked.row<!other.cell, [1]>":     "unknown dialect",
		"!checked.row<f33, [1]>":             "is malformed",
		"!checked.row<f32, [1, two]>":        "is malformed",
		"#checked<color red>":                "",
		"#checked<color green>":              "is malformed",
	} {
		var err error
		switch {
		case strings.HasPrefix(text, "!checked.box"):
			_, err = checked.ParseBoxType(ctx, text)
		case strings.HasPrefix(text, "!checked.row"):
			_, err = checked.ParseRowType(ctx, text)
		default:
			_, err = checked.ParseColorAttr(ctx, text)
		}
		if (err == nil) != (fault == "") || err != nil && !strings.Contains(err.Error(), fault) {
			t.Errorf("%s: got the error %v, want %q", text, err, fault)
		}
	}
}
