package format

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/internal/asmformat"
	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A writer prints arguments as the printer that mlir-tblgen makes from the same
// format would. For a dialect that is not linked, its text is the value.
type writer struct {
	maker
	values  []reflect.Value // invalid for what is absent or the default
	written []bool

	out    strings.Builder
	spacer asmformat.Spacer
	// muted is set in a branch that is not taken, which still affects the spacing.
	muted bool
}

func newWriter(m maker, args []any) *writer {
	w := &writer{maker: m, values: make([]reflect.Value, len(args)), written: make([]bool, len(args))}
	for i, arg := range args {
		p := &m.format.Params[i]
		if v := given(p, reflect.ValueOf(arg)); v.IsValid() && !w.isDefault(p, v) {
			w.values[i] = v
		}
	}
	return w
}

func (w *writer) defaultOf(p *table.Param) reflect.Value {
	if p.Kind != table.KindType && p.Kind != table.KindAttribute {
		return reflect.ValueOf(p.Default)
	}
	n, err := parseNode(w.c, p.Default.(string), p.Kind == table.KindType)
	if err != nil {
		panic(err)
	}
	return reflect.ValueOf(n.Wrapper())
}

func (w *writer) isDefault(p *table.Param, v reflect.Value) bool {
	switch {
	case p.Default == nil:
		return false
	case p.Kind == table.KindType || p.Kind == table.KindAttribute:
		return nodeOf(v) == nodeOf(w.defaultOf(p))
	case p.Kind == table.KindList:
		return v.Len() == 0 && reflect.ValueOf(p.Default).Len() == 0 || reflect.DeepEqual(v.Interface(), p.Default)
	}
	return v.Interface() == p.Default
}

// text returns the whole type or attribute.
func (w *writer) text() string {
	w.elements(table.Elements(w.format))
	text := sigil(w.isType) + w.format.Dialect + "<" + w.format.Mnemonic + w.out.String() + ">"
	for i, v := range w.values {
		switch p := &w.format.Params[i]; {
		case !v.IsValid() || w.written[i]:
		case p.SelfType:
			text += " : " + w.spell(i, p, v, true)
		default:
			w.failf(p, "cannot be given alone: the format has it in an optional group whose anchor is absent")
		}
	}
	return text
}

func (w *writer) write(text string) {
	if !w.muted {
		w.out.WriteString(text)
	}
}

func (w *writer) present(e *asmformat.Element) bool {
	if e.Kind == asmformat.Variable {
		return w.values[e.Param].IsValid() || w.format.Params[e.Param].Distinct
	}
	return slices.ContainsFunc(e.Children, w.present)
}

func (w *writer) elements(elements []*asmformat.Element) {
	for _, e := range elements {
		switch e.Kind {
		case asmformat.Literal:
			w.write(w.spacer.Literal(e.Text))
		case asmformat.Group:
			taken := w.present(e.Anchor) != e.Inverted
			spacer, muted := w.spacer, w.muted
			w.muted = muted || !taken
			w.elements(e.Children)
			w.spacer, w.muted = spacer, muted || taken
			w.elements(e.Else)
			w.muted = muted
		default:
			if !w.muted {
				w.keepParsable(e)
			}
			if space := w.spacer.Value(); w.present(e) && !w.muted {
				w.write(space)
				w.parameters(e)
			}
		}
	}
}

// keepParsable deals with what C++ leaves out of its print, but could not parse without.
func (w *writer) keepParsable(e *asmformat.Element) {
	switch {
	case e.Kind == asmformat.Variable && !w.present(e):
		if p := &w.format.Params[e.Param]; p.Default != nil {
			if v := w.defaultOf(p); p.Kind != table.KindList || v.Len() > 0 || p.Open != "" {
				w.values[e.Param] = v
			}
		}
	case e.Kind == asmformat.Params:
		var later *table.Param // the next one that is present
		for _, child := range slices.Backward(e.Children) {
			if p := &w.format.Params[child.Param]; w.present(child) {
				later = p
			} else if later != nil && (p.Default != nil || p.Kind == later.Kind) {
				w.failf(later, "cannot be spelled while %s is absent or has its default: it would be read as %[1]s", p.Name)
			}
		}
	}
}

// parameters writes what is present of a variable, a struct or a params directive.
func (w *writer) parameters(e *asmformat.Element) {
	separator := ""
	for variable := range asmformat.All(e) {
		if variable.Kind != asmformat.Variable || !w.present(variable) {
			continue
		}
		i := variable.Param
		p := &w.format.Params[i]
		w.write(separator)
		if e.Kind == asmformat.Struct {
			w.write(p.Name + " = ")
		}
		w.write(w.spell(i, p, w.values[i], variable.Qualified))
		w.written[i], separator = true, ", "
	}
}

// spell returns the text of a value, which is the parameter at index or part of it.
func (w *writer) spell(index int, p *table.Param, v reflect.Value, qualified bool) string {
	switch p.Kind {
	case table.KindFloat:
		return w.float(v)
	case table.KindString:
		return mlirtext.Quote(v.String())
	case table.KindSymbol:
		return "@" + mlirtext.KeywordOrString(v.String())
	case table.KindEnum:
		return w.enum(index, p, v.Uint(), qualified)
	case table.KindAffineMap:
		return v.Interface().(mlir.AffineMap).String()
	case table.KindType, table.KindAttribute:
		if !v.IsValid() {
			return newIdentity(index)
		}
		n := nodeOf(v)
		if p.Kind == table.KindAttribute {
			n = w.exchanger().standIn(n)
		}
		text := n.String()
		w.refuseIdentity(&w.format.Params[index], text)
		if p.Mnemonic == "" || qualified || n.Class() != (core.Class{Dialect: p.Dialect, Mnemonic: p.Mnemonic}) {
			return text
		}
		return stripped(p, text)
	case table.KindList:
		items := make([]string, v.Len())
		for i := range items {
			items[i] = w.spell(index, p.Elem, given(p.Elem, v.Index(i)), qualified)
		}
		return p.Open + strings.Join(items, ", ") + p.Close
	case table.KindText:
		if !isOneValue(w.format, p, v.String()) {
			w.failf(&w.format.Params[index], "must be one value in MLIR's syntax, which %.80q is not", v.String())
		}
	}
	return fmt.Sprint(v.Interface())
}

// float lets MLIR choose the digits, which it does so that they read back exactly.
func (w *writer) float(v reflect.Value) string {
	text := fmt.Sprintf("0x%016X : f64", math.Float64bits(v.Float()))
	if f, single := v.Interface().(float32); single {
		text = fmt.Sprintf("0x%08X : f32", math.Float32bits(f))
	}
	n, err := w.c.ParseAttr(text)
	if err != nil {
		panic(err)
	}
	return mlirtext.Number(n.String())
}

func (w *writer) enum(index int, p *table.Param, value uint64, qualified bool) string {
	found, ok := table.EnumWords(p.Enum, value)
	if !ok {
		w.failf(&w.format.Params[index], "is %d, which is not a case of %s", value, p.Enum.Name)
	}
	text := mlirtext.KeywordOrString(strings.Join(found, p.Enum.Separator))
	if len(found) > 1 && !p.Quoted {
		for i, word := range found {
			found[i] = mlirtext.KeywordOrString(word)
		}
		text = strings.Join(found, p.Enum.Separator)
	}
	if text = p.Open + text + p.Close; qualified && p.Mnemonic != "" {
		return mlirtext.Symbol("#", p.Dialect, p.Mnemonic+text)
	}
	return text
}

// stripped drops the dialect and the mnemonic of a nested type or attribute,
// unless nothing would be left or the attribute's type would be lost.
func stripped(p *table.Param, text string) string {
	s := mlirtext.NewScanner(text)
	_, body := s.Symbol()
	if body = afterMnemonic(body, p.Mnemonic); strings.TrimSpace(body) == "" || s.Peek() != "" {
		return text
	}
	return body
}

func afterMnemonic(body, mnemonic string) string {
	return strings.TrimPrefix(strings.TrimSpace(body), mnemonic)
}
