package jit

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/makefunc"
	"github.com/mlirgo/mlirgo/runtime/internal/native/engine"
)

// Func returns a function of the module as a Go function of the type F, such as
// func(int32, []float32) float32. It is an error if the types do not fit.
//
// The function follows the rules of [Engine.Call]. F may have one more result, an
// error, for an argument of the wrong shape or a failure in EngineOpts.Functions.
// Without that result, the function panics with the error. On amd64 a call allocates
// nothing, unless it returns a memref or has more than twelve.
func Func[F any](e *Engine, name string) (F, error) {
	e.enter()
	defer e.leave()
	t := reflect.TypeFor[F]()
	c := &typedCall{e: e, t: t}
	var err error
	if c.f, err = e.function(name); err == nil {
		c.fails, err = c.f.check(t)
	}
	for i := 0; err == nil && i < t.NumIn(); i++ {
		p, isSlice := &c.f.inputs[i], t.In(i).Kind() == reflect.Slice
		if c.isSlice = append(c.isSlice, isSlice); isSlice && !p.hasShapeOfSlice() {
			err = p.faulty("argument", i, errNoShape)
		}
	}
	if err != nil {
		return *new(F), cannotCall(name, err)
	}
	var planned bool
	if c.layout, planned = makefunc.Plan(t); !planned || slices.ContainsFunc(c.f.results, func(p parameter) bool { return p.kind != plain }) {
		return reflect.MakeFunc(t, c.byReflection).Interface().(F), nil
	}
	if handler := c.inRegisters(); handler != nil {
		return makefunc.Make[F](c.layout, handler), nil
	}
	return makefunc.Make[F](c.layout, c.throughFrame), nil
}

// A typedCall is a function whose Go type has been checked.
type typedCall struct {
	e       *Engine
	f       *function
	t       reflect.Type
	fails   bool   // t has an error result
	isSlice []bool // for each argument
	layout  makefunc.Layout
}

func (c *typedCall) failure(cause error) error {
	err := cannotCall(c.f.name, cause)
	if !c.fails {
		diag.Panic(err)
	}
	return err
}

// inRegisters returns the handler for a function of a few scalars that does not call Go, or else nil.
func (c *typedCall) inRegisters() func(*makefunc.Frame) error {
	var in [6]int
	if c.e.callbacks != nil || len(c.f.inputs) > len(in) || len(c.f.results) > 1 {
		return nil
	}
	var out int
	for i, place := range slices.Concat(c.layout.In, c.layout.Out) {
		register, ok := place.Register()
		if !ok {
			return nil
		}
		if i < len(c.f.inputs) {
			in[i] = register
		} else {
			out = register
		}
	}
	e, entry := c.e, c.f.entry
	return func(r *makefunc.Frame) error {
		if e.users.Add(1) < 0 { // enter, which is too long for Go to inline
			e.refuse()
		}
		defer e.leave() // a library may call this program's Go, which may panic
		*r.Register(out) = engine.CallSmallEntry(entry,
			*r.Register(in[0]), *r.Register(in[1]), *r.Register(in[2]), *r.Register(in[3]), *r.Register(in[4]), *r.Register(in[5]))
		return nil
	}
}

func (c *typedCall) throughFrame(r *makefunc.Frame) error {
	c.e.enter()
	defer c.e.leave()
	fr := c.f.newFrame()
	err := c.putArguments(fr, r)
	if err == nil {
		err = c.e.run(c.f, fr)
	}
	if err != nil {
		clear(fr.words)
	}
	for i, place := range c.layout.Out {
		r.Write(place, fr.address(&c.f.results[i]))
	}
	if frames.Put(fr); err != nil {
		return c.failure(err)
	}
	return nil
}

func (c *typedCall) putArguments(fr *frame, r *makefunc.Frame) error {
	for i, place := range c.layout.In {
		p := &c.f.inputs[i]
		if p.kind == plain {
			r.Read(place, fr.address(p))
			continue
		}
		var b buffer
		r.Read(place, unsafe.Pointer(&b))
		if err := fr.putBuffer(p, &b, c.isSlice[i]); err != nil {
			return p.faulty("argument", i, err)
		}
	}
	return nil
}

func (c *typedCall) byReflection(values []reflect.Value) []reflect.Value {
	c.e.enter()
	defer c.e.leave()
	args := make([]any, len(values))
	for i, v := range values {
		args[i] = v.Interface()
	}
	results, err := c.e.call(c.f, args, c.t.Out)
	if err != nil {
		err = c.failure(err)
		for i := range c.f.results {
			results = append(results, reflect.Zero(c.t.Out(i)))
		}
	}
	if c.fails {
		results = append(results, reflect.ValueOf(&err).Elem())
	}
	return results
}
