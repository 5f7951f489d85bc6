package main

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// checkBuilder builds the op in each layout, and reads it back. The New form's ops are then changed.
func (c *opCheck) checkBuilder(form *function) {
	for i, layout := range c.layouts() {
		c.step = form.name + " with " + layout.name
		values := c.newContent(layout.size)
		view := c.build(form, values, true)
		c.compare(view, values)
		// Once from a full op, and once from a bare one.
		if form == c.long && (i == 0 || i == 2) {
			c.checkSetters(view, values)
		}
		view.Operation().Erase()
	}
}

// build runs a builder. Where that supplies result types, they are put into values.
func (c *opCheck) build(form *function, values content, override bool) mlir.OpView {
	override = override && c.takes(allResults)
	out := c.call(form, c.builder, func(member int) any {
		switch {
		case member != allResults:
			return values[member]
		case override:
			types, _ := listOf[mlir.Type](c, values, mlir.MemberResult)
			return types
		}
		return nil
	})
	c.builds++
	if n := c.entry.NumOperations(); n != 1 {
		failf("it inserted %d ops", n)
	}
	view := c.entry.Operation(0).View()

	var want []any // from the builder
	for i, m := range c.members {
		if m.Kind != mlir.MemberResult {
			continue
		}
		got, present := c.get(view, i)
		if want = append(want, got.Interface()); !override && !c.takes(i) {
			if values[i] = nil; present {
				values[i] = resultTypes(got.Interface())
			}
		}
	}
	if form == c.long || len(want) == 0 {
		want = []any{view}
	}
	if got := mapped(out, reflect.Value.Interface); !same(got, want) {
		failf("it returned %v, not %v", got, want)
	}
	return view
}

// resultTypes returns the types of what the getter of a result returns.
func resultTypes(got any) any {
	if list, ok := got.([]mlir.Value); ok {
		return typesOf(list)
	}
	return got.(mlir.Value).Type()
}

// compare holds the op's generic form, and every getter, to its content.
func (c *opCheck) compare(view mlir.OpView, values content) {
	op := view.Operation()
	if err := firstDifference(c.genericForm(values), printed(op)); err != nil {
		panic(fault{err})
	}
	if !c.called["String"] {
		c.checkFixedMethods(view)
	}

	// The form is right, so what lies at each index of the op is.
	results, regions := slices.Collect(op.Results()), slices.Collect(op.Regions())
	attrs := c.attrsOf(values)
	for i, m := range c.spec.members {
		c.called[c.getters[i]] = true
		value, present := c.get(view, i)
		want := values[i]
		switch {
		case m.attr != nil && want == nil:
			c.compareLeftOut(i, value, present, attrs[m.Name])
			continue
		case m.Kind == mlir.MemberRegion:
			want = take(&regions, m.Member, want.(int))
		case m.Kind == mlir.MemberResult && want != nil:
			want = take(&results, m.Member, len(flatten[mlir.Type](want)))
		}
		if present != (want != nil) || present && !same(value.Interface(), want) || !present && !value.IsZero() {
			failf("%s returns %v (present: %t), not %v", c.getters[i], c.describe(value.Interface()), present, c.describe(want))
		}
	}
}

func (c *opCheck) checkFixedMethods(view mlir.OpView) {
	c.called["Operation"], c.called["String"] = true, true
	if op := c.entry.Operation(0); view.Operation() != op || view.String() != op.String() {
		failf("Operation or String is not that of the op")
	}
}

// take removes a member's values from the front of a list.
func take[T any](list *[]T, m mlir.Member, count int) any {
	front := (*list)[:count]
	if *list = (*list)[count:]; isList(m) {
		return front
	}
	return front[0]
}

// compareLeftOut checks the getter of an attribute that the builder was not
// given. held is what the op has in its place, if anything.
func (c *opCheck) compareLeftOut(member int, value reflect.Value, present bool, held mlir.Attribute) {
	m := c.spec.members[member]
	if m.Kind == mlir.MemberProperty && m.Arity == mlir.ArityOptional {
		held = nil // MLIR shows an absent one as false or []
	}
	if m.Arity == mlir.ArityOptional && m.attr.class != "UnitAttr" && present != (held != nil) {
		failf("%s says that it is present: %t", c.getters[member], present)
	}
	right := value.IsZero()
	if held != nil {
		right = c.attrFor(member, value.Interface()) == held
	} else if m.HasDefault {
		matches, understood := m.attr.isDefault(value.Interface(), m.cppDefault)
		right = matches || !understood
	}
	if !right {
		failf("%s returns %v, but the op holds %v and the default is %q", c.getters[member], value, held, m.cppDefault)
	}
}

// nameSetters follows the manual: getters keep their names, and the others give way.
func (c *opCheck) nameSetters() {
	taken := map[string]bool{}
	for _, getter := range c.getters {
		taken[getter] = true
	}
	c.setters, c.removers = make([]string, len(c.members)), make([]string, len(c.members))
	for i, m := range c.spec.members {
		if m.derived || m.Kind == mlir.MemberResult || m.Kind == mlir.MemberRegion {
			continue
		}
		if c.setters[i] = claim(taken, "Set"+c.baseName(i)); m.Arity == mlir.ArityOptional {
			c.removers[i] = claim(taken, "Remove"+c.baseName(i))
		}
	}
}

// checkSetters calls each setter and remover, and compares the whole op after each call.
func (c *opCheck) checkSetters(view mlir.OpView, values content) {
	start := c.step
	for i, m := range c.spec.members {
		setter, remover := c.setters[i], c.removers[i]
		if setter == "" || m.Kind == mlir.MemberProperty { // see checkProperties
			continue
		}
		// change gives the member a value, or with nil takes it away.
		change := func(name string, value any, args ...any) {
			c.step, c.called[name] = fmt.Sprintf("%s, then %s", start, name), true
			err := mlir.Try(func() { method(view, name).Call(mapped(args, reflect.ValueOf)) })
			if possible := c.canChange(i, values[i], value); possible != (err == nil) {
				failf("the change is possible: %t, but the error is: %v", possible, err)
			}
			if err == nil {
				values[i] = value
			}
			c.compare(view, values)
		}
		set := func(size int) {
			value := c.newMember(i, size)
			change(setter, value, value)
		}

		if isList(m.Member) {
			length := reflect.ValueOf(values[i]).Len()
			set(length)
			set(length + 2)
			set(0)
			set(length)
			continue
		}
		set(1)
		set(1)
		if remover != "" {
			if m.attr != nil && m.attr.class == "UnitAttr" {
				change(setter, nil, false)
				set(1)
			}
			change(remover, nil)
			change(remover, nil)
			set(1)
		}
	}
}

// canChange reports whether MLIR can give a member of an op that exists other values.
func (c *opCheck) canChange(member int, from, to any) bool {
	switch kind := c.members[member].Kind; {
	case kind == mlir.MemberSuccessor:
		return len(flatten[mlir.Block](from)) == len(flatten[mlir.Block](to))
	case c.spec.mustAgree(kind):
		return len(flatten[mlir.Value](from)) == len(flatten[mlir.Value](to))
	}
	return true
}

// same is ==, but compares slices by their elements.
func same(a, b any) bool {
	x, y := reflect.ValueOf(a), reflect.ValueOf(b)
	if x.Kind() != reflect.Slice || y.Kind() != reflect.Slice {
		return a == b
	}
	for i := range min(x.Len(), y.Len()) {
		if !same(x.Index(i).Interface(), y.Index(i).Interface()) {
			return false
		}
	}
	return x.Type() == y.Type() && x.Len() == y.Len()
}

// describe is for reports: it names values and blocks as the generic form does.
func (c *opCheck) describe(value any) any {
	if v := reflect.ValueOf(value); v.Kind() == reflect.Slice {
		return "[" + joinElements(v, func(element any) string { return fmt.Sprint(c.describe(element)) }) + "]"
	}
	if name, ok := c.names[value]; ok {
		return name
	}
	return value
}
