package jit

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/lower"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A call passes one frame of words. Each argument takes whole words, and lies there as
// Go would store it, or as its descriptor. The results are written over the arguments.

const wordSize = 8

type kind int

const (
	plain    kind = iota // a scalar, a pointer or a vector
	ranked               // a memref or a tensor
	unranked             // the same, as its rank and the address of its descriptor
)

// A parameter is the type of an argument or a result, as plain data.
type parameter struct {
	text        string
	kind        kind
	element     *scalar
	elementSize int
	shape       []int64 // of a vector too
	strides     []int64 // nil for row-major order
	offset      int64
	goType      reflect.Type // what Call returns
	at, words   int          // its place in the frame
	isKept      bool         // it is a result whose memory the module still uses
}

// parameters describes a list of types, and returns the words that they take.
func parameters(types []mlir.Type) (all []parameter, words int, _ error) {
	for _, t := range types {
		p, ok := newParameter(t)
		if !ok {
			return nil, 0, fmt.Errorf("its signature has the type %s, for which there is no Go value", t)
		}
		p.at = words
		all, words = append(all, p), words+p.words
	}
	return all, words, nil
}

func newParameter(t mlir.Type) (_ parameter, ok bool) {
	p, element, ok := parameter{text: t.String()}, t, true
	switch t := t.(type) {
	case mlir.RankedTensorType:
		_, encoded := t.Encoding()
		p.kind, p.shape, element, ok = ranked, t.Shape(), t.ElementType(), !encoded
	case mlir.MemRefType:
		p.kind, p.shape, element = ranked, t.Shape(), t.ElementType()
		if !lower.IsRowMajor(t) {
			p.strides, p.offset, ok = t.Strides()
		}
	case mlir.UnrankedTensorType, mlir.UnrankedMemRefType:
		p.kind, element = unranked, t.(mlir.ShapedType).ElementType()
	case mlir.VectorType:
		if p.shape, element, ok = t.Shape(), t.ElementType(), !t.IsScalable(); len(p.shape) == 0 {
			p.shape = []int64{1}
		}
	}
	if p.element = findScalar(element.String()); p.text == pointer.name {
		p.element = &pointer
	}
	if !ok || p.element == nil || p.element.bitsOnly && element == t {
		return p, false
	}
	p.elementSize = int(p.element.goType.Size())
	switch p.kind {
	case ranked:
		p.goType, p.words = p.element.memref, headerWords+2*len(p.shape)
	case unranked:
		p.goType, p.words = p.element.memref, 2
	default:
		p.goType = p.element.goType
		for _, size := range slices.Backward(p.shape) {
			p.goType = reflect.ArrayOf(int(size), p.goType)
		}
		p.words = (int(p.goType.Size()) + wordSize - 1) / wordSize
	}
	return p, true
}

// isStoredAs reports whether a value of the Go type t can stand for p as it is.
func (p *parameter) isStoredAs(t reflect.Type) bool {
	if p.kind != plain {
		isMemRef := t.Kind() == reflect.Struct && t.Implements(reflect.TypeFor[anyMemRef]()) && t.PkgPath() == p.goType.PkgPath()
		return (isMemRef || t.Kind() == reflect.Slice) && p.element.isStoredAs(sliceIn(t).Elem())
	}
	for _, size := range p.shape {
		if t.Kind() != reflect.Array || int64(t.Len()) != size {
			return false
		}
		t = t.Elem()
	}
	return p.element.isStoredAs(t)
}

// mismatch is the error for a Go value that cannot stand for p.
func (p *parameter) mismatch(got string) error {
	if p.kind != plain {
		return fmt.Errorf("got %s, want []%v or jit.MemRef[%[2]v]", got, p.element.goType)
	}
	return fmt.Errorf("got %s, want %v", got, p.goType)
}

// hasShapeOfSlice reports whether the length of a slice is enough to give the shape.
func (p *parameter) hasShapeOfSlice() bool {
	return len(p.shape) == 1 || !slices.Contains(p.shape, mlir.Dynamic)
}

func (p *parameter) isRowMajor() bool {
	return p.kind == ranked && (p.strides == nil || slices.Equal(p.strides, []int64{1}))
}
