// Package namesake lets a dialect have the name of an upstream one. Only generated code uses it.
package namesake

import (
	"fmt"
	"sync"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/namesakes"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
)

// Take makes later contexts do without upstream's dialect of d's name. It must be called in init.
func Take(d *mlirimpl.Dialect) {
	if native.HasCXX {
		native.NoteTaken(d.Name)
	}
	taken = append(taken, d)
	table.SetNamesake(d, core.NameKeeper(keeper{sync.OnceValue(newRegistry)}))
}

var taken []*table.Dialect

func newRegistry() native.Registry {
	for _, d := range taken {
		if native.HasCXX {
			namesakes.TakeName(d.Name)
		} else if d.Link == table.LinkHandle && mlirHas(d.Name) {
			// MLIR would end the process.
			diag.Panic(native.LacksCXX(fmt.Sprintf("the dialect %q, which has the name of one of MLIR's,", d.Name)))
		}
	}
	if !native.HasCXX {
		return native.UpstreamRegistry()
	}
	return namesakes.RegistryWithoutTaken()
}

func mlirHas(dialect string) bool {
	c := &native.Context{Raw: native.ContextCreateWithRegistry(native.UpstreamRegistry(), false)}
	defer c.ContextDestroy()
	return c.ContextGetOrLoadDialect(dialect) != 0
}

type keeper struct{ registry func() native.Registry }

func (k keeper) Registry() native.Registry { return k.registry() }

func (keeper) CheckPasses(manager uintptr) error {
	if missing := namesakes.MissingForPasses(manager); missing != "" {
		return diag.New(nil, fmt.Sprintf("a pass needs MLIR's dialect %q%s", missing, native.WhyLeftOut()))
	}
	return nil
}
