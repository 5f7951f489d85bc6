package syntax

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/hook"
	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/internal/asmformat"
)

// A use is one custom directive in a format.
type use struct {
	name          string
	owner, goName string // of the op, type or attribute
	text          *Text
	pair          *Pair
	isGuard       bool // it says whether an optional group is there
	onlyTypes     bool // each argument is the type of one value

	// These are what its parser takes and returns, and what its printer takes.
	given, parsed, printed []hook.Param
	scope                  names.Scope
}

func (c *compiler) use(e *asmformat.Element, format []*asmformat.Element, text *Text, owner, goName string) *use {
	u := &use{name: e.Text, owner: owner, goName: goName, text: text, pair: &Pair{}, isGuard: isGuard(e, format)}
	u.scope = names.NewScope("p", "ok", "mlir", "dialect", "big")
	c.uses, text.Directives = append(c.uses, u), append(text.Directives, u.pair)
	return u
}

func isGuard(e *asmformat.Element, format []*asmformat.Element) bool {
	for group := range asmformat.All(format...) {
		if group.Kind == asmformat.Group && asmformat.Parsed(group.Children)[0] == e {
			return true
		}
	}
	return false
}

// add adds an argument, which has one Go type for the parser and one for the printer.
func (u *use) add(arg *asmformat.Element, name, parsed, printed string) {
	name = u.scope.Claim(names.Unexported(names.Camel(name)))
	if arg.Kind == asmformat.Ref || arg.Kind == asmformat.String {
		u.given = append(u.given, hook.Param{Name: name, Type: parsed})
	} else {
		u.parsed = append(u.parsed, hook.Param{Name: name, Type: parsed})
	}
	u.printed = append(u.printed, hook.Param{Name: name, Type: printed})
}

func referent(arg *asmformat.Element) *asmformat.Element {
	if arg.Kind == asmformat.Ref {
		return arg.Args[0]
	}
	return arg
}

func (c *compiler) defDirective(d *names.Def, s *Def, format []*asmformat.Element, e *asmformat.Element) {
	u := c.use(e, format, &s.Text, d.Sigil()+d.Name(), d.GoName)
	for _, arg := range e.Args {
		if arg.Kind == asmformat.String {
			u.add(arg, "text", "string", "string")
			continue
		}
		p := d.Params[referent(arg).Param]
		u.add(arg, p.Name, c.paramType(p), c.paramType(p))
	}
}

var memberTypes = map[ods.Role][2]string{
	ods.Operand: {"dialect.Operand", "mlir.Value"}, ods.Region: {"dialect.Region", "mlir.Region"},
	ods.Successor: {"dialect.Successor", "mlir.Block"},
	ods.Attribute: {"mlir.Attribute", "mlir.Attribute"}, ods.Property: {"mlir.Attribute", "mlir.Attribute"},
}

var slicePrefixes = map[ods.Arity]string{ods.Variadic: "[]", ods.VariadicOfVariadic: "[][]"}

func (o *opCompiler) directive(e *asmformat.Element) {
	if o.isBuiltIn(e) && !isGuard(e, o.format.Elements) {
		o.Directives = append(o.Directives, &Pair{})
		return
	}
	u := o.use(e, o.format.Elements, &o.Text, o.op.Name(), o.op.View)
	u.onlyTypes = !u.isGuard && !slices.ContainsFunc(e.Args, func(arg *asmformat.Element) bool {
		return arg.Kind != asmformat.Type || slicePrefixes[o.members[arg.Args[0].Param].Arity] != ""
	})
	for _, arg := range e.Args {
		switch what := referent(arg); what.Kind {
		case asmformat.String:
			u.add(arg, "text", "string", "string")
		case asmformat.Type:
			m := o.members[what.Args[0].Param]
			goType := slicePrefixes[m.Arity] + "mlir.Type"
			u.add(arg, m.Name+"_type", goType, goType)
		case asmformat.Variable:
			m := o.members[what.Param]
			u.add(arg, m.Name, slicePrefixes[m.Arity]+memberTypes[m.Role][0], slicePrefixes[m.Arity]+memberTypes[m.Role][1])
		}
	}
}

// isBuiltIn reports whether a directive is one that MLIR shares among dialects, with arguments that it takes.
func (o *opCompiler) isBuiltIn(e *asmformat.Element) bool {
	var shape []string
	for _, arg := range e.Args {
		switch {
		case arg.Kind == asmformat.String && (arg.Text == "{}" || arg.Text == "nullptr"):
			shape = append(shape, "null")
		case arg.Kind == asmformat.String && asmformat.Delimiters(arg.Text) != "":
			shape = append(shape, "delimiter")
		case arg.Kind != asmformat.Variable:
			return false
		case o.members[arg.Param].Role == ods.Operand && o.members[arg.Param].Arity == ods.Variadic:
			shape = append(shape, "values")
		case o.members[arg.Param].Role == ods.Attribute:
			shape = append(shape, ods.DenseElement(o.op.Syntax.Members[o.members[arg.Param]].Class))
		default:
			return false
		}
	}
	return slices.Contains(builtIn[e.Text], strings.Join(shape, " "))
}

var builtIn = map[string][]string{
	"DimensionList": {"i64"},
	"DynamicIndexList": {
		"values i64", "values i64 null", "values i64 null delimiter",
		"values i64 i1", "values i64 i1 null", "values i64 i1 null delimiter",
	},
}

func (u *use) signature() string {
	var types []string
	for _, params := range [][]hook.Param{u.given, u.parsed, u.printed} {
		for _, p := range params {
			types = append(types, p.Type)
		}
		types = append(types, ";")
	}
	return strings.Join(types, " ")
}

// nameDirectives gives all uses of a directive one pair of hooks. C++ may
// overload a name, so where the uses differ, each owner gets its own. Uses that
// differ only in how many types they have are one variadic template, and share.
func (c *compiler) nameDirectives() {
	signatures, overloaded, mixed := map[string]string{}, map[string]bool{}, map[string]bool{}
	for _, u := range c.uses {
		if first, ok := signatures[u.name]; ok && first != u.signature() {
			overloaded[u.name] = true
		}
		signatures[u.name], mixed[u.name] = u.signature(), mixed[u.name] || !u.onlyTypes
	}
	var order []string
	sharing := map[string][]*use{}
	for _, u := range c.uses {
		name := names.Camel(u.name)
		if overloaded[u.name] && !mixed[u.name] {
			types := []hook.Param{{Name: "types", Type: "[]mlir.Type"}}
			u.given, u.parsed, u.printed = []hook.Param{{Name: "count", Type: "int"}}, types, types
		} else if overloaded[u.name] {
			name += "Of" + u.goName
		}
		for stem, n := name, 2; sharing[name] != nil && (sharing[name][0].signature() != u.signature() || sharing[name][0].name != u.name); n++ {
			name = stem + strconv.Itoa(n)
		}
		if sharing[name] == nil {
			order = append(order, name)
		}
		sharing[name] = append(sharing[name], u)
	}
	for _, name := range order {
		pair := directiveHooks(name, sharing[name])
		c.hooks = append(c.hooks, pair.Parse, pair.Print)
		for _, u := range sharing[name] {
			*u.pair, u.text.needs = pair, append(u.text.needs, pair.Parse, pair.Print)
		}
	}
}

func directiveHooks(name string, uses []*use) Pair {
	u := uses[0]
	why := fmt.Sprintf("custom<%s> in %s", u.name, u.owner)
	results, doc := u.parsed, "reads custom<"+u.name+">."
	if slices.ContainsFunc(uses, func(u *use) bool { return u.isGuard }) {
		results, doc = append(slices.Clip(results), hook.Param{Name: "ok", Type: "bool"}), doc+" ok says whether it is there."
	}
	return Pair{
		&hook.Hook{Name: "parse" + name, Params: append([]hook.Param{parserParam}, u.given...), Results: results, Why: why, Doc: doc},
		&hook.Hook{Name: "print" + name, Params: append([]hook.Param{printerParam}, u.printed...), Why: why, Doc: "writes custom<" + u.name + ">."},
	}
}
