package mlirimpl

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/format"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// FormatEnum returns a value as MLIR spells it, or as a Go conversion if it is none of e's.
func FormatEnum(e *Enum, value uint64) string { return table.FormatEnum(e, value) }

// ParseEnum is the inverse of [FormatEnum] for the values of e.
func ParseEnum(e *Enum, text string) (uint64, error) { return table.ParseEnum(e, text) }

// NewEnumAttr returns the dialect attribute that holds an enum's value.
func NewEnumAttr(ctx *mlir.Context, storage *Storage, value uint64) AttributeBase {
	n, err := format.EnumAttr((*core.Context)(ctx), storage, value)
	if err != nil {
		diag.Fail("cannot make an attribute of dialect %q: %v", storage.Dialect, err)
	}
	return core.Wrap[AttributeBase](n)
}

// EnumOf returns the value that a dialect attribute holds.
func EnumOf(attr AttributeBase, storage *Storage) uint64 {
	n := core.AttrNode(attr)
	n.Ptr()
	value, ok := format.EnumIn(n, storage)
	if !ok {
		diag.Fail("%s holds no case of %s", n.Excerpt(), storage.Enum.Name)
	}
	return value
}
