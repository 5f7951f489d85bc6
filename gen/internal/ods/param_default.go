package ods

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/cpp"
)

// paramDefault translates a parameter's default from C++, as [Param.KnownDefault] has it.
func paramDefault(p *Param, e *cpp.Expr) any {
	if isValueInitialized(e, p.CppType) {
		if p.Value.Nullable {
			return nil
		}
		e = &cpp.Expr{Kind: cpp.List}
	} else if held := heldByAttr(e); held != nil && p.Value.Kind != ValueAttr {
		e = held
	}
	return constantOf(p.Value, e)
}

// heldByAttr returns the one argument that e wraps in an attribute, or nil.
func heldByAttr(e *cpp.Expr) *cpp.Expr {
	switch callee, args := e.Callee(); {
	case strings.HasSuffix(callee, "Attr::get") && len(args) == 2 && isContext(args[0]):
		return args[1]
	case strings.HasPrefix(callee, "$_builder.get") && strings.HasSuffix(callee, "Attr") && len(args) == 1:
		return args[0]
	}
	return nil
}

// isValueInitialized reports whether e is the zero or null of a C++ type.
func isValueInitialized(e *cpp.Expr, cppType string) bool {
	if e.IsEmptyList() || e.IsName("nullptr") || e.IsName("std::nullopt") {
		return true
	}
	callee, args := e.Callee()
	if !e.Is(cpp.Call) || callee == "" || len(args) > 1 || len(args) == 1 && !args[0].IsEmptyList() {
		return false
	}
	template, _, _ := strings.Cut(cppType, "<")
	return slices.Contains([]string{lastPart(strings.TrimSpace(template)), "string", "SmallVector"}, lastPart(callee))
}

func constantOf(v *Value, e *cpp.Expr) any {
	var text string
	switch v.Kind {
	case ValueBool:
		if text = literal(&AttrType{Kind: AttrBool}, e); text != "" {
			return text == "true"
		}
	case ValueInt:
		if v.Scalar != "" {
			text = literal(&AttrType{Kind: AttrInt, Scalar: v.Scalar}, e)
		}
	case ValueFloat:
		if text = literal(&AttrType{Kind: AttrFloat, Scalar: v.Scalar}, e); strings.HasPrefix(text, "0x") {
			return nil // an infinity, which is no constant in Go
		}
	case ValueString, ValueSymbol:
		if s, ok := e.Unquoted(); ok || e.IsEmptyList() {
			return s
		}
	case ValueEnum:
		value, ok := enumValue(v.Enum, e)
		if ok && (v.Enum.Bits || slices.ContainsFunc(v.Enum.Cases, func(c EnumCase) bool { return c.Value == value })) {
			text = strconv.FormatUint(value, 10)
		}
	case ValueList:
		return listConstant(v, e)
	case ValueType:
		if text = builtType(e); text != "" {
			return text
		}
	case ValueAttr:
		if text = builtAttr(e); text != "" {
			return text
		}
	}
	if text == "" {
		return nil
	}
	return Number(text)
}

func listConstant(v *Value, e *cpp.Expr) any {
	elements, ok := e.Elements()
	if !ok || len(elements) > 0 && (v.Elem.Kind == ValueType || v.Elem.Kind == ValueAttr) {
		return nil
	}
	list := make([]any, len(elements))
	for i, element := range elements {
		if list[i] = constantOf(v.Elem, element); list[i] == nil {
			return nil
		}
	}
	return list
}

// attrBuilders are the methods of Builder that make an attribute of one literal.
var attrBuilders = map[string]*AttrType{
	"getIndexAttr":      {Kind: AttrInt, Scalar: "index"},
	"getI8IntegerAttr":  {Kind: AttrInt, Scalar: "i8"},
	"getI16IntegerAttr": {Kind: AttrInt, Scalar: "i16"},
	"getI32IntegerAttr": {Kind: AttrInt, Scalar: "i32"},
	"getI64IntegerAttr": {Kind: AttrInt, Scalar: "i64"},
	"getI32ArrayAttr":   {Kind: AttrArray, Elem: &AttrType{Kind: AttrInt, Scalar: "i32"}},
	"getI64ArrayAttr":   {Kind: AttrArray, Elem: &AttrType{Kind: AttrInt, Scalar: "i64"}},
	"getArrayAttr":      {Kind: AttrBuiltin, Builtin: "ArrayAttr"},
	"getDictionaryAttr": {Kind: AttrBuiltin, Builtin: "DictionaryAttr"},
}

// builtAttr returns the text of the builtin attribute that C++ makes, or "".
func builtAttr(e *cpp.Expr) string {
	callee, args := e.Callee()
	switch t := attrBuilders[strings.TrimPrefix(callee, "$_builder.")]; {
	case t != nil && len(args) == 1:
		return defaultText(t, args[0])
	case callee == "IntegerAttr::get" && len(args) == 2:
		if t, ok := number(builtType(args[0])); ok {
			return defaultText(&t, args[1])
		}
	case callee == "ArrayAttr::get" && heldByAttr(e).IsEmptyList():
		return "[]"
	case callee == "DictionaryAttr::get" && len(args) == 1 && isContext(args[0]):
		return "{}"
	}
	return ""
}
