package core

import (
	"reflect"
	"strings"
	"unsafe"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// Node is a type or an attribute. A context has one Node for each, so nodes
// compare by pointer.
type Node struct {
	ctx     *Context
	ptr     uintptr
	isType  bool
	wrapper any

	// Memo is for the layers above to keep what they decoded from the node.
	Memo any
}

// Class names a dialect's type or attribute as it prints: !llvm.ptr<1> has
// the dialect "llvm" and the mnemonic "ptr". Builtin ones have the zero Class.
type Class struct{ Dialect, Mnemonic string }

type nodes struct {
	common        [10]*Node
	interned      map[uintptr]*Node
	classes       map[native.TypeID]Class
	parsedTypes   map[string]*Node
	parsedAttrs   map[string]*Node
	propertyCache uintptr // 0 until a property is read
	memos         map[flatMemoKey]*Node
	recentMemos   [32]memo // in front of memos, and several times faster
	made          map[madeKey]*Node
	depths        map[uintptr]mlirtext.Depth
	fusedWith     map[native.Location]native.Attr // the metadata of the locations that Go fused
	identifiers   map[string]native.Identifier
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
func (c *Context) Type(ptr native.Type) *Node { return c.node(uintptr(ptr), true) }

// Attr returns the node of an MlirAttribute, or nil for a null one.
func (c *Context) Attr(ptr native.Attr) *Node { return c.node(uintptr(ptr), false) }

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
	c.Native()
	return &c.common[which]
}

// Identifier returns the MlirIdentifier of name.
func (c *Context) Identifier(name string) native.Identifier {
	if id, ok := c.identifiers[name]; ok {
		return id
	}
	return put(&c.identifiers, name, c.Native().IdentifierGet(name))
}

// Ptr returns the address, and panics if the context is closed.
func (n *Node) Ptr() uintptr {
	if n.ctx.native.Raw == 0 {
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

// Type is Ptr for a node that is a type.
func (n *Node) Type() native.Type { return native.Type(n.Ptr()) }

// Attr is Ptr for a node that is an attribute.
func (n *Node) Attr() native.Attr { return native.Attr(n.Ptr()) }

// TypeIn is PtrIn for a node that is a type.
func (n *Node) TypeIn(c *Context) native.Type { return native.Type(n.PtrIn(c)) }

// AttrIn is PtrIn for a node that is an attribute.
func (n *Node) AttrIn(c *Context) native.Attr { return native.Attr(n.PtrIn(c)) }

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

// String returns the node as MLIR prints it. n may be nil.
func (n *Node) String() string {
	if n == nil {
		return Absent
	}
	defer n.ctx.checkHooks()
	if n.isType {
		return n.ctx.native.TypePrint(n.Type())
	}
	return n.ctx.native.AttributePrint(n.Attr())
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

// TypeID returns what identifies the node's storage class.
func (n *Node) TypeID() native.TypeID {
	if n.isType {
		return n.ctx.native.TypeGetTypeID(n.Type())
	}
	return n.ctx.native.AttributeGetTypeID(n.Attr())
}

// Opaque reports whether the node is the uninterpreted text of an unregistered dialect.
func (n *Node) Opaque() bool {
	if n.isType {
		return n.ctx.native.TypeIsAOpaque(n.Type())
	}
	return n.ctx.native.AttributeIsAOpaque(n.Attr())
}

// Class returns the node's class. The C API has no mnemonics, so it may have to
// print the first node of each storage class.
func (n *Node) Class() Class {
	id := n.TypeID()
	class, known := n.ctx.classes[id]
	if known {
		return class
	}
	if dialect := n.dialect(); !n.Opaque() && dialect == "builtin" {
		return put(&n.ctx.classes, id, class)
	} else if host := n.ctx.hosts[dialect]; host != nil {
		return put(&n.ctx.classes, id, Class{dialect, host.Mnemonic(id)})
	}
	if named, ok := n.namedClass(); ok {
		return put(&n.ctx.classes, id, named)
	}
	class.Dialect, class.Mnemonic = mlirtext.ClassOf(n.String())
	class = n.ctx.unjoined(class, n.isType)
	if !n.Opaque() {
		put(&n.ctx.classes, id, class)
	}
	return class
}

// namedClass returns the class by its name in C++, if a generated package has it. This
// spares printing, which takes exponential time where parts are shared, as in debug info.
func (n *Node) namedClass() (Class, bool) {
	var name string
	if n.isType {
		name = n.ctx.native.TypeClassName(n.Type())
	} else {
		name = n.ctx.native.AttributeClassName(n.Attr())
	}
	dialect := n.dialect()
	mnemonic, ok := strings.CutPrefix(name, dialect+".")
	class := Class{dialect, mnemonic}
	def, _ := n.ctx.findDef(class, n.isType)
	return class, ok && def != nil
}

func (n *Node) dialect() string {
	if n.isType {
		return n.ctx.native.DialectGetNamespace(n.ctx.native.TypeGetDialect(n.Type()))
	}
	return n.ctx.native.DialectGetNamespace(n.ctx.native.AttributeGetDialect(n.Attr()))
}

// Wrapper returns the mlir.Type or mlir.Attribute for n, which is fixed on first sight.
func (n *Node) Wrapper() any {
	if n.wrapper == nil {
		n.wrapper = n.wrap()
	}
	return n.wrapper
}

func (n *Node) wrap() any {
	def, _ := n.Def()
	if def == nil {
		def = table.FindDef(n.ctx.builtin, n.isType, n.builtinName())
	}
	return reflect.NewAt(reflect.TypeOf(def.Zero), unsafe.Pointer(&n)).Elem().Interface()
}

func (n *Node) builtinName() string {
	switch {
	case !n.isType:
		return n.ctx.native.BuiltinAttributeName(n.Attr())
	case n.Class() == Class{}: // a dialect's type may implement the float interface
		return n.ctx.native.BuiltinTypeName(n.Type())
	}
	return ""
}

// Def returns the row and the package that describe n, or nils.
func (n *Node) Def() (*table.NodeDef, *table.Dialect) { return n.ctx.findDef(n.Class(), n.isType) }
