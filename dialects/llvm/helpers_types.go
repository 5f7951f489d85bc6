package llvm

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/dialects/internal/helper"
	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/llvmimpl"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
)

// NewLLVMArrayType returns the type of an array of length elements.
func NewLLVMArrayType(element mlir.Type, length int) LLVMArrayType {
	ctx := helper.ContextOf("an !llvm.array", "its element type", element)
	if length < 0 {
		mlirimpl.Fail("cannot make an !llvm.array of length %d", length)
	}
	return helper.Make(ctx, ParseLLVMArrayType, fmt.Sprintf("!llvm.array<%d x %s>", length, element))
}

// ElementType returns the type of the elements.
func (t LLVMArrayType) ElementType() mlir.Type {
	r := helper.Read(t)
	r.Next()
	r.Expect("x")
	return parseNested(t.Context(), r.Until(">"))
}

// NumElements returns the array's length.
func (t LLVMArrayType) NumElements() int { return int(helper.Read(t).Int()) }

// LLVMFunctionTypeOpts holds what [NewLLVMFunctionType] can do without.
type LLVMFunctionTypeOpts struct {
	// VarArg lets a call pass more arguments, as printf does.
	VarArg bool
}

// NewLLVMFunctionType returns the type of a function. A nil result is void.
func NewLLVMFunctionType(ctx *mlir.Context, inputs []mlir.Type, result mlir.Type, opts ...LLVMFunctionTypeOpts) LLVMFunctionType {
	const name = "!llvm.func"
	parameters, returned := typeTexts(ctx, name, inputs), "void"
	if mlirimpl.SoleOpts(opts).VarArg {
		parameters = append(parameters, "...")
	}
	if result != nil {
		returned = typeTexts(ctx, name, []mlir.Type{result})[0]
	}
	return helper.Make(ctx, ParseLLVMFunctionType, fmt.Sprintf("%s<%s (%s)>", name, returned, strings.Join(parameters, ", ")))
}

// read returns the texts of the result and the fixed inputs.
func (t LLVMFunctionType) read() (result string, inputs []string, isVarArg bool) {
	r := helper.Read(t)
	result = r.Until("(")
	r.Expect("(")
	for more := r.Peek() != ")"; more; more = r.Take(",") {
		if isVarArg = r.Take("..."); !isVarArg {
			inputs = append(inputs, r.Until(","))
		}
	}
	r.Expect(")")
	return result, inputs, isVarArg
}

// Result returns the type of the result, and false if that is void.
func (t LLVMFunctionType) Result() (mlir.Type, bool) {
	if result, _, _ := t.read(); result != "void" {
		return parseNested(t.Context(), result), true
	}
	return nil, false
}

// NumInputs returns the number of fixed inputs.
func (t LLVMFunctionType) NumInputs() int {
	_, inputs, _ := t.read()
	return len(inputs)
}

// Input returns the type of input i.
func (t LLVMFunctionType) Input(i int) mlir.Type {
	_, inputs, _ := t.read()
	if i < 0 || i >= len(inputs) {
		mlirimpl.Fail("input index %d is out of range: there are %d", i, len(inputs))
	}
	return parseNested(t.Context(), inputs[i])
}

// Inputs yields the types of the fixed inputs.
func (t LLVMFunctionType) Inputs() iter.Seq[mlir.Type] {
	_, inputs, _ := t.read()
	types := make([]mlir.Type, len(inputs))
	for i, text := range inputs {
		types[i] = parseNested(t.Context(), text)
	}
	return slices.Values(types)
}

// IsVarArg reports whether a call may pass more arguments.
func (t LLVMFunctionType) IsVarArg() bool {
	_, _, isVarArg := t.read()
	return isVarArg
}

// LLVMStructTypeOpts holds what [NewLLVMStructType] can do without.
type LLVMStructTypeOpts struct {
	// Name identifies the struct. A context has one struct of each name.
	Name string
	// Packed leaves no padding between the elements.
	Packed bool
}

// NewLLVMStructType returns the type of a struct. It panics if a struct of the same name
// has other elements. One that [DeclareLLVMStructType] made gets these elements.
func NewLLVMStructType(ctx *mlir.Context, elements []mlir.Type, opts ...LLVMStructTypeOpts) LLVMStructType {
	const name = "!llvm.struct"
	o, head, texts := mlirimpl.SoleOpts(opts), "", typeTexts(ctx, name, elements)
	if o.Name != "" {
		// The text of a recursive struct's elements defines it again, which the parser refuses.
		t := DeclareLLVMStructType(ctx, o.Name)
		if !t.IsOpaque() && t.IsPacked() == o.Packed && slices.Equal(slices.Collect(t.Elements()), elements) {
			return t
		}
		head = mlirtext.Quote(o.Name) + ", "
	}
	if o.Packed {
		head += "packed "
	}
	return helper.Make(ctx, ParseLLVMStructType, fmt.Sprintf("%s<%s(%s)>", name, head, strings.Join(texts, ", ")))
}

// DeclareLLVMStructType returns the struct that has a name, as "struct name;" does in C. A
// new one is opaque until [NewLLVMStructType] gives it elements, which may refer to it.
func DeclareLLVMStructType(ctx *mlir.Context, name string) LLVMStructType {
	if name == "" {
		mlirimpl.Fail("cannot declare an !llvm.struct without a name")
	}
	return LLVMStructType{llvmimpl.NamedStruct(ctx, name)}
}

// Name returns the name that identifies the struct, and false if it has none.
func (t LLVMStructType) Name() (string, bool) {
	s := llvmimpl.ReadStruct(t)
	return s.Name, s.Named
}

// IsOpaque reports whether the struct's elements are unknown.
func (t LLVMStructType) IsOpaque() bool { return llvmimpl.ReadStruct(t).Opaque }

// IsPacked reports whether there is no padding between the elements.
func (t LLVMStructType) IsPacked() bool { return llvmimpl.ReadStruct(t).Packed }

// NumElements returns the number of elements, which is 0 for an opaque struct.
func (t LLVMStructType) NumElements() int { return llvmimpl.ReadStruct(t).NumElements }

// Element returns the type of element i.
func (t LLVMStructType) Element(i int) mlir.Type { return llvmimpl.StructElement(t, i) }

// Elements yields the types of the elements.
func (t LLVMStructType) Elements() iter.Seq[mlir.Type] {
	types := make([]mlir.Type, t.NumElements())
	for i := range types {
		types[i] = t.Element(i)
	}
	return slices.Values(types)
}

func typeTexts(ctx *mlir.Context, name string, types []mlir.Type) []string {
	texts := make([]string, len(types))
	for i, t := range types {
		texts[i] = helper.Text(ctx, "an "+name, "a type in it", t)
	}
	return texts
}

// parseNested parses a type as it prints within another, where this dialect's own lack their prefix.
func parseNested(ctx *mlir.Context, text string) mlir.Type {
	switch text[:mlirtext.KeywordLength(text)] {
	case "array", "func", "label", "metadata", "ppc_fp128", "ptr", "struct", "target", "token", "vec", "void", "x86_amx", "x86_mmx":
		text = "!llvm." + text
	}
	return helper.Make(ctx, (*mlir.Context).ParseType, text)
}
