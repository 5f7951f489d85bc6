package core

/*
#include "mlirgo.h"
MLIRGO_PRINTER(printType, MlirType, mlirTypePrint)
MLIRGO_PRINTER(printAttribute, MlirAttribute, mlirAttributePrint)
*/
import "C"

import (
	"reflect"
	"regexp"
	"sync"
	"unsafe"
)

// Node is a type or an attribute. A context has one Node for each, so nodes
// compare by pointer.
type Node struct {
	ctx     *Context
	ptr     uintptr
	isType  bool
	wrapper any

	// Memo is for mlir and mlirimpl to keep what they decoded from the node.
	Memo any
}

// Class names a dialect's type or attribute as it prints: !llvm.ptr<1> has
// the dialect "llvm" and the mnemonic "ptr". Builtin ones have the zero Class.
type Class struct{ Dialect, Mnemonic string }

type nodes struct {
	common      [10]*Node
	interned    map[uintptr]*Node
	classes     map[uintptr]Class // by TypeID
	parsedTypes map[string]*Node
	parsedAttrs map[string]*Node
	memos       map[flatMemoKey]*Node
	recentMemos [32]memo // in front of memos, and several times faster
	made        map[madeKey]*Node
	depths      map[uintptr]int
	identifiers map[string]uintptr
}

// put stores into a map that is made on first use.
func put[K comparable, V any](m *map[K]V, key K, value V) V {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
	return value
}

// Type returns the node of an MlirType, or nil for a null one.
func (c *Context) Type(ptr uintptr) *Node { return c.node(ptr, true) }

// Attr returns the node of an MlirAttribute, or nil for a null one.
func (c *Context) Attr(ptr uintptr) *Node { return c.node(ptr, false) }

func (c *Context) node(ptr uintptr, isType bool) *Node {
	if ptr == 0 {
		return nil
	}
	if n := c.interned[ptr]; n != nil {
		return n
	}
	return put(&c.interned, ptr, &Node{ctx: c, ptr: ptr, isType: isType})
}

// Common returns a slot where package mlir keeps a type that has a shortcut on the context.
func (c *Context) Common(which int) **Node {
	c.Ptr()
	return &c.common[which]
}

// MemoKey names a node that is costly to make, such as one case of an enum.
type MemoKey struct {
	Table any // a pointer
	Value uint64
}

// A flatMemoKey hashes several times faster than a key with an interface in it.
type flatMemoKey struct {
	table unsafe.Pointer
	value uint64
}

type memo struct {
	key  flatMemoKey
	node *Node
}

func (k MemoKey) flat() flatMemoKey {
	return flatMemoKey{reflect.ValueOf(k.Table).UnsafePointer(), k.Value}
}

// Recall returns the node that Remember stored under key, or nil.
func (c *Context) Recall(key MemoKey) *Node {
	flat := key.flat()
	recent := &c.recentMemos[(uint64(uintptr(flat.table))>>4+flat.value)%uint64(len(c.recentMemos))]
	if recent.key != flat || recent.node == nil {
		*recent = memo{flat, c.memos[flat]}
	}
	return recent.node
}

// Remember stores n under a new key, and returns it.
func (c *Context) Remember(key MemoKey, n *Node) *Node { return put(&c.memos, key.flat(), n) }

// Identifier returns the MlirIdentifier of name.
func (c *Context) Identifier(name string) uintptr {
	if id, ok := c.identifiers[name]; ok {
		return id
	}
	return put(&c.identifiers, name, Address(C.mlirIdentifierGet(c.c(), ref(name))))
}

// IdentifierText is the inverse of Identifier.
func (c *Context) IdentifierText(id uintptr) string {
	return GoString(c, C.mlirIdentifierStr(As[C.MlirIdentifier](id)))
}

// Ptr returns the address, and panics if the context is closed.
func (n *Node) Ptr() uintptr {
	if n.ctx.ptr == 0 {
		n.ctx.checkOpen(n.kind())
	}
	return n.ptr
}

// PtrIn is Ptr for an argument that must belong to c.
func (n *Node) PtrIn(c *Context) uintptr {
	ptr := n.Ptr()
	if n.ctx != c {
		failForeign(n.kind() + " " + n.Excerpt())
	}
	return ptr
}

// Context returns the context, with the checks of Ptr.
func (n *Node) Context() *Context {
	n.Ptr()
	return n.ctx
}

func (n *Node) kind() string {
	if n.isType {
		return "Type"
	}
	return "Attribute"
}

// String returns the node as MLIR prints it.
func (n *Node) String() string {
	if n.isType {
		return TakeText(n.ctx, C.printType(C.uintptr_t(n.Ptr())))
	}
	return TakeText(n.ctx, C.printAttribute(C.uintptr_t(n.Ptr())))
}

// Excerpt is String cut to a length that suits an error message.
func (n *Node) Excerpt() string {
	const limit = 200
	text := n.String()
	if len(text) > limit {
		return text[:limit] + "..."
	}
	return text
}

// TypeID returns the address that identifies the node's storage class.
func (n *Node) TypeID() uintptr {
	if n.isType {
		return Keep(n.ctx, Address(C.mlirTypeGetTypeID(As[C.MlirType](n.Ptr()))))
	}
	return Keep(n.ctx, Address(C.mlirAttributeGetTypeID(As[C.MlirAttribute](n.Ptr()))))
}

// Opaque reports whether the node is the uninterpreted text of an unregistered dialect.
func (n *Node) Opaque() bool {
	if n.isType {
		return Keep(n.ctx, bool(C.mlirTypeIsAOpaque(As[C.MlirType](n.Ptr()))))
	}
	return Keep(n.ctx, bool(C.mlirAttributeIsAOpaque(As[C.MlirAttribute](n.Ptr()))))
}

var classPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[!#]([\w$-]+)[.<]\s*([\w$.]*)`)
})

// Class returns the node's class. The C API has no mnemonics, so it prints the
// first node of each storage class.
func (n *Node) Class() Class {
	id := n.TypeID()
	class, known := n.ctx.classes[id]
	if known {
		return class
	}
	if !n.Opaque() && n.dialect() == "builtin" {
		return put(&n.ctx.classes, id, class)
	}
	if m := classPattern().FindStringSubmatch(n.String()); m != nil {
		class = n.ctx.unjoined(Class{m[1], m[2]}, n.isType)
	}
	if !n.Opaque() {
		put(&n.ctx.classes, id, class)
	}
	return class
}

func (n *Node) dialect() string {
	if n.isType {
		return GoString(n.ctx, C.mlirDialectGetNamespace(C.mlirTypeGetDialect(As[C.MlirType](n.ptr))))
	}
	return GoString(n.ctx, C.mlirDialectGetNamespace(C.mlirAttributeGetDialect(As[C.MlirAttribute](n.ptr))))
}

// Wrapper returns the mlir.Type or mlir.Attribute for n, which is fixed on first sight.
func (n *Node) Wrapper() any {
	if n.wrapper == nil {
		n.wrapper = n.wrap()
	}
	return n.wrapper
}

func (n *Node) wrap() any {
	if def, _ := n.Def(); def != nil {
		return def.wrap(n)
	}
	if n.isType {
		return Hooks.WrapType(n)
	}
	return Hooks.WrapAttr(n)
}
