package dialect

import (
	"github.com/mlirgo/mlirgo/runtime/internal/format/syntax"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A Printer is MLIR's printer, as a hook gets it. It is valid until that hook returns.
//
// MLIR may call a hook twice for one text, first to find what deserves an alias.
// A hook must not change the IR.
type Printer syntax.Printer

func (p *Printer) impl() *syntax.Printer { return (*syntax.Printer)(p) }

// Print writes items, with nothing between them:
//   - a string as it is, where "\n" starts an indented line;
//   - an [mlir.Value] or an [mlir.Block] by its name, and an [mlir.Region] of the op in full;
//   - a type, an attribute, an [mlir.AffineMap], a number, a bool or an enum;
//   - a slice of any of these, or a sequence that package mlir gives, with commas.
func (p *Printer) Print(items ...any) {
	for _, item := range items {
		p.impl().Print(item)
	}
}

// List writes a list with commas, and calls each to write element i of count. brackets is as for [Parser.List].
func (p *Printer) List(brackets string, count int, each func(i int)) {
	p.impl().List(brackets, count, each)
}

// Quoted writes a string in quotes.
func (p *Printer) Quoted(text string) { p.impl().Quoted(text) }

// Symbol writes @name.
func (p *Printer) Symbol(name string) { p.impl().Symbol(name) }

// Dimensions writes the sizes before an element type, such as "4x?x".
func (p *Printer) Dimensions(sizes []int64) { p.impl().Dimensions(sizes) }

// ArrowTypes writes " -> i32" or " -> (i32, f32)", or nothing for no types.
func (p *Printer) ArrowTypes(types ...mlir.Type) { p.impl().ArrowTypes(types) }

// AttributeWithoutType writes an attribute, and leaves out its type.
func (p *Printer) AttributeWithoutType(a mlir.Attribute) { p.impl().AttributeWithoutType(a) }

// Stripped writes a type or an attribute for [ParseStripped]: by its alias, or else without its dialect and mnemonic.
func (p *Printer) Stripped(item any) { p.impl().Stripped(item) }

// Operation returns the op that is being printed. It and the methods that follow are only for an op.
func (p *Printer) Operation() mlir.Operation { return p.impl().Operation() }

// Argument writes "%x: i32" for an argument of a block.
func (p *Printer) Argument(v mlir.Value) { p.impl().Argument(v) }

// RegionWithoutArguments writes a region of the op whose entry block's arguments
// the text declares elsewhere. Like [Printer.Print], it leaves out an implicit terminator.
func (p *Printer) RegionWithoutArguments(r mlir.Region) { p.impl().Region(r, false) }

// AttrDict writes what the directive attr-dict does, with a space before it. It
// omits the named attributes, those that have their default, and the sizes of segments.
func (p *Printer) AttrDict(omit ...string) { p.impl().AttrDict(false, omit) }

// AttrDictWithKeyword is [Printer.AttrDict] for attr-dict-with-keyword.
func (p *Printer) AttrDictWithKeyword(omit ...string) { p.impl().AttrDict(true, omit) }

// PropDict is [Printer.AttrDict] for prop-dict. It shows the inherent attributes
// too, so a call of AttrDict after it does not.
func (p *Printer) PropDict(omit ...string) { p.impl().PropDict(omit) }

// DynamicIndexList writes a list such as "[%i, 4]", with a value in the place of each index that is [mlir.Dynamic].
func (p *Printer) DynamicIndexList(values []mlir.Value, indexes []int64) {
	p.impl().DynamicIndexList(values, indexes)
}

// Function writes all parts of an op with FunctionOpInterface, in the syntax of func.func.
func (p *Printer) Function() { p.impl().Function() }
