package main

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const listName = "calls.txt"

// A list is calls.txt. Its first package is native itself.
type list struct {
	install  string // the prefix of the MLIR that is linked by default
	packages []*pkg
}

type pkg struct {
	dir                 string
	libraries, includes []string
	types               []addressType
	calls               []call
}

func (p *pkg) isRoot() bool { return p.dir == "." }

func (p *pkg) name() string {
	if p.isRoot() {
		return "native"
	}
	return path.Base(p.dir)
}

// An addressType is a Go type for one of the C API's structs of one pointer.
type addressType struct{ goName, cName string }

type policy string

const (
	quiet policy = "quiet"
	emits policy = "emits"
	guard policy = "guard"
	asks  policy = "asks"
)

type call struct {
	policy                      policy
	name                        string
	params                      []param
	result                      string // "" for none
	written                     string // "text" or "list[T]" for a function that writes to a callback
	since                       int
	noescape, alone, cxx, reads bool
}

// A param has no type if it is the context.
type param struct{ name, typ string }

func parseList(text string) (*list, error) {
	l := new(list)
	for i, line := range strings.Split(text, "\n") {
		if err := l.parseLine(line); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", listName, i+1, err)
		}
	}
	return l, nil
}

func (l *list) parseLine(line string) error {
	words := strings.Fields(line)
	switch {
	case len(words) == 0 || words[0][0] == '#':
		return nil
	case words[0] == "default" && len(words) == 2:
		l.install = words[1]
		return nil
	case words[0] == "package" && len(words) == 2:
		l.packages = append(l.packages, &pkg{dir: words[1]})
		return nil
	case len(l.packages) == 0:
		return errors.New("expected a package")
	}
	switch p := l.packages[len(l.packages)-1]; {
	case words[0] == "link":
		p.libraries = append(p.libraries, words[1:]...)
	case words[0] == "include":
		p.includes = append(p.includes, words[1:]...)
	case words[0] == "type" && len(words) == 3:
		p.types = append(p.types, addressType{words[1], words[2]})
	default:
		c, err := parseCall(line)
		if err == nil && l.defines(c.name) {
			err = fmt.Errorf("%s is listed twice, and a program with both would not link", c.name)
		}
		p.calls = append(p.calls, c)
		return err
	}
	return nil
}

// defines reports whether a package has a C function of its own with that name.
func (l *list) defines(name string) bool {
	return strings.HasPrefix(name, "mlirgo") && slices.ContainsFunc(l.packages, func(p *pkg) bool {
		return slices.ContainsFunc(p.calls, func(c call) bool { return c.name == name })
	})
}

var callSyntax = regexp.MustCompile(`^(quiet|emits|guard|asks) +(\w+)\(([^)]*)\)(.*)$`)

func parseCall(line string) (c call, err error) {
	m := callSyntax.FindStringSubmatch(line)
	if m == nil {
		return c, errors.New("expected a policy, which is quiet, emits, guard or asks, and then a function")
	}
	c.policy, c.name = policy(m[1]), m[2]
	for _, text := range strings.FieldsFunc(m[3], func(r rune) bool { return r == ',' }) {
		name, typ, _ := strings.Cut(strings.TrimSpace(text), " ")
		if (typ == "") != (name == "ctx") {
			return c, fmt.Errorf("the parameter %q must be ctx, or a name and a type", text)
		}
		c.params = append(c.params, param{name, typ})
	}
	words := strings.FieldsFunc(m[4], func(r rune) bool { return strings.ContainsRune(" (),", r) })
	for i := 0; i < len(words) && err == nil; i++ {
		switch word := words[i]; {
		case word == "since" && i+1 < len(words):
			i++
			c.since, err = strconv.Atoi(words[i])
		case word == "noescape":
			c.noescape = true
		case word == "reads":
			c.reads = true
		case word == "cxx":
			c.cxx = true
		case word == "alone":
			c.alone = true
		case word == "text" || strings.HasPrefix(word, "list["):
			c.written = word
		case i == 0:
			c.result = word
		default:
			err = fmt.Errorf("there is no option %q", word)
		}
	}
	return c, errors.Join(err, c.check())
}

func (c call) check() error {
	switch {
	case c.alone && (c.policy != quiet || slices.Contains(c.params, param{name: "ctx"})):
		return errors.New("a call that is alone has no context, so it must be quiet and cannot take ctx")
	case c.noescape && c.policy != quiet:
		return errors.New("only a quiet call can be noescape")
	case c.policy == asks && (len(c.params) > fiberArguments || c.written != "" || c.result != "ok" && c.result != "bool"):
		return fmt.Errorf("a call that asks takes at most %d words, and returns ok or bool", fiberArguments)
	case c.policy == asks && slices.ContainsFunc(c.params, param.isLent):
		return errors.New("a call that asks cannot be lent Go memory, since it outlasts its wrapper")
	case c.hasOutcome() && slices.Contains([]string{"string", "float64"}, c.result):
		return fmt.Errorf("only a quiet call that writes nothing can return a %s", c.result)
	}
	return nil
}

const fiberArguments = 3

func (p param) isLent() bool {
	return p.typ == "string" || strings.HasPrefix(p.typ, "*") || strings.Contains(p.typ, "[")
}

// hasOutcome reports whether the call returns an MlirgoOutcome, and not just its result.
func (c call) hasOutcome() bool { return c.policy == emits || c.policy == guard || c.written != "" }

// leadsToNoIR matches the types of parameters through which no op can be reached.
var leadsToNoIR = regexp.MustCompile(`^(\*|\[\]|array\[)?(|string|bool|byte|int|int32|int64|uint64|float64|` +
	`Type|Attr|NamedAttr|Location|Identifier|Affine\w+|IntegerSet|TypeID|Dialect|DialectHandle|Registry|ArrayKind)\]?$`)

// mayChangeIR holds unless the list says otherwise, so that a forgotten option costs only time.
func (c call) mayChangeIR() bool {
	return !c.alone && !c.reads && slices.ContainsFunc(c.params, func(p param) bool { return !leadsToNoIR.MatchString(p.typ) })
}
