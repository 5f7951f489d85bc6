package tblgenjson

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const remedy = `make the dump with "llvm-tblgen --dump-json FILE.td"`

// maxFaults bounds the report for a file in which everything is wrong.
const maxFaults = 100

// A parser indexes the records of a dump and checks the shape of every value,
// so that no accessor of Value can fail later.
type parser struct {
	scanner
	dump    *Dump
	at      site
	faults  []fault
	forward []reference         // to records that had not been seen yet
	classes map[string][]string // lists of superclasses, by their JSON text
	fields  []field             // scratch space for the current record
}

// A site is a field of a record.
type site struct {
	record *Record
	field  string
}

type fault struct {
	site
	message string
}

type reference struct {
	site
	target string
}

func parse(d *Dump, text string) error {
	p := parser{scanner: scanner{text: text}, dump: d, classes: map[string][]string{}}
	if p.peek() != '{' {
		return fmt.Errorf("%s: %s; %s", d.name, describeNonDump(text[p.pos:]), remedy)
	}
	version := ""
	for ok := p.open('}'); ok; ok = p.more('}') {
		switch key := p.key(); key {
		case "!tablegen_json_version":
			version = p.skip()
		case "!instanceof":
			p.skip()
		default:
			p.record(key)
		}
	}
	if p.peek(); p.pos < len(text) {
		p.fail("more text follows the dump; give each dump as a file of its own")
	}
	switch {
	case p.err != nil:
		return fmt.Errorf("%s:%w", d.name, p.err)
	case version == "":
		return fmt.Errorf(`%s: this JSON is not a TableGen dump, as it has no "!tablegen_json_version"; %s`, d.name, remedy)
	case version != "1":
		return fmt.Errorf("%s: the dump has format version %.20s, and only version 1 can be read; use the llvm-tblgen of a supported LLVM", d.name, version)
	}
	for _, ref := range p.forward {
		if d.byName[ref.target] == nil {
			p.at = ref.site
			p.malformed("refers to %q, which the dump does not define", ref.target)
		}
	}
	return p.report()
}

func describeNonDump(text string) string {
	switch {
	case text == "":
		return "the dump is empty"
	case strings.HasPrefix(text, "------------- Classes"):
		return "this is llvm-tblgen's text output, not JSON"
	case text[0] == '[':
		return "this JSON is not a TableGen dump, as it is an array"
	case strings.Contains(text, "\ninclude \"") || strings.HasPrefix(text, "include \""):
		return "this looks like TableGen source, not JSON"
	}
	return "this is not a JSON dump"
}

func (p *parser) malformed(format string, args ...any) {
	if p.err == nil && len(p.faults) <= maxFaults {
		p.faults = append(p.faults, fault{p.at, fmt.Sprintf(format, args...)})
	}
}

func (p *parser) report() error {
	var errs []error
	for i, f := range p.faults {
		if i == maxFaults {
			errs = append(errs, fmt.Errorf("%s: too many malformed records", p.dump.name))
			break
		}
		where := p.dump.name
		if locs := f.record.Locs(); len(locs) > 0 {
			where += ": " + locs[0]
		}
		what := "record " + f.record.name
		if f.field != "" {
			what += ": field " + f.field
		}
		errs = append(errs, fmt.Errorf("%s: %s %s", where, what, f.message))
	}
	if errs != nil {
		errs = append(errs, fmt.Errorf("%s: the dump is damaged; %s", p.dump.name, remedy))
	}
	return errors.Join(errs...)
}

func (p *parser) record(name string) {
	r := &Record{dump: p.dump, name: name}
	p.at = site{record: r}
	if p.peek() != '{' {
		p.skip()
		// Later versions may add keys of their own, and mark them as they do today.
		if !strings.HasPrefix(name, "!") {
			p.malformed("is not a JSON object")
		}
		return
	}
	if p.dump.byName[name] != nil {
		p.malformed("is defined twice")
	}
	p.dump.byName[name] = r
	p.dump.records = append(p.dump.records, r)

	p.fields = p.fields[:0]
	for ok := p.open('}'); ok; ok = p.more('}') {
		key := p.key()
		p.at.field = key
		if strings.HasPrefix(key, "!") {
			p.metadata(r, key, p.skip())
		} else {
			p.fields = append(p.fields, field{key, p.value()})
		}
	}
	slices.SortFunc(p.fields, func(a, b field) int { return strings.Compare(a.name, b.name) })
	for i := 1; i < len(p.fields); i++ {
		if p.fields[i].name == p.fields[i-1].name {
			p.at.field = p.fields[i].name
			p.malformed("is defined twice")
		}
	}
	r.fields = slices.Clone(p.fields)
}

func (p *parser) metadata(r *Record, key, text string) {
	switch key {
	case "!anonymous":
		r.anonymous = text == "true"
		if !r.anonymous && text != "false" {
			p.malformed("is not true or false")
		}
	case "!locs":
		if p.checkStringList(text) {
			r.locs = text
		}
	case "!superclasses":
		classes, ok := p.classes[text]
		if !ok && p.checkStringList(text) {
			classes = stringList(text)
			p.classes[text] = classes
		}
		r.superclasses = classes
	}
}

func (p *parser) checkStringList(text string) bool {
	ok := strings.HasPrefix(text, "[")
	if ok {
		for element := range elements(text) {
			ok = ok && isString(element)
		}
	}
	if !ok {
		p.malformed("is not a list of strings")
	}
	return ok
}

func isString(text string) bool { return text != "" && text[0] == '"' }

// value scans a TableGen value and returns its text, or "" after an error.
func (p *parser) value() string {
	c := p.peek()
	start := p.pos
	switch c {
	case '"', 'n':
		p.skip()
	case '[':
		for ok := p.open(']'); ok; ok = p.more(']') {
			p.value()
		}
	case '{':
		p.object()
	default:
		text := p.skip()
		if _, err := strconv.ParseInt(text, 10, 64); err != nil {
			p.malformed("holds %.30s, which is not a 64-bit integer", text)
		}
	}
	return p.since(start)
}

// object scans a def, dag, var, varbit or complex value.
func (p *parser) object() {
	var kind, def, variable, index, operator, args string
	for ok := p.open('}'); ok; ok = p.more('}') {
		switch key := p.key(); key {
		case "kind":
			p.once(key, &kind, p.skip())
		case "def":
			p.once(key, &def, p.skip())
		case "var":
			p.once(key, &variable, p.skip())
		case "index":
			p.once(key, &index, p.value())
		case "operator":
			p.once(key, &operator, p.value())
		case "args":
			p.once(key, &args, p.dagArgs())
		default:
			p.skip()
		}
	}
	name, _ := Value{text: kind}.AsString()
	wellFormed := def == ""
	switch objectKind(name) {
	case Missing:
		p.malformed("holds an object of the unknown kind %.30q", name)
		return
	case Def:
		wellFormed = isString(def)
		if wellFormed && p.dump.byName[unquote(def)] == nil {
			p.forward = append(p.forward, reference{p.at, unquote(def)})
		}
	case Dag:
		wellFormed = wellFormed && operator != "" && args != ""
	case Var:
		wellFormed = wellFormed && isString(variable)
	case VarBit:
		wellFormed = wellFormed && isString(variable) && Value{text: index}.Kind() == Int
	}
	if !wellFormed {
		p.malformed("holds a malformed %s", name)
	}
}

// once refuses a repeated key, of which an accessor would see only the first.
func (p *parser) once(key string, slot *string, text string) {
	if *slot != "" {
		p.malformed("holds an object with two %q keys", key)
	}
	*slot = text
}

// dagArgs scans a list of [value, name] pairs.
func (p *parser) dagArgs() string {
	if p.peek() != '[' {
		p.skip()
		return ""
	}
	start := p.pos
	for ok := p.open(']'); ok; ok = p.more(']') {
		count, last := 0, ""
		if p.peek() != '[' {
			p.skip()
		} else {
			for ok := p.open(']'); ok; ok = p.more(']') {
				count, last = count+1, p.value()
			}
		}
		if count != 2 || last != "null" && !isString(last) {
			p.malformed("holds a dag argument that is not a value and a name")
		}
	}
	return p.since(start)
}
