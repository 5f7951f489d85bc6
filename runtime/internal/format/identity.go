package format

import (
	"fmt"
	"strings"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// Each parse of a distinct attribute or of a dense resource makes a new one, so text
// cannot name one that exists. Only a format that has [Parts] gets around that.
const (
	distinct = "distinct"
	resource = "dense_resource"
)

// mentions reports whether text has an attribute that starts with keyword.
func mentions(text, keyword string) bool {
	if !strings.Contains(text, keyword) {
		return false
	}
	opener := map[string]string{distinct: "[", resource: "<"}[keyword]
	for s := mlirtext.NewScanner(text); s.Peek() != ""; {
		if s.Next() == keyword && s.Peek() == opener {
			return true
		}
	}
	return false
}

// refuseIdentity panics if the text of an argument would parse as something else.
func (m maker) refuseIdentity(p *table.Param, text string) {
	for _, keyword := range []string{distinct, resource} {
		if mentions(text, keyword) && (keyword == resource || !m.exchanger().active()) {
			if err := native.LacksCXX("putting a distinct attribute into another"); err != nil && keyword == distinct && table.PartsOf(m.format) != nil {
				diag.Panic(err)
			}
			m.failf(p, "holds a %s attribute, whose identity would be lost: parse the whole attribute, "+
				"or all that share it as one array, with one call of Context.ParseAttribute", keyword)
		}
	}
}

// newIdentity returns the text of a distinct attribute for the parameter at index.
func newIdentity(index int) string { return fmt.Sprintf("%s[%d]<>", distinct, index) }

// parseFresh makes a value that has a new distinct attribute in it.
func (m maker) parseFresh(args []any) *core.Node {
	n := m.parse(args)
	if n.Opaque() && m.c.FormatOf(n.Class(), m.isType) != nil {
		diag.Fail("%s: without its dialect's C++, a distinct attribute is only text; parse it, with a number that no other has", m.heading())
	}
	return n
}
