package syntax

import (
	"fmt"
	"iter"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native/asm"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A Printer is what a hook writes with. Package dialect documents its methods.
type Printer struct{ printer *printer }

func (h *Printer) get() *printer {
	if h == nil || h.printer == nil || !h.printer.printers.isTop(h.printer) {
		diag.Fail("use of a Printer outside the hook that it was given to")
	}
	return h.printer
}

func (h *Printer) ofOp() *printer {
	if h.get().op == nil {
		diag.Fail("only an op has values, regions, successors and dictionaries, but this Printer writes a type or an attribute")
	}
	return h.printer
}

// Operation returns the op that is being printed.
func (h *Printer) Operation() mlir.Operation {
	return mlir.Operation(h.ofOp().c.Op(h.printer.operation))
}

func (p *printer) valueWord(v mlir.Value) uintptr { return uintptr(core.Value(v).PtrIn(p.c)) }

// Print writes one item.
func (h *Printer) Print(item any) {
	switch p := h.get(); item := item.(type) {
	case string:
		for line := range strings.Lines(item) {
			text, ends := strings.CutSuffix(line, "\n")
			if p.write(text); ends {
				p.put(asm.PrintNewline, 0)
			}
		}
	case mlir.Value:
		h.ofOp().put(asm.PrintOperand, p.valueWord(item))
	case mlir.Block:
		h.ofOp().put(asm.PrintSuccessor, uintptr(core.Block(item).PtrIn(p.c)))
	case mlir.Region:
		h.Region(item, true)
	case mlir.Type:
		p.put(asm.PrintType, core.TypeNode(item).PtrIn(p.c))
	case mlir.Attribute:
		p.put(asm.PrintAttribute, core.AttrNode(item).PtrIn(p.c))
	case float32:
		p.number(float64(item), 32)
	case float64:
		p.number(item, 64)
	case iter.Seq[mlir.Value]:
		h.Print(slices.Collect(item))
	case iter.Seq[mlir.Type]:
		h.Print(slices.Collect(item))
	case iter.Seq[mlir.Attribute]:
		h.Print(slices.Collect(item))
	case iter.Seq[mlir.Block]:
		h.Print(slices.Collect(item))
	case mlir.AffineMap, *big.Int, bool:
		p.write(fmt.Sprint(item))
	default:
		switch v := reflect.ValueOf(item); {
		case v.Kind() == reflect.Slice:
			for i := range v.Len() {
				p.comma(i)
				h.Print(v.Index(i).Interface())
			}
		case v.CanInt() || v.CanUint():
			p.write(fmt.Sprint(item)) // which spells an enum by its name
		default:
			diag.Fail("cannot print a value of type %T", item)
		}
	}
}

// List calls each for every element of a list.
func (h *Printer) List(brackets string, count int, each func(int)) {
	opening, closing := splitBrackets(brackets)
	h.get().write(opening)
	for i := range count {
		h.get().comma(i)
		each(i)
	}
	h.get().write(closing)
}

// Quoted writes a string in quotes.
func (h *Printer) Quoted(text string) { h.get().write(mlirtext.Quote(text)) }

// Symbol writes the name of a symbol.
func (h *Printer) Symbol(name string) { h.get().symbol(name) }

// Dimensions writes sizes that each end in an "x".
func (h *Printer) Dimensions(sizes []int64) {
	if h.get().dimensions(sizes); len(sizes) > 0 {
		h.printer.write("x")
	}
}

// AttributeWithoutType writes an attribute's value.
func (h *Printer) AttributeWithoutType(a mlir.Attribute) {
	h.get().put(asm.PrintAttributeWithoutType, core.AttrNode(a).PtrIn(h.printer.c))
}

// Stripped writes a type or attribute without its dialect and mnemonic.
func (h *Printer) Stripped(item any) {
	p, n := h.get(), nodeIn(item)
	if n == nil {
		diag.Fail("cannot print a %T as a type or an attribute: it is none, or is nil or zero", item)
	}
	_, isType := item.(mlir.Type)
	if row, d := n.Def(); row == nil || d.Name == table.Builtin {
		h.Print(item)
	} else {
		p.stripped(d.Name+"."+row.Mnemonic, n.PtrIn(p.c), isType)
	}
}

// ArrowTypes writes an arrow and types, if there are any.
func (h *Printer) ArrowTypes(types []mlir.Type) {
	if p := h.get(); len(types) > 0 {
		words := p.list(typeWords(p.c, types)...)
		p.put(asm.PrintArrowTypes, 0).Words = words
	}
}

// Argument writes the name and type of a block's argument.
func (h *Printer) Argument(v mlir.Value) {
	if _, isResult := v.DefiningOp(); isResult {
		diag.Fail("the value is the result of an op, not the argument of a block")
	}
	h.ofOp().put(asm.PrintArgument, h.printer.valueWord(v))
}

// Region writes one of the op's regions.
func (h *Printer) Region(r mlir.Region, withArguments bool) {
	p := h.ofOp()
	address := uintptr(core.Region(r).PtrIn(p.c))
	for region := range slices.Chunk(p.lists[regionList], 2) {
		if region[0] == address {
			p.region(address, region[1], withArguments)
			return
		}
	}
	diag.Fail("%s can print only its own regions", p.op.row.Name)
}

// AttrDict writes the attributes but those named.
func (h *Printer) AttrDict(withKeyword bool, omit []string) { h.ofOp().attrDict(withKeyword, omit) }

// PropDict writes the properties but those named.
func (h *Printer) PropDict(omit []string) { h.ofOp().propDict(omit) }

// DynamicIndexList writes integers and values.
func (h *Printer) DynamicIndexList(values []mlir.Value, integers []int64) {
	words := make([]uintptr, len(values))
	for i, v := range values {
		words[i] = h.ofOp().valueWord(v)
	}
	h.ofOp().indexList(words, integers, nil, "[]")
}

// Function writes all of a function.
func (h *Printer) Function() {
	p := h.ofOp()
	checkFunction(p.op.row)
	p.put(asm.PrintFunction, uintptr(p.operation))
}
