package mlir

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// Type is an MLIR type. Its dynamic type is a builtin type of this package, a
// type of a generated package, or an unexported one if neither applies. Equal
// types are ==, and a type lives as long as its context.
type Type interface {
	// Context returns the type's context.
	Context() *Context
	// String returns the type as MLIR prints it.
	String() string

	core.SealedType
}

type typeRef = core.TypeRef

// typeBase is all that a wrapper holds.
type typeBase struct{ typeRef }

// Context returns the type's context.
func (t typeBase) Context() *Context { return (*Context)(t.node().Context()) }

// String returns the type as MLIR prints it.
func (t typeBase) String() string { return core.OptionalType(t.typeRef).String() }

func (t typeBase) node() *core.Node { return core.TypeNode(t.typeRef) }

// otherType is a type that has no wrapper of its own.
type otherType struct {
	_ distinct[otherType]
	typeBase
}

// typeAt returns the Type for an MlirType, or nil for a null one.
func typeAt(c *core.Context, ptr native.Type) Type {
	if ptr == 0 {
		return nil
	}
	return c.Type(ptr).Wrapper().(Type)
}

// ParseType parses a type, such as "memref<?xf32>".
func (ctx *Context) ParseType(text string) (Type, error) {
	n, err := ctx.core().ParseType(text)
	if err != nil {
		return nil, err
	}
	return n.Wrapper().(Type), nil
}
