package ods

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/cpp"
)

// builtinAttrs maps C++ classes to the types of package mlir, which has one
// per storage class.
var builtinAttrs = map[string]string{
	"AffineMapAttr":             "AffineMapAttr",
	"ArrayAttr":                 "ArrayAttr",
	"DenseArrayAttr":            "DenseArrayAttr",
	"DenseElementsAttr":         "DenseElementsAttr",
	"DenseFPElementsAttr":       "DenseElementsAttr",
	"DenseIntElementsAttr":      "DenseElementsAttr",
	"DenseIntOrFPElementsAttr":  "DenseElementsAttr",
	"DenseTypedElementsAttr":    "DenseElementsAttr", // its name from MLIR 23 on
	"DenseResourceElementsAttr": "DenseResourceElementsAttr",
	"DenseStringElementsAttr":   "DenseElementsAttr",
	"DictionaryAttr":            "DictionaryAttr",
	"ElementsAttr":              "ElementsAttr",
	"FloatAttr":                 "FloatAttr",
	"IntegerAttr":               "IntegerAttr",
	"IntegerSetAttr":            "IntegerSetAttr",
	"LocationAttr":              "LocationAttr",
	"SparseElementsAttr":        "SparseElementsAttr",
	"StridedLayoutAttr":         "StridedLayoutAttr",
	"StringAttr":                "StringAttr",
	"SymbolRefAttr":             "SymbolRefAttr",
}

var builtinTypes = map[string]bool{
	"ComplexType": true, "FloatType": true, "FunctionType": true, "IndexType": true,
	"IntegerType": true, "MemRefType": true, "NoneType": true, "RankedTensorType": true,
	"ShapedType": true, "TupleType": true, "UnrankedMemRefType": true,
	"UnrankedTensorType": true, "VectorType": true,
}

var denseArrayElements = map[string]AttrType{
	"DenseBoolArrayAttr": {Kind: AttrBool},
	"DenseI8ArrayAttr":   {Kind: AttrInt, Scalar: "i8"},
	"DenseI16ArrayAttr":  {Kind: AttrInt, Scalar: "i16"},
	"DenseI32ArrayAttr":  {Kind: AttrInt, Scalar: "i32"},
	"DenseI64ArrayAttr":  {Kind: AttrInt, Scalar: "i64"},
	"DenseF32ArrayAttr":  {Kind: AttrFloat, Scalar: "f32"},
	"DenseF64ArrayAttr":  {Kind: AttrFloat, Scalar: "f64"},
}

// BuiltinAttr returns the type of package mlir for a C++ attribute class, or "".
func BuiltinAttr(cppType string) string { return builtinAttrs[builtinClass(cppType)] }

// BuiltinType returns the type of package mlir for a C++ type class, or "".
func BuiltinType(cppType string) string {
	if class := builtinClass(cppType); builtinTypes[class] {
		return class
	}
	return ""
}

// IsScalar reports whether t is a number, a bool, a string, a symbol or an enum.
func (t *AttrType) IsScalar() bool {
	switch t.Kind {
	case AttrInt, AttrFloat, AttrBool, AttrString, AttrSymbol, AttrEnum:
		return true
	}
	return false
}

// attrType classifies an attribute constraint that code in scope uses.
func (r *reader) attrType(rec *record, scope string, depth int) *AttrType {
	if t := r.attrTypes[rec]; t != nil {
		return t
	}
	chain := r.chain(rec, "baseAttr")
	t := r.classify(chain[len(chain)-1], scope, depth)
	t.Storage = r.cpp(rec, "storageType")
	r.attrTypes[rec] = &t
	return &t
}

func (r *reader) classify(rec *record, scope string, depth int) AttrType {
	if isEnum(rec) {
		return enumAsInteger(r.enums[r.enumKey(rec)])
	}
	storage := r.cpp(rec, "storageType")
	def := lookUp(r.defs, scope, storage)
	if rec.IsA("AttrDef") {
		def = r.defs[r.defKey(rec)]
	}
	if def != nil && !def.IsType {
		if def.Syntax != nil {
			return AttrType{Kind: AttrEnum, Enum: def.Syntax.Enum, Def: def}
		}
		return AttrType{Kind: AttrDef, Def: def}
	}

	class := builtinClass(storage)
	valueType := r.ref(rec, "valueType")
	switch class {
	case "BoolAttr":
		return AttrType{Kind: AttrBool}
	case "UnitAttr":
		return AttrType{Kind: AttrUnit}
	case "FlatSymbolRefAttr":
		return AttrType{Kind: AttrSymbol}
	case "StringAttr":
		if valueType == nil || r.constantType(valueType) == "none" {
			return AttrType{Kind: AttrString}
		}
	case "IntegerAttr", "FloatAttr":
		if t, ok := number(r.constantType(valueType)); ok {
			return t
		}
	case "TypeAttr":
		held := r.cpp(rec, "returnType")
		if def := lookUp(r.defs, scope, held); def != nil && def.IsType {
			return AttrType{Kind: AttrHoldsType, Def: def}
		}
		return AttrType{Kind: AttrHoldsType, Builtin: BuiltinType(held)}
	case "ArrayAttr":
		// Elements that are arrays are no scalars, so one level is enough.
		if element := r.ref(rec, "elementAttr"); element != nil && depth == 0 {
			chain := r.chain(element, "baseAttr")
			if elem := r.classify(chain[len(chain)-1], scope, depth+1); elem.IsScalar() {
				return AttrType{Kind: AttrArray, Elem: &elem}
			}
		}
	}
	if elem, ok := denseArrayElements[class]; ok {
		return AttrType{Kind: AttrDenseArray, Elem: &elem}
	}
	if name := builtinAttrs[class]; name != "" {
		return AttrType{Kind: AttrBuiltin, Builtin: name}
	}
	return AttrType{Kind: AttrAny}
}

func enumAsInteger(e *Enum) AttrType {
	if e == nil {
		return AttrType{Kind: AttrAny}
	}
	return AttrType{Kind: AttrEnum, Enum: e, Scalar: fmt.Sprintf("i%d", e.Width)}
}

// number classifies the values of an MLIR type, if Go has a type for them.
func number(mlirType string) (AttrType, bool) {
	switch mlirType {
	case "i1":
		return AttrType{Kind: AttrBool}, true
	case "f32", "f64":
		return AttrType{Kind: AttrFloat, Scalar: mlirType}, true
	}
	switch strings.TrimLeft(mlirType, "su") {
	case "index", "i8", "i16", "i32", "i64":
		return AttrType{Kind: AttrInt, Scalar: mlirType}, true
	}
	return AttrType{}, false
}

// attribute fills in a member from its attribute constraint.
func (r *reader) attribute(m *Member, rec *record, scope string) {
	m.Role = Attribute
	m.Attr = r.attrType(rec, scope, 0)
	if r.flag(rec, "isOptional") {
		m.Arity = Optional
	}
	if m.Attr.Kind == AttrUnit {
		m.Arity = Optional
		return
	}
	chain := r.chain(rec, "baseAttr")
	for i, link := range chain {
		// To mlir-tblgen, an OptionalAttr has no default, even if what it wraps has one.
		if value := r.text(link, "defaultValue"); value != "" && (i == 0 || !r.Whole) {
			m.setDefault(cpp.Parse(value))
			if m.Attr.Builtin == "DenseElementsAttr" {
				m.Default = denseDefault(cpp.Parse(r.text(chain[len(chain)-1], "constBuilderCall")), cpp.Parse(value))
			} else if m.Default == "" {
				builder := cmp.Or(r.text(chain[len(chain)-1], "constBuilderCall"), "$0")
				m.Default = r.singletonAttr(scope, cpp.Parse(strings.ReplaceAll(builder, "$0", value)))
			}
			return
		}
	}
}

// singletonAttr returns the text of the attribute without parameters that e makes, or "".
func (r *reader) singletonAttr(scope string, e *cpp.Expr) string {
	if !e.Is(cpp.Call) || len(e.Args) != 2 || !isContext(e.Args[1]) {
		return ""
	}
	class, isGet := strings.CutSuffix(e.Args[0].Text, "::get")
	if def := lookUp(r.defs, scope, cleanCpp(class)); isGet && def != nil && !def.IsType && def.isSingleton() {
		return "#" + def.Name()
	}
	return ""
}
