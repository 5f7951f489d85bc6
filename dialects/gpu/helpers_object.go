package gpu

import (
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
)

// ODS leaves the spelling of an object and its format to C++. Here each format has a parameter of its own.
var objectFormat = mlirimpl.Format{
	Dialect: "gpu", Mnemonic: "object",
	Assembly: "`<` $target `,` (`properties` `=` $properties^ `,`)? (`kernels` `=` $kernels^ `,`)? " +
		"(`offload` `=` $offload^)? (`assembly` `=` $assembly^)? (`bin` `=` $bin^)? ($fatbin^)? `>`",
	Params: []mlirimpl.Param{
		{Name: "target", Kind: mlirimpl.KindAttribute},
		{Name: "properties", Kind: mlirimpl.KindAttribute, Optional: true},
		{Name: "kernels", Kind: mlirimpl.KindAttribute, Dialect: "gpu", Mnemonic: "kernel_table", Optional: true},
		{Name: "offload", Kind: mlirimpl.KindString, Optional: true},
		{Name: "assembly", Kind: mlirimpl.KindString, Optional: true},
		{Name: "bin", Kind: mlirimpl.KindString, Optional: true},
		{Name: "fatbin", Kind: mlirimpl.KindString, Optional: true},
	},
}

func objectParam(format CompilationTarget) int { return 3 + int(format-CompilationTargetOffload) }

// ObjectAttrOpts holds what [NewObjectAttr] can do without.
type ObjectAttrOpts struct {
	// Properties say how the object was compiled.
	Properties mlir.DictionaryAttr
	// Kernels describes the kernels in it.
	Kernels KernelTableAttr
}

// NewObjectAttr returns the #gpu.object that holds code for a target, such as an #nvvm.target.
func NewObjectAttr(ctx *mlir.Context, target mlir.Attribute, format CompilationTarget, object string, opts ...ObjectAttrOpts) ObjectAttr {
	o := mlirimpl.SoleOpts(opts)
	if format < CompilationTargetOffload || format > CompilationTargetFatbin {
		mlirimpl.Fail("cannot make #gpu.object: its format is %d, which is not a case of CompilationTarget", uint32(format))
	}
	args := []any{target, o.Properties, o.Kernels, nil, nil, nil, nil}
	args[objectParam(format)] = object
	return ObjectAttr{mlirimpl.NewAttribute(ctx, &objectFormat, args...)}
}

// Target returns what the object was compiled for.
func (a ObjectAttr) Target() mlir.Attribute {
	return mlirimpl.GetParam[mlir.Attribute](a._ObjectAttr, &objectFormat, 0)
}

// Properties returns how the object was compiled. The bool says whether that is present.
func (a ObjectAttr) Properties() (mlir.DictionaryAttr, bool) {
	return mlirimpl.LookupParam[mlir.DictionaryAttr](a._ObjectAttr, &objectFormat, 1)
}

// Kernels returns the table of the object's kernels. The bool says whether it is present.
func (a ObjectAttr) Kernels() (KernelTableAttr, bool) {
	return mlirimpl.LookupParam[KernelTableAttr](a._ObjectAttr, &objectFormat, 2)
}

// Format returns what kind of code the object is.
func (a ObjectAttr) Format() CompilationTarget {
	for format := CompilationTargetOffload; format < CompilationTargetFatbin; format++ {
		if _, ok := mlirimpl.LookupParam[string](a._ObjectAttr, &objectFormat, objectParam(format)); ok {
			return format
		}
	}
	return CompilationTargetFatbin
}

// Object returns the bytes of the code.
func (a ObjectAttr) Object() string {
	return mlirimpl.GetParam[string](a._ObjectAttr, &objectFormat, objectParam(a.Format()))
}
