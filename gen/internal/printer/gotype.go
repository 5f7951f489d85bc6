package printer

import (
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

func ref(r names.Ref) *jen.Statement {
	if r.Path == "" {
		return jen.Id(r.Name)
	}
	return jen.Qual(r.Path, r.Name)
}

// memberType returns the type that a member's getter returns.
func (f *file) memberType(m *ods.Member) *jen.Statement {
	switch m.Role {
	case ods.Operand, ods.Result:
		return repeated(m, mlir("Value"))
	case ods.Region:
		return repeated(m, mlir("Region"))
	case ods.Successor:
		return repeated(m, mlir("Block"))
	}
	return f.attrType(m.Attr)
}

func repeated(m *ods.Member, element *jen.Statement) *jen.Statement {
	switch m.Arity {
	case ods.Variadic:
		return jen.Index().Add(element)
	case ods.VariadicOfVariadic:
		return jen.Index().Index().Add(element)
	}
	return element
}

func (f *file) attrType(t *ods.AttrType) *jen.Statement {
	switch t.Kind {
	case ods.AttrInt, ods.AttrFloat:
		return jen.Id(numberType(t.Scalar))
	case ods.AttrBool, ods.AttrUnit:
		return jen.Bool()
	case ods.AttrString, ods.AttrSymbol:
		return jen.String()
	case ods.AttrEnum:
		return ref(f.pkg.Enum(t.Enum).Go)
	case ods.AttrArray, ods.AttrDenseArray:
		return jen.Index().Add(f.attrType(t.Elem))
	}
	if t.Builtin != "" {
		return mlir(t.Builtin)
	}
	if wrapper, ok := f.pkg.Def(t.Def); ok {
		return ref(wrapper)
	}
	if t.Kind == ods.AttrHoldsType {
		return mlir("Type")
	}
	return mlir("Attribute")
}

// numberType returns the Go type for the values of an MLIR type.
func numberType(scalar string) string {
	width := strings.TrimLeft(scalar, "fsui")
	switch {
	case scalar == "index":
		return "int64"
	case scalar[0] == 'f':
		return "float" + width
	case scalar[0] == 'u':
		return "uint" + width
	}
	return "int" + width
}

// A codec says how values of one kind pass to and from mlirimpl.
type codec struct {
	name string // of its methods or functions there
	// carrier is the type that they take and return, if the value needs converting.
	carrier string
	// generic says that it has functions with a type parameter, not methods.
	generic bool
}

func codecOf(t *ods.AttrType) codec {
	switch t.Kind {
	case ods.AttrInt:
		return numberCodec("Int", "int64", t)
	case ods.AttrFloat:
		return numberCodec("Float", "float64", t)
	case ods.AttrEnum:
		return codec{name: "Int", carrier: "int64"}
	case ods.AttrBool, ods.AttrUnit:
		return codec{name: "Bool"}
	case ods.AttrString, ods.AttrSymbol:
		return codec{name: "Text"}
	case ods.AttrArray, ods.AttrDenseArray:
		name := codecOf(t.Elem).name
		return codec{name: name + "s", generic: name == "Int" || name == "Float"}
	case ods.AttrHoldsType:
		return codec{name: "Type"}
	}
	return codec{name: "Attribute"}
}

func numberCodec(name, carrier string, t *ods.AttrType) codec {
	if numberType(t.Scalar) == carrier {
		carrier = ""
	}
	return codec{name: name, carrier: carrier}
}

// store returns the call that puts value into slot, an mlirimpl.Slot.
func store(t *ods.AttrType, slot, value *jen.Statement) *jen.Statement {
	c := codecOf(t)
	if c.generic {
		return impl("Put"+c.name).Call(slot, value)
	}
	if c.carrier != "" {
		value = jen.Id(c.carrier).Call(value)
	}
	return slot.Dot(c.name).Call(value)
}

// load returns the Go value of attr, an mlirimpl.Attr.
func (f *file) load(t *ods.AttrType, attr *jen.Statement) *jen.Statement {
	switch c := codecOf(t); {
	case c.generic:
		return impl(c.name).Types(f.attrType(t.Elem)).Call(attr)
	case c.name == "Type" || c.name == "Attribute":
		return impl(c.name + "As").Types(f.attrType(t)).Call(attr)
	case c.carrier != "":
		return f.attrType(t).Call(attr.Dot(c.name).Call())
	default:
		return attr.Dot(c.name).Call()
	}
}
