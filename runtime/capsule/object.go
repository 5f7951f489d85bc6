package capsule

import (
	"fmt"
	"reflect"
	"runtime"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

// Object is a reference to any Python object. It is dropped by [Object.Close],
// or once Go no longer reaches it. Any goroutine may use it.
type Object struct {
	// The GIL guards these.
	ref     ref // 0 once closed
	loan    *loan
	cleanup runtime.Cleanup
}

// Keywords, as the last argument of [Object.Call] or [Object.CallMethod], holds keyword arguments.
type Keywords map[string]any

func newObject(r ref) *Object {
	o := &Object{ref: incref(r)}
	o.loan = newLoan(o)
	o.cleanup = runtime.AddCleanup(o, func(l *loan) { l.giveBack(func() { decref(r) }) }, o.loan)
	return o
}

// use returns o's object, which stays alive even if another goroutine closes o.
func (f *frame) use(o *Object) ref {
	switch {
	case o == nil || o.loan == nil:
		fail("ValueError", "use of a nil or zero Object")
	case o.ref == 0:
		fail("ValueError", "use of a stale Object: it was closed, or the function that received it has returned")
	}
	defer runtime.KeepAlive(o)
	return f.own(incref(o.ref))
}

// produce returns the object that work makes.
func produce(work func(*frame) ref) (o *Object, err error) {
	err = withPython(func(f *frame) { o = newObject(work(f)) })
	return o, err
}

// Import imports a module, such as "mlir.ir".
func Import(module string) (*Object, error) {
	return produce(func(f *frame) ref { return f.importModule(module) })
}

// Exec runs Python source as a new module with the given name, and returns the module.
func Exec(name, source string) (*Object, error) {
	return produce(func(f *frame) ref { return f.method(bridge, "execute", f.str(name), f.str(source)) })
}

// ToPython converts a Go value as the package comment describes. A module or a
// detached op that Go owns is handed over.
func ToPython(v any) (*Object, error) {
	return produce(func(f *frame) ref { return f.sendAll([]reflect.Value{reflect.ValueOf(v)})[0] })
}

// FromPython converts an object to T as the package comment describes. For IR it
// takes a capsule or anything with a _CAPIPtr.
//
// Go holds the Python owner of that IR until [Release] is called or the context
// is closed or collected. In a context that the running Go function was given,
// the handle expires with the function's arguments instead.
func FromPython[T any](o *Object) (T, error) {
	var result T
	err := withPython(func(f *frame) {
		target := reflect.ValueOf(&result).Elem()
		checkReceivable(target.Type())
		target.Set(f.receive(f.use(o), target.Type()))
	})
	return result, err
}

// Get returns an attribute of the object.
func (o *Object) Get(name string) (*Object, error) {
	return produce(func(f *frame) ref { return f.attr(f.use(o), name) })
}

// Call calls the object, with each argument converted by [ToPython]. If Python
// may erase IR that Go has handles to, call [mlir.Operation.Invalidate] first.
func (o *Object) Call(args ...any) (*Object, error) {
	return produce(func(f *frame) ref { return f.callWith(f.use(o), args) })
}

// CallMethod is [Object.Get] and then [Object.Call].
func (o *Object) CallMethod(name string, args ...any) (*Object, error) {
	return produce(func(f *frame) ref { return f.callWith(f.attr(f.use(o), name), args) })
}

func (f *frame) callWith(callable ref, args []any) ref {
	if int32(py("PyCallable_Check", callable)) == 0 {
		fail("TypeError", "cannot call an object of type %s", f.className(callable))
	}
	var values []reflect.Value
	var hasKeywords bool
	for _, arg := range args {
		values = append(values, reflect.ValueOf(arg))
		_, hasKeywords = arg.(Keywords)
	}
	sent := f.sendAll(values)
	var keywords ref
	if hasKeywords {
		sent, keywords = sent[:len(sent)-1], sent[len(sent)-1]
	}
	return f.own(py("PyObject_Call", callable, f.tuple(sent), keywords))
}

// String returns what str gives for the object, or else the error in angle brackets.
func (o *Object) String() (text string) {
	if err := withPython(func(f *frame) { text = f.text(f.own(py("PyObject_Str", f.use(o)))) }); err != nil {
		return fmt.Sprintf("<%v>", err)
	}
	return text
}

// Close drops the reference now. Closing twice does nothing.
func (o *Object) Close() {
	if o != nil {
		// This fails only once Python is gone, and the object with it.
		_ = withPython(func(*frame) { o.drop() })
	}
}

func (o *Object) drop() {
	if r := o.ref; r != 0 {
		o.ref = 0
		o.cleanup.Stop()
		delete(loans, o.loan)
		decref(r)
	}
}

func failType(v any, what string) { diag.Fail("%s, but got %T", what, v) }
