package host

import (
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/greedy"
	"github.com/mlirgo/mlirgo/runtime/internal/pattern"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
)

// A patternGroup is the canonicalization patterns of one benefit for one op, which MLIR sees as one.
// Without a name, it is for any op.
type patternGroup struct {
	pattern.Group
	benefit int
}

func (h *hosted) collectPatterns() {
	if h.canonicalizationPatterns != nil {
		h.addPatterns(h.canonicalizationPatterns, h.canonicalizationPatterns())
	}
	for i := range h.ops {
		m := &h.ops[i]
		if m.canonicalize != nil {
			h.addPatterns(m.canonicalize, []rewrite.Pattern{
				rewrite.Named(m.info.Name, func(b *mlir.Builder, o op) error { return m.canonicalize(o, b) }),
			})
		}
		if m.canonicalizationPatterns != nil {
			h.addPatterns(m.canonicalizationPatterns, m.canonicalizationPatterns(op{}))
		}
	}
}

func (h *hosted) addPatterns(hook any, patterns []rewrite.Pattern) {
	for _, p := range patterns {
		var name string
		if err := mlir.Try(func() { name, _ = pattern.OpName(pattern.Pattern(p)) }); err != nil {
			panic(nonsense(hook, "%s", diag.From(err).Message))
		}
		benefit := pattern.Benefit(pattern.Pattern(p))
		i := slices.IndexFunc(h.patterns, func(g patternGroup) bool { return g.OpName == name && g.benefit == benefit })
		if i < 0 {
			i, h.patterns = len(h.patterns), append(h.patterns, patternGroup{pattern.Group{OpName: name}, benefit})
		}
		h.patterns[i].Patterns = append(h.patterns[i].Patterns, pattern.Pattern(p))
	}
}

func (j job) rewrite() {
	c, root := j.ctx, native.Op(j.B)
	group, location := j.host.patterns[j.Member].Group, op(j.op).Location()
	if group.OpName == "" {
		group.OpName = op(j.op).Name()
	}
	// A pattern may run passes on other IR, and so lead here again.
	runner := j.spareRunner
	if j.spareRunner = nil; runner == nil {
		runner = &pattern.Runner{Context: c}
	}
	runner.Root, runner.Facts = root, j.Facts
	var changed, finished bool
	var err error
	defer func() {
		// MLIR's driver cannot be stopped, and would fold whatever was left half done.
		if j.spareRunner = runner; !finished && !c.IsSound(root) {
			c.Native().NoteUnsound()
		}
		if err != nil {
			c.HookFailed(err)
		}
	}()
	changed, err = runner.Try(group, j.Op, greedy.Rewriter(j.A))
	if err == nil && changed {
		if err = j.countRewrite(root); err != nil {
			err = pattern.Failed(group.OpName, location, err)
		}
	}
	finished = err == nil
	j.answer(changed && finished)
}

// As in rewrite.Apply, this many rewrites under one op mean that they will not end.
const baseRewrites, rewritesPerOp = 100_000, 100

// A tally counts the rewrites under each op in one run of passes.
type tally struct {
	run  int
	left map[native.Op]*budget
}

type budget struct{ spent, limit int }

func (j job) countRewrite(root native.Op) error {
	if run := j.ctx.Native().Runs; j.rewrites.run != run || j.rewrites.left == nil {
		j.rewrites = tally{run, map[native.Op]*budget{}}
	}
	b := j.rewrites.left[root]
	if b == nil {
		b = &budget{limit: baseRewrites}
		j.rewrites.left[root] = b
	}
	if b.spent++; b.spent == baseRewrites {
		for range op(j.ctx.Op(root)).Preorder() {
			b.limit += rewritesPerOp
		}
	}
	if b.spent <= b.limit {
		return nil
	}
	delete(j.rewrites.left, root)
	return diag.Errorf("it does not converge: the IR still changes after %d rewrites", b.limit)
}
