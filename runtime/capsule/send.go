package capsule

import (
	"maps"
	"reflect"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// maxDepth limits how deep slices and maps nest, which stops at cyclic ones.
const maxDepth = 100

// A handover is a tree that Python now owns. Its handles last to the end of
// sendAll, so that one call can send a module and something in it.
type handover struct {
	context *core.Context
	owner   ref
}

// checkSendable panics unless some value of type t can be sent.
func checkSendable(t reflect.Type) {
	inner := innermost(t)
	movable := inner.Kind() == reflect.Pointer && inner.Implements(moverType)
	if !movable && inner.Kind() != reflect.Interface && inner.Kind() != reflect.Func && inner != objectType && kindOf(inner) == "" && !isScalar(inner) {
		fail("TypeError", "cannot convert %v to a Python object", t)
	}
}

// sendAll converts values. It checks them all first, so that nothing is handed
// over if one is wrong.
func (f *frame) sendAll(values []reflect.Value) []ref {
	var plans []func() ref
	for _, v := range values {
		plans = append(plans, f.plan(v, 0))
	}
	defer func() {
		for top, h := range f.handed {
			h.context.GiveUp(top)
		}
		f.handed = nil
	}()
	return carryOut(plans)
}

func carryOut(plans []func() ref) []ref {
	sent := make([]ref, len(plans))
	for i, plan := range plans {
		sent[i] = plan()
	}
	return sent
}

// plan checks v and returns the step that converts it.
func (f *frame) plan(v reflect.Value, depth int) func() ref {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if !v.IsValid() {
		return none
	}
	if depth > maxDepth {
		fail("ValueError", "cannot convert slices and maps that nest deeper than %d", maxDepth)
	}
	t := v.Type()
	checkSendable(t)
	if (t.Kind() == reflect.Pointer || t.Kind() == reflect.Func) && v.IsNil() {
		return none
	}
	if t.Implements(moverType) {
		return f.planMove(v.Interface().(core.Mover))
	}
	switch {
	case kindOf(t) != "":
		return f.planIR(unwrap(v.Interface()))
	case t.Kind() == reflect.Map:
		return f.planMap(v, depth)
	case t.Kind() == reflect.Slice && !isBytes(t):
		plans := make([]func() ref, v.Len())
		for i := range plans {
			plans[i] = f.plan(v.Index(i), depth+1)
		}
		return func() ref { return f.own(py("PySequence_List", f.tuple(carryOut(plans)))) }
	}
	sent := f.sendPlain(v)
	return func() ref { return sent }
}

func (f *frame) planMap(v reflect.Value, depth int) func() ref {
	plans := map[string]func() ref{}
	for key, value := range v.Seq2() {
		plans[key.String()] = f.plan(value, depth+1)
	}
	return func() ref {
		dict := f.own(py("PyDict_New"))
		for _, key := range slices.Sorted(maps.Keys(plans)) {
			py("PyDict_SetItem", dict, f.str(key), plans[key]())
			f.check()
		}
		return dict
	}
}

// sendPlain converts a value that holds no IR.
func (f *frame) sendPlain(v reflect.Value) ref {
	switch {
	case v.Type() == objectType:
		return f.use(v.Interface().(*Object))
	case v.Kind() == reflect.Func:
		return f.function("function", v)
	case v.Kind() == reflect.String:
		return f.str(v.String())
	case v.Kind() == reflect.Slice:
		return f.bytes(v.Bytes())
	case v.CanInt():
		return f.int(v.Int())
	case v.CanUint():
		return f.own(py("PyLong_FromUnsignedLongLong", uintptr(v.Uint())))
	case v.CanFloat():
		return f.float(v.Float())
	case v.Bool():
		return symbol("_Py_TrueStruct")
	}
	return symbol("_Py_FalseStruct")
}

var moverType = reflect.TypeFor[core.Mover]()

// moverClasses has Python's class for each kind of [core.Resource], below the bindings' package.
var moverClasses = map[string]string{"pass.Manager": "passmanager.PassManager", "jit.Engine": "execution_engine.ExecutionEngine"}

func (f *frame) planMove(v core.Mover) func() ref {
	f.ir()
	core.OfferOf(v)
	return func() ref {
		// Again, since v may have been sent already.
		offer := core.OfferOf(v)
		context := none()
		if c := offer.Resource.Context(); c != nil {
			_, s := f.share(c.Native().Raw)
			context = s.object
		}
		sent := f.create(moverClasses[offer.Resource.Kind()], offer.Resource.Ptr())
		offer.Commit()
		f.method(bridge, "keep", sent, context)
		return sent
	}
}

func (f *frame) planIR(c *core.Context, n irObject) func() ref {
	ir := f.ir()
	// A module's op is only lent, so that Go can show Python a module and keep it.
	moves := n.op() != 0 && c.Owns(n.op()) && (n.kind == kindModule || n.kind == kindOperation && core.NameOf(c.Op(n.op())).Text != "builtin.module")
	if moves {
		c.CheckMayGiveUp(n.op())
	}
	return func() ref {
		_, s := f.share(c.Native().Raw)
		switch {
		case n.kind == kindContext:
			return f.own(incref(s.object))
		case moves:
			return f.handOver(c, n)
		case n.kind == kindModule:
			owner := f.ownerOf(s, n.op())
			if int32(py("PyObject_IsInstance", owner, f.attr(ir, "Module"))) != 1 {
				fail("ValueError", "cannot hand over a module that neither Go nor Python owns: send its Operation")
			}
			return owner
		}
		return f.lend(c, s, n)
	}
}

func (f *frame) handOver(c *core.Context, n irObject) ref {
	if h, ok := f.handed[n.op()]; ok {
		return h.owner
	}
	owner := f.create(n.kind.class(), n.ptr)
	if n.kind == kindOperation {
		f.method(owner, "detach_from_parent") // the only way to make a wrapper own its op
	}
	c.Disown(n.op())
	if f.handed == nil {
		f.handed = map[native.Op]handover{}
	}
	f.handed[n.op()] = handover{c, owner}
	return owner
}

// lend wraps what keeps its owner, and has the wrapper keep that owner alive.
func (f *frame) lend(c *core.Context, s *shared, n irObject) ref {
	var wrapper ref
	if n.kind == kindBlock {
		wrapper = f.findBlock(mlir.Block(c.Block(native.Block(n.ptr))), n.op())
	} else {
		wrapper = f.create(n.kind.class(), n.ptr)
	}
	if top := n.top(c); c.Owns(top) {
		f.method(bridge, "keep", wrapper, f.pin(pin{value: c}))
	} else if top != 0 {
		f.method(bridge, "keep", wrapper, f.ownerOf(s, top))
	}
	return wrapper
}

// findBlock reaches a block through its op, since Block has no _CAPICreate.
func (f *frame) findBlock(block mlir.Block, op native.Op) ref {
	region := slices.Index(slices.Collect(block.Parent().Regions()), block.Region())
	index := slices.Index(slices.Collect(block.Region().Blocks()), block)
	return f.method(bridge, "block_of", f.create(kindOperation.class(), uintptr(op)), f.int(int64(region)), f.int(int64(index)))
}
