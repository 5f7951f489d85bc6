package llvm

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
)

// The syntax of these three types is written in C++, so the generator cannot
// derive their constructors and getters. They go through text as the generated
// ones do, since the parser checks what the C API's constructors take on trust.

// NewLLVMArrayType returns the type of an array of length elements.
func NewLLVMArrayType(element mlir.Type, length int) LLVMArrayType {
	if element == nil {
		mlirimpl.Fail("cannot make an !llvm.array: its element type is nil")
	}
	if length < 0 {
		mlirimpl.Fail("cannot make an !llvm.array of length %d", length)
	}
	return mustParse(element.Context(), ParseLLVMArrayType, fmt.Sprintf("!llvm.array<%d x %s>", length, element))
}

// ElementType returns the type of the elements.
func (t LLVMArrayType) ElementType() mlir.Type {
	_, element, _ := strings.Cut(inside(t), " x ")
	return parseNested(t.Context(), element)
}

// NumElements returns the array's length.
func (t LLVMArrayType) NumElements() int {
	text, _, _ := strings.Cut(inside(t), " x ")
	length, err := strconv.Atoi(text)
	if err != nil {
		mlirimpl.Fail("the length of %s does not fit in an int", t)
	}
	return length
}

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
	return mustParse(ctx, ParseLLVMFunctionType, fmt.Sprintf("%s<%s (%s)>", name, returned, strings.Join(parameters, ", ")))
}

// Result returns the type of the result, and false if that is void.
func (t LLVMFunctionType) Result() (mlir.Type, bool) {
	if result, _ := splitList(inside(t)); result != "void" {
		return parseNested(t.Context(), result), true
	}
	return nil, false
}

// NumInputs returns the number of fixed inputs.
func (t LLVMFunctionType) NumInputs() int { return len(members(t)) }

// Input returns the type of input i.
func (t LLVMFunctionType) Input(i int) mlir.Type { return member(t, "input", i) }

// Inputs yields the types of the fixed inputs.
func (t LLVMFunctionType) Inputs() iter.Seq[mlir.Type] { return slices.Values(members(t)) }

// IsVarArg reports whether a call may pass more arguments.
func (t LLVMFunctionType) IsVarArg() bool { return strings.HasSuffix(inside(t), "...)") }

// LLVMStructTypeOpts holds what [NewLLVMStructType] can do without.
type LLVMStructTypeOpts struct {
	// Name identifies the struct. A context has one struct of each name.
	Name string
	// Packed leaves no padding between the elements.
	Packed bool
}

// NewLLVMStructType returns the type of a struct. It panics if a struct of the same name has other elements.
func NewLLVMStructType(ctx *mlir.Context, elements []mlir.Type, opts ...LLVMStructTypeOpts) LLVMStructType {
	const name = "!llvm.struct"
	o, head := mlirimpl.SoleOpts(opts), ""
	if o.Name != "" {
		head = mlir.NewStringAttr(ctx, o.Name).String() + ", "
	}
	if o.Packed {
		head += "packed "
	}
	return mustParse(ctx, ParseLLVMStructType, fmt.Sprintf("%s<%s(%s)>", name, head, strings.Join(typeTexts(ctx, name, elements), ", ")))
}

// Name returns the name that identifies the struct, and false if it has none.
func (t LLVMStructType) Name() (string, bool) {
	text := inside(t)
	if !strings.HasPrefix(text, `"`) {
		return "", false
	}
	// MLIR prints a quote within a string as \22.
	quoted := text[:2+strings.IndexByte(text[1:], '"')]
	return mustParse(t.Context(), (*mlir.Context).ParseAttribute, quoted).(mlir.StringAttr).Value(), true
}

// IsPacked reports whether there is no padding between the elements.
func (t LLVMStructType) IsPacked() bool {
	head, _ := splitList(inside(t))
	return strings.HasSuffix(head, "packed")
}

// NumElements returns the number of elements, which is 0 for an opaque struct.
func (t LLVMStructType) NumElements() int { return len(members(t)) }

// Element returns the type of element i.
func (t LLVMStructType) Element(i int) mlir.Type { return member(t, "element", i) }

// Elements yields the types of the elements.
func (t LLVMStructType) Elements() iter.Seq[mlir.Type] { return slices.Values(members(t)) }

func typeTexts(ctx *mlir.Context, name string, types []mlir.Type) []string {
	texts := make([]string, len(types))
	for i, t := range types {
		if t == nil {
			mlirimpl.Fail("cannot make an %s: a type in it is nil", name)
		}
		if t.Context() != ctx {
			mlirimpl.Fail("cannot make an %s: %s belongs to another Context", name, t)
		}
		texts[i] = t.String()
	}
	return texts
}

func mustParse[T any](ctx *mlir.Context, parse func(*mlir.Context, string) (T, error), text string) T {
	parsed, err := parse(ctx, text)
	if refusal := (*mlir.Error)(nil); errors.As(err, &refusal) {
		cause := refusal.Message
		if len(refusal.Diagnostics) > 0 {
			cause = refusal.Diagnostics[0].Message
		}
		mlirimpl.Fail("cannot make %s: %s", text, cause)
	}
	return parsed
}

// inside returns what a type prints between its outer angle brackets.
func inside(t mlir.Type) string {
	text := t.String()
	return text[strings.IndexByte(text, '<')+1 : len(text)-1]
}

// splitList cuts `head (a, b)` into its head and its items. Without a list, all of text is the head.
func splitList(text string) (head string, items []string) {
	head, depth, quoted, start := text, 0, false, 0
	for i, c := range text {
		switch {
		case c == '"':
			quoted = !quoted
		case quoted || c == '>' && text[i-1] == '-':
		case c == '(' && depth == 0:
			head, items, start, depth = strings.TrimSpace(text[:i]), nil, i+1, 1
		case depth == 1 && start > 0 && (c == ',' || c == ')'):
			if item := strings.TrimSpace(text[start:i]); item != "" {
				items = append(items, item)
			}
			if start = i + 1; c == ')' {
				start, depth = 0, 0
			}
		case strings.ContainsRune("<([{", c):
			depth++
		case strings.ContainsRune(">)]}", c):
			depth--
		}
	}
	return head, items
}

// members returns the types that a struct or a function type lists.
func members(t mlir.Type) (types []mlir.Type) {
	_, items := splitList(inside(t))
	for _, item := range items {
		if item != "..." {
			types = append(types, parseNested(t.Context(), item))
		}
	}
	return types
}

func member(t mlir.Type, what string, i int) mlir.Type {
	types := members(t)
	if i < 0 || i >= len(types) {
		mlirimpl.Fail("%s index %d is out of range: there are %d", what, i, len(types))
	}
	return types[i]
}

// parseNested parses a type as it prints within another, where this dialect's own lack their prefix.
func parseNested(ctx *mlir.Context, text string) mlir.Type {
	switch keyword, _, _ := strings.Cut(text, "<"); keyword {
	case "array", "func", "label", "metadata", "ppc_fp128", "ptr", "struct", "target", "token", "vec", "void", "x86_amx", "x86_mmx":
		text = "!llvm." + text
	}
	return mustParse(ctx, (*mlir.Context).ParseType, text)
}
