package analysis

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native/queries"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A memo is what the package keeps for a context. It must not refer to that.
type memo struct {
	trees, symbols built
	shapes         map[queries.Shape]bool // those that are safe
}

// built is what MLIR has built for one version of the IR.
type built struct {
	native  queries.Memo
	version core.Version
}

func memoOf(c *core.Context) *memo {
	m, exists := (*c.Analyses()).(*memo)
	if !exists {
		m = &memo{shapes: map[queries.Shape]bool{}}
		*c.Analyses() = m
		c.AddDependent(m.trees.free)
		c.AddDependent(m.symbols.free)
	}
	return m
}

func (b *built) free() {
	if b.native != 0 {
		queries.FreeMemo(b.native)
		b.native = 0
	}
}

func (b *built) at(c *core.Context, now core.Version) queries.Memo {
	if b.native == 0 || b.version != now {
		b.free()
		b.native, b.version = queries.NewMemo(c.Native()), now
	}
	return b.native
}

func (s subject) trees() queries.Memo   { return memoOf(s.ctx).trees.at(s.ctx, s.ctx.FlowVersion()) }
func (s subject) symbols() queries.Memo { return memoOf(s.ctx).symbols.at(s.ctx, s.ctx.Version()) }

// aboutInterface is about, for a question that runs an op's own code. With too few
// operands, that may count down from zero, and fill all memory before it crashes.
// Other faults are let through, since IR has them in the middle of an edit.
func aboutInterface(op mlir.Operation) subject {
	s := about(op)
	n, shapes, recursive := s.ctx.Native(), memoOf(s.ctx).shapes, s.identities(string(RecursiveMemoryEffects), "")
	for _, inner := range queries.ShapesOf(n, s.op, recursive.byClang, recursive.byGCC) {
		if shapes[inner.Shape] {
			continue
		}
		shapes[inner.Shape] = true // already, since a verifier in Go may ask about its own op
		valid, report := queries.VerifyAlone(n, inner.Op)
		if !valid && len(report.Diagnostics) > 0 && queries.IsAboutShape(report.Diagnostics[0].Message) {
			delete(shapes, inner.Shape)
			diag.Panic(report.Err(s.failed()))
		}
	}
	return s
}
