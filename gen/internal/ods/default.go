package ods

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// defaultText translates a default value from C++ to MLIR's syntax. It returns
// "" for anything but literals and enum cases.
func defaultText(t *AttrType, cpp string) string {
	cpp = strings.TrimSpace(cpp)
	switch t.Kind {
	case AttrArray, AttrDenseArray:
		return arrayDefault(t, cpp)
	case AttrBuiltin:
		if cpp == "{}" {
			return map[string]string{"ArrayAttr": "[]", "DictionaryAttr": "{}"}[t.Builtin]
		}
	case AttrEnum:
		value, ok := enumValue(t.Enum, cpp)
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
		if text := literal(t, cpp); text != "" {
			return text + " : " + t.Scalar
		}
	case AttrBool, AttrString, AttrSymbol:
		return literal(t, cpp)
	}
	return ""
}

func listElements(cpp string) ([]string, bool) {
	inner, ok := strings.CutPrefix(strings.TrimSpace(cpp), "{")
	inner, closed := strings.CutSuffix(inner, "}")
	if !ok || !closed {
		return nil, false
	}
	if strings.TrimSpace(inner) == "" {
		return nil, true
	}
	return splitArguments(inner), true
}

func arrayDefault(t *AttrType, cpp string) string {
	elements, ok := listElements(cpp)
	if !ok {
		return ""
	}
	translate := defaultText
	if t.Kind == AttrDenseArray {
		translate = literal
	}
	for i, element := range elements {
		if elements[i] = translate(t.Elem, element); elements[i] == "" {
			return ""
		}
	}
	list := strings.Join(elements, ", ")
	if t.Kind == AttrArray {
		return "[" + list + "]"
	}
	scalar := t.Elem.Scalar
	if t.Elem.Kind == AttrBool {
		scalar = "i1"
	}
	if list == "" {
		return "array<" + scalar + ">"
	}
	return "array<" + scalar + ": " + list + ">"
}

var rankedIntegers = regexp.MustCompile(`RankedTensorType::get\(\{(\d+)\}, \$_builder\.getIntegerType\((\d+)\)\)`)

// denseDefault translates the default of a one-dimensional elements attribute,
// whose type shows only in the C++ that builds it.
func denseDefault(builderCall, cpp string) string {
	m := rankedIntegers.FindStringSubmatch(builderCall)
	elements, ok := listElements(cpp)
	if m == nil || !ok || m[1] != strconv.Itoa(len(elements)) {
		return ""
	}
	elem, ok := number("i" + m[2])
	for i, element := range elements {
		if elements[i] = literal(&elem, element); !ok || elements[i] == "" {
			return ""
		}
	}
	return fmt.Sprintf("dense<[%s]> : tensor<%sxi%s>", strings.Join(elements, ", "), m[1], m[2])
}

var staticCast = regexp.MustCompile(`^static_cast<[\w:\s]+>\(([^()]*)\)$`)

// literal translates a C++ literal, leaving out its type.
func literal(t *AttrType, cpp string) string {
	if m := staticCast.FindStringSubmatch(cpp); m != nil {
		cpp = strings.TrimSpace(m[1])
	}
	switch t.Kind {
	case AttrBool:
		return map[string]string{"true": "true", "1": "true", "false": "false", "0": "false", "{}": "false"}[cpp]
	case AttrInt:
		return integerLiteral(t.Scalar, cpp)
	case AttrFloat:
		f, err := strconv.ParseFloat(strings.TrimRight(strings.Replace(cpp, "{}", "0", 1), "fFlL"), 64)
		if err != nil || math.IsInf(f, 0) || math.IsNaN(f) {
			return ""
		}
		// MLIR wants a point in every float.
		text := strconv.FormatFloat(f, 'g', -1, 64)
		if mantissa, _, _ := strings.Cut(text, "e"); !strings.Contains(mantissa, ".") {
			text = mantissa + ".0" + text[len(mantissa):]
		}
		return text
	case AttrString, AttrSymbol:
		s, err := strconv.Unquote(cpp)
		switch {
		case err != nil || cpp[0] != '"':
			return ""
		case t.Kind == AttrSymbol:
			return "@" + keywordOrString(s)
		}
		return quote(s)
	}
	return ""
}

// integerLiteral converts as C++ does: the value wraps around to fit.
func integerLiteral(scalar, cpp string) string {
	cpp = strings.TrimRight(strings.Replace(cpp, "{}", "0", 1), "uUlL")
	digits, negative := strings.CutPrefix(cpp, "-")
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

func enumValue(e *Enum, cpp string) (uint64, bool) {
	if cpp == "{}" {
		return 0, true
	}
	var value uint64
	for part := range strings.SplitSeq(cpp, "|") {
		_, symbol := splitCpp(strings.TrimSpace(part))
		found := false
		for _, c := range e.Cases {
			if c.Symbol == symbol {
				value, found = value|c.Value, true
			}
		}
		if !found {
			return 0, false
		}
	}
	return value, true
}

var bareKeyword = regexp.MustCompile(`^[A-Za-z_][\w$.]*$`)

func keywordOrString(s string) string {
	if bareKeyword.MatchString(s) {
		return s
	}
	return quote(s)
}

// quote returns s as an MLIR string literal.
func quote(s string) string {
	var b strings.Builder
	b.WriteByte('"')
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			fmt.Fprintf(&b, `\%02X`, c)
		} else {
			b.WriteByte(c)
		}
	}
	b.WriteByte('"')
	return b.String()
}
