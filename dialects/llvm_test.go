package dialects_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/llvm"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func TestLLVMTypes(t *testing.T) {
	ctx := newModule(t).Context()
	const awkward = `a, "(b)> x \`
	parts := parseTypes(t, ctx, "i8", "!llvm.ptr<1>", "vector<4xf32>", `!llvm.target<"t(,", i32, 1>`, "!llvm.struct<(i1, array<2 x ptr>)>")
	record := llvm.NewLLVMStructType(ctx, parts, llvm.LLVMStructTypeOpts{Name: awkward, Packed: true})
	empty := llvm.NewLLVMStructType(ctx, nil)
	array := llvm.NewLLVMArrayType(record, 3)
	printf := llvm.NewLLVMFunctionType(ctx, parts, empty, llvm.LLVMFunctionTypeOpts{VarArg: true})
	procedure := llvm.NewLLVMFunctionType(ctx, nil, nil)

	const list = `(i8, ptr<1>, vector<4xf32>, target<"t(,", i32, 1>, struct<(i1, array<2 x ptr>)>`
	want := parseTypes(t, ctx, `!llvm.array<3 x struct<"a, \"(b)> x \\", packed `+list+`)>>`, `!llvm.func<struct<()> `+list+`, ...)>`, "!llvm.func<void ()>")
	if got := (types{array, printf, procedure}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}

	name, named := record.Name()
	_, emptyNamed := empty.Name()
	result, returns := printf.Result()
	_, procedureReturns := procedure.Result()
	for getter, right := range map[string]bool{
		"array":       array.NumElements() == 3 && array.ElementType() == mlir.Type(record),
		"struct name": name == awkward && named && !emptyNamed,
		"IsPacked":    record.IsPacked() && !empty.IsPacked(),
		"elements":    slices.Equal(slices.Collect(record.Elements()), parts) && record.Element(3) == parts[3],
		"NumElements": record.NumElements() == len(parts) && empty.NumElements() == 0,
		"result":      result == mlir.Type(empty) && returns && !procedureReturns,
		"inputs":      slices.Equal(slices.Collect(printf.Inputs()), parts) && printf.Input(1) == parts[1],
		"NumInputs":   printf.NumInputs() == len(parts) && procedure.NumInputs() == 0,
		"IsVarArg":    printf.IsVarArg() && !procedure.IsVarArg(),
	} {
		if !right {
			t.Errorf("wrong %s", getter)
		}
	}
}

// translateToLLVM returns the LLVM IR that mlir-translate makes of m, which LLVM has verified.
func translateToLLVM(t *testing.T, m *mlir.Module) string {
	t.Helper()
	cmd := exec.Command(mlirtest.Tool(t, "mlir-translate"), "--mlir-to-llvmir")
	cmd.Stdin = strings.NewReader(m.Operation().Text(mlir.PrintOpts{DebugInfo: true}))
	return mlirtest.Output(t, cmd)
}

func TestOpaqueAndRecursiveStructs(t *testing.T) {
	m := newModule(t)
	ctx := m.Context()
	node := llvm.DeclareLLVMStructType(ctx, "node")
	if name, _ := node.Name(); name != "node" || !node.IsOpaque() || node.NumElements() != 0 || node.String() != `!llvm.struct<"node", opaque>` {
		t.Errorf("a declared struct is %s", node)
	}
	elements := types{ctx.I32(), llvm.NewLLVMArrayType(node, 0)}
	for range 2 {
		if defined := llvm.NewLLVMStructType(ctx, elements, llvm.LLVMStructTypeOpts{Name: "node"}); defined != node {
			t.Errorf("the definition is %s, not %s", defined, node)
		}
	}
	inner := node.Element(1).(llvm.LLVMArrayType).ElementType()
	if node.IsOpaque() || inner != mlir.Type(node) || node.String() != `!llvm.struct<"node", (i32, array<0 x struct<"node">>)>` {
		t.Errorf("got %s, which holds %s", node, inner)
	}
	function := llvm.NewLLVMFunctionType(ctx, elements, node)
	if result, _ := function.Result(); result != mlir.Type(node) || !slices.Equal(slices.Collect(function.Inputs()), elements) {
		t.Errorf("the getters of %s give other types", function)
	}

	// Two structs that refer to each other.
	a, b := llvm.DeclareLLVMStructType(ctx, "a"), llvm.DeclareLLVMStructType(ctx, "b")
	llvm.NewLLVMStructType(ctx, types{llvm.NewLLVMArrayType(b, 0)}, llvm.LLVMStructTypeOpts{Name: "a"})
	llvm.NewLLVMStructType(ctx, types{ctx.I8(), a}, llvm.LLVMStructTypeOpts{Name: "b", Packed: true})
	if want := `!llvm.struct<"a", (array<0 x struct<"b", packed (i8, struct<"a">)>>)>`; a.String() != want || b.Element(1) != mlir.Type(a) {
		t.Errorf("got %s, want %s", a, want)
	}

	parsed := parseTypes(t, ctx, `!llvm.struct<"FILE", opaque>`)[0]
	if declared := llvm.DeclareLLVMStructType(ctx, "FILE"); mlir.Type(declared) != parsed || !declared.IsOpaque() {
		t.Errorf("%s is not the struct that was parsed", declared)
	}
	// A struct that is still opaque may be held by another, and get its elements later.
	late := llvm.DeclareLLVMStructType(ctx, "late")
	holder := llvm.NewLLVMStructType(ctx, types{late})
	llvm.NewLLVMStructType(ctx, types{ctx.F32()}, llvm.LLVMStructTypeOpts{Name: "late"})
	if want := `!llvm.struct<(struct<"late", (f32)>)>`; holder.String() != want {
		t.Errorf("got %s, want %s", holder, want)
	}
}

func TestLLVMHelpers(t *testing.T) {
	m := newModule(t)
	ctx := m.Context()
	pointer, i64 := llvm.NewLLVMPointerType(ctx, 0), ctx.I64()
	record := llvm.NewLLVMStructType(ctx, types{ctx.I8(), llvm.NewLLVMArrayType(i64, 4)})
	err := m.Build(func(b *mlir.Builder) {
		format := llvm.GlobalString(b, "format", "\"%d\xff\n")
		printf := llvm.NewLLVMFuncOp(b, "printf", llvm.NewLLVMFunctionType(ctx, types{pointer}, ctx.I32(), llvm.LLVMFunctionTypeOpts{VarArg: true}))
		part := llvm.Func(b, "part", llvm.NewLLVMFunctionType(ctx, types{pointer, i64}, pointer), func(b *mlir.Builder, args values) {
			llvm.Return(b, llvm.ReturnOpts{Arg: llvm.GEPAt(b, record, args[0], -1, 1, args[1])})
		}, llvm.LLVMFuncOpts{CConv: new(llvm.CConvFast)})
		llvm.Func(b, "show", llvm.NewLLVMFunctionType(ctx, types{pointer, i64}, nil), func(b *mlir.Builder, args values) {
			far := llvm.GEPAt(b, i64, llvm.CallFunc(b, part, args...), 1<<28)
			llvm.CallFunc(b, printf, llvm.AddressOfGlobal(b, format), far)
		})
	})
	if err != nil {
		t.Fatalf("%+v", err)
	}
	ir := translateToLLVM(t, m)
	for _, want := range []string{
		`@format = private unnamed_addr constant [6 x i8] c"\22%d\FF\0A\00"`,
		"define fastcc ptr @part(ptr %0, i64 %1)",
		"getelementptr { i8, [4 x i64] }, ptr %0, i32 -1, i32 1, i64 %1",
		"%3 = call fastcc ptr @part(ptr %0, i64 %1)",
		"%4 = getelementptr i64, ptr %3, i64 268435456",
		"call i32 (ptr, ...) @printf(ptr @format, ptr %4)",
		"ret void",
	} {
		if !strings.Contains(ir, want) {
			t.Errorf("want %s in\n%s", want, ir)
		}
	}
}

func TestLLVMHelpersRefuse(t *testing.T) {
	m := newModule(t)
	ctx, top := m.Context(), mlir.NewBuilder(m.Body())
	pointer, record := llvm.NewLLVMPointerType(ctx, 0), llvm.NewLLVMStructType(ctx, types{ctx.I8()})
	f := llvm.Func(top, "f", llvm.NewLLVMFunctionType(ctx, types{pointer, ctx.I32(), ctx.F32()}, nil), func(*mlir.Builder, values) {})
	entry := f.Body().Block(0)
	b, p, n, x := top.AtStart(entry), entry.Argument(0), entry.Argument(1), entry.Argument(2)
	foreign := llvm.GlobalString(mlir.NewBuilder(newModule(t).Body()), "s", "")
	returnsInt := llvm.NewLLVMFunctionType(ctx, nil, ctx.I32())
	file := llvm.NewDIFileAttr(ctx, "a.c", "/")
	unit := llvm.NewDICompileUnitAttr(ctx, nil, llvm.DWLanguageC, file, false, llvm.DIEmissionKindFull)
	before := m.String()
	wantRefusals(t, map[string]func(){
		"its body is nil":                     func() { llvm.Func(top, "g", returnsInt, nil) },
		"must end with 'llvm.return'":         func() { llvm.Func(top, "g", returnsInt, func(*mlir.Builder, values) {}) },
		"the arguments for @f are (f32)":      func() { llvm.CallFunc(b, f, x) },
		"@s belongs to another Context":       func() { llvm.AddressOfGlobal(b, foreign) },
		"the base must be an !llvm.ptr":       func() { llvm.GEPAt(b, record, n, 0) },
		"at least one index":                  func() { llvm.GEPAt(b, record, p) },
		"index #0 must be an integer":         func() { llvm.GEPAt(b, record, p, x) },
		"indexing a struct is out of bounds":  func() { llvm.GEPAt(b, record, p, 1<<40, 1) },
		"indexing a struct to be constant":    func() { llvm.GEPAt(b, record, p, 0, n) },
		"without a name":                      func() { llvm.DeclareLLVMStructType(ctx, "") },
		"is not the name of an opcode":        func() { llvm.NewDIExpressionElemAttr(ctx, "DW_OP_deref, DW_OP_deref") },
		"DW_OP_nothing":                       func() { llvm.NewDIExpressionElemAttr(ctx, "DW_OP_nothing") },
		"cannot make #llvm.di_derived_type":   func() { llvm.NewDIDerivedTypeAttr(ctx, llvm.DIDerivedTypeAttrOpts{BaseType: unit}) },
		"cannot make #llvm.di_local_variable": func() { llvm.NewDILocalVariableAttr(ctx, mlir.NewDistinctAttr(ctx)) },
		"cannot make #llvm.di_subprogram":     func() { llvm.NewDISubprogramAttr(ctx, llvm.DISubprogramAttrOpts{Id: unit}) },
		"belongs to another Context":          func() { llvm.NewDILexicalBlockAttr(foreign.Operation().Context(), unit) },
	})
	if m.String() != before {
		t.Errorf("the refusals left behind\n%s", m)
	}
}
