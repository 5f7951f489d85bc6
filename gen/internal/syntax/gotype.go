package syntax

import (
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// paramType returns the Go type in which a hook has a parameter: its getter's, or
// a pointer to that if the parameter can be absent and that type cannot be nil.
func (c *compiler) paramType(p *ods.Param) string {
	goType := c.valueType(p.Value)
	if p.Default != "" && p.KnownDefault == nil && !strings.HasPrefix(goType, "*") &&
		p.Value.Kind != ods.ValueType && p.Value.Kind != ods.ValueAttr && p.Value.Kind != ods.ValueAffineMap && p.Value.Kind != ods.ValueList {
		return "*" + goType
	}
	return goType
}

func (c *compiler) valueType(v *ods.Value) string {
	switch wrapper, isWrapped := c.pkg.Def(v.Def); {
	case v.Kind == ods.ValueInt && v.Scalar == "":
		return "*big.Int"
	case v.Kind == ods.ValueInt || v.Kind == ods.ValueFloat:
		return strings.NewReplacer("ui", "uint", "i", "int", "f", "float").Replace(v.Scalar)
	case v.Kind == ods.ValueBool:
		return "bool"
	case v.Kind == ods.ValueEnum:
		return refSource(c.pkg.Enum(v.Enum).Go)
	case v.Kind == ods.ValueAffineMap:
		return "mlir.AffineMap"
	case v.Kind == ods.ValueList:
		return "[]" + c.valueType(v.Elem)
	case v.Kind != ods.ValueType && v.Kind != ods.ValueAttr:
		return "string"
	case v.Builtin != "":
		return "mlir." + v.Builtin
	case isWrapped:
		return refSource(wrapper)
	case v.Kind == ods.ValueType:
		return "mlir.Type"
	}
	return "mlir.Attribute"
}

func refSource(r names.Ref) string {
	if r.Path == "" {
		return r.Name
	}
	return r.Package + "." + r.Name
}
