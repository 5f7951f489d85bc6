package mlir

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// Attribute is an MLIR attribute. Its dynamic type is a builtin attribute of this
// package, an attribute of a generated package, or an unexported one if neither
// applies. Equal attributes are ==, and an attribute lives as long as its context.
type Attribute interface {
	// Context returns the attribute's context.
	Context() *Context
	// String returns the attribute as MLIR prints it.
	String() string

	core.SealedAttr
}

// NamedAttribute is an entry of a dictionary or of an op's attributes.
type NamedAttribute struct {
	Name  string
	Value Attribute
}

type attrRef = core.AttrRef

// attrBase is all that a wrapper holds.
type attrBase struct{ attrRef }

// Context returns the attribute's context.
func (a attrBase) Context() *Context { return (*Context)(a.node().Context()) }

// String returns the attribute as MLIR prints it.
func (a attrBase) String() string { return core.OptionalAttr(a.attrRef).String() }

func (a attrBase) node() *core.Node { return core.AttrNode(a.attrRef) }

// otherAttr is an attribute that has no wrapper of its own.
type otherAttr struct {
	_ distinct[otherAttr]
	attrBase
}

// attrAt returns the Attribute for an MlirAttribute, or nil for a null one.
func attrAt(c *core.Context, ptr native.Attr) Attribute {
	if ptr == 0 {
		return nil
	}
	return c.Attr(ptr).Wrapper().(Attribute)
}

// ParseAttribute parses an attribute, such as "dense<1.0> : tensor<4xf32>".
func (ctx *Context) ParseAttribute(text string) (Attribute, error) {
	n, err := ctx.core().ParseAttr(text)
	if err != nil {
		return nil, err
	}
	return n.Wrapper().(Attribute), nil
}
