package core

import (
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

// A wrapper is a struct whose only content is a TypeRef or an AttrRef, embedded
// at any depth. It has the shape of a pointer, so boxing it allocates nothing.
type (
	// TypeRef makes the struct that embeds it a SealedType.
	TypeRef struct{ node *Node }
	// AttrRef makes the struct that embeds it a SealedAttr.
	AttrRef struct{ node *Node }

	// SealedType is implemented only by embedding a type of this runtime.
	SealedType interface{ typeNode() *Node }
	// SealedAttr is implemented only by embedding an attribute of this runtime.
	SealedAttr interface{ attrNode() *Node }
)

func (r TypeRef) typeNode() *Node { return r.node }
func (r AttrRef) attrNode() *Node { return r.node }

// OptionalType returns the node of t, or nil if t is nil or a zero wrapper.
func OptionalType(t SealedType) *Node {
	if t == nil {
		return nil
	}
	return t.typeNode()
}

// OptionalAttr returns the node of a, or nil if a is nil or a zero wrapper.
func OptionalAttr(a SealedAttr) *Node {
	if a == nil {
		return nil
	}
	return a.attrNode()
}

// TypeNode returns the node of t, and panics if there is none.
func TypeNode(t SealedType) *Node {
	n := OptionalType(t)
	if n == nil {
		diag.Fail("use of a nil or zero Type")
	}
	return n
}

// AttrNode returns the node of a, and panics if there is none.
func AttrNode(a SealedAttr) *Node {
	n := OptionalAttr(a)
	if n == nil {
		diag.Fail("use of a nil or zero Attribute")
	}
	return n
}

// Wrap returns n as the wrapper struct W. The caller knows that n is of W's class.
func Wrap[W any](n *Node) W { return *(*W)(unsafe.Pointer(&n)) }
