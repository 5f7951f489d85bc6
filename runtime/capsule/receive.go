package capsule

import (
	"bytes"
	"fmt"
	"reflect"
)

var (
	objectType = reflect.TypeFor[*Object]()
	errorType  = reflect.TypeFor[error]()
)

// isScalar reports whether t is a bool, a real number or a string.
func isScalar(t reflect.Type) bool {
	return reflect.Bool <= t.Kind() && t.Kind() <= reflect.Float64 || t.Kind() == reflect.String
}

func isBytes(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8
}

// innermost returns what t is a slice or a map of, at any depth, or else t.
func innermost(t reflect.Type) reflect.Type {
	for range maxDepth {
		if t.Kind() != reflect.Slice && (t.Kind() != reflect.Map || t.Key().Kind() != reflect.String) {
			break
		}
		t = t.Elem()
	}
	return t
}

func checkReceivable(t reflect.Type) {
	if inner := innermost(t); inner != objectType && kindOf(inner) == "" && !isScalar(inner) {
		fail("TypeError", "cannot convert a Python object to %v", t)
	}
}

// receive converts o to a type that checkReceivable accepts.
func (f *frame) receive(o ref, t reflect.Type) reflect.Value {
	if k := kindOf(t); k != "" {
		return f.receiveIR(o, k, t)
	}
	if t == objectType {
		object := newObject(o)
		if f.call != nil && f.call.starting {
			expiring[object] = true
			f.call.objects = append(f.call.objects, object)
		}
		return reflect.ValueOf(object)
	}
	expect := func(ok bool, class string) {
		if !ok {
			fail("TypeError", "expected %s, but got %s", class, f.className(o))
		}
	}
	v := reflect.New(t).Elem()
	switch {
	case t.Kind() == reflect.Bool:
		expect(is(o, "PyBool_Type"), "bool")
		v.SetBool(f.toInt(o) != 0)
	case t.Kind() == reflect.String:
		expect(is(o, "PyUnicode_Type"), "str")
		v.SetString(f.text(o))
	case isBytes(t):
		v.SetBytes(bytes.Clone(contents(f.own(py("PyBytes_FromObject", o)))))
	case t.Kind() == reflect.Slice:
		expect(!is(o, "PyUnicode_Type"), "a sequence")
		for i, item := range f.items(o) {
			about(func() string { return fmt.Sprint("element ", i) }, func() { v = reflect.Append(v, f.receive(item, t.Elem())) })
		}
	case t.Kind() == reflect.Map:
		expect(is(o, "PyDict_Type"), "dict")
		v = reflect.MakeMap(t)
		for _, item := range f.items(f.own(py("PyDict_Items", o))) {
			pair := f.items(item)
			key := f.receive(pair[0], t.Key())
			about(func() string { return fmt.Sprintf("key %q", key) }, func() { v.SetMapIndex(key, f.receive(pair[1], t.Elem())) })
		}
	default:
		f.receiveNumber(o, v)
	}
	return v
}

func (f *frame) receiveNumber(o ref, v reflect.Value) {
	var overflows bool
	switch {
	case v.CanInt():
		n := f.toInt(o)
		overflows = v.OverflowInt(n)
		v.SetInt(n)
	case v.CanUint():
		n := uint64(py("PyLong_AsUnsignedLongLong", f.own(py("PyNumber_Index", o))))
		f.check()
		overflows = v.OverflowUint(n)
		v.SetUint(n)
	default:
		x := f.toFloat(o)
		overflows = v.OverflowFloat(x)
		v.SetFloat(x)
	}
	if overflows {
		fail("OverflowError", "%s does not fit in %v", f.text(f.own(py("PyObject_Str", o))), v.Type())
	}
}

func (f *frame) receiveIR(o ref, k kind, t reflect.Type) reflect.Value {
	n := f.open(o, k)
	c, s := f.share(n.context())
	c.Resync()
	if f.call != nil && f.call.starting {
		f.call.enter(c)
	}
	if top := n.top(c); top != 0 && !c.Owns(top) {
		owner := f.ownerOf(s, top)
		if owner == none() {
			owner = o
		}
		if f.call != nil && f.call.scopes[c] != nil {
			hold(f.call.owners, top, owner)
		} else {
			hold(s.owners, top, owner)
		}
	}
	if f.call != nil {
		f.call.resume()
	}
	return n.wrap(c, t)
}
