package mlirimpl

import "github.com/mlirgo/mlirgo/runtime/internal/core"

// tableType returns a type that generated code has as text.
func tableType(c *core.Context, text string) *core.Node {
	n, err := c.ParseType(text)
	if err != nil {
		panic(err)
	}
	return n
}

// tableAttr returns an attribute that was spelled from a Storage.
func tableAttr(c *core.Context, storage *Storage, text string) (*core.Node, error) {
	n, err := c.ParseAttr(text)
	if err != nil && storage.Dialect != "" && !c.LoadDialect(storage.Dialect) {
		// The enum was copied from a dialect that has no package in this program.
		defer c.AllowUnregistered(c.AllowsUnregistered())
		c.AllowUnregistered(true)
		return c.ParseAttr(text)
	}
	return n, err
}
