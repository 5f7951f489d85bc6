package format

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// Parts reaches the attributes that lie directly in another, in the order of its parameters.
type Parts interface {
	Of(c *native.Context, whole native.Attr) []native.Attr
	Replace(c *native.Context, whole native.Attr, parts []native.Attr) native.Attr
}

// An exchanger keeps some attributes out of the text of the one that holds them: distinct
// ones, whose identity text loses, those of the dialect that nest, whose text may be exponentially
// long, and whatever holds either. A small attribute of the same class stands in for each, so
// MLIR's parser still checks the class. That suits a dialect whose verifiers look no deeper.
type exchanger struct {
	c      *core.Context
	format *table.Format
	parts  Parts // nil if nothing is exchanged
}

func newExchanger(c *core.Context, format *table.Format) exchanger {
	parts, _ := table.PartsOf(format).(Parts)
	if parts != nil && native.LacksCXX("") != nil {
		parts = nil
	}
	return exchanger{c, format, parts}
}

func (e exchanger) active() bool { return e.parts != nil }

func holdsAttributes(p table.Param) bool {
	return p.Kind == table.KindAttribute || p.Kind == table.KindList && holdsAttributes(*p.Elem)
}

// nesting returns the format of a class, if that is the dialect's own and holds attributes.
func (e exchanger) nesting(class core.Class) *table.Format {
	if class.Dialect == e.format.Dialect {
		if f := e.c.FormatOf(class, false); f != nil && slices.ContainsFunc(f.Params, holdsAttributes) {
			return f
		}
	}
	return nil
}

// takes reports whether n is exchanged, which it is just if its stand-in is.
func (e exchanger) takes(n *core.Node) bool {
	takesPart := func(part native.Attr) bool { return e.takes(e.c.Attr(part)) }
	return e.nesting(n.Class()) != nil || slices.ContainsFunc(e.parts.Of(e.c.Native(), n.Attr()), takesPart) || mentions(n.String(), distinct)
}

// takesText is takes for the text of a stand-in, or of an attribute that has none.
func (e exchanger) takesText(text string) bool {
	dialect, mnemonic := mlirtext.ClassOf(text)
	if e.nesting(core.Class{Dialect: dialect, Mnemonic: mnemonic}) != nil || mentions(text, distinct) {
		return true
	}
	if !strings.Contains(text[min(1, len(text)):], "#"+e.format.Dialect) {
		return false
	}
	holder, err := e.c.ParseAttr(text)
	return err == nil && e.takes(holder)
}

// replace returns n with change applied to each part that is exchanged, in order.
func (e exchanger) replace(n *core.Node, change func(part *core.Node) *core.Node) *core.Node {
	parts, changed := e.parts.Of(e.c.Native(), n.Attr()), false
	for i, ptr := range parts {
		if part := e.c.Attr(ptr); e.takes(part) {
			parts[i] = change(part).Attr()
			changed = changed || parts[i] != ptr
		}
	}
	if !changed {
		return n
	}
	return e.c.Attr(e.parts.Replace(e.c.Native(), n.Attr(), parts))
}

// standIn returns what takes the place of n in text, which may be n.
func (e exchanger) standIn(n *core.Node) *core.Node {
	if !e.active() || !e.takes(n) {
		return n
	}
	class := e.nesting(n.Class())
	if class == nil {
		if holder := e.replace(n, e.standIn); !strings.HasPrefix(holder.String(), distinct) {
			return holder
		}
	}
	// The nil class is that of distinct attributes. No arguments of a constructor have this key.
	key := []byte("stand-in")
	if known := e.c.Made(class, key); known != nil {
		return known
	}
	var small *core.Node
	if class == nil {
		small, _ = e.c.ParseAttr(newIdentity(0))
	} else if !slices.ContainsFunc(class.Params, func(p table.Param) bool { return !p.Optional }) {
		small, _ = e.c.ParseAttr(mlirtext.Symbol("#", class.Dialect, class.Mnemonic+"<>"))
	}
	if small == nil {
		small = e.replace(n, e.standIn)
	}
	return e.c.NoteMade(class, key, small)
}

// restore puts a constructor's arguments into what was parsed from the text of their stand-ins.
func (e exchanger) restore(parsed *core.Node, values []reflect.Value) *core.Node {
	if !e.active() {
		return parsed
	}
	parsed.Class()             // which is learned from a print, and this one is short
	var originals []*core.Node // nil for a distinct attribute that the parser was to make
	var collect func(p *table.Param, v reflect.Value)
	collect = func(p *table.Param, v reflect.Value) {
		switch {
		case !v.IsValid() && p.Distinct:
			originals = append(originals, nil)
		case !v.IsValid():
		case p.Kind == table.KindList:
			for i := range v.Len() {
				collect(p.Elem, given(p.Elem, v.Index(i)))
			}
		case p.Kind == table.KindAttribute && e.takes(nodeOf(v)):
			originals = append(originals, nodeOf(v))
		}
	}
	for i, v := range values {
		collect(&e.format.Params[i], v)
	}
	var inside []native.Attr
	made := e.replace(parsed, func(part *core.Node) *core.Node {
		next := len(inside)
		if next >= len(originals) || originals[next] != nil && originals[next].TypeID() != part.TypeID() {
			diag.Fail("cannot make #%s.%s: %v", e.format.Dialect, e.format.Mnemonic, errOtherParameters)
		}
		if originals[next] != nil {
			part = originals[next]
		}
		inside = append(inside, part.Attr())
		return part
	})
	if len(inside) != len(originals) {
		diag.Fail("cannot make #%s.%s: %v", e.format.Dialect, e.format.Mnemonic, errOtherParameters)
	}
	core.Nest(e.c, made.Attr(), inside...)
	return made
}

var errOtherParameters = errors.New("this MLIR gives it other parameters than the package was generated for")

// split returns the text of each parameter of n, and the very node of those that are exchanged.
func (e exchanger) split(n *core.Node) ([]span, error) {
	if !e.active() {
		return split(n, e.format)
	}
	var originals []*core.Node
	spans, err := split(e.replace(n, func(part *core.Node) *core.Node {
		originals = append(originals, part)
		return e.standIn(part)
	}), e.format)
	if err != nil {
		return nil, err
	}
	var waiting []*span
	var collect func(p *table.Param, s *span)
	collect = func(p *table.Param, s *span) {
		for i := range s.items {
			collect(p.Elem, &s.items[i])
		}
		if p.Kind == table.KindAttribute && e.takesText(s.text) {
			waiting = append(waiting, s)
		}
	}
	for i := range spans {
		collect(&e.format.Params[i], &spans[i])
	}
	if len(waiting) != len(originals) {
		return nil, errOtherParameters
	}
	for i, s := range waiting {
		s.node = originals[i]
	}
	return spans, nil
}
