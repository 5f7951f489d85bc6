package capsule

import (
	"reflect"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A kind is a class of mlir.ir that has a capsule.
type kind string

const (
	kindContext    kind = "Context"
	kindModule     kind = "Module"
	kindOperation  kind = "Operation"
	kindBlock      kind = "Block"
	kindValue      kind = "Value"
	kindType       kind = "Type"
	kindAttribute  kind = "Attribute"
	kindLocation   kind = "Location"
	kindAffineExpr kind = "AffineExpr"
	kindAffineMap  kind = "AffineMap"
	kindIntegerSet kind = "IntegerSet"
)

func (k kind) class() string { return "ir." + string(k) }

var kindsByType = map[reflect.Type]kind{
	reflect.TypeFor[*mlir.Context]():   kindContext,
	reflect.TypeFor[*mlir.Module]():    kindModule,
	reflect.TypeFor[mlir.Operation]():  kindOperation,
	reflect.TypeFor[mlir.Block]():      kindBlock,
	reflect.TypeFor[mlir.Value]():      kindValue,
	reflect.TypeFor[mlir.Location]():   kindLocation,
	reflect.TypeFor[mlir.AffineExpr](): kindAffineExpr,
	reflect.TypeFor[mlir.AffineMap]():  kindAffineMap,
	reflect.TypeFor[mlir.IntegerSet](): kindIntegerSet,
}

// kindOf returns the kind of a Go type, or "".
func kindOf(t reflect.Type) kind {
	switch {
	case t.Kind() != reflect.Struct && t.Kind() != reflect.Interface:
	case t.Implements(reflect.TypeFor[mlir.Type]()):
		return kindType
	case t.Implements(reflect.TypeFor[mlir.Attribute]()):
		return kindAttribute
	case t.Implements(reflect.TypeFor[mlir.OpView]()):
		return kindOperation
	}
	return kindsByType[t]
}

// An irObject is one of MLIR's objects. A module's address is that of its op.
type irObject struct {
	kind kind
	ptr  uintptr
}

// unwrap returns the object behind v, and panics unless v is a live value of some kind.
func unwrap(v any) (c *core.Context, n irObject) {
	if v == nil || kindOf(reflect.TypeOf(v)) == "" {
		failType(v, "expected a context, a module, a handle, a type or an attribute")
	}
	n.kind = kindOf(reflect.TypeOf(v))
	switch v := v.(type) {
	case *mlir.Context:
		c = (*core.Context)(v)
		n.ptr = uintptr(c.Native().Raw)
	case *mlir.Module:
		c, n.ptr = untyped((*core.Module)(v).Op().Get())
	case mlir.Operation:
		c, n.ptr = untyped(core.Op(v).Get())
	case mlir.Block:
		c, n.ptr = untyped(core.Block(v).Get())
	case mlir.Value:
		c, n.ptr = untyped(core.Value(v).Get())
	case mlir.Type:
		c, n.ptr = core.TypeNode(v).Context(), core.TypeNode(v).Ptr()
	case mlir.Attribute:
		c, n.ptr = core.AttrNode(v).Context(), core.AttrNode(v).Ptr()
	case mlir.OpView:
		c, n.ptr = untyped(core.Op(v.Operation()).Get())
	case mlir.Location:
		c, n.ptr = untyped(core.Location(v).Context(), core.Location(v).Ptr())
	case mlir.AffineExpr:
		c, n.ptr = untyped(core.AffineExpr(v).Context(), core.AffineExpr(v).Ptr())
	case mlir.AffineMap:
		c, n.ptr = untyped(core.AffineMap(v).Context(), core.AffineMap(v).Ptr())
	case mlir.IntegerSet:
		c, n.ptr = untyped(core.IntegerSet(v).Context(), core.IntegerSet(v).Ptr())
	}
	return c, n
}

func untyped[A ~uintptr](c *core.Context, address A) (*core.Context, uintptr) {
	return c, uintptr(address)
}

// wrap returns n as a value of type t, which has n's kind.
func (n irObject) wrap(c *core.Context, t reflect.Type) reflect.Value {
	var v any
	switch n.kind {
	case kindContext:
		v = (*mlir.Context)(c)
	case kindModule:
		v = (*mlir.Module)(c.Module(n.op()))
	case kindOperation:
		return asOp(c.Op(n.op()), t)
	case kindBlock:
		v = mlir.Block(c.Block(native.Block(n.ptr)))
	case kindValue:
		v = mlir.Value(c.Value(native.Value(n.ptr)))
	case kindType:
		v = c.Type(native.Type(n.ptr)).Wrapper()
	case kindAttribute:
		v = c.Attr(native.Attr(n.ptr)).Wrapper()
	case kindLocation:
		v = mlir.Location(c.Location(native.Location(n.ptr)))
	case kindAffineExpr:
		v = mlir.AffineExpr(c.AffineExpr(native.AffineExpr(n.ptr)))
	case kindAffineMap:
		v = mlir.AffineMap(c.AffineMap(native.AffineMap(n.ptr)))
	case kindIntegerSet:
		v = mlir.IntegerSet(c.IntegerSet(native.IntegerSet(n.ptr)))
	}
	if !reflect.TypeOf(v).AssignableTo(t) {
		fail("TypeError", "expected %v, but got %v", t, v)
	}
	return reflect.ValueOf(v)
}

// asOp returns op as an Operation, a view, or an interface that its view implements.
func asOp(op core.Op, t reflect.Type) reflect.Value {
	candidates := []any{mlir.Operation(op), mlir.Operation(op).View()}
	for _, info := range core.NameOf(op).Infos {
		candidates = append(candidates, core.BoxView(info, op))
	}
	for _, v := range candidates {
		if reflect.TypeOf(v).AssignableTo(t) {
			return reflect.ValueOf(v)
		}
	}
	fail("TypeError", "expected %v, but got '%s'", t, core.NameOf(op).Text)
	panic("unreachable")
}

// context returns n's MlirContext.
func (n irObject) context() native.RawContext {
	switch n.kind {
	case kindContext:
		return native.RawContext(n.ptr)
	case kindType:
		return native.TypeGetContext(native.Type(n.ptr))
	case kindAttribute:
		return native.AttributeGetContext(native.Attr(n.ptr))
	case kindLocation:
		return native.LocationGetContext(native.Location(n.ptr))
	case kindAffineExpr:
		return native.AffineExprGetContext(native.AffineExpr(n.ptr))
	case kindAffineMap:
		return native.AffineMapGetContext(native.AffineMap(n.ptr))
	case kindIntegerSet:
		return native.IntegerSetGetContext(native.IntegerSet(n.ptr))
	}
	return native.OperationGetContext(n.op())
}

// op returns the op that n is or belongs to, or 0 if n lives as long as its context.
func (n irObject) op() (op native.Op) {
	switch n.kind {
	case kindModule, kindOperation:
		return native.Op(n.ptr)
	case kindValue:
		op = native.OwnerOfValue(native.Value(n.ptr))
	case kindBlock:
		op = native.OwnerOfBlock(native.Block(n.ptr))
	default:
		return 0
	}
	if op == 0 {
		fail("ValueError", "cannot use a block that is in no op")
	}
	return op
}

// top returns the outermost op around n, or 0 as op does.
func (n irObject) top(c *core.Context) native.Op {
	if op := n.op(); op != 0 {
		return c.Native().Top(op)
	}
	return 0
}

func destroyContext(ptr native.RawContext) { (&native.Context{Raw: ptr}).ContextDestroy() }

// enclosed runs f on an empty module that has op in it for the time being.
func enclosed(n *native.Context, op native.Op, f func(module native.Op)) {
	block, next := n.OperationGetBlock(op), native.Op(0)
	if block != 0 {
		next = n.OperationGetNextInBlock(op)
		n.OperationRemoveFromParent(op)
	}
	module := n.WrapInModule(op)
	defer func() {
		n.OperationRemoveFromParent(op)
		if block != 0 {
			n.BlockInsertOwnedOperationBefore(block, next, op)
		}
		n.Destroy(module)
	}()
	f(module)
}

func hasRegions(n *native.Context, op native.Op) bool {
	return n.ListLength(native.Regions, uintptr(op)) > 0
}
