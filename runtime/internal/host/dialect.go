// Package host makes a dialect that was generated with --link=go known to MLIR.
// It describes the dialect to package models, and does the jobs that come back:
// from the dialect's tables if it can, and else by calling a hook.
package host

import (
	"errors"
	"fmt"
	"sync"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/models"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/internal/verify"
)

// A hosted is a dialect, as all contexts share it. It is a core.Host and a models.Worker.
type hosted struct {
	verify.Checker
	table  *table.Dialect
	define func() *table.Definition
	hired  func() int // its index among the workers

	once sync.Once
	dialectHooks
	dependencies []string
	ops          []opModel
	nodes        []nodeModel // the types, then the attributes
	fault        error       // why its tables or hooks cannot be used
}

// Register makes a generated package known to all contexts.
func Register(d *table.Dialect, define func() *table.Definition) {
	h := &hosted{table: d, define: define}
	h.hired = sync.OnceValue(func() int { return models.Hire(h) })
	core.Register(d, h)
}

// Insert lets a context load the dialect.
func (h *hosted) Insert(c *core.Context) error {
	if err := native.LacksCXX(fmt.Sprintf("the dialect %q, which is written in Go,", h.table.Name)); err != nil {
		return err
	}
	if !models.KnowsTraits(c.Native()) {
		return diag.New(errors.ErrUnsupported, "a dialect that is written in Go needs an MLIR that clang or GCC has built")
	}
	if !models.InsertDialect(c.Native(), h.table.Name, h.hired()) {
		// MLIR ends the process if two dialects of one name meet.
		diag.Fail("cannot register the dialect %q, which is written in Go: MLIR or another package has one of that name, so rename it", h.table.Name)
	}
	return nil
}

// resolve reads the definition on first use.
func (h *hosted) resolve() *hosted {
	h.once.Do(func() {
		definition := new(table.Definition)
		h.fault = core.Attempt(func() { definition = h.define() })
		h.dependencies = definition.Dependencies
		h.dialectHooks = newDialectHooks(definition)
		for _, isType := range []bool{true, false} {
			rows := definition.Attrs
			if isType {
				rows = definition.Types
			}
			for i, defs := 0, table.Defs(h.table, isType); i < len(defs); i++ {
				h.nodes = append(h.nodes, newNodeModel(h, len(h.nodes), isType, &defs[i], rowAt(rows, i)))
			}
		}
		for i := range h.table.Ops {
			h.ops = append(h.ops, newOpModel(&h.table.Ops[i], rowAt(definition.Ops, i)))
		}
		for i := range h.nodes {
			nodeModels.Store(h.nodes[i].def.Format, &h.nodes[i])
		}
		h.fault = errors.Join(h.fault, core.Attempt(h.collectPatterns))
	})
	return h
}

// rowAt allows for a keyed literal, which ends at its last key.
func rowAt[R any](rows []R, i int) *R {
	if i < len(rows) {
		return &rows[i]
	}
	return new(R)
}

// hostOf returns the dialect that a table was registered with.
func hostOf(d *table.Dialect) *hosted { return table.CheckerOf(d).(*hosted).resolve() }

// opNamed is for an op that is being built.
func (h *hosted) opNamed(info *table.OpInfo) *opModel {
	for i := range h.resolve().ops {
		if h.ops[i].info == info {
			return &h.ops[i]
		}
	}
	return nil
}
