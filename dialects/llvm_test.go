package dialects_test

import (
	"slices"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/llvm"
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
