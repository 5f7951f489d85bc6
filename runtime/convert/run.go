package convert

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/conversion"
	"github.com/mlirgo/mlirgo/runtime/internal/native/greedy"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A run is one call of Partial or Full.
type run struct {
	Conversion
	ctx    *core.Context
	root   native.Op
	native conversion.Run
	flags  int

	verdicts  map[string]uintptr // by the name of a dialect or an op
	uncovered uintptr            // the verdict for an op without a rule
	rules     []rule

	driver   driver
	rewriter Rewriter
	applied  []application // the patterns whose new ops are being converted, outermost first
	refusals []refusal     // of the patterns for the op that was asked about last
	lacking  string        // the function of the TypeConverter that was needed, and gave nothing
	refused  []mlir.Type   // what the TypeConverter could not convert
	unsound  bool          // the driver must not go on
}

func newRun(root core.Op, c Conversion, full bool) (*run, error) {
	r := &run{Conversion: c, verdicts: map[string]uintptr{}, uncovered: conversion.MayStay}
	r.ctx, r.root = root.Get()
	r.driver.run = r
	if err := native.LacksCXX("that"); err != nil {
		return nil, diag.Wrapped(cannotConvert, err)
	}
	if err := r.readNames(); err != nil {
		return nil, diag.Wrapped(cannotConvert, err)
	}
	if err := r.ctx.Interrupted(c.Context); err != nil {
		return nil, diag.Wrapped(stopped, err)
	}
	if full {
		r.uncovered = conversion.Illegal
	}
	for flag, on := range map[int]bool{conversion.Folds: !c.SkipFold, conversion.ConvertsTypes: c.Types != nil, conversion.KeepsCasts: c.KeepCasts} {
		if on {
			r.flags |= flag
		}
	}
	return r, nil
}

func (r *run) drive(report *native.Report) (err error) {
	n := r.ctx.Native()
	if isolated, _ := greedy.IsIsolated(n, r.root); !isolated {
		return diag.Errorf("%s '%s': MLIR does not know it to be isolated from above; convert the function or module around it",
			cannotConvert, core.NameOf(r.ctx.Op(r.root)).Text)
	}
	r.native = conversion.NewConversion(n, r.root, r.flags)
	defer conversion.FreeConversion(n, r.native)
	for _, name := range r.Recursive {
		conversion.MarkRecursive(n, r.native, name)
	}
	var converted bool
	r.ctx.OnOneThread(func() {
		fiber := conversion.Convert(n, r.native)
		defer func() {
			// The driver then removes the casts that cancel out, and frees its memory.
			if !fiber.Done() && !r.unsound && r.driver.commit() == nil {
				conversion.StopConversion(n, r.native)
				fiber.Finish(false)
			}
			report.Diagnostics = append(report.Diagnostics, fiber.Close().Diagnostics...)
		}()
		converted, err = fiber.Run(r.answer)
	})
	switch {
	case err != nil || converted:
		return err
	case r.lacking != "":
		return diag.Errorf("%s: types still differ at the end, which takes the TypeConverter's %s, or KeepCasts, unless a pattern has left out Rewriter.Operand or ConvertRegion", cannotConvert, r.lacking)
	}
	return diag.Errorf("%s: types still differ at the end, which takes a pattern for the user, Types, or KeepCasts", cannotConvert)
}

func (r *run) answer(q native.Question) (bool, error) {
	switch words := conversion.Words(q); q.Callback {
	case conversion.AskRule:
		r.addRule(q.Op)
		return true, nil
	case conversion.AskLegal:
		return r.isLegal(&r.rules[words[0]], q.Op)
	case conversion.AskRewrite:
		return r.rewrite(&r.rules[words[0]], q.Op, int(words[1]), native.Location(words[2]), words[3:])
	case conversion.AskStuck:
		return false, r.stuck(q.Op, int(words[0]), words[1] != 0, words[2] != 0)
	case conversion.AskTypes:
		return r.convertType(native.Type(words[0]))
	case conversion.AskSource, conversion.AskTarget:
		return r.materialize(q.Op, q.Callback == conversion.AskSource)
	default:
		return false, r.crashed(native.Identifier(words[0]), native.Location(words[1]))
	}
}

// watch calls a user's function that is no pattern. It may build ops and change
// those, if there is a set to note them in, and must leave all other IR alone.
func (r *run) watch(made map[native.Op]bool, f func()) (err error) {
	defer r.ctx.CloseScope(r.ctx.OpenScope(r.root, watcher{r, made}))
	if err = mlir.Try(f); err == nil {
		err = r.ctx.CheckOutside(r.root, false)
	}
	return err
}

// watcher is the core.Driver for such a function.
type watcher struct {
	run  *run
	made map[native.Op]bool
}

func (w watcher) Inserted(op native.Op) {
	if w.made != nil {
		w.made[op] = true
	}
	w.Changed(op)
}

func (w watcher) Changed(op native.Op) {
	if !w.made[op] {
		w.run.unsound = true
		diag.Fail("only a pattern may change the IR that is being converted")
	}
}

func (w watcher) Moved(op native.Op) { w.Changed(op) }

func (w watcher) Erase(op native.Op) {
	w.Changed(op)
	w.run.ctx.Native().Destroy(op)
}
