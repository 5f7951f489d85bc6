// Package syntax parses and prints the ops, types and attributes of dialects that
// are written in Go, as the C++ from mlir-tblgen does.
//
// It interprets their formats and calls their hooks, but reads and writes no text
// itself: it queues steps for MLIR's own parser and printer, and runs them in
// batches. A parser's batch ends where the next step depends on the text. A
// printer has just one.
package syntax

import (
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/native/asm"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/internal/verify"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A Host stores the types and attributes.
type Host interface {
	// Params returns the parameters of a type or attribute, as its getters do. One that is absent is nil.
	Params(n *core.Node) []any
	// Make returns the verified type or attribute that has the parameters. nil stands for a default.
	Make(d *table.Dialect, def *table.NodeDef, isType bool, params []any) (*core.Node, error)
	// Follow runs a parser's batch on a trail, which learns it for the ops that are alike.
	Follow(trail, batch uintptr, peeked bool) bool
}

// Syntax has what one context needs to parse and print.
type Syntax struct {
	c    *core.Context
	host Host

	ops       map[*table.OpInfo]*opPlan
	defs      map[*table.NodeDef]*defPlan
	mnemonics map[mnemonicKey]*defPlan
	printed   map[*core.Node]*batch // of those that need no hook

	classes    map[classKey]bool
	storages   map[*table.Param]*table.Storage
	sizeAttrs  map[string]uintptr // by the bytes of their sizes
	sizes      map[uintptr][]int32
	signatures map[uintptr][2][]uintptr // the inputs and results of function types

	// Calls nest, and each depth keeps its buffers.
	parsers  stack[parser]
	printers stack[printer]
	serial   uint64 // counts the ops parsed, to tell their parts apart
	// printFailed lasts until the outermost printer ends, so that a hook that forks without end stops.
	printFailed bool
}

// New returns the Syntax of a context.
func New(c *core.Context, host Host) *Syntax {
	return &Syntax{
		c: c, host: host,
		ops: map[*table.OpInfo]*opPlan{}, defs: map[*table.NodeDef]*defPlan{}, mnemonics: map[mnemonicKey]*defPlan{},
		printed: map[*core.Node]*batch{},
		classes: map[classKey]bool{}, storages: map[*table.Param]*table.Storage{},
		sizeAttrs: map[string]uintptr{}, sizes: map[uintptr][]int32{}, signatures: map[uintptr][2][]uintptr{},
	}
}

func (s *Syntax) context() *mlir.Context { return (*mlir.Context)(s.c) }

type classKey struct {
	syntax  *table.ValueSyntax
	address uintptr
}

// isOfClass reports whether a type or attribute is of v's class, as far as Go can tell.
func (s *Syntax) isOfClass(v *table.ValueSyntax, address uintptr, isType bool) bool {
	is, known := s.classes[classKey{v, address}]
	if known {
		return is
	}
	node := s.attr
	if isType {
		node = s.typ
	}
	if n := node(address); v.Spelling == table.SpellStripped {
		is = n.Class().Dialect+"."+n.Class().Mnemonic == v.Name
	} else {
		is = !verify.Refuses(v.Class, n)
	}
	s.classes[classKey{v, address}] = is
	return is
}

type stack[T any] struct {
	frames []*T
	depth  int
}

func (s *stack[T]) push() *T {
	if s.depth == len(s.frames) {
		s.frames = append(s.frames, new(T))
	}
	s.depth++
	return s.frames[s.depth-1]
}

func (s *stack[T]) isTop(frame *T) bool { return s.depth > 0 && s.frames[s.depth-1] == frame }

// A batch is steps that wait to be run, with the bytes and words that they refer to.
type batch struct {
	steps []asm.Step
	bytes []byte
	words []uintptr
	out   []uintptr
	raw   asm.Batch
}

// add queues a step. The pointer is valid until the next.
func (b *batch) add(what uint8) *asm.Step {
	b.steps = append(b.steps, asm.Step{What: what})
	return &b.steps[len(b.steps)-1]
}

func (b *batch) text(text string) asm.Span {
	b.bytes = append(b.bytes, text...)
	return asm.Span{Start: uint32(len(b.bytes) - len(text)), End: uint32(len(b.bytes))}
}

func (b *batch) list(words ...uintptr) asm.Span {
	b.words = append(b.words, words...)
	return asm.Span{Start: uint32(len(b.words) - len(words)), End: uint32(len(b.words))}
}

func addressOf[T any](slice []T) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(slice))) }

// address returns the batch as C takes it.
func (b *batch) address() uintptr {
	b.raw = asm.Batch{
		Steps: addressOf(b.steps), Count: uintptr(len(b.steps)), Bytes: addressOf(b.bytes), Words: addressOf(b.words),
		Out: addressOf(b.out), Capacity: uintptr(cap(b.out)),
	}
	return uintptr(unsafe.Pointer(&b.raw))
}

// output returns the words that the last call put out. The next overwrites them.
func (b *batch) output() []uintptr {
	if b.raw.Out != addressOf(b.out) {
		b.out = b.raw.TakeOutput()
	}
	return b.out[:b.raw.Length]
}

func (b *batch) reset() { b.steps, b.bytes, b.words = b.steps[:0], b.bytes[:0], b.words[:0] }
