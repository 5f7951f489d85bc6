package mlirimpl_test

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
)

//go:generate go run ./testdata/constructors

// TestEveryConstructor makes each type and attribute with its required
// parameters, and then gives it each optional one in turn.
func TestEveryConstructor(t *testing.T) {
	defs := allDefs(t)
	s := newSampler(t, defs)
	s.ctx.AllowUnregisteredDialects(true)
	var printed []string
	for _, wrapper := range slices.SortedFunc(maps.Keys(defs), func(a, b reflect.Type) int { return strings.Compare(a.String(), b.String()) }) {
		t.Run(wrapper.String(), func(t *testing.T) {
			d := defs[wrapper]
			check := func(values []reflect.Value, made reflect.Value) {
				checkGetters(t, d, values, made)
				checkUnlinkedText(t, d, values, made)
				printed = append(printed, fmt.Sprint(made))
			}
			values, made, err := s.search(d, func() []reflect.Value { return s.first(d) })
			if err != nil {
				t.Fatal(err)
			}
			check(values, made)
			base := values
			for i, p := range d.format.Params {
				if !d.isOption(i) || !values[i].IsZero() {
					continue
				}
				// Mostly the options add up, but some exclude each other.
				values, made, err = s.search(d, func() []reflect.Value {
					return s.with(d, pick(s, [][]reflect.Value{values, values, values, base}), i)
				})
				if err != nil || values[i].IsZero() {
					t.Fatalf("found no value for %s: %v", p.Name, err)
				}
				check(values, made)
			}
		})
	}
	for i, text := range printed {
		printed[i] = `"test.op"() {value = ` + text + "} : () -> ()"
	}
	mlirtest.Opt(t, strings.Join(printed, "\n"), "--allow-unregistered-dialect")
	t.Logf("%d values of %d types and attributes", len(printed), len(defs))
}

// first returns arguments that mostly leave the options out. Some defs need one.
func (s *sampler) first(d def) []reflect.Value {
	values := s.required(d)
	if len(values) > 0 && s.IntN(20) == 0 {
		return s.with(d, values, s.IntN(len(values)))
	}
	return values
}

// with returns values with a new one at index, which is not its default. Now
// and then it changes another too, since parameters may depend on each other.
func (s *sampler) with(d def, values []reflect.Value, index int) []reflect.Value {
	values = slices.Clone(values)
	inputs := d.inputTypes()
	for s.IntN(8) == 0 {
		other := s.IntN(len(values))
		if values[other] = s.value(&d.format.Params[other], inputs[other]); d.isOption(other) && s.IntN(2) == 0 {
			values[other] = reflect.Zero(inputs[other])
		}
	}
	p := &d.format.Params[index]
	for range 100 {
		values[index] = s.value(p, inputs[index])
		if fmt.Sprint(reflect.Indirect(values[index])) != fmt.Sprint(p.Default) {
			break
		}
	}
	return values
}

func getterOf(made reflect.Value, p *mlirimpl.Param) reflect.Value {
	plain := strings.NewReplacer("_", "")
	for method := range made.Type().Methods() {
		if strings.EqualFold(plain.Replace(method.Name), plain.Replace(p.Name)) {
			return made.Method(method.Index)
		}
	}
	return reflect.Value{}
}

// checkGetters compares the getters, which read MLIR's print, with the arguments.
func checkGetters(t *testing.T, d def, values []reflect.Value, made reflect.Value) {
	for i, want := range values {
		p := &d.format.Params[i]
		var results []reflect.Value
		if err := mlir.Try(func() { results = getterOf(made, p).Call(nil) }); err != nil {
			t.Fatal(err)
		}
		got, given := results[0], !d.isOption(i) || !want.IsZero()
		if given && want.Type() != got.Type() {
			want = want.Elem()
		}
		switch {
		case len(results) == 2 && results[1].Bool() != given:
			t.Errorf("%s: %s is present: %t", made, p.Name, !given)
		case p.Distinct:
			if !strings.HasPrefix(fmt.Sprint(got), "distinct[") {
				t.Errorf("%s: %s is %v", made, p.Name, got)
			}
		case given && !same(got, want):
			t.Errorf("%s: %s is %v, want %v", made, p.Name, got, want)
		case !given && p.Default != nil:
			checkDefault(t, d, values, made, i, got)
		}
	}
}

// checkDefault makes MLIR parse the default that a getter gave, written out. It
// is the true one only if the result is the value that left it out.
func checkDefault(t *testing.T, d def, values []reflect.Value, made reflect.Value, index int, got reflect.Value) {
	p := &d.format.Params[index]
	noText := got.Kind() == reflect.Slice && got.Len() == 0 || p.Enum != nil && mlirimpl.FormatEnum(p.Enum, got.Uint()) == ""
	if noText || strings.Contains(fmt.Sprint(made), "distinct[") {
		return
	}
	explicit := &mlirimpl.Format{Dialect: d.format.Dialect, Mnemonic: d.format.Mnemonic, Assembly: d.format.Assembly, Params: slices.Clone(d.format.Params)}
	explicit.Params[index].Default = nil
	values = slices.Clone(values)
	values[index] = got
	if text := makeFrom(made, explicit, values); text != fmt.Sprint(made) {
		t.Errorf("%s with the default of %s written out is %s", made, explicit.Params[index].Name, text)
	}
}

func same(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Slice:
		for i := range min(a.Len(), b.Len()) {
			if !same(a.Index(i), b.Index(i)) {
				return false
			}
		}
		return a.Len() == b.Len()
	case reflect.Pointer:
		return fmt.Sprint(a) == fmt.Sprint(b)
	}
	return a.Equal(b)
}

// makeFrom returns the text of what format makes, in the context of like and of its kind.
func makeFrom(like reflect.Value, format *mlirimpl.Format, values []reflect.Value) string {
	var args []any
	for _, v := range values {
		args = append(args, v.Interface())
	}
	if t, ok := like.Interface().(mlir.Type); ok {
		return mlirimpl.NewType(t.Context(), format, args...).String()
	}
	return mlirimpl.NewAttribute(like.Interface().(mlir.Attribute).Context(), format, args...).String()
}

// checkUnlinkedText makes the same value in a dialect that has no C++, where the
// text stays as Go wrote it, and compares that with what the C++ printed.
func checkUnlinkedText(t *testing.T, d def, values []reflect.Value, made reflect.Value) {
	// Without a dialect's C++, constructors refuse distinct attributes.
	if slices.ContainsFunc(values, func(v reflect.Value) bool { return !v.IsZero() && strings.Contains(fmt.Sprint(v), "distinct[") }) {
		return
	}
	twin := &mlirimpl.Format{Dialect: "twin", Mnemonic: d.format.Mnemonic, Assembly: d.format.Assembly, Params: d.format.Params}
	got := strings.Replace(makeFrom(made, twin, values), "twin", d.format.Dialect, 1)
	if want := fmt.Sprint(made); got != want {
		t.Errorf("unlinked, the text is\n%s\nwant\n%s", got, want)
	}
}

// TestEveryEnumConstructor covers the rest of the list: attributes that hold just an enum.
func TestEveryEnumConstructor(t *testing.T) {
	ctx := newContext(t)
	storages := map[reflect.Type]*mlirimpl.Storage{}
	for d := range table.Dialects() {
		for _, row := range d.Attrs {
			if row.Storage != nil {
				storages[reflect.TypeOf(row.Zero)] = row.Storage
			}
		}
	}
	defs := allDefs(t)
	for _, constructor := range constructors {
		signature := reflect.TypeOf(constructor)
		if _, covered := defs[signature.Out(0)]; covered {
			continue
		}
		for _, c := range storages[signature.Out(0)].Enum.Cases {
			value := reflect.ValueOf(c.Value).Convert(signature.In(1))
			made := reflect.ValueOf(constructor).Call([]reflect.Value{reflect.ValueOf(ctx), value})[0]
			if !callGetter(t, made.Interface().(mlir.Attribute)).Equal(value) {
				t.Errorf("%s does not read back as %v", made, value)
			}
		}
	}
}
