package verify

import (
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// nodeOf returns nil unless v is a type or an attribute.
func nodeOf(v value) *core.Node {
	switch v := v.(type) {
	case mlir.Type:
		return core.TypeNode(v)
	case mlir.Attribute:
		return core.AttrNode(v)
	}
	return nil
}

func isBuiltin(v value) bool {
	n := nodeOf(v)
	return n != nil && !n.Opaque() && n.Class() == core.Class{}
}

// isa says whether a type or attribute is of a kind, which is one of:
//
//   - a dialect's type or attribute: "!llvm.ptr", "#arith.fastmath", or "!quant." if it has no mnemonic
//   - a kind of [isBuiltinAttr], after "#"
//   - a kind of [isBuiltinType]
func isa(v value, kind string) value {
	n := nodeOf(v)
	_, isType := v.(mlir.Type)
	if n == nil || isType == strings.HasPrefix(kind, "#") {
		return nil
	}
	if dialect, mnemonic, ok := strings.Cut(kind[1:], "."); ok {
		return isOfClass(n, core.Class{Dialect: dialect, Mnemonic: mnemonic})
	}
	switch {
	case n.Opaque():
		return implements(n, kind)
	case !isBuiltin(v):
		return registeredIs(v, kind)
	case isType:
		return isBuiltinType(v.(mlir.Type), kind)
	}
	return isBuiltinAttr(v.(mlir.Attribute), kind[1:])
}

// isOfClass allows for a dialect's hand-written parser, which may know spellings that ODS does not.
// Once that parser has run, its printer gives the mnemonic.
func isOfClass(n *core.Node, want core.Class) value {
	switch class := n.Class(); {
	case class.Dialect != want.Dialect:
		return false
	case want.Mnemonic == "":
		return nil
	case class == want:
		return true
	}
	def, _ := n.Def()
	return known(false, def != nil || !n.Opaque())
}

// interfaces maps the kinds that a dialect's type or attribute can be of to the
// interface that makes it so, or to "" if no row records that.
var interfaces = map[string]string{
	"shaped": "ShapedType", "ranked": "ShapedType", "static": "ShapedType", "float": "FloatType",
	"#typed": "TypedAttr", "#elements": "ElementsAttr", "#location": "", "value_semantics": "",
}

func implements(n *core.Node, kind string) value {
	name, open := interfaces[kind]
	def, dialect := n.Def()
	return known(false, !open || name != "" && def != nil && dialect.Link == table.LinkNone && !slices.Contains(def.Interfaces, name))
}

func is[T any](v value) bool {
	_, ok := v.(T)
	return ok
}

// isBuiltinType also knows each integer and float type by its spelling, such as "ui8".
func isBuiltinType(t mlir.Type, kind string) bool {
	switch t := t.(type) {
	case mlir.IntegerType:
		return kind == "integer" || kind == "signless" && t.IsSignless() || kind == "signed" && t.IsSigned() ||
			kind == "unsigned" && t.IsUnsigned() || kind == t.String()
	case mlir.FloatType:
		return kind == "float" || kind == t.String()
	case mlir.ShapedType:
		return isShaped(t, kind)
	}
	return kind == "index" && is[mlir.IndexType](t) || kind == "none" && is[mlir.NoneType](t) ||
		kind == "complex" && is[mlir.ComplexType](t) || kind == "tuple" && is[mlir.TupleType](t) ||
		kind == "function" && is[mlir.FunctionType](t)
}

func isShaped(t mlir.ShapedType, kind string) bool {
	switch vector, isVector := t.(mlir.VectorType); kind {
	case "shaped":
		return true
	case "ranked":
		return t.HasRank()
	case "static":
		return t.HasStaticShape()
	case "vector":
		return isVector
	case "fixed", "scalable":
		return isVector && vector.IsScalable() == (kind == "scalable")
	case "value_semantics":
		return isVector || is[mlir.RankedTensorType](t) || is[mlir.UnrankedTensorType](t)
	case "tensor":
		return is[mlir.RankedTensorType](t)
	case "unranked_tensor":
		return is[mlir.UnrankedTensorType](t)
	case "memref":
		return is[mlir.MemRefType](t)
	case "unranked_memref":
		return is[mlir.UnrankedMemRefType](t)
	}
	return false
}

func isBuiltinAttr(a mlir.Attribute, kind string) value {
	if kind == "typed" && is[mlir.TypedAttr](a) || kind == "elements" && is[mlir.ElementsAttr](a) {
		return true
	}
	switch a := a.(type) {
	case mlir.IntegerAttr:
		return kind == "integer" || kind == "bool" && a.Type() == a.Context().I1()
	case mlir.SymbolRefAttr:
		return kind == "symbol" || kind == "flat_symbol" && len(a.Nested()) == 0
	case mlir.DenseArrayAttr:
		return kind == "dense_array" || kind == "array_"+a.ElementType().String()
	case mlir.DenseElementsAttr:
		switch element := a.ShapedType().ElementType(); kind {
		case "dense_int":
			return is[mlir.IntegerType](element) || is[mlir.IndexType](element)
		case "dense_float":
			return isa(element, "float")
		}
		return kind == "dense"
	case mlir.FloatAttr:
		return kind == "float"
	case mlir.StringAttr:
		return kind == "string"
	case mlir.UnitAttr:
		return kind == "unit"
	case mlir.TypeAttr:
		return kind == "type"
	case mlir.ArrayAttr:
		return kind == "array"
	case mlir.DictionaryAttr:
		return kind == "dictionary"
	case mlir.AffineMapAttr:
		return kind == "affine_map"
	case mlir.IntegerSetAttr:
		return kind == "integer_set"
	case mlir.StridedLayoutAttr:
		return kind == "strided"
	case mlir.LocationAttr:
		return kind == "location"
	case mlir.SparseElementsAttr:
		return kind == "sparse"
	case mlir.DenseResourceElementsAttr:
		return kind == "resource"
	}
	return false
}
