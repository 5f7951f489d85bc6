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

// StorageType is TableType for the type of a Storage, and faster.
func StorageType(c *core.Context, storage *table.Storage) *core.Node {
	key := core.MemoKey{Table: &storage.Type}
	if n := c.Recall(key); n != nil {
		return n
	}
	return c.Remember(key, TableType(c, storage.Type))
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
