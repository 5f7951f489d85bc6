package ods

import (
	"regexp"
	"slices"
	"strings"

	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

// A ValueKind says what a parameter of a type or attribute holds.
type ValueKind int

// The kinds of value, with the fields of [Value] that each uses.
const (
	ValueText      ValueKind = iota // only C++ knows its syntax; with an Elem, it has several values between commas
	ValueInt                        // Scalar, which is "" for an integer of any width
	ValueFloat                      // Scalar
	ValueBool                       //
	ValueString                     //
	ValueSymbol                     // a flat symbol reference
	ValueEnum                       // Enum, Quoted, and the Def that holds it, if any
	ValueType                       // Builtin, Def or neither
	ValueAttr                       // Builtin, Def or neither
	ValueAffineMap                  //
	ValueList                       // Elem, Open, Close
)

// A Value is what a parameter holds, and how that is printed.
type Value struct {
	Kind    ValueKind
	Scalar  string // an MLIR type: "i32", "ui8", "f64"
	Builtin string // a builtin class, by its name in package mlir
	Def     *Def
	Enum    *Enum
	Quoted  bool // several bits are printed as one string

	Elem        *Value
	Open, Close string

	// Nullable says that its C++ type has an empty state besides these values.
	Nullable bool
	// Stripped says that it is of a class written in C++, which may print it without its dialect.
	Stripped bool
}

var cppNumbers = map[string]string{
	"int8_t": "i8", "int16_t": "i16", "int32_t": "i32", "int64_t": "i64",
	"uint8_t": "ui8", "uint16_t": "ui16", "uint32_t": "ui32", "uint64_t": "ui64",
	"short": "i16", "int": "i32", "signed": "i32", "long": "i64", "long long": "i64",
	"ssize_t": "i64", "intptr_t": "i64", "ptrdiff_t": "i64", "size_t": "ui64", "uintptr_t": "ui64",
	"unsigned short": "ui16", "unsigned": "ui32", "unsigned int": "ui32", "unsigned long": "ui64", "unsigned long long": "ui64",
	"APInt": "", "APSInt": "", "float": "f32", "double": "f64", "APFloat": "f64",
}

// cppValues are the classes whose Go value is no type or attribute.
var cppValues = map[string]Value{
	"bool":              {Kind: ValueBool},
	"StringRef":         {Kind: ValueString},
	"string":            {Kind: ValueString},
	"AffineMap":         {Kind: ValueAffineMap, Nullable: true},
	"BoolAttr":          {Kind: ValueBool, Nullable: true},
	"StringAttr":        {Kind: ValueString, Nullable: true},
	"FlatSymbolRefAttr": {Kind: ValueSymbol, Nullable: true},
	"TypeAttr":          {Kind: ValueType, Nullable: true},
	"UnitAttr":          {Kind: ValueAttr, Builtin: "UnitAttr", Nullable: true},
}

var (
	locationClass = regexp.MustCompile(`^(Location|(CallSite|FileLineCol|Fused|Name|Opaque|Unknown)Loc|FileLineColRange)$`)
	attrClass     = regexp.MustCompile(`(Attr|Attribute)(Interface)?$`)
	typeClass     = regexp.MustCompile(`Type(Interface)?$`)
)

// A classifier tells what the C++ types of parameters hold.
type classifier struct {
	*reader
	interfaces map[string]*Value // of types and attributes, by C++ name
	aliases    map[string]*Value // dense arrays that go by the name of their ODS constraint
}

func (r *reader) newClassifier(dumps []*tblgenjson.Dump) *classifier {
	c := &classifier{reader: r, interfaces: map[string]*Value{}, aliases: map[string]*Value{}}
	for _, dump := range dumps {
		for class, kind := range map[string]ValueKind{"TypeInterface": ValueType, "AttrInterface": ValueAttr} {
			for _, rec := range dump.DerivedFrom(class) {
				c.interfaces[qualify(r.cpp(rec, "cppNamespace"), r.text(rec, "cppInterfaceName"))] = &Value{Kind: kind, Nullable: true}
			}
		}
		for _, rec := range dump.DerivedFrom("DenseArrayAttrBase") {
			// As in a def's own name, what precedes an underscore is no part of the class.
			alias := rec.Name()[strings.Index(rec.Name(), "_")+1:]
			if v := denseValue(builtinClass(r.cpp(rec, "storageType"))); v != nil {
				c.aliases[strings.Clone(alias)] = v
			}
		}
	}
	return c
}

func denseValue(class string) *Value {
	elem, ok := denseArrayElements[class]
	if !ok {
		return nil
	}
	kind := map[AttrKind]ValueKind{AttrBool: ValueBool, AttrInt: ValueInt, AttrFloat: ValueFloat}[elem.Kind]
	return &Value{Kind: ValueList, Elem: &Value{Kind: kind, Scalar: elem.Scalar}, Open: "[", Close: "]", Nullable: true}
}

// paramValue goes by a parameter's printer, since its parser must read what that writes.
func (c *classifier) paramValue(p *Param, scope string, qualified bool) *Value {
	v := c.value(p.CppType, scope, qualified, 0)
	printer, output := strings.TrimSpace(p.Printer), printedBy(p.Printer)
	brackets := bracketedList.FindStringSubmatch(output)
	switch {
	case p.SelfType && v.Kind != ValueType:
		return &Value{Kind: ValueType, Nullable: true}
	case v.Kind == ValueString && output == `"`+printsSelf+`"`:
	case v.Kind == ValueEnum && v.Def == nil && slices.Contains(p.Classes, "EnumParameter") && printer != "":
		v.Quoted = false
	case v.Kind == ValueList && v.Open == "" && brackets != nil:
		v.Open, v.Close = brackets[1], brackets[2]
	case printer != "" && !qualified && output != printsSelf,
		v.Kind == ValueString && !v.Nullable && p.Parser != "": // it is printed without quotes
		v = Value{}
	}
	if v.Kind == ValueText {
		v = Value{Nullable: true, Elem: v.Elem}
	}
	return &v
}

// value classifies a C++ type that code in scope names.
func (c *classifier) value(cppType, scope string, qualified bool, depth int) Value {
	const maxTemplates = 4
	cppType = cleanCpp(strings.TrimPrefix(oneLine(cppType), "const "))
	if depth > maxTemplates {
		return Value{}
	}
	if inner, ok := templateArgument(cppType, "optional"); ok {
		v := c.value(inner, scope, true, depth+1)
		v.Nullable = true
		return v
	}
	if inner, ok := templateArgument(cppType, "ArrayRef", "SmallVector", "vector"); ok {
		elem := c.value(inner, scope, qualified, depth+1)
		if elem.Kind == ValueText || elem.Kind == ValueList && elem.Open == "" {
			return Value{Elem: &Value{}}
		}
		return Value{Kind: ValueList, Elem: &elem}
	}
	if def := lookUp(c.defs, scope, cppType); def != nil {
		return defValue(def)
	}
	return c.named(cppType, scope, qualified)
}

func defValue(def *Def) Value {
	switch {
	case def.Syntax != nil:
		return Value{Kind: ValueEnum, Enum: def.Syntax.Enum, Def: def, Nullable: true,
			Quoted: def.Syntax.Enum.QuotedBits && def.Params[0].Printer == ""}
	case def.IsType:
		return Value{Kind: ValueType, Def: def, Nullable: true}
	}
	return Value{Kind: ValueAttr, Def: def, Nullable: true}
}

func (c *classifier) named(cppType, scope string, qualified bool) Value {
	namespace, class := splitCpp(cppType)
	if slices.Contains([]string{"", "mlir", "llvm", "std"}, namespace) {
		if v, ok := cppValues[class]; ok {
			return v
		}
		if scalar, ok := cppNumbers[class]; ok && strings.HasPrefix(scalar, "f") {
			return Value{Kind: ValueFloat, Scalar: scalar}
		} else if ok {
			return Value{Kind: ValueInt, Scalar: scalar}
		}
	}
	if e := c.enumNamed(scope, cppType); e != nil && class != "Type" && class != "Attribute" {
		return Value{Kind: ValueEnum, Enum: e, Quoted: e.QuotedBits}
	}
	switch dense, iface := c.aliases[class], lookUp(c.interfaces, scope, cppType); {
	case dense != nil && qualified:
		return Value{Kind: ValueAttr, Builtin: "DenseArrayAttr", Nullable: true}
	case dense != nil:
		return *dense
	case BuiltinType(cppType) != "":
		return Value{Kind: ValueType, Builtin: BuiltinType(cppType), Nullable: true}
	case BuiltinAttr(cppType) != "":
		return Value{Kind: ValueAttr, Builtin: BuiltinAttr(cppType), Nullable: true}
	case locationClass.MatchString(builtinClass(cppType)):
		return Value{Kind: ValueAttr, Builtin: "LocationAttr", Nullable: true}
	case iface != nil:
		return *iface
	case strings.Contains(cppType, "<"):
	// Classes written in C++ are known only by MLIR's naming convention.
	case attrClass.MatchString(class):
		return Value{Kind: ValueAttr, Nullable: true, Stripped: !isMLIRs(cppType)}
	case typeClass.MatchString(class):
		return Value{Kind: ValueType, Nullable: true, Stripped: !isMLIRs(cppType)}
	}
	return Value{}
}

// isMLIRs reports whether a class is certainly one of namespace mlir itself.
func isMLIRs(class string) bool {
	namespace, last := splitCpp(class)
	return namespace == "mlir" || namespace == "" && slices.Contains([]string{"Type", "Attribute", "TypedAttr", "DistinctAttr", "TensorType", "BaseMemRefType"}, last)
}
