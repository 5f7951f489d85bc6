package syntax

import (
	"reflect"
	"slices"

	"github.com/mlirgo/mlirgo/internal/asmformat"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/asm"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/internal/verify"
)

// ParseDef reads a type or attribute of a dialect, from its mnemonic on, from a
// DialectAsmParser. It returns its address, or 0 once it has told MLIR why not.
func (s *Syntax) ParseDef(d *table.Dialect, isType bool, source uintptr, selfType native.Type) uintptr {
	var n *core.Node
	ok := s.parse(source, 0, func(p *parser) {
		p.selfType = selfType
		p.add(asm.ParseAnyKeyword)
		mnemonic, _ := p.string()
		if plan := s.defNamed(d, mnemonic, isType); plan != nil {
			n = p.def(plan)
		} else {
			n = p.unknownDef(d, mnemonic, isType)
		}
	})
	if !ok {
		return 0
	}
	return n.Ptr()
}

// A defParser reads the parameters of one type or attribute.
type defParser struct {
	*parser
	plan   *defPlan
	values []any
}

func (p *parser) def(plan *defPlan) *core.Node {
	if plan.Text.Hooks.Parse != nil {
		n := nodeIn(p.call(plan.Text.Hooks.Parse)[0].Interface())
		if p.flush(); n == nil {
			failIn(plan.Text.Hooks.Parse, "returned a zero value")
		}
		n.PtrIn(p.c)
		return n
	}
	start := p.at
	d := defParser{p, plan, make([]any, len(plan.params))}
	if plan.KeepsText {
		d.values = []any{p.keptText()}
	} else {
		d.takeSelfType()
		d.items(plan.items)
		p.flush()
	}
	n, err := p.host.Make(plan.dialect, plan.row, plan.isType, d.values)
	if err != nil {
		p.fail(start, "%s", withoutCaller(err))
	}
	return n
}

// withoutCaller returns the text of an error that lies in the input, not in a line of Go.
func withoutCaller(err error) string {
	e := *diag.From(err)
	e.Caller = diag.Position{}
	return e.Error()
}

func (p defParser) takeSelfType() {
	for i := range p.plan.params {
		switch param := &p.plan.params[i]; {
		case !param.SelfType:
		case p.selfType != 0 && verify.Refuses(p.plan.Params[i].Class, p.c.Type(p.selfType)):
			p.fail(p.at, "invalid kind of type specified")
		case p.selfType != 0:
			p.values[i] = p.c.Type(p.selfType).Wrapper()
		case !param.Optional:
			p.fail(p.at, "expected a trailing type")
		}
	}
}

func (p defParser) items(items []*item) {
	for i, it := range items {
		switch it.Kind {
		case asmformat.Literal:
			if !it.IsSpace() {
				p.expect(it.Text)
			}
		case asmformat.Variable:
			if !p.isLeftOut(it, items[i+1:]) {
				p.param(it.Param)
			}
		case asmformat.Params:
			p.params(it.then)
		case asmformat.Struct:
			p.structure(it.then)
		case asmformat.Custom:
			p.directive(it, false)
		case asmformat.Group:
			if then := parsed(it.then); p.guard(then[0]) {
				p.items(then[1:])
			} else {
				p.items(it.orElse)
			}
		}
	}
}

// isLeftOut reports whether the punctuation after a parameter stands in its place. C++
// prints nothing for a default outside a group too, though it cannot read that.
func (p defParser) isLeftOut(it *item, rest []*item) bool {
	if rest = parsed(rest); len(rest) == 0 || p.isRequired(it) || !slices.Contains(p.plan.items, it) {
		return false
	}
	return rest[0].Kind == asmformat.Literal && slices.Contains([]string{",", ">", ")", "]", "}"}, rest[0].Text) && p.peek() == rest[0].Text
}

func (p defParser) guard(it *item) bool {
	switch it.Kind {
	case asmformat.Literal:
		return p.accept(it.Text)
	case asmformat.Custom:
		return p.directive(it, true)
	}
	p.param(it.Param)
	// C++ tests the value itself, so a plain zero counts as absent.
	v, value := &p.plan.Params[it.Param], p.values[it.Param]
	return value != nil && (v.Lenient || v.Spelling != table.SpellNumber || !reflect.ValueOf(value).IsZero())
}

func (p defParser) param(index int) {
	param, mark := &p.plan.params[index], p.mark()
	defer func() {
		if p.failedSince(mark) {
			p.report(p.at, "failed to parse parameter '"+param.Name+"' of "+p.plan.name())
		}
	}()
	if value, found := p.value(&p.plan.Params[index], param, false); found {
		p.values[index] = value
	} else if !param.Optional && !p.plan.Params[index].Lenient {
		p.fail(p.position(), "expected a value")
	}
}

func (p defParser) isRequired(it *item) bool { return !p.plan.params[paramOf(it)].Optional }

// params reads a list, whose commas are optional after the last required parameter.
func (p defParser) params(items []*item) {
	for i, it := range items {
		switch {
		case i == 0 || p.isDefault(p.plan, items[i-1].Param, p.values[items[i-1].Param]) && !p.isRequired(items[i-1]):
		case slices.ContainsFunc(items[i:], p.isRequired):
			p.expect(",")
		case !p.accept(","):
			return
		}
		p.param(it.Param)
	}
}

// structure reads "name = value" for each parameter, in any order.
func (p defParser) structure(items []*item) {
	required := 0
	for _, it := range items {
		if p.isRequired(it) {
			required++
		}
	}
	seen := make([]bool, len(items))
	for count := 0; count == 0 || count < len(items) || required < len(items); count++ {
		if count > 0 && required == len(items) {
			p.expect(",")
		} else if count > 0 && !p.accept(",") {
			break
		}
		p.step(asm.ParseAnyKeyword, true)
		key, found := p.string()
		if !found && count == 0 && required == 0 {
			return
		} else if !found {
			p.fail(p.at, "expected a parameter name in struct")
		}
		i := slices.IndexFunc(items, func(it *item) bool { return p.plan.params[paramOf(it)].Name == key })
		if key = asm.Source(p.last.At, p.last.At+uintptr(len(key))); i < 0 || seen[i] {
			p.expect("=")
			p.fail(p.position(), "duplicate or unknown struct parameter name: %s", key)
		}
		seen[i] = true
		p.expect("=")
		p.items(items[i : i+1])
	}
	for i, it := range items {
		if !seen[i] && p.isRequired(it) {
			p.fail(p.position(), "struct is missing required parameter: %s", p.plan.params[paramOf(it)].Name)
		}
	}
}

// directive has a hook read parameters, and reports whether they are there.
func (p defParser) directive(it *item, optional bool) bool {
	t := reflect.TypeOf(it.hooks.Parse)
	var args []reflect.Value
	for _, arg := range it.Args {
		if arg.Kind == asmformat.String {
			args = append(args, stringValue(arg))
		} else if arg.Kind == asmformat.Ref {
			value := p.values[arg.Args[0].Param]
			if value == nil {
				value = p.defaultOf(p.plan, arg.Args[0].Param)
			}
			args = append(args, goValue(value, t.In(1+len(args))))
		}
	}
	results, found := p.callDirective(it, optional, len(it.Children), args)
	for i, result := range results {
		index := it.Children[i].Param
		if p.values[index] = plain(result.Interface()); p.values[index] == nil && !p.plan.params[index].Optional {
			failIn(it.hooks.Parse, "returned no value for the parameter %s", p.plan.params[index].Name)
		}
	}
	return found
}
