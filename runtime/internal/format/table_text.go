package format

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// TableType returns a type that generated code has as text.
func TableType(c *core.Context, text string) *core.Node {
	n, err := c.ParseType(text)
	if err != nil {
		panic(err)
	}
	return n
}

// TableAttr returns an attribute that was spelled from a Storage.
func TableAttr(c *core.Context, storage *table.Storage, text string) (*core.Node, error) {
	n, err := c.ParseAttr(text)
	if err != nil && storage.Dialect != "" && !c.LoadDialect(storage.Dialect) {
		// The enum was copied from a dialect that has no package in this program.
		defer c.AllowUnregistered(c.AllowsUnregistered())
		c.AllowUnregistered(true)
		return c.ParseAttr(text)
	}
	return n, err
}
