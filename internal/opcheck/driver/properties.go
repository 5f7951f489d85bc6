package main

import (
	"maps"
	"reflect"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Where the library has only the C API, MLIR takes properties only from its parser, which
// verifies. So unlike other members they are tried on valid ops, which come from a file.

func (s *suite) readProperties(file string) error {
	m, err := s.ctx.ParseFile(file)
	if err != nil {
		return err
	}
	s.valid = map[string][]mlir.Operation{}
	for op := range m.Operation().Preorder() {
		s.valid[op.Name()] = append(s.valid[op.Name()], op)
	}
	return nil
}

// checkProperties reads each property of the valid ops, and builds those again in both forms.
func (c *opCheck) checkProperties() {
	for i, m := range c.members {
		if m.Kind != mlir.MemberProperty {
			continue
		}
		c.step = "the property '" + m.Name + "'"
		set := false
		for _, op := range c.valid[c.spec.name] {
			shown := printedAttrs(op)[m.Name]
			value, present := c.get(op.View(), i)
			if shown == c.initial[m.Name] {
				c.compareLeftOut(i, value, present, shown)
				continue
			}
			if set = true; !present || value.IsZero() && m.Arity == mlir.ArityOptional || c.attrFor(i, value.Interface()) != shown {
				failf("%s returns %v (present: %t) for %s", c.getters[i], value, present, printed(op))
			}
			c.buildAgain(op)
			c.setAgain(op, i, value)
		}
		if !set {
			failf("no op in the file of properties sets it")
		}
		c.properties++
	}
}

// setAgain clears a property in a copy of a valid op, and then gives it back its value.
func (c *opCheck) setAgain(valid mlir.Operation, member int, value reflect.Value) {
	clone, name, want := valid.Clone(), c.members[member].Name, printedAttrs(valid)
	defer clone.Erase()
	call := func(name string, args ...reflect.Value) {
		c.called[name] = true
		method(clone.View(), name).Call(args)
	}
	if remover := c.removers[member]; remover != "" {
		call(remover)
	} else {
		call(c.setters[member], reflect.Zero(value.Type()))
	}
	if got := printedAttrs(clone)[name]; got == want[name] {
		failf("it is still %v after it was cleared", got)
	}
	call(c.setters[member], value)
	if got := printedAttrs(clone); !maps.Equal(got, want) {
		failf("after %s the op has %v, not %v", c.setters[member], got, want)
	}
}

// buildAgain builds an op with the attributes and the types of a valid one.
func (c *opCheck) buildAgain(valid mlir.Operation) {
	like := func(v mlir.Value) mlir.Value {
		fresh := c.newValue()
		fresh.SetType(v.Type())
		return fresh
	}
	values := make(content, len(c.members))
	for i, m := range c.members {
		got, present := c.get(valid.View(), i)
		switch {
		case !present, isAttr(m) && c.spec.members[i].attr.class == "UnitAttr" && !got.Bool():
		case m.Kind == mlir.MemberResult:
			values[i] = resultTypes(got.Interface())
		case m.Kind == mlir.MemberOperand && got.Kind() == reflect.Slice:
			values[i] = mapped(got.Interface().([]mlir.Value), like)
		case m.Kind == mlir.MemberOperand:
			values[i] = like(got.Interface().(mlir.Value))
		default:
			values[i] = got.Interface()
		}
	}
	for _, form := range []*function{c.long, c.short} {
		if form != nil {
			view := c.build(form, values, false)
			c.compare(view, values)
			view.Operation().Erase()
		}
	}
}
