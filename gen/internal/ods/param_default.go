package ods

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	namespaces = regexp.MustCompile(`(::)?(\w+::)*|\s+`)
	// attrOfLiteral matches C++ that wraps one argument in an attribute.
	attrOfLiteral  = regexp.MustCompile(`(?s)^(?:[\w:]+Attr::get\(\s*\$_ctxt\s*,|\$_builder\.get\w+Attr\()(.*)\)$`)
	integerOfType  = regexp.MustCompile(`^IntegerAttr::get\((.*),([^,()]+)\)$`)
	builderInteger = regexp.MustCompile(`^\$_builder\.get(?:I(\d+)Integer|Index)Attr\((.*)\)$`)
	builderArray   = regexp.MustCompile(`^\$_builder\.getI(32|64)ArrayAttr\((.*)\)$`)
)

// paramDefault translates a parameter's default from C++, as [Param.KnownDefault] has it.
func paramDefault(p *Param) any {
	v, cpp := p.Value, p.Default
	if isValueInitialized(p) {
		if v.Nullable {
			return nil
		}
		cpp = "{}"
	} else if m := attrOfLiteral.FindStringSubmatch(cpp); m != nil && v.Kind != ValueAttr {
		cpp = strings.TrimSpace(m[1])
	}
	return constantOf(v, cpp)
}

// isValueInitialized reports whether a default is its C++ type's zero or null.
func isValueInitialized(p *Param) bool {
	cpp, cppType := namespaces.ReplaceAllString(p.Default, ""), namespaces.ReplaceAllString(p.CppType, "")
	if cpp == "nullptr" || cpp == "nullopt" {
		return true
	}
	if !strings.HasSuffix(cpp, "()") && !strings.HasSuffix(cpp, "{}") {
		return false
	}
	class := cpp[:len(cpp)-2]
	return class == "" || class == cppType || class == "string" || strings.HasPrefix(class, "SmallVector<")
}

func constantOf(v *Value, cpp string) any {
	var text string
	switch v.Kind {
	case ValueBool:
		if text = literal(&AttrType{Kind: AttrBool}, cpp); text != "" {
			return text == "true"
		}
	case ValueInt:
		if v.Scalar != "" {
			text = literal(&AttrType{Kind: AttrInt, Scalar: v.Scalar}, cpp)
		}
	case ValueFloat:
		text = literal(&AttrType{Kind: AttrFloat}, cpp)
	case ValueString, ValueSymbol:
		if s, err := strconv.Unquote(cpp); cpp == "{}" || err == nil && cpp[0] == '"' {
			return s
		}
	case ValueEnum:
		value, ok := enumValue(v.Enum, cpp)
		if ok && (v.Enum.Bits || slices.ContainsFunc(v.Enum.Cases, func(c EnumCase) bool { return c.Value == value })) {
			text = strconv.FormatUint(value, 10)
		}
	case ValueList:
		return listConstant(v, cpp)
	case ValueType, ValueAttr:
		if text = builtNode(v.Kind, cpp); text != "" {
			return text
		}
	}
	if text == "" {
		return nil
	}
	return Number(text)
}

func listConstant(v *Value, cpp string) any {
	elements, ok := listElements(cpp)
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

var (
	contextSpellings = strings.NewReplacer("$_ctxt", "$_builder.getContext()")
	emptyAttrs       = map[string]string{
		"$_builder.getArrayAttr({})": "[]", "ArrayAttr::get($_builder.getContext(),{})": "[]",
		"$_builder.getDictionaryAttr({})": "{}", "DictionaryAttr::get($_builder.getContext())": "{}",
	}
)

// builtNode returns the text of the builtin type or attribute that C++ makes, or "".
func builtNode(kind ValueKind, cpp string) string {
	cpp = cppNoise.ReplaceAllString(contextSpellings.Replace(cpp), "")
	if kind == ValueType {
		return builtType(cpp, 0)
	}
	integer := func(scalar, cpp string) string {
		if t, ok := number(scalar); ok {
			return defaultText(&t, cpp)
		}
		return ""
	}
	if m := integerOfType.FindStringSubmatch(cpp); m != nil {
		return integer(builtType(m[1], 0), m[2])
	}
	if m := builderInteger.FindStringSubmatch(cpp); m != nil && m[1] == "" {
		return integer("index", m[2])
	} else if m != nil {
		return integer("i"+m[1], m[2])
	}
	if m := builderArray.FindStringSubmatch(cpp); m != nil {
		return arrayDefault(&AttrType{Kind: AttrArray, Elem: &AttrType{Kind: AttrInt, Scalar: "i" + m[1]}}, m[2])
	}
	return emptyAttrs[cpp]
}
