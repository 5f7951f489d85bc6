package predicate

import (
	"regexp"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/cpp"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// kindTests maps the methods that classify a type to the kinds that they accept.
var kindTests = map[string][]string{
	"isInteger":                   {"integer"},
	"isSignlessInteger":           {"signless"},
	"isSignedInteger":             {"signed"},
	"isUnsignedInteger":           {"unsigned"},
	"isIndex":                     {"index"},
	"isIntOrIndex":                {"integer", "index"},
	"isIntOrFloat":                {"integer", "float"},
	"isIntOrIndexOrFloat":         {"integer", "index", "float"},
	"isSignlessIntOrIndex":        {"signless", "index"},
	"isSignlessIntOrFloat":        {"signless", "float"},
	"isSignlessIntOrIndexOrFloat": {"signless", "index", "float"},
	"isBF16":                      {"bf16"},
	"isTF32":                      {"tf32"},
	"isF16":                       {"f16"},
	"isF32":                       {"f32"},
	"isF64":                       {"f64"},
	"isF80":                       {"f80"},
	"isF128":                      {"f128"},
	"hasRank":                     {"ranked"},
	"hasStaticShape":              {"static"},
	"isScalable":                  {"scalable"},
}

// widthTests are the like that take a width, with the prefixes of the types that they accept.
var widthTests = map[string][]string{
	"isInteger": {"i", "si", "ui"}, "isSignlessInteger": {"i"}, "isSignedInteger": {"si"}, "isUnsignedInteger": {"ui"},
}

// builtinKinds maps the classes of namespace mlir to the kinds that they comprise.
var builtinKinds = map[string][]string{
	"Type": {"any"}, "Attribute": {"any"},

	"IntegerType": {"integer"}, "IndexType": {"index"}, "FloatType": {"float"}, "NoneType": {"none"},
	"BFloat16Type": {"bf16"}, "FloatTF32Type": {"tf32"},
	"ComplexType": {"complex"}, "TupleType": {"tuple"}, "FunctionType": {"function"}, "ShapedType": {"shaped"},
	"VectorType": {"vector"}, "FixedVectorType": {"fixed"}, "ScalableVectorType": {"scalable"},
	"RankedTensorType": {"tensor"}, "UnrankedTensorType": {"unranked_tensor"}, "TensorType": {"tensor", "unranked_tensor"},
	"MemRefType": {"memref"}, "UnrankedMemRefType": {"unranked_memref"}, "BaseMemRefType": {"memref", "unranked_memref"},

	"IntegerAttr": {"#integer"}, "BoolAttr": {"#bool"}, "FloatAttr": {"#float"}, "StringAttr": {"#string"},
	"UnitAttr": {"#unit"}, "TypeAttr": {"#type"}, "SymbolRefAttr": {"#symbol"}, "FlatSymbolRefAttr": {"#flat_symbol"},
	"ArrayAttr": {"#array"}, "DictionaryAttr": {"#dictionary"}, "TypedAttr": {"#typed"},
	"AffineMapAttr": {"#affine_map"}, "IntegerSetAttr": {"#integer_set"},
	"StridedLayoutAttr": {"#strided"}, "LocationAttr": {"#location"},
	"ElementsAttr": {"#elements"}, "DenseElementsAttr": {"#dense"}, "SparseElementsAttr": {"#sparse"},
	"DenseIntElementsAttr": {"#dense_int"}, "DenseFPElementsAttr": {"#dense_float"}, "DenseResourceElementsAttr": {"#resource"},
	"DenseArrayAttr": {"#dense_array"}, "DenseBoolArrayAttr": {"#array_i1"},
	"DenseI8ArrayAttr": {"#array_i8"}, "DenseI16ArrayAttr": {"#array_i16"},
	"DenseI32ArrayAttr": {"#array_i32"}, "DenseI64ArrayAttr": {"#array_i64"},
	"DenseF32ArrayAttr": {"#array_f32"}, "DenseF64ArrayAttr": {"#array_f64"},
}

var (
	floatClass = regexp.MustCompile(`^Float(\d\w*)Type$`)
	// Quantized types have no TypeDefs, yet are among the element types of most
	// tensor dialects, where one unknown alternative would let anything pass.
	quantizedClass = regexp.MustCompile(`^quant::\w*Quantized\w*Type$`)
)

// builtin returns the kinds that a builtin class comprises, or nil for any other class.
func (v env) builtin(class string) []string {
	name := strings.TrimPrefix(strings.TrimPrefix(class, "::"), "mlir::")
	if v.scope.Def(v.namespace, class) != nil {
		return nil
	}
	if m := floatClass.FindStringSubmatch(name); m != nil {
		return []string{"f" + m[1]}
	}
	return builtinKinds[name]
}

func (v env) isa(subject *expr, classes []string) *expr {
	if len(classes) == 0 {
		return nil
	}
	var terms []*expr
	for _, class := range classes {
		var term *expr
		switch def, kinds := v.scope.Def(v.namespace, class), v.builtin(class); {
		case def != nil:
			term = isa(subject, defKind(def))
		case len(kinds) > 0 && kinds[0] == "any":
			term = yes
		case len(kinds) > 0:
			term = isa(subject, kinds...)
		case quantizedClass.MatchString(cpp.Library(class)):
			term = isa(subject, "!quant.")
		}
		terms = append(terms, term)
	}
	return or(terms...)
}

// defKind ends in the dot if def has no mnemonic.
func defKind(def *ods.Def) string { return def.Sigil() + def.Dialect + "." + def.Mnemonic }
