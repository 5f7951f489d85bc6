package ods

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/cpp"
	"github.com/mlirgo/mlirgo/internal/mlirtext"
)

func (m *Member) setDefault(e *cpp.Expr) {
	e = cpp.Fold(e)
	m.HasDefault, m.Default = true, defaultText(m.Attr, e)
	if v := m.Attr.value(); v != nil && m.Default != "" {
		m.KnownDefault = constantOf(v, e)
	}
}

var plainValues = map[AttrKind]ValueKind{
	AttrInt: ValueInt, AttrFloat: ValueFloat, AttrBool: ValueBool, AttrString: ValueString, AttrSymbol: ValueSymbol,
	AttrEnum: ValueEnum, AttrArray: ValueList, AttrDenseArray: ValueList,
}

// value returns the scalar or list that t holds, or nil.
func (t *AttrType) value() *Value {
	if t == nil || plainValues[t.Kind] == ValueText {
		return nil
	}
	return &Value{Kind: plainValues[t.Kind], Scalar: t.Scalar, Enum: t.Enum, Elem: t.Elem.value()}
}

// defaultText translates a default value from C++ to MLIR's syntax. It returns
// "" for anything but literals and enum cases, so fold e first.
func defaultText(t *AttrType, e *cpp.Expr) string {
	switch t.Kind {
	case AttrArray, AttrDenseArray:
		return arrayDefault(t, e)
	case AttrBuiltin:
		if e.IsEmptyList() {
			return map[string]string{"ArrayAttr": "[]", "DictionaryAttr": "{}"}[t.Builtin]
		}
	case AttrEnum:
		value, ok := enumValue(t.Enum, e)
		if !ok {
			return ""
		}
		if t.Def == nil {
			return fmt.Sprintf("%d : %s", value, t.Scalar)
		}
		if text, ok := t.Enum.Format(value); ok {
			return "#" + t.Def.Dialect + "<" + t.Def.Syntax.Prefix + text + t.Def.Syntax.Suffix + ">"
		}
	case AttrInt, AttrFloat:
		if text := literal(t, e); text != "" {
			return text + " : " + t.Scalar
		}
	case AttrBool, AttrString, AttrSymbol:
		return literal(t, e)
	}
	return ""
}

// listText translates each element of a braced list, and joins them with commas.
func listText(elem *AttrType, e *cpp.Expr, translate func(*AttrType, *cpp.Expr) string) (string, bool) {
	elements, ok := e.Elements()
	texts := make([]string, len(elements))
	for i, element := range elements {
		texts[i] = translate(elem, element)
	}
	return strings.Join(texts, ", "), ok && !slices.Contains(texts, "")
}

func arrayDefault(t *AttrType, e *cpp.Expr) string {
	if t.Kind == AttrArray {
		if list, ok := listText(t.Elem, e, defaultText); ok {
			return "[" + list + "]"
		}
		return ""
	}
	scalar := t.Elem.Scalar
	if t.Elem.Kind == AttrBool {
		scalar = "i1"
	}
	switch list, ok := listText(t.Elem, e, literal); {
	case !ok:
		return ""
	case list == "":
		return "array<" + scalar + ">"
	default:
		return "array<" + scalar + ": " + list + ">"
	}
}

// denseDefault translates the default of a one-dimensional elements attribute,
// whose type shows only in the C++ that builds it.
func denseDefault(builderCall, e *cpp.Expr) string {
	for part := range builderCall.All {
		callee, args := part.Callee()
		if callee != "RankedTensorType::get" || len(args) != 2 {
			continue
		}
		scalar := builtType(args[1])
		elem, isNumber := number(scalar)
		list, ok := listText(&elem, e, literal)
		if isNumber && ok && builtType(part) == fmt.Sprintf("tensor<%dx%s>", len(e.Args), scalar) {
			return "dense<[" + list + "]> : " + builtType(part)
		}
	}
	return ""
}

// literal translates a C++ literal, leaving out its type.
func literal(t *AttrType, e *cpp.Expr) string {
	if callee, args := e.Callee(); callee == "static_cast" && len(args) == 1 {
		e = args[0]
	}
	digits := e.Digits()
	if e.IsEmptyList() {
		digits = "0"
	}
	switch t.Kind {
	case AttrBool:
		if e.IsName("true") || e.IsName("false") {
			return e.Text
		}
		return map[string]string{"1": "true", "0": "false"}[digits]
	case AttrInt:
		return integerLiteral(t.Scalar, digits)
	case AttrFloat:
		return floatLiteral(t.Scalar, digits)
	case AttrString:
		if s, ok := e.Unquoted(); ok {
			return mlirtext.Quote(s)
		}
	case AttrSymbol:
		if s, ok := e.Unquoted(); ok {
			return "@" + mlirtext.KeywordOrString(s)
		}
	}
	return ""
}

func floatLiteral(scalar, digits string) string {
	bits := 64
	if scalar == "f32" {
		bits = 32
	}
	f, err := strconv.ParseFloat(digits, bits)
	switch {
	case err != nil || math.IsNaN(f):
		return ""
	case math.IsInf(f, 0) && bits == 32:
		return fmt.Sprintf("0x%X", math.Float32bits(float32(f)))
	case math.IsInf(f, 0):
		return fmt.Sprintf("0x%X", math.Float64bits(f))
	}
	// MLIR wants a point in every float.
	text := strconv.FormatFloat(f, 'g', -1, bits)
	if mantissa, _, _ := strings.Cut(text, "e"); !strings.Contains(mantissa, ".") {
		text = mantissa + ".0" + text[len(mantissa):]
	}
	return text
}

// integerLiteral converts as C++ does: the value wraps around to fit.
func integerLiteral(scalar, digits string) string {
	digits, negative := strings.CutPrefix(digits, "-")
	n, err := strconv.ParseUint(digits, 0, 64)
	if err != nil {
		return ""
	}
	if negative {
		n = -n
	}
	shift := 0
	if width, err := strconv.Atoi(strings.TrimLeft(scalar, "sui")); err == nil {
		shift = 64 - width
	}
	if scalar[0] == 'u' {
		return strconv.FormatUint(n<<shift>>shift, 10)
	}
	return strconv.FormatInt(int64(n<<shift)>>shift, 10)
}

func enumValue(enum *Enum, e *cpp.Expr) (uint64, bool) {
	if e.IsEmptyList() {
		return 0, true
	}
	var value uint64
	for _, part := range e.Operands("|") {
		i := slices.IndexFunc(enum.Cases, func(c EnumCase) bool { return part.Is(cpp.Name) && c.Symbol == lastPart(part.Text) })
		if i < 0 {
			return 0, false
		}
		value |= enum.Cases[i].Value
	}
	return value, true
}
