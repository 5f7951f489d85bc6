package syntax

// This file calls hooks, whose types the generator has checked.

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirgo/mlirgo/internal/asmformat"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// failIn panics with an error at the line that declares a hook, which has returned.
func failIn(hook any, format string, args ...any) {
	f := runtime.FuncForPC(reflect.ValueOf(hook).Pointer())
	err := diag.New(nil, f.Name()[strings.LastIndex(f.Name(), "/")+1:]+" "+fmt.Sprintf(format, args...))
	err.Caller.File, err.Caller.Line = f.FileLine(f.Entry())
	panic(err)
}

// blame makes a misuse that check finds in a hook's results the hook's.
func blame(hook any, check func()) {
	if err := mlir.Try(check); err != nil {
		failIn(hook, "returned what cannot be used: %s", withoutCaller(err))
	}
}

// invoke calls a hook with its receiver, if it has one, then with tool, a *Parser or
// *Printer, and then with args. An invalid receiver is the zero one.
func invoke(hook any, receiver, tool reflect.Value, args []reflect.Value) []reflect.Value {
	f := reflect.ValueOf(hook)
	in := make([]reflect.Value, 0, 2+len(args))
	switch t := f.Type().In(0); {
	case f.Type().NumIn() < 2+len(args):
	case !receiver.IsValid():
		in = append(in, reflect.Zero(t))
	case receiver.Type() == reflect.TypeFor[mlir.Operation]():
		op := receiver.Interface().(mlir.Operation) // which is all that a view holds
		in = append(in, reflect.NewAt(t, reflect.ValueOf(&op).UnsafePointer()).Elem())
	default:
		in = append(in, goValue(receiver.Interface(), t))
	}
	in = append(in, reflect.NewAt(f.Type().In(len(in)).Elem(), tool.UnsafePointer()))
	return f.Call(append(in, args...))
}

func (p *parser) call(hook any, args ...reflect.Value) []reflect.Value {
	tool := &Parser{p}
	defer func() { tool.parser = nil }()
	results := invoke(hook, reflect.Value{}, reflect.ValueOf(tool), args)
	if p.failedAt >= 0 { // the hook has recovered from the panic
		panic(errReported)
	}
	return results
}

func (p *printer) call(hook any, receiver reflect.Value, args ...reflect.Value) {
	tool := &Printer{p}
	defer func() { tool.printer = nil }()
	invoke(hook, receiver, reflect.ValueOf(tool), args)
}

// callDirective returns the count values that a directive binds, unless it is optional and not there.
func (p *parser) callDirective(it *item, optional bool, count int, args []reflect.Value) ([]reflect.Value, bool) {
	at := p.position()
	results := p.call(it.hooks.Parse, args...)
	if len(results) > count && !results[count].Bool() {
		if !optional {
			p.fail(at, "expected %s", it.Text)
		}
		return nil, false
	}
	return results[:count], true
}

// stringValue returns the C++ that a format passes to a directive, or its value if it is a string.
func stringValue(arg *asmformat.Element) reflect.Value {
	if text, err := strconv.Unquote(arg.Text); err == nil {
		return reflect.ValueOf(text)
	}
	return reflect.ValueOf(arg.Text)
}

func referent(arg *asmformat.Element) *asmformat.Element {
	if arg.Kind == asmformat.Ref {
		return arg.Args[0]
	}
	return arg
}

func isDictionary(e *asmformat.Element) bool {
	return e.Kind == asmformat.AttrDict || e.Kind == asmformat.PropDict
}

// directive has a hook read members of an op, and reports whether they are there.
func (p *parser) directive(it *item, optional bool) bool {
	if it.hooks.Parse == nil {
		p.builtIn(it)
		return true
	}
	p.flush()
	var args []reflect.Value
	var bound []*asmformat.Element
	for _, arg := range it.Args {
		switch {
		case isDictionary(referent(arg)):
		case arg.Kind == asmformat.String:
			args = append(args, stringValue(arg))
		case arg.Kind == asmformat.Ref:
			args = append(args, p.referred(arg.Args[0], reflect.TypeOf(it.hooks.Parse).In(1+len(args))))
		default:
			bound = append(bound, arg)
		}
	}
	at := p.at
	var results []reflect.Value
	found := true
	if takesAnyCount(it) {
		results = p.callForTypes(it)
	} else {
		results, found = p.callDirective(it, optional, len(bound), args)
	}
	blame(it.hooks.Parse, func() {
		for i, result := range results {
			p.bind(bound[i], result, at)
		}
	})
	p.checkClaimed(it.hooks.Parse)
	return found
}

// takesAnyCount reports whether a directive's hooks serve uses with different numbers of types.
func takesAnyCount(it *item) bool {
	t := reflect.TypeOf(it.hooks.Parse)
	return t.NumIn() == 2 && t.In(1).Kind() == reflect.Int
}

func (p *parser) callForTypes(it *item) []reflect.Value {
	list := p.call(it.hooks.Parse, reflect.ValueOf(len(it.Args)))[0]
	if list.Len() != len(it.Args) {
		failIn(it.hooks.Parse, "was asked for %d types, but returned %d", len(it.Args), list.Len())
	}
	types := make([]reflect.Value, list.Len())
	for i := range types {
		types[i] = list.Index(i)
	}
	return types
}

// shaped returns elements as a value of type t, which is one of them, a list, or a list of lists.
func shaped(elements []any, groups []int32, t reflect.Type) reflect.Value {
	switch {
	case t.Kind() != reflect.Slice && len(elements) == 0:
		return reflect.Zero(t)
	case t.Kind() != reflect.Slice:
		return goValue(elements[0], t)
	case t.Elem().Kind() != reflect.Slice:
		return goValue(elements, t)
	}
	lists := []any{}
	for _, size := range groups {
		size := min(int(size), len(elements))
		lists, elements = append(lists, elements[:size]), elements[size:]
	}
	return goValue(lists, t)
}

func each(words []uintptr, width int, convert func([]uintptr) any) []any {
	elements := make([]any, 0, len(words)/width)
	for chunk := range slices.Chunk(words, width) {
		elements = append(elements, convert(chunk))
	}
	return elements
}

func (s *Syntax) typeValues(types []uintptr) []any {
	return each(types, 1, func(w []uintptr) any { return s.typ(w[0]).Wrapper() })
}

func (s *Syntax) attrValue(attr uintptr) reflect.Value {
	if attr == 0 {
		return reflect.Zero(reflect.TypeFor[mlir.Attribute]())
	}
	return reflect.ValueOf(s.attr(attr).Wrapper())
}

// referred returns what has been read of a member, as a hook takes it.
func (p *parser) referred(e *asmformat.Element, t reflect.Type) reflect.Value {
	if e.Kind == asmformat.Type {
		part := &p.parts[e.Args[0].Param]
		return shaped(p.typeValues(part.types), part.groups, t)
	}
	m, part := &p.op.members[e.Param], &p.parts[e.Param]
	switch m.role {
	case asmformat.Operand:
		return shaped(each(part.list, operandWords, func(w []uintptr) any { return p.operand(w) }), part.groups, t)
	case asmformat.Region:
		return shaped(each(part.list, 1, func(w []uintptr) any { return Region{w[0], p.serial} }), nil, t)
	case asmformat.Successor:
		return shaped(each(part.list, 1, func(w []uintptr) any { return Successor{w[0], p.serial} }), nil, t)
	}
	if len(part.list) == 0 && m.role == asmformat.Property {
		return p.attrValue(m.byDefault)
	} else if len(part.list) == 0 {
		return p.attrValue(0)
	}
	return p.attrValue(part.list[0])
}

// bind takes one result of a directive's hook.
func (p *parser) bind(e *asmformat.Element, result reflect.Value, at uintptr) {
	isType := e.Kind == asmformat.Type
	if isType {
		e = e.Args[0]
	}
	m, part := &p.op.members[e.Param], &p.parts[e.Param]
	switch {
	case result.Kind() == reflect.Slice:
		for i := range result.Len() {
			if element := result.Index(i); element.Kind() == reflect.Slice && !isType {
				part.groups = append(part.groups, int32(element.Len()))
			}
			p.bindOne(part, result.Index(i))
		}
	case m.role == asmformat.Attribute || m.role == asmformat.Property:
		if attr := p.returnedAttr(m, result); attr != 0 {
			part.list = append(part.list, attr)
		}
	case !result.IsZero() || m.Arity == table.Single && m.role != asmformat.Region:
		p.bindOne(part, result)
	}
	if !isType {
		part.at = at
	}
}

func (p *parser) bindOne(part *part, v reflect.Value) {
	if v.Kind() == reflect.Slice {
		for i := range v.Len() {
			p.bindOne(part, v.Index(i))
		}
		return
	}
	switch element := v.Interface().(type) {
	case Operand:
		part.list = append(part.list, p.wordsOf(element)...)
	case Region:
		part.list = append(part.list, p.claim(element))
	case Successor:
		part.list = append(part.list, p.blockOf(element))
	default:
		t, _ := element.(mlir.Type)
		part.types = append(part.types, core.TypeNode(t).PtrIn(p.c))
	}
}

// returnedAttr returns the address of an attribute that a hook gives for a member, or 0 for nil.
func (p *parser) returnedAttr(m *member, result reflect.Value) uintptr {
	if n := nodeIn(result.Interface()); n != nil {
		return p.checked(m, n)
	}
	return 0
}

// checked returns the address of an attribute that must suit a member.
func (p *parser) checked(m *member, n *core.Node) uintptr {
	if n.PtrIn(p.c); !p.fits(m, n) {
		p.fail(p.last.At, "%s '%s' must be %s, but got %s", m.role, m.Name, m.Constraint, n.Excerpt())
	}
	return n.Ptr()
}

// typeOfHook has a hook compute a member's types.
func (p *parser) typeOfHook(m *member, from []uintptr) (result impliedTypes) {
	f := reflect.ValueOf(m.TypeOf)
	in := []reflect.Value{reflect.ValueOf(p.context())}
	if m.from != nil {
		in[0] = shaped(p.typeValues(from), nil, f.Type().In(f.Type().NumIn()-1))
	}
	if f.Type().NumIn() == 2 {
		in = slices.Insert(in, 0, reflect.Zero(f.Type().In(0)))
	}
	out := f.Call(in)[0]
	if out.Kind() != reflect.Slice && plain(out.Interface()) == nil && m.from != nil {
		p.fail(0, "cannot tell the type of '%s' from that of '%s'", m.Name, m.From)
	}
	var given part
	blame(m.TypeOf, func() { p.bindOne(&given, out) })
	return impliedTypes{given.types, len(given.types) != 1}
}

// directive has a hook write members of an op.
func (p *printer) directive(it *item) {
	if it.hooks.Print == nil {
		p.builtIn(it)
		return
	}
	if takesAnyCount(it) {
		types := make([]mlir.Type, len(it.Args))
		for i, arg := range it.Args {
			types[i], _ = p.argument(arg, reflect.TypeFor[mlir.Type]()).Interface().(mlir.Type)
		}
		p.call(it.hooks.Print, reflect.Value{}, reflect.ValueOf(types))
		return
	}
	var args []reflect.Value
	for _, arg := range it.Args {
		if arg = referent(arg); !isDictionary(arg) {
			args = append(args, p.argument(arg, reflect.TypeOf(it.hooks.Print).In(1+len(args))))
		}
	}
	p.call(it.hooks.Print, reflect.Value{}, args...)
}

func (p *printer) argument(e *asmformat.Element, t reflect.Type) reflect.Value {
	var m *member
	var elements []any
	switch {
	case e.Kind == asmformat.String:
		return stringValue(e)
	case e.Kind == asmformat.Type:
		m, elements = &p.op.members[e.Args[0].Param], p.typeValues(p.typesOf(e.Args[0]))
	default:
		switch m = &p.op.members[e.Param]; m.role {
		case asmformat.Operand:
			elements = each(p.listOf(m), 1, func(w []uintptr) any { return mlir.Value(p.c.Value(native.Value(w[0]))) })
		case asmformat.Region:
			elements = each(p.listOf(m), 2, func(w []uintptr) any { return mlir.Region(p.c.Region(native.Region(w[0]))) })
		case asmformat.Successor:
			elements = each(p.listOf(m), 1, func(w []uintptr) any { return mlir.Block(p.c.Block(native.Block(w[0]))) })
		default:
			return p.attrValue(p.slots[m.slot])
		}
	}
	var groups []int32
	if m.sizes != nil {
		groups = p.sizesIn(p.slots[m.sizes.slot], len(elements))
	}
	return shaped(elements, groups, t)
}
