package mlirimpl_test

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/amdgpu"
	"github.com/mlirgo/mlirgo/dialects/emitc"
	"github.com/mlirgo/mlirgo/dialects/gpu"
	"github.com/mlirgo/mlirgo/dialects/llvm"
	"github.com/mlirgo/mlirgo/dialects/nvvm"
	"github.com/mlirgo/mlirgo/dialects/ptr"
	"github.com/mlirgo/mlirgo/dialects/shard"
	"github.com/mlirgo/mlirgo/dialects/smt"
	"github.com/mlirgo/mlirgo/dialects/wasmssa"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
)

func Example_typesAndAttributes() {
	ctx := mlir.NewContext()
	defer ctx.Close()

	pointer := llvm.NewLLVMPointerType(ctx, 3)
	fmt.Println(pointer, pointer.AddressSpace())

	target := nvvm.NewNVVMTargetAttr(ctx, nvvm.NVVMTargetAttrOpts{Chip: new("sm_90")})
	_, hasFlags := target.Flags()
	fmt.Println(target, target.O(), hasFlags)
	// Output:
	// !llvm.ptr<3> 3
	// #nvvm.target<chip = "sm_90"> 2 false
}

// A round trip would not show two parameters swapped in both directions.
func TestConstructorsPutEachParameterInItsPlace(t *testing.T) {
	ctx := newContext(t)
	file := llvm.NewDIFileAttr(ctx, "a.c", "/src")
	space := ptr.NewPtrType(ctx, ptr.NewGenericSpaceAttr(ctx))
	for want, made := range map[string]fmt.Stringer{
		`!llvm.ptr`:                                llvm.NewLLVMPointerType(ctx, 0),
		`#llvm.di_file<"a.c" in "/src">`:           file,
		`#nvvm.shape<m = 1, n = -2, k = 3>`:        nvvm.NewMMAShapeAttr(ctx, 1, -2, 3),
		`#gpu.mask<18446744073709551615>`:          gpu.NewGPUMappingMaskAttr(ctx, math.MaxUint64),
		`#shard<axisarray[[0, 1], [], [2]]>`:       shard.NewGridAxesArrayAttr(ctx, [][]int16{{0, 1}, nil, {2}}),
		`!wasmssa<limit[1: 2]>`:                    wasmssa.NewLimitType(ctx, 1, wasmssa.LimitTypeOpts{Max: new(uint32(2))}),
		`!smt.array<[!smt.int -> !smt.bool]>`:      smt.NewArrayType(ctx, smt.NewIntType(ctx), smt.NewBoolType(ctx)),
		`#emitc.opaque<"\22>, \\\0A">`:             emitc.NewOpaqueAttr(ctx, "\">, \\\n"),
		`#ptr.address<7> : ` + space.String():      ptr.NewAddressAttr(ctx, space, big.NewInt(7)),
		`#nvvm.target<O = 0, features = "+ptx80">`: nvvm.NewNVVMTargetAttr(ctx, nvvm.NVVMTargetAttrOpts{O: new(int32(0)), Chip: new("sm_50"), Features: new("+ptx80")}),
		`#llvm.di_lexical_block<scope = #llvm.di_file<"a.c" in "/src">, file = <"a.c" in "/src">, line = 4, column = 5>`: llvm.NewDILexicalBlockAttr(
			ctx, file, llvm.DILexicalBlockAttrOpts{File: file, Line: new(uint32(4)), Column: new(uint32(5))}),
	} {
		if made.String() != want {
			t.Errorf("got %s, want %s", made, want)
		}
	}
	if got := parseType(t, ctx, "!llvm.ptr<0>"); got != llvm.NewLLVMPointerType(ctx, 0) {
		t.Errorf("%s is not == to what its constructor makes", got)
	}
}

func TestConstructorsRefuse(t *testing.T) {
	ctx, other, closed := newContext(t), newContext(t), mlir.NewContext()
	stale := llvm.NewLLVMPointerType(closed, 1)
	stale.AddressSpace()
	closed.Close()
	domain := parseAttr(t, ctx, "#llvm.alias_scope_domain<id = distinct[0]<>>").(llvm.AliasScopeDomainAttr)
	blob := mlir.NewDenseResourceElementsAttr(mlir.NewRankedTensorType([]int64{1}, ctx.I32()), "blob", []int32{1})
	tagged := func(tag string) func() {
		return func() { llvm.NewDIBasicTypeAttr(ctx, "int", llvm.DIBasicTypeAttrOpts{Tag: &tag}) }
	}
	for _, c := range []struct {
		message string
		call    func()
	}{
		{"cannot make !smt.bv: bit-vector must have at least a width of one", func() { smt.NewBitVectorType(ctx, 0) }},
		{"cannot make !amdgpu.tdm_gather_base", func() { amdgpu.NewTDMGatherBaseType(ctx, llvm.NewLLVMPointerType(ctx, 0), ctx.I32()) }},
		{"invalid kind of attribute", func() { ptr.NewPtrType(ctx, mlir.NewUnitAttr(ctx)) }},
		{"tag name: DW_TAG_none", tagged("DW_TAG_none")},
		{"parameter tag must be one value", tagged("DW_TAG_base_type, sizeInBits = 8")},
		{"parameter tag must be one value", tagged("DW_TAG_base_type> //")},
		{"parameter tag must be one value", tagged(`"`)},
		{"parameter tag must be one value", tagged("")},
		{"parameter pointee is nil or zero", func() { emitc.NewPointerType(ctx, nil) }},
		{"parameter pointee is nil or zero", func() { emitc.NewPointerType(ctx, llvm.LLVMPointerType{}) }},
		{"parameter value is nil or zero", func() { ptr.NewAddressAttr(ctx, ptr.NewPtrType(ctx, ptr.NewGenericSpaceAttr(ctx)), nil) }},
		{"parameter map is nil or zero", func() { gpu.NewParallelLoopDimMappingAttr(ctx, 0, mlir.AffineMap{}, mlir.AffineMap{}) }},
		{"domainTypes has a nil or zero element at index 1", func() { smt.NewSMTFuncType(ctx, []mlir.Type{ctx.I32(), nil}, ctx.I32()) }},
		{"belongs to another Context", func() { emitc.NewPointerType(ctx, other.I32()) }},
		{"parameter behavior is 99, which is not a case", func() { llvm.NewModuleFlagAttr(ctx, 99, "key", mlir.NewUnitAttr(ctx)) }},
		{"at most one is allowed", func() { nvvm.NewNVVMTargetAttr(ctx, nvvm.NVVMTargetAttrOpts{}, nvvm.NVVMTargetAttrOpts{}) }},
		{"parameter link holds a distinct attribute", func() {
			nvvm.NewNVVMTargetAttr(ctx, nvvm.NVVMTargetAttrOpts{Link: mlir.NewArrayAttr(ctx, domain)})
		}},
		{"parameter id holds a dense_resource attribute", func() { llvm.NewAliasScopeDomainAttr(ctx, mlir.NewArrayAttr(ctx, blob)) }},
		{"holds a dense_resource attribute", func() {
			parseAttr(t, ctx, "#llvm.di_subrange<count = dense_resource<blob> : tensor<1xi32>>").(llvm.DISubrangeAttr).Count()
		}},
		{"nests deeper than the limit", func() {
			for nested := mlir.Type(ctx.I32()); ; {
				nested = emitc.NewPointerType(ctx, nested)
			}
		}},
		{"nil or zero Context", func() { llvm.NewLLVMPointerType(nil, 0) }},
		{"after it was closed", func() { llvm.NewLLVMPointerType(closed, 1) }},
		{"its Context was closed", func() { stale.AddressSpace() }},
		{"nil or zero Type", func() { llvm.LLVMPointerType{}.AddressSpace() }},
	} {
		wantPanic(t, c.message, c.call)
		if err, ok := errors.AsType[*mlir.Error](mlir.Try(c.call)); ok && !strings.HasSuffix(err.Caller.File, "/format_test.go") {
			t.Errorf("%v is not at its caller's line", err)
		}
	}
}

func TestDistinctParameters(t *testing.T) {
	ctx := newContext(t)
	if a, b := llvm.NewAccessGroupAttr(ctx, nil), llvm.NewAccessGroupAttr(ctx, nil); a == b {
		t.Errorf("two new access groups are both %s", a)
	}
	// A string is no distinct attribute, whatever it says.
	name := mlir.NewStringAttr(ctx, "distinct[0]<>")
	domain := llvm.NewAliasScopeDomainAttr(ctx, name)
	if got := llvm.NewAliasScopeAttr(ctx, name, domain).Domain(); got != domain {
		t.Errorf("got the domain %s, want %s", got, domain)
	}
	unit := llvm.NewDICompileUnitAttr(ctx, nil, "DW_LANG_C", llvm.NewDIFileAttr(ctx, "a.c", "/"), true, llvm.DIEmissionKindFull)
	program := parseAttr(t, ctx, "#llvm.di_subprogram<id = distinct[7]<>, compileUnit = "+unit.String()+">").(llvm.DISubprogramAttr)
	if read, ok := program.CompileUnit(); !ok || read.File().Name() != "a.c" {
		t.Errorf("got the compile unit %v, %t", read, ok)
	}
}

func TestGettersShareNothing(t *testing.T) {
	ctx := newContext(t)
	axes := shard.NewGridAxesArrayAttr(ctx, [][]int16{{1, 2}})
	axes.Axes()[0][1] = 9
	address := ptr.NewAddressAttr(ctx, ptr.NewPtrType(ctx, ptr.NewGenericSpaceAttr(ctx)), big.NewInt(7))
	address.Value().SetInt64(9)
	if !slices.Equal(axes.Axes()[0], []int16{1, 2}) || address.Value().Int64() != 7 {
		t.Errorf("got %v and %v after changing what the getters returned", axes.Axes(), address.Value())
	}
}

func TestRepeatedConstructionIsCheap(t *testing.T) {
	ctx := newContext(t)
	allocations := testing.AllocsPerRun(10, func() {
		if emitc.NewPointerType(ctx, llvm.NewLLVMPointerType(ctx, 1)).Pointee().(llvm.LLVMPointerType).AddressSpace() != 1 {
			t.Error("the address space is not 1")
		}
	})
	if allocations > 0 {
		t.Errorf("it takes %v allocations, want none", allocations)
	}
}

// FuzzGetters reads arbitrary text of an unlinked dialect. A getter may refuse
// it, but what it does read must make an attribute that reads the same.
func FuzzGetters(f *testing.F) {
	format := &mlirimpl.Format{
		Dialect: "fuzz", Mnemonic: "a", Assembly: "`<` $n `x` $type (`[` $list^ `]`)? `,` struct($name, $attr, $raw) `>`",
		Params: []mlirimpl.Param{
			{Name: "n", Kind: mlirimpl.KindInt},
			{Name: "type", Kind: mlirimpl.KindType},
			{Name: "list", Kind: mlirimpl.KindList, Elem: &mlirimpl.Param{Kind: mlirimpl.KindString}, Optional: true, Default: []string(nil)},
			{Name: "name", Kind: mlirimpl.KindSymbol},
			{Name: "attr", Kind: mlirimpl.KindAttribute},
			{Name: "raw", Kind: mlirimpl.KindText},
		},
	}
	read := func(a mlirimpl.AttributeBase) []any {
		return []any{
			mlirimpl.GetParam[int64](a, format, 0), mlirimpl.GetParam[mlir.Type](a, format, 1), mlirimpl.GetParam[[]string](a, format, 2),
			mlirimpl.GetParam[string](a, format, 3), mlirimpl.GetParam[mlir.Attribute](a, format, 4), mlirimpl.GetParam[string](a, format, 5),
		}
	}
	f.Add(`<0x1F x (i1) -> f32 ["a\n", "\5D"], raw = a + (b, c), attr = @a::@"b", name = @"c d">`)
	f.Add("< -3 x !x.y<\"]\"> , // why\n name=@n,attr=dense<[1]>:tensor<1xi8>,raw=?>")
	f.Add(`<1 x i1, name = @n, name = @n>`)
	f.Fuzz(func(t *testing.T, body string) {
		ctx := newContext(t)
		ctx.AllowUnregisteredDialects(true)
		parsed, err := ctx.ParseAttribute("#fuzz.a" + body)
		var first []any
		if err != nil || mlir.Try(func() { first = read(core.Wrap[mlirimpl.AttributeBase](core.AttrNode(parsed))) }) != nil {
			return
		}
		var made mlirimpl.AttributeBase
		if mlir.Try(func() { made = mlirimpl.NewAttribute(ctx, format, first...) }) != nil {
			return
		}
		if second := read(made); fmt.Sprint(first) != fmt.Sprint(second) {
			t.Errorf("%s reads as %q, but %s as %q", parsed, first, made, second)
		}
	})
}

func BenchmarkConstructor(b *testing.B) {
	ctx := mlir.NewContext()
	defer ctx.Close()
	b.Run("builtin", func(b *testing.B) {
		for b.Loop() {
			mlir.NewComplexType(ctx.F32())
		}
	})
	b.Run("again", func(b *testing.B) {
		for b.Loop() {
			llvm.NewLLVMPointerType(ctx, 1)
		}
	})
	b.Run("first", func(b *testing.B) {
		for i := int32(0); b.Loop(); i++ {
			nvvm.NewMMAShapeAttr(ctx, i, 2, 3)
		}
	})
	b.Run("getter", func(b *testing.B) {
		pointer := llvm.NewLLVMPointerType(ctx, 1)
		for b.Loop() {
			pointer.AddressSpace()
		}
	})
}
