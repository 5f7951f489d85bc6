package main

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A function is an exported function of a generated package.
type function struct {
	name   string // arith.AddI
	value  any
	params string // their names, between spaces
	callee string // for a short form, the New form
}

// builders are the two forms of one op's builder. short may be nil.
type builders struct{ long, short *function }

// A catalog finds builders by the type of their view.
type catalog map[reflect.Type]*builders

func newCatalog(functions []function) (catalog, error) {
	if len(functions) == 0 {
		return nil, errors.New("the driver was built without its list of builders; run the package above it")
	}
	all, byName := catalog{}, map[string]*builders{}
	for i, f := range functions {
		if f.callee != "" {
			continue
		}
		t := reflect.TypeOf(f.value)
		if t.NumOut() != 1 || !t.Out(0).Implements(reflect.TypeFor[mlir.OpView]()) || all[t.Out(0)] != nil {
			return nil, fmt.Errorf("%s is not the New form of an op's builder, and calls none", f.name)
		}
		byName[f.name] = &builders{long: &functions[i]}
		all[t.Out(0)] = byName[f.name]
	}
	for i, f := range functions {
		if f.callee == "" {
			continue
		}
		b := byName[f.callee]
		if b == nil || b.short != nil || f.params != b.long.params {
			return nil, fmt.Errorf("%s is not the one short form of %s, with the same parameters", f.name, f.callee)
		}
		b.short = &functions[i]
	}
	return all, nil
}

// A binding ties an op's members to its builder's inputs and its view's
// methods, by the naming rules of the manual. Members go by their index.
type binding struct {
	*builders
	members []mlir.Member
	getters []string
	// params has the member of each parameter between the builder and the options.
	params []int
	// opts is the options struct, or nil, and options has the member of each field.
	opts    reflect.Type
	options []int
}

// allResults stands for a member where the option ResultTypes is meant.
const allResults = -1

func bind(b *builders, members []mlir.Member) *binding {
	op := &binding{builders: b, members: members, getters: make([]string, len(members))}
	taken := map[string]bool{"Operation": true, "String": true}
	for _, named := range []bool{true, false} {
		for i, m := range members {
			if (m.Name != "") == named {
				op.getters[i] = claim(taken, op.baseName(i))
			}
		}
	}

	t, names := reflect.TypeOf(b.long.value), strings.Fields(b.long.params)[1:]
	if last := t.In(t.NumIn() - 1); t.IsVariadic() && last != reflect.TypeFor[[]mlir.Value]() {
		op.opts, names = last.Elem(), names[:len(names)-1]
	}
	// The type of a result "value" and an operand "valueType" ask for one name.
	// The result is then the earlier parameter, or the later option.
	for _, name := range slices.Backward(names) {
		op.params = slices.Insert(op.params, 0, op.memberFor(name, true))
	}
	if op.opts != nil {
		for field := range op.opts.Fields() {
			if field.Name == "ResultTypes" {
				op.options = append(op.options, allResults)
			} else {
				op.options = append(op.options, op.memberFor(field.Name, false))
			}
		}
	}
	return op
}

func claim(taken map[string]bool, name string) string {
	for taken[name] {
		name += "_"
	}
	taken[name] = true
	return name
}

func isList(m mlir.Member) bool {
	return m.Arity == mlir.ArityVariadic || m.Arity == mlir.ArityVariadicOfVariadic
}

func isAttr(m mlir.Member) bool {
	return m.Kind == mlir.MemberAttribute || m.Kind == mlir.MemberProperty
}

// baseName returns a member's Go name, clashes aside.
func (op *binding) baseName(i int) string {
	m := op.members[i]
	name := m.Name
	if name == "" {
		if name = m.Kind.String(); isList(m) {
			name += "s"
		}
		position, unnamed := 0, 0
		for j, other := range op.members {
			if other.Kind == m.Kind && j < i {
				position++
			}
			if other.Kind == m.Kind && other.Name == "" {
				unnamed++
			}
		}
		if unnamed > 1 {
			name += strconv.Itoa(position)
		}
	}
	var camel string
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '_' }) {
		camel += strings.ToUpper(word[:1]) + word[1:]
	}
	return camel + name[len(strings.TrimRight(name, "_")):]
}

// memberFor returns the member not yet bound that a parameter or an option is named after.
func (op *binding) memberFor(input string, isParam bool) int {
	var found []int
	for i, m := range op.members {
		name := op.baseName(i)
		switch {
		case isParam && (m.Arity == mlir.ArityOptional || m.HasDefault):
			continue
		case m.Kind == mlir.MemberResult && name == "Results" && isList(m):
			name = "ResultTypes"
		case m.Kind == mlir.MemberResult && isList(m):
			name += "Types"
		case m.Kind == mlir.MemberResult:
			name += "Type"
		case m.Kind == mlir.MemberRegion:
			name = "Num" + name
		}
		if strings.EqualFold(strings.TrimRight(name, "_"), strings.TrimRight(input, "_")) && !op.takes(i) {
			found = append(found, i)
		}
	}
	if len(found) == 0 {
		failf("%s takes %s, which is no member of its op", op.long.name, input)
	}
	return found[max(0, slices.IndexFunc(found, func(i int) bool { return op.members[i].Kind != mlir.MemberResult }))]
}

// takes reports whether the builder has a parameter or an option for a member.
func (op *binding) takes(member int) bool {
	return slices.Contains(op.params, member) || slices.Contains(op.options, member)
}

// get calls a member's getter. One that has no bool counts as present.
func (op *binding) get(view mlir.OpView, member int) (value reflect.Value, present bool) {
	out := method(view, op.getters[member]).Call(nil)
	return out[0], len(out) == 1 || out[1].Bool()
}

func method(view mlir.OpView, name string) reflect.Value {
	m := reflect.ValueOf(view).MethodByName(name)
	if !m.IsValid() {
		failf("%T has no method %s", view, name)
	}
	return m
}

// call runs one form of the builder. input gives what to pass for a member, or nil to leave it zero.
func (op *binding) call(form *function, b *mlir.Builder, input func(member int) any) []reflect.Value {
	f := reflect.ValueOf(form.value)
	args := []reflect.Value{reflect.ValueOf(b)}
	for i, member := range op.params {
		arg := reflect.New(f.Type().In(i + 1)).Elem()
		assign(arg, input(member))
		args = append(args, arg)
	}
	if op.opts != nil {
		opts := reflect.New(op.opts).Elem()
		for i, member := range op.options {
			assign(opts.Field(i), input(member))
		}
		if !opts.IsZero() {
			args = append(args, opts)
		}
	} else if f.Type().IsVariadic() {
		return f.CallSlice(args)
	}
	return f.Call(args)
}

// assign stores value in an input, which may be a pointer to it.
func assign(to reflect.Value, value any) {
	if value == nil {
		return
	}
	if to.Kind() == reflect.Pointer {
		to.Set(reflect.New(to.Type().Elem()))
		to = to.Elem()
	}
	if !reflect.TypeOf(value).AssignableTo(to.Type()) {
		failf("the builder takes a %v where a %T belongs", to.Type(), value)
	}
	to.Set(reflect.ValueOf(value))
}
