// These tests run in a scratch module, on packages generated with --link=none
// from Checked.td, and from upstream dialects under other names.
package unlinked_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"example.com/user/checked"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func newContext(t *testing.T) *mlir.Context {
	ctx := mlir.NewContext()
	t.Cleanup(ctx.Close)
	return ctx
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// use returns an op in generic form, after ops that make its operands.
func use(op, attrs string, operands []string, results ...string) string {
	var text string
	var names []string
	for i, operand := range operands {
		names = append(names, fmt.Sprintf("%%v%d", i))
		text += fmt.Sprintf("%s = builtin.unrealized_conversion_cast to %s\n", names[i], operand)
	}
	return text + fmt.Sprintf("%q(%s) %s : (%s) -> (%s)\n", op, strings.Join(names, ", "), attrs,
		strings.Join(operands, ", "), strings.Join(results, ", "))
}

// wantFault parses ir, which must fail with message, or be valid if that is empty.
func wantFault(t *testing.T, ctx *mlir.Context, ir, message string) {
	t.Helper()
	_, err := ctx.ParseModule(ir)
	if (err == nil) != (message == "") || err != nil && !strings.Contains(err.Error(), message) {
		t.Errorf("got the error %v, want %q, for\n%s", err, message, ir)
	}
}

func TestTypeConstraints(t *testing.T) {
	ctx := newContext(t)
	ctx.AllowUnregisteredDialects(true) // for types that nothing describes
	for _, c := range []struct{ op, accepted, refused string }{
		{"token", "!checked.token; !checked<token>; !checked.spelled_by_hand", "i32; !checked.grid; !llvm.ptr"},
		{"float", "f8E5M2; f64; !other.float", "i32; vector<2xf32>; !checked.token; !llvm.ptr"},
		{"shaped", "vector<2xf32>; memref<*xi8>; !checked.grid; !other.array", "f32; !checked.token"},
		{"matrix", "tensor<2x?xf32>; tensor<1x1xcomplex<f64>>", "tensor<2xf32>; tensor<*xf32>; tensor<1x1xcomplex<f32>>; memref<2x2xf32>"},
		{"static", "memref<2xui8>; memref<si16>", "memref<?xui8>; memref<2xi8>; memref<2xui16>"},
		{"lanes", "vector<4xui3>; vector<2x2xi1>", "vector<3xi32>; vector<[4]xi32>; vector<4xindex>"},
		{"nested", "tuple<>; tuple<i32, tuple<i32>>", "i32; tuple<i32, tuple<i64>>"},
		// What only C++ knows is neither true nor false.
		{"either", "i32; f32", ""},
		{"neither", "f32", "i32"},
		{"both", "i32", "f32"},
	} {
		for text := range strings.SplitSeq(c.accepted, "; ") {
			wantFault(t, ctx, use("checked."+c.op, "", []string{text}), "")
		}
		for text := range strings.SplitSeq(c.refused, "; ") {
			if text != "" {
				wantFault(t, ctx, use("checked."+c.op, "", []string{text}), ", but got '"+text+"'")
			}
		}
	}
}

func TestCountsAndSegments(t *testing.T) {
	ctx := newContext(t)
	wantFault(t, ctx, use("checked.float", "", nil), "'checked.float' op has 0 operands, but must have 1")
	wantFault(t, ctx, use("checked.float", "", []string{"f32"}, "f32"), "op has 1 results, but must have 0")
	for _, c := range []struct{ segments, sizes, fault string }{
		{"1, 1, 2", "0, 2", ""},
		{"1, 0, 3", "3", "operand #1 must be variadic of index, but got 'f32'"},
		{"0, 2, 2", "2", "operand 'one' has 0 values"},
		{"1, 1, 1", "1", "does not add up to the 4 values"},
		{"1, 3", "0", "operandSegmentSizes has 2 elements"},
		{"1, 1, 2", "1", "sizes is [1], which does not add up"},
	} {
		attrs := fmt.Sprintf("<{operandSegmentSizes = array<i32: %s>, sizes = array<i32: %s>}>", c.segments, c.sizes)
		wantFault(t, ctx, use("checked.groups", attrs, []string{"i32", "f32", "index", "index"}), c.fault)
	}
	wantFault(t, ctx, use("checked.groups", "", []string{"i32"}), "lacks the dense i32 array attribute 'operandSegmentSizes'")
}

func TestAttributeConstraints(t *testing.T) {
	ctx := newContext(t)
	wantFault(t, ctx, use("checked.attrs", "", nil), "'checked.attrs' op requires attribute 'name'")
	for _, c := range []struct{ name, accepted, refused string }{
		{"count", "1 : i32; 8 : i32", `0 : i32; 9 : i32; -1 : i32; 4 : i64; "4"`},
		{"color", "#checked<color red>; #checked<color  blue >", "#checked<color green>; #checked.tag; 0 : i32"},
		{"colors", "[]; [#checked<color red>]", "[#checked<color red>, #checked<color green>]; #checked<color red>"},
		{"speed", "5", "2; 5 : i32"},
		{"either", "1.0 : f32; #checked.tag", "1.0; #checked<color red>"},
		{"tags", "[#checked.tag]", "[#checked.tag, 1]"},
		{"element", "f16", "i16; 1.0"},
		{"pair", "dense<1> : tensor<2xi32>", "dense<1> : tensor<3xi32>; dense<1.0> : tensor<2xf32>; array<i32: 1, 1>"},
		{"origin", "array<i64: 0, 3>", "array<i64: 0>; array<i64: 0, -3>; array<i32: 0, 3>"},
		{"flag", "unit", "true"},
	} {
		for fault, texts := range map[string]string{"": c.accepted, "attribute '" + c.name + "' failed to satisfy constraint": c.refused} {
			for text := range strings.SplitSeq(texts, "; ") {
				entries := `{name = "n", ` + c.name + " = " + text + "}"
				wantFault(t, ctx, use("checked.attrs", entries, nil), fault)
				wantFault(t, ctx, use("checked.attrs", "<"+entries+">", nil), fault)
			}
		}
	}
}

func TestRelationsBetweenTypes(t *testing.T) {
	ctx := newContext(t)
	const matches = "failed to verify that all of {lhs, rhs, result} have same type"
	for _, c := range []struct{ op, types, fault string }{
		{"match", "i32; i32; i32", ""},
		{"match", "i32; i32; i64", matches},
		{"match", "!checked.token; !checked.token; !checked.grid", matches},
		{"match", "!checked.box<size = 2>; !checked.box<size=2>; !checked.box<size = 20>", matches},
		{"match", "tensor<2x!checked.token>; tensor<2x!checked.token>; tensor<2x!checked.grid>", matches},
		// The dialect's parser would make one type of these.
		{"match", "!checked.box<size = 2>; !checked.box<size=02>; !checked.box<align = 1, size = 2>", ""},
		{"match", "!checked.box<size = 16>; !checked.box<size = 0x10>; !checked.box<size = 16>", ""},
		{"match", "tuple<!checked.box<size = 2>>; tuple<!checked.box<size=2>>; tuple<!checked.box<size=2>>", ""},
		{"same", "tensor<2xf32>; tensor<?xf32>; tensor<*xf32>", ""},
		{"same", "tensor<2xf32>; tensor<3xf32>; tensor<2xf32>", "requires the same type for all operands and results"},
		{"same", "!checked.token; i32; i32", "requires the same type"},
		{"ranks", "tensor<2xf32>; memref<3xi1>; i1", ""},
		{"ranks", "tensor<2xf32>; tensor<f32>; i1", "have same rank"},
		{"elements", "tensor<2xf32>; f32; tensor<9xi1>", ""},
		{"elements", "tensor<2xf32>; f64; i1", "requires the same element type for all operands"},
		{"elements", "tensor<2xf32>; f32; tensor<i1>", "requires the same rank"},
		{"map", "vector<2xf32>; f32; vector<2xi1>", ""},
		{"map", "f32; f32; vector<2xi1>", "at least one operand must be non-scalar"},
		{"map", "vector<2xf32>; f32; i1", "all results must be non-scalar"},
		{"map", "vector<2xf32>; f32; tensor<2xi1>", "same shape and base type"},
		{"pick", "tensor<2xf32>; i1; f32", ""},
		{"pick", "!checked.grid; i1; f32", ""},
		{"pick", "tensor<2xf32>; i1; f64", "failed to verify that result is an element of lhs"},
	} {
		types := strings.Split(c.types, "; ")
		wantFault(t, ctx, use("checked."+c.op, "", types[:2], types[2]), c.fault)
	}
	wantFault(t, ctx, use("checked.constant", "{value = 1 : i8}", nil, "i8"), "")
	wantFault(t, ctx, use("checked.constant", "{value = 1 : i8}", nil, "i16"), "have same type")
}

func TestStructure(t *testing.T) {
	ctx := newContext(t)
	with := func(op string, regions ...string) string {
		return fmt.Sprintf("\"checked.%s\"() ({\n%s}) : () -> ()\n", op, strings.Join(regions, "}, {\n"))
	}
	yield, top := use("checked.yield", "", nil), use("checked.top", "", nil)
	const (
		jump   = `"checked.jump"()[^next] : () -> ()` + "\n^next:\n"
		define = `%x = "checked.constant"() {value = 1.0, sym_name = "x"} : () -> f64` + "\n"
		useIt  = `"checked.float"(%x) : (f64) -> ()` + "\n"
	)
	for ir, fault := range map[string]string{
		top + use("checked.inner", "", nil):                  "",
		with("loop", yield, "", yield):                       "",
		with("body", jump+yield):                             "",
		with("graph", useIt+define):                          "",
		define + with("loop", useIt+yield):                   "",
		use("checked.loop", "", nil):                         "has 0 regions, but must have at least 1",
		with("loop", ""):                                     "region #0 ('body') failed to verify constraint: region with 1 blocks",
		with("loop", yield, jump+yield):                      "expects region #1 to have 0 or 1 blocks",
		with("loop", define):                                 "expects regions to end with 'checked.yield', found 'checked.constant'",
		with("loop", "^bb0(%a: i1):\n"+yield):                "region #0 should have no arguments",
		with("loop", yield+yield):                            "must be the last operation in the parent block",
		with("body", top+yield):                              "expects parent op 'builtin.module'",
		yield:                                                "expects parent op to be one of 'checked.loop, checked.body'",
		with("body", "^bb0:\n"):                              "empty block: expect at least a terminator",
		with("body", define):                                 "block with no terminator",
		"func.func @f() {\n" + define + "}":                  "is no terminator, but ends a block of 'func.func'",
		with("body", use("checked.jump", "", nil)):           "has 0 successors, but must have 1",
		define + with("body", useIt+yield):                   "using a value defined outside the region",
		with("body", useIt+define+yield):                     "operand #0 of 'checked.float' does not dominate this use",
		with("body", with("loop", useIt+yield)+define+yield): "does not dominate this use",
		with("graph", define+define[len("%x = "):]):          "redefinition of symbol named 'x'",
	} {
		wantFault(t, ctx, ir, fault)
	}
}

// nextLine returns the place of the line after its call, as errors show it.
func nextLine() string {
	_, _, line, _ := runtime.Caller(1)
	return fmt.Sprint("checked_test.go:", line+1)
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}

func TestVerifyPointsAtTheGoLine(t *testing.T) {
	ctx := newContext(t)
	m := ctx.NewModule()
	b := mlir.NewBuilder(m.Body())
	line := nextLine()
	checked.Float(b, checked.Constant(b, mlir.NewIntegerAttr(ctx.I8(), 1)))
	wantError(t, m.Verify(), line, "'checked.float' op operand #0 must be floating-point, but got 'i8'")
}

func TestWrongKindsAreRefusedAtOnce(t *testing.T) {
	ctx := newContext(t)
	m := ctx.NewModule()
	b := mlir.NewBuilder(m.Body())
	text := mlir.NewStringAttr(ctx, "text")
	op := checked.Attrs(b, "n", checked.AttrsOpts{Either: mlir.NewFloatAttr(ctx.F32(), 1), Element: ctx.F16()})
	before := m.String()

	line := nextLine()
	err := mlir.Try(func() { checked.Attrs(b, "n", checked.AttrsOpts{Either: text}) })
	wantError(t, err, line, "cannot build 'checked.attrs': attribute 'either' must be 32-bit float attribute or", `but got "text"`)
	wantError(t, mlir.Try(func() { op.SetTags(mlir.NewArrayAttr(ctx, text)) }), `cannot change 'checked.attrs': attribute 'tags' must be tags, but got ["text"]`)
	wantError(t, mlir.Try(func() { op.SetElement(ctx.I8()) }), "attribute 'element' must be", "but got i8")
	wantError(t, mlir.Try(func() { op.Operation().SetAttribute("color", text) }), "attribute 'color' must be a case of Color")
	wantError(t, mlir.Try(func() {
		b.Create("checked.attrs", mlir.OperationState{Attributes: []mlir.NamedAttribute{{Name: "count", Value: text}}})
	}), "cannot build 'checked.attrs': attribute 'count' must be")
	if after := m.String(); after != before {
		t.Errorf("a refused call changed\n%s\nto\n%s", before, after)
	}
}

func TestEditingInherentAttributes(t *testing.T) {
	ctx := newContext(t)
	m := must(ctx.ParseModule(use("checked.attrs", `<{color = #checked<color red>, count = 2 : i32, flag, id = distinct[0]<>, name = "n"}>`, nil)))
	op, _ := mlir.As[checked.AttrsOp](m.Body().Operation(0))
	id, _ := op.Operation().Attribute("id")
	op.SetName("m")
	op.SetFlag(false)
	op.RemoveColor()
	op.Operation().RemoveAttribute("count")
	op.SetSpeed(checked.SpeedFast)
	if _, has := op.Color(); has || op.Flag() || op.Count() != 4 {
		t.Errorf("%s still has what was removed", op)
	}
	if got, _ := op.Operation().Attribute("id"); got != id {
		t.Errorf("the distinct attribute changed")
	}
	op.Operation().RemoveAttribute("id")
	if got, want := strings.TrimSpace(op.String()), `"checked.attrs"() <{name = "m"}> {speed = 5 : i64} : () -> ()`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestUpstreamOpsSeeTheTraitsAroundThem(t *testing.T) {
	ctx := newContext(t)
	m := must(ctx.ParseModule(`func.func private @f()
func.func @donor(%n: index) {
  %cell = memref.alloca() : memref<f32>
  affine.for %i = 0 to %n {}
  return
}`))
	b := mlir.NewBuilder(m.Body())
	body := checked.NewBodyOp(b).Body().AddBlock(ctx.Index())
	donor := m.Body().Operation(1).Region(0).Block(0)
	donor.Argument(0).ReplaceAllUsesWith(body.Argument(0))
	donor.Operation(0).MoveToEnd(body)
	donor.Operation(0).MoveToEnd(body)
	loop := checked.NewLoopOp(b.In(body), 0).Body().AddBlock()
	call := funcops.NewCallOp(b.In(loop), nil, "f", nil)
	checked.Yield(b.In(loop))
	checked.Yield(b.In(body))

	// A symbol table without C++ has its own names.
	table := checked.NewGraphOp(b).Body().AddBlock()
	entry := funcops.NewFuncOp(b.In(table), "g", mlir.NewFunctionType(ctx, nil, nil)).Body().AddBlock()
	inner := funcops.NewCallOp(b.In(entry), nil, "g", nil)
	funcops.Return(b.In(entry))

	before := m.String()
	if err := m.Verify(); err != nil || m.String() != before {
		t.Fatalf("got the error %v for\n%s\nwhich was\n%s", err, m, before)
	}
	call.SetCallee("g")
	wantError(t, m.Verify(), "'g' does not reference a valid function")
	call.SetCallee("f")
	inner.SetCallee("f")
	wantError(t, m.Verify(), "'f' does not reference a valid function")
}

func TestEditingProperties(t *testing.T) {
	ctx := newContext(t)
	m := must(ctx.ParseModule(use("checked.props", "<{limit = [2], size = 1 : i64}>", nil)))
	op, _ := mlir.As[checked.PropsOp](m.Body().Operation(0))
	op.SetSize(3)
	op.RemoveLimit()
	if mlir.Try(func() { op.Operation().SetAttribute("size", mlir.NewUnitAttr(ctx)) }) == nil {
		t.Error("a property takes an attribute of the wrong kind")
	}
	if got, want := strings.TrimSpace(op.String()), `"checked.props"() <{size = 3 : i64}> : () -> ()`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
