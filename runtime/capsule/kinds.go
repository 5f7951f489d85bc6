package capsule

/*
#include "../internal/core/mlirgo.h"
#include <mlir-c/AffineExpr.h>
#include <mlir-c/AffineMap.h>
#include <mlir-c/IntegerSet.h>
*/
import "C"

import (
	"reflect"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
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

// A native is one of MLIR's objects. A module's address is that of its op.
type native struct {
	kind kind
	ptr  uintptr
}

// unwrap returns the object behind v, and panics unless v is a live value of some kind.
func unwrap(v any) (c *core.Context, n native) {
	if v == nil || kindOf(reflect.TypeOf(v)) == "" {
		failType(v, "expected a context, a module, a handle, a type or an attribute")
	}
	n.kind = kindOf(reflect.TypeOf(v))
	switch v := v.(type) {
	case *mlir.Context:
		c = (*core.Context)(v)
		n.ptr = c.Ptr()
	case *mlir.Module:
		c, n.ptr = (*core.Module)(v).Op().Get()
	case mlir.Operation:
		c, n.ptr = core.Op(v).Get()
	case mlir.Block:
		c, n.ptr = core.Block(v).Get()
	case mlir.Value:
		c, n.ptr = core.Value(v).Get()
	case mlir.Type:
		c, n.ptr = core.TypeNode(v).Context(), core.TypeNode(v).Ptr()
	case mlir.Attribute:
		c, n.ptr = core.AttrNode(v).Context(), core.AttrNode(v).Ptr()
	case mlir.OpView:
		c, n.ptr = core.Op(v.Operation()).Get()
	case mlir.Location:
		c, n.ptr = core.Location(v).Context(), core.Location(v).Ptr()
	case mlir.AffineExpr:
		c, n.ptr = core.AffineExpr(v).Context(), core.AffineExpr(v).Ptr()
	case mlir.AffineMap:
		c, n.ptr = core.AffineMap(v).Context(), core.AffineMap(v).Ptr()
	case mlir.IntegerSet:
		c, n.ptr = core.IntegerSet(v).Context(), core.IntegerSet(v).Ptr()
	}
	return c, n
}

// wrap returns n as a value of type t, which has n's kind.
func (n native) wrap(c *core.Context, t reflect.Type) reflect.Value {
	var v any
	switch n.kind {
	case kindContext:
		v = (*mlir.Context)(c)
	case kindModule:
		v = (*mlir.Module)(c.Module(n.ptr))
	case kindOperation:
		return asOp(c.Op(n.ptr), t)
	case kindBlock:
		v = mlir.Block(c.Block(n.ptr))
	case kindValue:
		v = mlir.Value(c.Value(n.ptr))
	case kindType:
		v = c.Type(n.ptr).Wrapper()
	case kindAttribute:
		v = c.Attr(n.ptr).Wrapper()
	case kindLocation:
		v = mlir.Location(c.Location(n.ptr))
	case kindAffineExpr:
		v = mlir.AffineExpr(c.AffineExpr(n.ptr))
	case kindAffineMap:
		v = mlir.AffineMap(c.AffineMap(n.ptr))
	case kindIntegerSet:
		v = mlir.IntegerSet(c.IntegerSet(n.ptr))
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
func (n native) context() uintptr {
	switch n.kind {
	case kindContext:
		return n.ptr
	case kindType:
		return core.Address(C.mlirTypeGetContext(core.As[C.MlirType](n.ptr)))
	case kindAttribute:
		return core.Address(C.mlirAttributeGetContext(core.As[C.MlirAttribute](n.ptr)))
	case kindLocation:
		return core.Address(C.mlirLocationGetContext(core.As[C.MlirLocation](n.ptr)))
	case kindAffineExpr:
		return core.Address(C.mlirAffineExprGetContext(core.As[C.MlirAffineExpr](n.ptr)))
	case kindAffineMap:
		return core.Address(C.mlirAffineMapGetContext(core.As[C.MlirAffineMap](n.ptr)))
	case kindIntegerSet:
		return core.Address(C.mlirIntegerSetGetContext(core.As[C.MlirIntegerSet](n.ptr)))
	}
	return core.Address(C.mlirOperationGetContext(core.As[C.MlirOperation](n.op())))
}

// op returns the op that n is or belongs to, or 0 if n lives as long as its context.
func (n native) op() uintptr {
	switch n.kind {
	case kindModule, kindOperation:
		return n.ptr
	case kindValue:
		value := core.As[C.MlirValue](n.ptr)
		if C.mlirValueIsAOpResult(value) {
			return core.Address(C.mlirOpResultGetOwner(value))
		}
		return native{kindBlock, core.Address(C.mlirBlockArgumentGetOwner(value))}.op()
	case kindBlock:
		op := core.Address(C.mlirBlockGetParentOperation(core.As[C.MlirBlock](n.ptr)))
		if op == 0 {
			fail("ValueError", "cannot use a block that is in no op")
		}
		return op
	}
	return 0
}

// top returns the outermost op around n, or 0 as op does.
func (n native) top(c *core.Context) uintptr {
	if op := n.op(); op != 0 {
		return c.Top(op)
	}
	return 0
}

func destroyContext(ptr uintptr) { C.mlirContextDestroy(core.As[C.MlirContext](ptr)) }

// enclosed runs f on an empty module that has op in it for the time being.
func enclosed(ptr uintptr, f func(module uintptr)) {
	op := core.As[C.MlirOperation](ptr)
	block, next := C.mlirOperationGetBlock(op), C.MlirOperation{}
	if block.ptr != nil {
		next = C.mlirOperationGetNextInBlock(op)
		C.mlirOperationRemoveFromParent(op)
	}
	module := C.mlirModuleCreateEmpty(C.mlirOperationGetLocation(op))
	C.mlirBlockAppendOwnedOperation(C.mlirModuleGetBody(module), op)
	defer func() {
		C.mlirOperationRemoveFromParent(op)
		if block.ptr != nil {
			C.mlirBlockInsertOwnedOperationBefore(block, next, op)
		}
		C.mlirModuleDestroy(module)
	}()
	f(core.Address(module))
}

func hasRegions(op uintptr) bool {
	return C.mlirOperationGetNumRegions(core.As[C.MlirOperation](op)) > 0
}
