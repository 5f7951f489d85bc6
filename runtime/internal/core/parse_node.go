package core

import (
	"strings"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// ParseType parses a type. Results are cached, so it suits the texts in generated tables.
func (c *Context) ParseType(text string) (*Node, error) {
	c.Native()
	return c.parseNode(&c.parsedTypes, text, true)
}

// ParseAttr is ParseType for an attribute.
func (c *Context) ParseAttr(text string) (*Node, error) {
	c.Native()
	return c.parseNode(&c.parsedAttrs, text, false)
}

func (c *Context) parseNode(cache *map[string]*Node, text string, isType bool) (*Node, error) {
	if n := (*cache)[text]; n != nil {
		return n, nil
	}
	message := "cannot parse the attribute"
	if isType {
		message = "cannot parse the type"
	}
	depth, err := mlirtext.Measure(text)
	if err != nil {
		return nil, diag.Errorf("%s: %v", message, err)
	}
	c.syncDialects()
	n, report := c.runNodeParser(text, isType)
	if c.explainRefusals(&report); n == nil || report.Failed {
		return nil, withCrashNoted(report).Err(message)
	}
	WithDepth(c, n.ptr, depth)
	if _, dialect := c.firstUnknownDialect(text); dialect != "" {
		if !c.allowsUnregistered {
			return nil, diag.Errorf("%s: %s", message, unknownDialect(dialect))
		}
		return n, nil // not cached, since the setting may change
	}
	// Each parse of a distinct attribute must make a new one.
	if len(text) <= 256 && !strings.Contains(text, "distinct") {
		put(cache, strings.Clone(text), n)
	}
	return n, nil
}

func (c *Context) runNodeParser(text string, isType bool) (*Node, native.Report) {
	if isType {
		t, report := c.native.ParseType(text)
		return c.Type(t), report
	}
	a, report := c.native.ParseAttribute(text)
	return c.Attr(a), report
}

func unknownDialect(name string) string {
	return "unknown dialect \"" + name + "\": import its generated package, or call Context.AllowUnregisteredDialects" + native.WhyLeftOut()
}
