package core

import (
	"sync"

	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// A NameKeeper makes room for all generated packages that have the names of upstream
// dialects. Each of those brings it along, so that no other program compiles its C++.
type NameKeeper interface {
	// Registry returns one that leaves those names free.
	Registry() native.Registry
	// CheckPasses refuses passes that would load what it lacks.
	CheckPasses(manager uintptr) error
}

func nameKeeper() NameKeeper {
	for d := range table.Dialects() {
		if keeper, ok := table.NamesakeOf(d).(NameKeeper); ok {
			return keeper
		}
	}
	return nil
}

var wholeRegistry = sync.OnceValue(native.UpstreamRegistry)

func upstream() native.Registry {
	if keeper := nameKeeper(); keeper != nil {
		return keeper.Registry()
	}
	return wholeRegistry()
}

// CheckNamesakes refuses a pass manager that would load an upstream dialect whose name is taken.
func CheckNamesakes(manager uintptr) error {
	if keeper := nameKeeper(); keeper != nil {
		return keeper.CheckPasses(manager)
	}
	return nil
}
