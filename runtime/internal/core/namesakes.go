package core

import (
	"sync"

	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// Namesakes is set in init if a generated package has the name of an upstream dialect.
var Namesakes interface {
	// Registry returns one that leaves those names free.
	Registry() native.Registry
	// CheckPasses refuses passes that would load what it lacks.
	CheckPasses(manager uintptr) error
}

var wholeRegistry = sync.OnceValue(native.UpstreamRegistry)

func upstream() native.Registry {
	if Namesakes != nil {
		return Namesakes.Registry()
	}
	return wholeRegistry()
}

// CheckNamesakes refuses a pass manager that would load an upstream dialect whose name is taken.
func CheckNamesakes(manager uintptr) error {
	if Namesakes == nil {
		return nil
	}
	return Namesakes.CheckPasses(manager)
}
