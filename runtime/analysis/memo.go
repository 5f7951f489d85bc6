package analysis

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native/queries"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A memo is what the package keeps for a context. It must not refer to that.
type memo struct {
	native  queries.Memo // what MLIR has built for one version of the IR
	version core.Version
	shapes  map[queries.Shape]bool // those that are safe
}

func memoOf(c *core.Context) *memo {
	m, exists := (*c.Analyses()).(*memo)
	if !exists {
		m = &memo{shapes: map[queries.Shape]bool{}}
		*c.Analyses() = m
		c.AddDependent(m.free)
	}
	return m
}

func (m *memo) free() {
	if m.native != 0 {
		queries.FreeMemo(m.native)
		m.native = 0
	}
}

func (s subject) memo() queries.Memo {
	m := memoOf(s.ctx)
	if now := s.ctx.Version(); m.native == 0 || m.version != now {
		m.free()
		m.native, m.version = queries.NewMemo(s.ctx.Native()), now
	}
	return m.native
}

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
