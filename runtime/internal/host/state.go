package host

import (
	"sync"
	"weak"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/format/syntax"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/pattern"
)

// A state is what all dialects keep for one context, which holds it.
type state struct {
	ctx    *core.Context
	syntax *syntax.Syntax

	active      []activeJob
	parameters  map[*core.Node]*parameters
	broken      map[*opModel]error
	spareRunner *pattern.Runner
	rewrites    tally
}

// An entry leads from an MlirContext to its Go side.
type entry struct {
	turn    sync.Mutex // is held for each job while the context's threads are on
	current weak.Pointer[state]
	// spare serves while foreign code uses the dialect and Go has no Context for it.
	spare *state
}

var entries sync.Map // by native.RawContext

func entryOf(raw native.RawContext) *entry {
	b, ok := entries.Load(raw)
	if !ok {
		b, _ = entries.LoadOrStore(raw, new(entry))
	}
	return b.(*entry)
}

func (b *entry) state(raw native.RawContext) *state {
	if s := b.current.Value(); s != nil && !s.ctx.Closed() {
		return s
	}
	if c := core.FindContext(raw); !c.Closed() {
		s := stateOf(c)
		b.current = weak.Make(s)
		return s
	}
	if b.spare == nil {
		b.spare = stateOf(core.Visit(raw))
	}
	return b.spare
}

func stateOf(c *core.Context) *state {
	s, _ := (*c.Hosting()).(*state)
	if s == nil {
		s = &state{ctx: c, parameters: map[*core.Node]*parameters{}, broken: map[*opModel]error{}}
		s.syntax = syntax.New(c, s)
		*c.Hosting() = s
	}
	return s
}

// noteBroken makes every op of a kind invalid.
func (s *state) noteBroken(m *opModel, err error) { s.broken[m] = err }
