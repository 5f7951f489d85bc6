package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/internal/asmformat"
	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// A span is the text of a parameter, or of an element of one. That of a type or
// an attribute is whole, even if it was printed stripped.
type span struct {
	present bool
	text    string
	items   []span     // of a list
	node    *core.Node // the attribute itself, if text is that of its stand-in
}

// A reader divides text among the parameters of a format. It takes any spelling
// that the dialect's parser would, since unlinked text is kept as it was written.
type reader struct {
	*mlirtext.Scanner
	c      *core.Context
	format *table.Format
	spans  []span
	depth  int                // of stripped values around this one
	keys   *asmformat.Element // the struct being read, if any
}

// split returns the text of each parameter of n.
func split(n *core.Node, format *table.Format) ([]span, error) {
	outer := mlirtext.NewScanner(n.String())
	_, body := outer.Symbol()
	selfType := outer.TrailingType()

	inner := mlirtext.NewScanner(afterMnemonic(body, format.Mnemonic))
	r := &reader{Scanner: &inner, c: n.Context(), format: format}
	if r.all(); r.Peek() != "" {
		r.Unexpected("the end")
	}
	for i, p := range format.Params {
		if p.SelfType && (selfType != "" || !p.Optional) {
			r.spans[i] = span{present: true, text: cmp.Or(selfType, "none")}
		}
	}
	return r.spans, cmp.Or(outer.Err(), r.Err())
}

// isOneValue reports whether text, as a KindText parameter, would be read back
// whole. Any other text could change the meaning of what stands around it.
func isOneValue(format *table.Format, p *table.Param, text string) bool {
	s := mlirtext.NewScanner(text + ")")
	r := reader{Scanner: &s, format: format}
	return r.text(p) == text && r.Take(")") && r.Peek() == "" && r.Err() == nil
}

func (r *reader) all() {
	r.spans = make([]span, len(r.format.Params))
	r.elements(table.Elements(r.format))
}

func (r *reader) elements(elements []*asmformat.Element) {
	for _, e := range elements {
		switch {
		case e.IsSpace():
		case e.Kind == asmformat.Literal:
			r.Expect(e.Text)
		case e.Kind == asmformat.Variable:
			r.variable(e)
		case e.Kind == asmformat.Params:
			r.params(e)
		case e.Kind == asmformat.Struct:
			r.structure(e)
		case r.starts(e.Children):
			r.elements(e.Children)
		default:
			r.elements(e.Else)
		}
	}
}

// starts reports whether the next token selects a branch of an optional group.
func (r *reader) starts(branch []*asmformat.Element) bool {
	for _, e := range branch {
		switch {
		case e.IsSpace():
		case e.Kind == asmformat.Literal:
			return r.Peek() == e.Text
		case e.Kind == asmformat.Variable:
			return r.startsValue(&r.format.Params[e.Param])
		case e.Kind == asmformat.Struct:
			return r.key(*r.Scanner, e) != nil
		default:
			return r.starts(e.Children)
		}
	}
	return false
}

func (r *reader) startsValue(p *table.Param) bool {
	token := r.Peek()
	open := mlirtext.NewScanner(p.Open)
	switch {
	case p.Mnemonic != "" && strings.IndexAny(token, "#!") == 0:
		return true
	case open.Peek() != "":
		return token == open.Peek()
	}
	switch p.Kind {
	case table.KindInt, table.KindFloat, table.KindBool:
		return token == "-" || token == "true" || token == "false" || mlirtext.IsNumber(token)
	case table.KindString:
		return mlirtext.IsString(token)
	case table.KindSymbol:
		return strings.HasPrefix(token, "@")
	case table.KindEnum:
		return mlirtext.IsString(token) || slices.ContainsFunc(p.Enum.Cases, func(c table.EnumCase) bool { return c.Text == token && token != "" })
	case table.KindAffineMap:
		return token == "("
	case table.KindList:
		return r.startsValue(p.Elem)
	}
	return !mlirtext.EndsValue(token) && (mlirtext.IsOpener(token) || !r.isLiteral(token))
}

func (r *reader) isLiteral(token string) bool {
	for e := range asmformat.All(table.Elements(r.format)...) {
		if e.Kind == asmformat.Literal && e.Text == token {
			return true
		}
	}
	return false
}

func (r *reader) variable(e *asmformat.Element) {
	if p := &r.format.Params[e.Param]; !p.Optional || r.startsValue(p) {
		r.spans[e.Param] = r.value(p)
	}
}

func (r *reader) params(e *asmformat.Element) {
	comma := false // is due before the next value
	for _, child := range e.Children {
		p := &r.format.Params[child.Param]
		before := *r.Scanner
		if comma && !r.Take(",") || p.Optional && !r.startsValue(p) {
			if *r.Scanner = before; !p.Optional {
				r.Unexpected(`","`)
			}
			continue
		}
		r.spans[child.Param], comma = r.value(p), true
	}
}

// key returns the member of a struct that has not been read and whose "name =" comes next in s.
func (r *reader) key(s mlirtext.Scanner, structure *asmformat.Element) *asmformat.Element {
	if name := s.Next(); s.Peek() == "=" {
		for _, child := range structure.Children {
			if r.format.Params[child.Param].Name == name && !r.spans[child.Param].present {
				return child
			}
		}
	}
	return nil
}

// afterComma returns a scanner that stands past the next token, if that is a comma.
func (r *reader) afterComma() (mlirtext.Scanner, bool) {
	ahead := *r.Scanner
	ok := ahead.Take(",")
	return ahead, ok
}

func (r *reader) structure(e *asmformat.Element) {
	r.keys = e
	for member := r.key(*r.Scanner, e); member != nil; {
		r.Next()
		r.Expect("=")
		r.spans[member.Param] = r.value(&r.format.Params[member.Param])
		ahead, comma := r.afterComma()
		if member = r.key(ahead, e); !comma || member == nil {
			break
		}
		r.Next()
	}
	r.keys = nil
	for _, child := range e.Children {
		if p := &r.format.Params[child.Param]; !p.Optional && !r.spans[child.Param].present {
			r.Unexpected(p.Name + " = ...")
		}
	}
}

func (r *reader) value(p *table.Param) span {
	value := span{present: true}
	switch p.Kind {
	case table.KindList:
		value.items = r.list(p)
	case table.KindEnum:
		value.text = r.enum(p)
	case table.KindAffineMap:
		value.text = "affine_map<" + r.Span(r.AffineMap) + ">"
	case table.KindType, table.KindAttribute:
		value.text = r.node(p)
	case table.KindText:
		value.text = r.text(p)
	default:
		if !r.startsValue(p) {
			r.Unexpected("a value")
		}
		if r.Take("-") {
			value.text = "-"
		}
		// Strings and bools may be attributes, which can state their type.
		if value.text += r.Next(); r.Peek() == ":" && !r.isLiteral(":") {
			r.TrailingType()
		}
	}
	return value
}

func (r *reader) list(p *table.Param) []span {
	r.Expect(p.Open)
	var items []span
	for more := r.startsValue(p.Elem); more; {
		items = append(items, r.value(p.Elem))
		ahead, comma := r.afterComma()
		// A list without brackets ends at the next member of its struct.
		if more = comma && (p.Close != "" || r.keys == nil || r.key(ahead, r.keys) == nil); more {
			r.Next()
		}
	}
	r.Expect(p.Close)
	return items
}

// enum returns an enum's text as ParseEnum takes it.
func (r *reader) enum(p *table.Param) string {
	s := r.Scanner
	if p.Mnemonic != "" && strings.HasPrefix(r.Peek(), "#") {
		_, body := r.Symbol()
		s = new(mlirtext.NewScanner(body))
		s.Expect(p.Mnemonic)
	}
	s.Expect(p.Open)
	var found []string
	for {
		word, ok := mlirtext.Unquote(s.Peek())
		if !ok {
			s.Unexpected("a case of " + p.Enum.Name)
		}
		s.Next()
		found = append(found, word)
		ahead := *s
		if !table.IsBitEnum(p.Enum) || !ahead.Take(strings.TrimSpace(p.Enum.Separator)) || r.keys != nil && r.key(ahead, r.keys) != nil {
			break
		}
		word, _ = mlirtext.Unquote(ahead.Peek())
		if _, err := table.ParseEnum(p.Enum, word); word == "" || err != nil {
			break
		}
		*s = ahead
	}
	if s.Expect(p.Close); s.Err() != nil {
		r.Failf("%w", s.Err())
	}
	return strings.Join(found, p.Enum.Separator)
}
