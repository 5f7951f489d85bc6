package core

import (
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// FormatOf returns what a generated package says of a class's format, or nil.
func (c *Context) FormatOf(class Class, isType bool) *table.Format {
	if def, _ := c.findDef(class, isType); def != nil {
		return def.Format
	}
	return nil
}

// unjoined cuts a parameter off the mnemonic of a def that prints no space between them.
func (c *Context) unjoined(printed Class, isType bool) Class {
	if def, _ := c.findDef(printed, isType); def != nil {
		return printed
	}
	class := printed
	for _, d := range c.packagesFor(printed.Dialect) {
		// The defs are sorted, so the longest match comes last.
		for _, def := range table.Defs(d, isType) {
			if def.Joined && strings.HasPrefix(printed.Mnemonic, def.Mnemonic) {
				class.Mnemonic = def.Mnemonic
			}
		}
	}
	return class
}
