package core

import (
	"fmt"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/callsite"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// This file has what a dialect that is written in Go needs of a context.

// A Host is the Checker of a LinkGo package, which also registers it with MLIR.
type Host interface {
	Checker
	// Insert lets a context load the dialect.
	Insert(*Context) error
	// Mnemonic names the class of one of its types or attributes.
	Mnemonic(native.TypeID) string
	// InferResults returns the result types for a builder, from an op that has all but its results.
	InferResults(info *table.OpInfo, trial Op) ([]*Node, error)
}

type hosting struct {
	ofHosts  any
	hosts    map[string]Host  // by dialect
	refused  map[string]error // why a host could not insert its dialect
	visiting bool             // so MLIR has the dialects already
	exit     error            // where a hook last ended its goroutine
}

// Hosting returns a slot for the hosts to keep what they know of the context.
func (c *Context) Hosting() *any { return &c.ofHosts }

func (c *Context) insertHosted(d *table.Dialect) {
	host := table.CheckerOf(d).(Host)
	if !c.visiting {
		if err := host.Insert(c); err != nil {
			put(&c.refused, d.Name, err)
			return
		}
	}
	put(&c.hosts, d.Name, host)
}

// NeedDialect loads a dialect that is written in Go, or says why it cannot.
func (c *Context) NeedDialect(name string) error {
	c.LoadDialect(name)
	return c.refused[name]
}

// checkHooks panics if a hook has failed in a call that returns no Report.
func (c *Context) checkHooks() {
	if c.hosts == nil {
		return
	}
	if result := c.native.TakeHookResult(); result.Failed {
		panic(diag.From(result.Cause))
	}
}

// Visit returns a Context for hooks that foreign code leads to while Go has none.
// Nothing else finds it, and it need not be closed.
func Visit(ptr native.RawContext) *Context {
	c := newContext(ptr, func(func()) {})
	c.visiting = true
	c.syncDialects()
	return c
}

// Shared reports whether foreign code may be using the context.
func (c *Context) Shared() bool { return c.Borrowed() || c.own.watcher != nil }

// HookFailed makes the call that led to the running hook fail with err.
func (c *Context) HookFailed(err error) { c.native.NoteFailure(err) }

// Describe names an op for an error message.
func (c *Context) Describe(op native.Op) string { return c.describe(op) }

// Attempt runs a hook, and returns any panic as an error with the user's line.
func Attempt(f func()) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fromPanic(r)
		}
	}()
	f()
	return nil
}

func fromPanic(r any) *diag.Error {
	e, ok := r.(*diag.Error)
	if !ok {
		cause, _ := r.(error)
		e = diag.New(cause, fmt.Sprint("panic: ", r))
	}
	if e.Caller == (diag.Position{}) {
		e = diag.From(e)
		site := callsite.Find(0)
		e.Caller = diag.Position{File: site.File, Line: site.Line}
	}
	return e
}

// NoteExit records the user's line while a hook is ending its goroutine.
func (c *Context) NoteExit() { c.exit = fromPanic(diag.New(nil, "it called runtime.Goexit")) }

// LastExit returns what NoteExit recorded.
func (c *Context) LastExit() error { return c.exit }

// PropertyKey returns the name under which the model of a Go dialect's op gets
// and sets a property, which is no attribute to the rest of MLIR.
func PropertyKey(name string) string { return "$" + name }

// attrKey returns what MLIR calls an op's attribute or property.
func (n *OpName) attrKey(name string) string {
	if n.host != nil && table.FindMember(n.Info().Props, name) != nil {
		return PropertyKey(name)
	}
	return name
}

// inferByHost gives a request the result types that its host infers.
func (r *Request) inferByHost() {
	c, h := r.ctx, &r.header
	block, before := h.Block, h.Before
	h.Block, h.Before, h.Inference = 0, 0, native.TypesGiven
	r.build()
	trial := h.Op
	defer c.native.Destroy(trial)
	types, err := r.state.name.host.InferResults(r.state.name.Info(), c.Op(trial))
	if err != nil {
		failure := diag.Wrapped("cannot build '"+r.state.name.Text+"'", err)
		if failure.Caller == (diag.Position{}) {
			diag.Panic(failure)
		}
		panic(failure)
	}
	h.Block, h.Before = block, before
	for _, t := range types {
		r.AddResult(t)
	}
}

// explainRefusals gives the reason if MLIR says that it lacks a dialect which its host could not insert.
func (c *Context) explainRefusals(report *native.Report) {
	for name, err := range c.refused {
		for _, d := range report.Diagnostics {
			if d.Severity == diag.SeverityError && (strings.Contains(d.Message, name) || native.IsAboutNamelessDialect(d.Message)) {
				report.Cause, report.Failed = err, true
			}
		}
	}
}

// IsSound reports whether MLIR can safely go on transforming root. It calls no handler.
func (c *Context) IsSound(root native.Op) bool {
	_, valid := c.runVerifier(root)
	return valid && c.CheckUnshared(root) == nil
}
