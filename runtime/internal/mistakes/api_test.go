package mistakes

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/jit"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// tolerated matches the calls, as "function, argument: fault", that rightly succeed.
var tolerated = regexp.MustCompile(strings.Join([]string{
	`\.(IsValid|Close), 0:`,
	`\.String, 0: zero`, // what is absent prints
	`Op\.Operation, 0:`, // only unwraps
	`^mlir\.Equal,`,
	`^mlir\.(Mapping\.\w+, 0: stale|(Builder\.Clone|Region\.CloneInto), 2: (zero|stale))`, // optional, and what is freed matches nothing
	`^mlir\.(Block\.AddArgument, 2|Block\.InsertArgument, 3|NewFusedLocation, 2): zero`,   // optional
	`: zero( inside)? [A-Z]\w+ element$|Op\.Set(Arg|Res)Attrs, 1: zero`,                   // absent
	`^mlir\.Context\.Emit, 1: -1`, // plain data
	`: -1 ElideOver`,              // off
	`^jit\.NewMemRef`,             // checked by Call
	`^arith\.ConstantOf\S*, 2: -1`,
	`^mlir\.Builder\.(In|AtStart|Before|After|WithListener), (0: (stale|closed|foreign)|1: foreign)`, // lends only its settings
}, "|"))

// A world is the samples in one state, such as stale.
type world []reflect.Value

func worldOf(samples []any) (w world) {
	for _, sample := range samples {
		w = append(w, reflect.ValueOf(sample))
	}
	return w
}

func (w world) fitting(t reflect.Type) world {
	return slices.DeleteFunc(slices.Clone(w), func(v reflect.Value) bool { return !v.Type().AssignableTo(t) })
}

type callable struct {
	name string
	fn   reflect.Value
}

func callables(w world) (all []callable) {
	for _, fn := range functions {
		name := runtime.FuncForPC(reflect.ValueOf(fn).Pointer()).Name()
		all = append(all, callable{path.Base(name), reflect.ValueOf(fn)})
	}
	seen := map[reflect.Type]bool{}
	for _, sample := range w {
		if t := sample.Type(); !seen[t] && isOurs(t) {
			seen[t] = true
			for method := range t.Methods() {
				all = append(all, callable{strings.TrimPrefix(t.String(), "*") + "." + method.Name, method.Func})
			}
		}
	}
	return all
}

func isOurs(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return strings.Contains(t.PkgPath(), "mlirgo")
}

// inContext reports whether values of t belong to a context, and mortal whether they can die before it.
func inContext(t reflect.Type) bool {
	return isOurs(t) && hasMethod(t, "Context", "Operation", "NewModule")
}

func mortal(t reflect.Type) bool {
	return isOurs(t) && hasMethod(t, "IsValid", "Operation", "Close", "Insert") && !hasMethod(t, "NewModule")
}

func hasMethod(t reflect.Type, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, ok := t.MethodByName(name)
		return ok
	})
}

// good returns an argument that is fine by itself, and whether it ties the call to the context.
func (w world) good(t reflect.Type, random *rand.Rand) (v reflect.Value, tied bool) {
	v = reflect.New(t).Elem()
	switch fitting := w.fitting(t); {
	case t == reflect.TypeFor[any]():
		v.Set(reflect.ValueOf(0))
	case len(fitting) > 0:
		sample := fitting[random.IntN(len(fitting))]
		v.Set(sample)
		tied = inContext(sample.Type())
	case t.Kind() == reflect.Func:
		v.Set(reflect.MakeFunc(t, func([]reflect.Value) (results []reflect.Value) {
			for out := range t.Outs() {
				results = append(results, reflect.Zero(out))
			}
			return results
		}))
	case t.Kind() == reflect.Slice && random.IntN(4) > 0:
		var element reflect.Value
		element, tied = w.good(t.Elem(), random)
		v.Set(reflect.Append(v, element))
	case t.Kind() == reflect.Struct && !strings.HasSuffix(t.Name(), "Opts"):
		for field, value := range v.Fields() {
			if field.IsExported() && field.Type.Kind() != reflect.Slice {
				element, _ := w.good(field.Type, random)
				value.Set(element)
			}
		}
	}
	return v, tied
}

// A fault is a bad argument. want matches the error; if it is empty, the call may also succeed.
type fault struct {
	name, want string
	value      reflect.Value
}

type api struct {
	*testing.T
	f                            *fixture
	live, stale, closed, foreign world
	calls                        int
}

// faults returns the bad arguments that are like good, also with the fault in an element or a field.
func (a *api) faults(good reflect.Value) (all []fault) {
	t := good.Type()
	if good.Kind() == reflect.Interface && !good.IsNil() {
		t = good.Elem().Type()
	}
	complaint := ""
	if inContext(t) {
		complaint = "zero|nil"
	}
	all = append(all, fault{"zero", complaint, reflect.Zero(good.Type())})
	if t != good.Type() && isOurs(t) {
		all = append(all, fault{"zero inside", complaint, reflect.Zero(t)})
	}
	from := func(name, want string, w world) {
		if i := slices.IndexFunc(a.live, func(v reflect.Value) bool { return v.Type() == t && v.Equal(good) }); i >= 0 {
			all = append(all, fault{name, want, w[i]})
		}
	}
	if mortal(t) {
		from("stale", "stale", a.stale)
	}
	switch {
	case inContext(t):
		from("closed", "closed", a.closed)
		from("foreign", "another Context", a.foreign)
	case good.CanInt() && t.Size() == 8:
		for _, n := range []int64{-1, 1 << 32, math.MaxInt64, math.MinInt64} {
			if complaint = ""; n == -1 && t == reflect.TypeFor[int]() {
				complaint = "-1|negative"
			}
			all = append(all, fault{fmt.Sprint(n), complaint, reflect.ValueOf(n).Convert(t)})
		}
	case t == reflect.TypeFor[string]():
		all = append(all, fault{"odd", "", reflect.ValueOf("\x00\xff\"\n.")})
	case t.Kind() == reflect.Slice:
		element, _ := a.live.good(t.Elem(), rand.New(rand.NewPCG(1, 1)))
		if good.Len() > 0 {
			element = good.Index(0)
		}
		for _, f := range a.faults(element) {
			all = append(all, fault{f.name + " element", f.want, reflect.Append(reflect.Zero(t), f.value)})
		}
	case t.Kind() == reflect.Struct && good.Kind() == reflect.Struct:
		for field, value := range good.Fields() {
			if !field.IsExported() || field.Type == reflect.SliceOf(t) {
				continue
			}
			if value.IsZero() && field.Type.Kind() != reflect.Slice {
				value, _ = a.live.good(field.Type, rand.New(rand.NewPCG(1, 1)))
			}
			for _, f := range a.faults(value) {
				changed := reflect.New(t).Elem()
				changed.Set(good)
				changed.FieldByIndex(field.Index).Set(f.value)
				all = append(all, fault{f.name + " " + field.Name, f.want, changed})
			}
		}
	}
	return all
}

// call returns the error that a call returns or panics with, and ranges over any iterator.
func (a *api) call(name string, fn reflect.Value, args []reflect.Value) (err error) {
	a.calls++
	defer func() {
		if r := recover(); r != nil {
			err, _ = r.(error)
			if _, ok := r.(*mlir.Error); !ok {
				a.Errorf("%s: panic: %v", name, r)
			}
		}
	}()
	call := fn.Call
	if fn.Type().IsVariadic() {
		call = fn.CallSlice
	}
	for _, result := range call(args) {
		switch value := result.Interface().(type) {
		case error:
			if err = value; !errors.As(err, new(*mlir.Error)) {
				a.Errorf("%s: returned a %T", name, err)
			}
		case *jit.Engine:
			value.Close()
		}
		if t := result.Type(); t.Kind() == reflect.Func && t.CanSeq() {
			result.Seq()(func(reflect.Value) bool { return true })
		} else if t.Kind() == reflect.Func && t.CanSeq2() {
			result.Seq2()(func(_, _ reflect.Value) bool { return true })
		}
	}
	return err
}

// renew replaces the live samples, which a call may have changed or closed.
func (a *api) renew(engine *jit.Engine) {
	if mlir.Try(func() { a.f.ctx.I32() }) != nil {
		a.f = newFixture(a.T)
	} else {
		a.f = fixtureIn(a.T, a.f.ctx)
	}
	a.f.ctx.OnDiagnostic(func(mlir.Diagnostic) {}) // or Emit would write to standard error
	a.live = worldOf(append(a.f.samples(), engine))
}

// arguments returns the same choice of good arguments for the same seed, and which of them are tied to the context.
func (a *api) arguments(c callable, seed uint64) (args []reflect.Value, tied []int) {
	random := rand.New(rand.NewPCG(seed, 0))
	for in := range c.fn.Type().Ins() {
		arg, isTied := a.live.good(in, random)
		if isTied {
			tied = append(tied, len(args))
		}
		args = append(args, arg)
	}
	return args, tied
}

// TestAPI calls every function and method with one bad argument at a time, the receiver included.
func TestAPI(t *testing.T) {
	newEngine := func() *jit.Engine {
		f := newFixture(t)
		engine, err := jit.NewEngine(f.m)
		f.ok(err)
		t.Cleanup(engine.Close)
		return engine
	}
	engine, closed, foreign := newEngine(), newFixture(t), newFixture(t)
	a := &api{T: t, f: newFixture(t), closed: worldOf(closed.samples()), foreign: worldOf(foreign.samples())}
	closed.ctx.Close()
	a.stale = worldOf(append(a.f.samples(), newEngine()))
	for _, sample := range a.stale {
		if closer, ok := sample.Interface().(interface{ Close() }); ok && mortal(sample.Type()) {
			closer.Close()
		}
	}
	a.renew(engine)
	untouched := foreign.snapshot()
	all := callables(a.live)
	for _, c := range all {
		a.check(c, func() { a.renew(engine) })
		if c.name == "jit.Engine.Close" {
			engine = newEngine()
		}
	}
	if foreign.snapshot() != untouched {
		t.Error("IR of another context changed")
	}
	t.Logf("%d calls of %d functions and methods", a.calls, len(all))
}

func (a *api) check(c callable, renew func()) {
	// Look for arguments that work together, so that the fault is the only reason to refuse.
	seed, works := uint64(0), false
	for ; seed < 40 && !works; seed++ {
		args, _ := a.arguments(c, seed)
		works = a.call(c.name, c.fn, args) == nil
	}
	seed--
	renew()
	before := a.f.snapshot()
	args, tied := a.arguments(c, seed)
	for i := range len(args) {
		for j := range len(a.faults(args[i])) {
			f := a.faults(args[i])[j]
			if f.want == "another Context" && !slices.ContainsFunc(tied, func(other int) bool { return other != i }) {
				continue
			}
			name := fmt.Sprintf("%s, %d: %s", c.name, i, f.name)
			err := a.call(name, c.fn, slices.Replace(slices.Clone(args), i, i+1, f.value))
			switch {
			case f.want == "" || tolerated.MatchString(name):
			case err == nil:
				a.Errorf("%s: accepted", name)
			case works && !regexp.MustCompile(f.want).MatchString(err.Error()):
				a.Errorf("%s: the error does not say %q: %v", name, f.want, err)
			}
			changed := a.f.snapshot() != before
			if changed && err != nil {
				a.Errorf("%s: the IR changed, though %v", name, err)
			}
			if changed || !a.f.unused.IsValid() || strings.HasSuffix(c.name, ".Close") {
				renew()
				args, _ = a.arguments(c, seed)
			}
		}
	}
}
