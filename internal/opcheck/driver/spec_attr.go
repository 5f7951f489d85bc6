package main

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// An attrSpec says how MLIR stores an attribute, or shows a property.
type attrSpec struct {
	class   string // in C++, without its namespaces
	scalar  string // the type of a number
	element *attrSpec
	boxed   bool // an optional property, shown as an array of no or one element

	enum *record
	def  *record // the AttrDef that holds the enum, if no integer does
}

var denseArrayClass = regexp.MustCompile(`^Dense(Bool|[IF]\d+)ArrayAttr$`)

func readAttr(attr *record) *attrSpec {
	for ref(attr, "baseAttr") != nil {
		attr = ref(attr, "baseAttr")
	}
	if attr.IsA("EnumInfo") {
		return integerEnum(attr)
	}
	storage := text(attr, "storageType")
	s := &attrSpec{class: unqualified(storage), scalar: scalarType(ref(attr, "valueType"))}
	if m := denseArrayClass.FindStringSubmatch(s.class); m != nil {
		s.element = &attrSpec{scalar: strings.Replace(strings.ToLower(m[1]), "bool", "i1", 1)}
	} else if element := ref(attr, "elementAttr"); element != nil {
		s.element = readAttr(element)
	}

	s.def = attr
	if !attr.IsA("AttrDef") && strings.Count(storage, "::") > 2 {
		s.def = find(attr, "AttrDef", "cppType", storage)
	}
	if s.enum = ref(s.def, "enum"); s.enum == nil {
		if params, _ := s.def.Field("parameters").AsDag(); len(params.Args) == 1 {
			cppType, _ := params.Args[0].Value.AsString()
			if param, ok := params.Args[0].Value.AsRecord(); ok {
				cppType = text(param, "cppType")
			}
			s.enum = find(attr, "EnumInfo", "className", unqualified(cppType))
		}
	}
	return s
}

// find returns the record of a class, in the dump of near, whose field has that text.
func find(near *record, class, field, value string) *record {
	for _, r := range near.Dump().DerivedFrom(class) {
		if text(r, field) == value {
			return r
		}
	}
	return nil
}

func integerEnum(enum *record) *attrSpec {
	return &attrSpec{class: "IntegerAttr", enum: enum, scalar: fmt.Sprint("i", number(enum, "bitwidth"))}
}

func scalarType(t *record) string {
	for _, class := range []string{"I", "SI", "UI", "F"} {
		if t.IsA(class) {
			return fmt.Sprint(strings.ToLower(class), number(t, "bitwidth"))
		}
	}
	if t.Name() == "Index" {
		return "index"
	}
	return ""
}

func readProperty(prop *record) *attrSpec {
	storage := text(prop, "storageType")
	switch storage {
	case "bool":
		return &attrSpec{class: "UnitAttr"}
	case "std::optional<int64_t>":
		return &attrSpec{class: "IntegerAttr", scalar: "i64", boxed: true}
	}
	if enum := find(prop, "EnumInfo", "cppType", storage); enum != nil {
		return integerEnum(enum)
	}
	// Spelling a value then fails, and names the op.
	return &attrSpec{class: storage}
}

// plainType returns the Go type that the manual gives one value of s, or nil if that is none of Go's own.
func (s *attrSpec) plainType() reflect.Type {
	switch {
	case s.enum != nil:
		return nil
	case s.class == "BoolAttr", s.class == "UnitAttr":
		return reflect.TypeFor[bool]()
	case s.class == "FlatSymbolRefAttr":
		return reflect.TypeFor[string]()
	case s.element != nil && s.element.element == nil && s.element.plainType() != nil:
		return reflect.SliceOf(s.element.plainType())
	case s.class == "", s.class == "IntegerAttr", s.class == "FloatAttr":
		return reflect.TypeOf(zeroOfScalar[strings.TrimPrefix(s.scalar, "s")])
	}
	return nil
}

var zeroOfScalar = map[string]any{
	"i1": false, "i8": int8(0), "i16": int16(0), "i32": int32(0), "i64": int64(0), "index": int64(0),
	"ui8": uint8(0), "ui16": uint16(0), "ui32": uint32(0), "ui64": uint64(0), "f32": float32(0), "f64": float64(0),
}

// spell returns the attribute that holds a Go value, in MLIR's syntax. That of an unset unit is "".
func (s *attrSpec) spell(value any) string {
	v := reflect.ValueOf(value)
	switch value := value.(type) {
	case mlir.Attribute:
		return value.String()
	case mlir.Type:
		return value.String()
	}
	switch {
	case s.boxed:
		return "[" + (&attrSpec{class: s.class, scalar: s.scalar}).spell(value) + "]"
	case s.enum != nil && s.def != nil:
		return s.spellEnum(v.Uint())
	case s.enum != nil:
		return fmt.Sprintf("%d : %s", v.Uint(), s.scalar)
	case s.class == "UnitAttr":
		return map[bool]string{true: "unit"}[v.Bool()]
	case s.class == "BoolAttr", s.class == "IntegerAttr" && s.scalar == "i1":
		return strconv.FormatBool(v.Bool())
	case s.class == "IntegerAttr", s.class == "FloatAttr":
		return literal(value) + " : " + s.scalar
	case s.class == "StringAttr":
		return quote(v.String())
	case s.class == "FlatSymbolRefAttr":
		return "@" + quote(v.String())
	case s.class == "ArrayAttr" && s.element != nil:
		return "[" + joinElements(v, s.element.spell) + "]"
	case s.element != nil && v.Len() == 0:
		return "array<" + s.element.scalar + ">"
	case s.element != nil:
		return "array<" + s.element.scalar + ": " + joinElements(v, literal) + ">"
	}
	failf("cannot spell a %T as a %s", value, s.class)
	return ""
}

func joinElements(list reflect.Value, spell func(any) string) string {
	var parts []string
	for _, element := range list.Seq2() {
		parts = append(parts, spell(element.Interface()))
	}
	return strings.Join(parts, ", ")
}

func literal(value any) string {
	if v := reflect.ValueOf(value); v.CanFloat() {
		return fmt.Sprintf("%.17e", v.Float())
	}
	return fmt.Sprint(value)
}

func quote(s string) string {
	var escaped strings.Builder
	for _, b := range []byte(s) {
		fmt.Fprintf(&escaped, `\%02X`, b)
	}
	return `"` + escaped.String() + `"`
}

var (
	keyword       = regexp.MustCompile(`^[A-Za-z_][\w$.]*$`)
	formatElement = regexp.MustCompile("`[^`]*`|\\$\\w+")
)

func (s *attrSpec) spellEnum(value uint64) string {
	cases := refs(s.enum, "enumerants")
	word := text(cases[slices.IndexFunc(cases, func(c *record) bool { return s.caseValue(c) == value })], "str")
	if !keyword.MatchString(word) {
		word = quote(word)
	}
	body := formatElement.ReplaceAllStringFunc(text(s.def, "assemblyFormat"), func(element string) string {
		if element[0] == '$' {
			return word
		}
		return strings.Trim(element, "`")
	})
	return fmt.Sprintf("#%s<%s %s>", text(ref(s.def, "dialect"), "name"), text(s.def, "mnemonic"), body)
}

// caseValue returns a case's value within the width of its enum.
func (s *attrSpec) caseValue(c *record) uint64 {
	return uint64(number(c, "value")) & (1<<number(s.enum, "bitwidth") - 1)
}

// isDefault reports whether a Go value is what the C++ expression says. It
// understands literals, enum cases and the empty list.
func (s *attrSpec) isDefault(value any, cpp string) (same, understood bool) {
	v := reflect.ValueOf(value)
	switch {
	case s.enum != nil && v.CanUint():
		for _, c := range refs(s.enum, "enumerants") {
			if text(c, "symbol") == unqualified(cpp) {
				return s.caseValue(c) == v.Uint(), true
			}
		}
	case v.Kind() == reflect.Slice && cpp == "{}":
		return v.Len() == 0, true
	case v.Kind() == reflect.String:
		want, err := strconv.Unquote(cpp)
		return want == v.String(), err == nil
	case v.Kind() == reflect.Bool:
		want, err := strconv.ParseBool(cpp)
		return want == v.Bool(), err == nil
	case v.CanInt(), v.CanUint(), v.CanFloat():
		want, err := strconv.ParseFloat(cpp, 64)
		return float32(want) == float32(v.Convert(reflect.TypeFor[float64]()).Float()), err == nil
	}
	return false, false
}
