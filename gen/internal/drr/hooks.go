package drr

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/hook"
	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/predicate"
)

// A Call is a call of a hook.
type Call struct {
	Hook     *hook.Hook
	Location *Var // for the builder that it takes first; nil if it takes none
	Args     []*Var
	Literals []string // further arguments, as Go source

	verb    string    // starts its name
	code    *ods.Code // that it stands for, or else
	op      *ods.Op   // that it builds
	results []*Var
	tests   bool // its last result is a bool

	stem     string // its name, unless another hook wants that too
	skeleton string // its C++, with a mark for each of Literals
}

func (c *compiler) call(call *Call) *Call {
	c.calls = append(c.calls, call)
	if op := call.op; op != nil {
		call.stem, call.skeleton = "build"+names.Camel(op.Class), op.Name()
		if op.Dialect != c.dialect.Name {
			call.stem = "build" + names.Camel(op.Dialect) + names.Camel(op.Class)
		}
		return call
	}
	code := call.code
	call.skeleton = strings.Join(strings.Fields(comment.ReplaceAllString(code.Text, "")), " ")
	call.stem = call.verb + hook.Suffix(cmp.Or(code.Name, code.Class, calledIn(call.skeleton)))
	if code.Class != "" && (code.Pred == nil || code.Pred.Kind == ods.PredLeaf) {
		call.liftLiterals()
	}
	return call
}

var (
	comment = regexp.MustCompile(`/\*(?s:.*?)\*/`)
	called  = regexp.MustCompile(`(\w+)(?:::(?:get|create))?(?:<[\w:, ]*>)?\(`)
	literal = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[(,=] ?-?\d(?:[eE][+-]|[\w.])*|[$\w][\w.]*`)
)

// calledIn returns the first function that C++ calls, other than a cast.
func calledIn(code string) string {
	for _, m := range called.FindAllStringSubmatch(code, -1) {
		if !strings.Contains(m[1], "cast") {
			return strings.ReplaceAll(m[1], "_", "")
		}
	}
	return "Code"
}

// liftLiterals makes arguments of the literals in the instance of a class, so that one hook serves all its instances.
func (call *Call) liftLiterals() {
	call.skeleton = literal.ReplaceAllStringFunc(call.skeleton, func(token string) string {
		value := strings.TrimLeft(token, "(,= ")
		prefix := token[:len(token)-len(value)]
		if text, err := strconv.Unquote(value); err == nil {
			value = strconv.Quote(text)
		} else if typeOfLiteral(value) == "" {
			return token
		}
		call.Literals = append(call.Literals, value)
		return prefix + "#"
	})
}

// typeOfLiteral returns "" for what is none, or is not one in Go too.
func typeOfLiteral(text string) string {
	_, notInt := strconv.ParseInt(text, 0, 64)
	_, notFloat := strconv.ParseFloat(text, 64)
	switch {
	case text == "true" || text == "false":
		return "bool"
	case strings.HasPrefix(text, `"`) && !strings.Contains(text, `\`):
		return "string"
	case notInt == nil:
		return "int64"
	case notFloat == nil && strings.ContainsAny(text, ".0123456789"):
		return "float64"
	}
	return ""
}

// signature returns the types that tell two uses of one piece of C++ apart.
func (call *Call) signature() (text string) {
	for _, v := range slices.Concat(call.Args, call.results) {
		text += names.Camel(strings.NewReplacer("[]mlir.Value", "Values", "mlir.", "").Replace(v.Type()))
	}
	return text
}

func (call *Call) key() string {
	key := fmt.Sprint(call.stem, " ", call.skeleton, " ", call.signature(), len(call.results))
	for _, text := range call.Literals {
		key += strings.Replace(typeOfLiteral(text), "float64", "int64", 1)
	}
	return key
}

// nameHooks gives each call its hook. Where hooks would share a name, each gets a
// suffix that depends on it alone, so a name never passes from one to another.
func nameHooks(rules []*Rule) {
	shareResults(rules)
	byStem, hooks := map[string]map[string]*Call{}, map[string]*hook.Hook{}
	for _, r := range rules {
		for _, call := range r.calls {
			if byStem[call.stem] == nil {
				byStem[call.stem] = map[string]*Call{}
			}
			byStem[call.stem][call.key()] = call
		}
	}
	for _, r := range rules {
		for _, call := range r.calls {
			if hooks[call.key()] == nil {
				hooks[call.key()] = call.newHook(call.stem+call.suffix(byStem[call.stem]), r)
			}
			call.Hook = hooks[call.key()]
			for i, text := range call.Literals {
				if typeOfLiteral(text) == "float64" {
					call.Hook.Params[len(call.Hook.Params)-len(call.Literals)+i].Type = "float64"
				}
			}
			if !slices.Contains(r.Hooks, call.Hook) {
				r.Hooks = append(r.Hooks, call.Hook)
			}
		}
	}
}

// shareResults gives a result whose type does not show, as where one NativeCodeCall
// is the argument of another, the type that it has in all other uses.
func shareResults(rules []*Rule) {
	results := map[string][]*Var{}
	for _, r := range rules {
		for _, call := range r.calls {
			results[call.stem+call.skeleton] = append(results[call.stem+call.skeleton], call.results...)
		}
	}
	for _, vars := range results {
		known := slices.DeleteFunc(slices.Clone(vars), func(v *Var) bool { return v.Kind == predicate.Unknown })
		if len(known) > 0 && !slices.ContainsFunc(known, func(v *Var) bool { return v.Kind != known[0].Kind }) {
			for _, v := range vars {
				v.Kind = known[0].Kind
			}
		}
	}
}

func (call *Call) suffix(rivals map[string]*Call) (suffix string) {
	for key, rival := range rivals {
		switch {
		case key == call.key():
		case rival.skeleton != call.skeleton || rival.signature() == call.signature():
			return fmt.Sprintf("X%06X", crc32.ChecksumIEEE([]byte(call.key()))>>8)
		default:
			suffix = "For" + call.signature()
		}
	}
	return suffix
}

func (call *Call) newHook(name string, user *Rule) *hook.Hook {
	h := &hook.Hook{Name: name, Why: "the pattern " + user.Name()}
	scope := names.NewScope("mlir")
	param := func(name, goType string) {
		h.Params = append(h.Params, hook.Param{Name: scope.Claim(name), Type: goType})
	}
	if call.Location != nil {
		param("b", "*mlir.Builder")
	}
	for i, v := range call.Args {
		if call.op != nil {
			param(names.Unexported(names.Camel(cmp.Or(call.op.Arguments[i].Name, "operand"))), goTypes[kindOf(call.op.Arguments[i])])
		} else {
			param(names.Unexported(names.Camel(cmp.Or(v.Symbol, "arg"+strconv.Itoa(i)))), v.Type())
		}
	}
	for i, text := range call.Literals {
		param("literal"+strconv.Itoa(i), typeOfLiteral(text))
	}
	for _, v := range call.results {
		h.Results = append(h.Results, hook.Param{Type: v.Type()})
	}
	if call.tests {
		h.Results = append(h.Results, hook.Param{Type: "bool"})
	}
	if h.Doc = "stands for the C++ " + excerpt(call.skeleton) + "."; call.op != nil {
		h.Doc = "builds " + call.op.Name() + " where neither the pattern nor ODS gives its result types."
	} else if len(call.Literals) > 0 {
		h.Doc += " Each # there is one of its literal parameters."
	}
	return h
}

func excerpt(code string) string {
	const most = 300
	if runes := []rune(code); len(runes) > most {
		return string(runes[:most]) + "..."
	}
	return code
}
