package syntax

import (
	"errors"
	"fmt"
	"strings"
	"unsafe"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/asm"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// errReported is the panic that ends parsing once MLIR has been told why.
var errReported = errors.New("the text does not parse")

// A Pos is a place in the text that is being parsed. The zero one is the name of the op, type or attribute.
type Pos struct {
	at     uintptr
	serial uint64
}

// A parser reads one op, type or attribute.
type parser struct {
	*Syntax
	batch
	source, state uintptr // the AsmParser, and an op's OperationState
	serial        uint64
	trail         uintptr // of an op that has scripts
	peeked        bool    // it has read the text itself

	at       uintptr // after the last batch, or 0 before the first
	last     asm.Step
	taken    int // steps so far
	failedAt int // counted likewise, or -1
	pending  []pending

	op        *opPlan
	parts     []part           // for each member, and then for all of a role
	regions   map[uintptr]bool // that are parsed, and that the op does not own yet
	unclaimed map[uintptr]bool // of those, what a hook has read and not given back
	// attributes are set last, since a dictionary that comes later may name them too.
	attributes [][2]uintptr
	dictionary part // the names and attributes that attr-dict has read
	added      added

	selfType native.Type // of an attribute
}

// A pending step gives its output to a part once it has run.
type pending struct {
	step int
	into *[]uintptr
	at   *uintptr
}

// parse calls read with a parser, and reports whether all went well.
func (s *Syntax) parse(source, state uintptr, read func(*parser)) bool {
	p := s.parsers.push()
	defer p.close()
	s.serial++
	p.Syntax, p.source, p.state, p.serial, p.at, p.taken, p.failedAt = s, source, state, s.serial, 0, 0, -1
	p.op, p.selfType, p.attributes, p.dictionary.list = nil, 0, p.attributes[:0], p.dictionary.list[:0]
	p.trail, p.peeked = 0, false
	err := core.Attempt(func() {
		read(p)
		p.flush()
	})
	if err != nil && p.failedAt < 0 {
		s.c.HookFailed(err)
		p.discard()
		p.run()
		p.report(p.at, "failed here") // the call has the error already
	}
	return p.failedAt < 0
}

func (p *parser) close() {
	p.discard()
	if len(p.regions) > 0 {
		for region := range p.regions {
			asm.DeleteRegion(region)
		}
		clear(p.regions)
		clear(p.unclaimed)
	}
	p.parsers.depth--
}

func (p *parser) discard() {
	p.reset()
	p.pending = p.pending[:0]
}

// run runs the batch, and returns what its last step put out, unless one fails.
func (p *parser) run() (out []uintptr, ok bool) {
	if p.trail != 0 {
		ok = p.host.Follow(p.trail, p.address(), p.peeked)
	} else {
		ok = asm.RunParser(p.source, p.state, p.address())
	}
	out, p.at = p.output(), p.raw.At
	if !ok && p.failedAt < 0 {
		p.failedAt = p.taken + len(p.steps) - 1
		for p.steps[p.failedAt-p.taken].At == 0 {
			p.failedAt--
		}
	}
	if len(p.regions) > 0 {
		for _, step := range p.steps {
			if step.What == asm.ParseAddRegion && step.Done {
				delete(p.regions, step.A)
			}
		}
	}
	for _, pending := range p.pending {
		step := &p.steps[pending.step]
		if *pending.into = append(*pending.into, out[step.Out.Start:step.Out.End]...); pending.at != nil {
			*pending.at = step.At
		}
	}
	if p.taken += len(p.steps); len(p.steps) > 0 {
		p.last = p.steps[len(p.steps)-1]
		out = out[p.last.Out.Start:p.last.Out.End]
	}
	p.discard()
	return out, ok
}

// answer runs the batch. It returns what the last step put out, and whether that found anything.
func (p *parser) answer() ([]uintptr, bool) {
	if p.failedAt >= 0 { // a hook has recovered from the panic
		panic(errReported)
	}
	out, ok := p.run()
	if !ok {
		panic(errReported)
	}
	return out, p.last.Done
}

// word is answer for a step that puts out one word, which is 0 if it found nothing.
func (p *parser) word() uintptr {
	if out, found := p.answer(); found {
		return out[0]
	}
	return 0
}

// string is answer for a step that puts out a string, which the next batch overwrites.
func (p *parser) string() (string, bool) {
	out, found := p.answer()
	if !found || out[0] == 0 {
		return "", found
	}
	return unsafe.String((*byte)(unsafe.Pointer(&out[1])), out[0]), true
}

func (p *parser) flush() {
	if len(p.steps) > 0 {
		p.answer()
	}
}

// position returns where the next token starts. It must precede any look at an op's text.
func (p *parser) position() uintptr {
	if len(p.steps) > 0 || p.at == 0 {
		p.answer()
	}
	p.peeked = true
	return p.at
}

func (p *parser) step(what uint8, optional bool) *asm.Step {
	step := p.add(what)
	step.Optional = optional
	return step
}

// later has the output of the step just queued appended to a list.
func (p *parser) later(into *[]uintptr, at *uintptr) {
	p.pending = append(p.pending, pending{len(p.steps) - 1, into, at})
}

func (p *parser) report(at uintptr, message string) {
	step := p.add(asm.ParseError)
	step.A, step.Text = at, p.text(message)
	p.run()
}

// fail reports an error at a position, or with 0 at the name, unless a step that waits fails first.
func (p *parser) fail(at uintptr, format string, args ...any) {
	p.report(at, fmt.Sprintf(format, args...))
	panic(errReported)
}

// mark counts the steps that have run or wait, so that failedSince can tell which failed.
func (p *parser) mark() int { return p.taken + len(p.steps) }

func (p *parser) failedSince(mark int) bool { return p.failedAt >= mark }

func isPunctuation(token string) bool {
	return len(token) == 1 && strings.Contains("{}()[]<>:,=?+-*/|", token) || token == "->" || token == "..."
}

// token queues a keyword or punctuation.
func (p *parser) token(token string, optional bool) {
	switch c := token[0]; {
	case c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z':
		p.step(asm.ParseKeyword, optional).Text = p.text(token)
	case token == "->":
		p.step(asm.ParseToken, optional).Arg = asm.Arrow
	default:
		p.step(asm.ParseToken, optional).Arg = uint32(c)
	}
}

func (p *parser) expect(token string) { p.token(token, false) }

func (p *parser) accept(token string) bool {
	p.token(token, true)
	_, found := p.answer()
	return found
}

// peek returns the next token, which is valid while the parser runs. It is "" at the end.
func (p *parser) peek() string {
	start := p.position()
	end := start
	for window := uintptr(64); ; window *= 2 {
		for end < start+window && asm.ByteAt(end) != 0 {
			end++
		}
		scanner := mlirtext.NewScanner(asm.Source(start, end))
		// A token that comes near the window's end may go on, as "1.0e" does.
		if token := scanner.Peek(); asm.ByteAt(end) == 0 || token != "" && uintptr(len(token)+4) < window {
			return token
		}
	}
}

// keywordOrString reads either, if one comes next.
func (p *parser) keywordOrString() (string, bool) {
	if asm.ByteAt(p.position()) == '"' {
		p.add(asm.ParseString)
	} else {
		p.step(asm.ParseAnyKeyword, true)
	}
	return p.string()
}

// queueType queues a type as C++ parses one of a class.
func (p *parser) queueType(v *table.ValueSyntax) {
	if v.Spelling == table.SpellStripped {
		p.add(asm.ParseStrippedType).Text = p.text(v.Name)
	} else {
		p.add(asm.ParseType)
	}
}

// typeOfClass reads a type that must be of v's class.
func (p *parser) typeOfClass(v *table.ValueSyntax) uintptr {
	p.queueType(v)
	t := p.word()
	if v.Class != "" && !p.isOfClass(v, t, true) {
		p.fail(p.last.At, "invalid kind of type specified: expected %s, but found '%s'", v.ClassName, p.typ(t).Excerpt())
	}
	return t
}

// attributeOfClass reads an attribute that must be of v's class. valueType may be 0.
func (p *parser) attributeOfClass(v *table.ValueSyntax, valueType uintptr, qualified bool) uintptr {
	switch {
	case v.Spelling == table.SpellStripped && !qualified:
		step := p.add(asm.ParseStrippedAttribute)
		step.A, step.Text = valueType, p.text(v.Name)
	case v.Spelling == table.SpellDense && !qualified:
		p.add(asm.ParseDenseArray).Arg = bitsOf(v.Type) &^ asm.Signed
	default:
		p.add(asm.ParseAttribute).A = valueType
	}
	attr := p.word()
	p.checkClass(v, attr)
	return attr
}

func (p *parser) checkClass(v *table.ValueSyntax, attr uintptr) {
	if attr != 0 && v.Class != "" && !p.isOfClass(v, attr, false) {
		p.fail(p.last.At, "invalid kind of attribute specified: expected %s, but found %s", v.ClassName, p.attr(attr).Excerpt())
	}
}

// firstBytes has the classes whose attributes C++ tells from what else may come next.
var firstBytes = map[string]uint32{"ArrayAttr": '[', "StringAttr": '"', "SymbolRefAttr": '@', "FlatSymbolRefAttr": '@'}

// optionalAttribute returns 0 if no attribute comes next.
func (p *parser) optionalAttribute(v *table.ValueSyntax, valueType uintptr) uintptr {
	step := p.step(asm.ParseAttribute, true)
	step.A, step.Arg = valueType, firstBytes[v.ClassName]
	return p.word()
}

func (s *Syntax) attr(address uintptr) *core.Node { return s.c.Attr(native.Attr(address)) }
func (s *Syntax) typ(address uintptr) *core.Node  { return s.c.Type(native.Type(address)) }

var scalarBits = map[string]uint32{
	"i1": 1, "ui8": 8, "ui16": 16, "ui32": 32, "ui64": 64,
	"i8": asm.Signed + 8, "i16": asm.Signed + 16, "i32": asm.Signed + 32, "i64": asm.Signed + 64,
	"f32": asm.Float + 32, "f64": asm.Float + 64,
}

// bitsOf returns a type of numbers as steps take it, or 0 for integers of any size.
func bitsOf(scalar string) uint32 { return scalarBits[scalar] }
