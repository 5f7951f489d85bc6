package syntax

// This file has the custom directives that MLIR shares among dialects.

import (
	"strconv"

	"github.com/mlirgo/mlirgo/internal/asmformat"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native/asm"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// indexListArgs sorts the arguments of a DynamicIndexList that follow the values and the integers.
func indexListArgs(it *item) (scalable *asmformat.Element, brackets string) {
	brackets = "[]"
	for _, arg := range it.Args[2:] {
		switch {
		case arg.Kind == asmformat.Variable:
			scalable = arg
		case asmformat.Delimiters(arg.Text) != "":
			brackets = asmformat.Delimiters(arg.Text)
		}
	}
	return scalable, brackets
}

func (p *parser) builtIn(it *item) {
	set := func(e *asmformat.Element, words ...uintptr) {
		p.parts[e.Param].list = append(p.parts[e.Param].list, words...)
	}
	if it.Text == "DimensionList" {
		var sizes []int64
		if p.accept("[") {
			p.expect("]")
		} else if sizes = p.dimensions(false); len(sizes) == 0 {
			p.fail(p.at, `Failed parsing dimension list. Did you mean an empty list? It must be denoted by "[]".`)
		}
		set(it.Args[0], core.AttrNode(mlir.NewDenseArrayAttr(p.context(), sizes)).Ptr())
		return
	}
	scalable, brackets := indexListArgs(it)
	list := p.indexList(brackets[0])
	p.parts[it.Args[0].Param].at = p.last.At
	set(it.Args[0], list.operands...)
	if set(it.Args[1], list.integers); scalable != nil {
		set(scalable, list.scalable)
	}
}

// An indexList is what MLIR has read of a DynamicIndexList. The next batch overwrites its operands.
type indexList struct {
	integers, scalable uintptr // dense arrays
	operands           []uintptr
}

func (p *parser) indexList(opening byte) indexList {
	p.add(asm.ParseIndexList).Arg = uint32(opening)
	out, _ := p.answer()
	return indexList{out[0], out[1], out[2:]}
}

func (p *parser) dimensions(endInX bool) []int64 {
	if step := p.add(asm.ParseDimensions); endInX {
		step.Arg = 1
	}
	out, _ := p.answer()
	sizes := make([]int64, len(out))
	for i, size := range out {
		sizes[i] = int64(size)
	}
	return sizes
}

// sliceIn returns the elements of a member's dense array, if it has one.
func sliceIn[T int64 | bool](p *printer, e *asmformat.Element) []T {
	if e == nil || p.slots[p.op.members[e.Param].slot] == 0 {
		return nil
	}
	return mlir.ToSlice[T](p.attr(p.slots[p.op.members[e.Param].slot]).Wrapper().(mlir.Attribute))
}

func (p *printer) builtIn(it *item) {
	if it.Text == "DimensionList" {
		sizes := sliceIn[int64](p, it.Args[0])
		if p.dimensions(sizes); len(sizes) == 0 {
			p.write("[]")
		}
		return
	}
	scalable, brackets := indexListArgs(it)
	p.indexList(p.listOf(&p.op.members[it.Args[0].Param]), sliceIn[int64](p, it.Args[1]), sliceIn[bool](p, scalable), brackets)
}

func (p *printer) dimensions(sizes []int64) {
	for i, size := range sizes {
		if i > 0 {
			p.write("x")
		}
		if size == mlir.Dynamic {
			p.write("?")
		} else {
			p.bytes = strconv.AppendInt(p.bytes, size, 10)
		}
	}
}

func (p *printer) indexList(values []uintptr, integers []int64, scalable []bool, brackets string) {
	p.write(brackets[:1])
	next := 0
	for i, integer := range integers {
		isScalable := i < len(scalable) && scalable[i]
		if p.comma(i); isScalable {
			p.write("[")
		}
		if integer != mlir.Dynamic {
			p.bytes = strconv.AppendInt(p.bytes, integer, 10)
		} else if next++; next <= len(values) {
			p.put(asm.PrintOperand, values[next-1])
		}
		if isScalable {
			p.write("]")
		}
	}
	if p.write(brackets[1:]); next != len(values) {
		diag.Fail("cannot print an index list of %s that has %d values for %d dynamic indexes", p.op.row.Name, len(values), next)
	}
}
