package mlir

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// Location says where IR came from. It is comparable, and lives as long as its context.
type Location core.Location

func (loc Location) core() core.Location { return core.Location(loc) }

func (loc Location) native() *native.Context { return loc.core().Context().Native() }
func (loc Location) ptr() native.Location    { return loc.core().Ptr() }

// text is String that panics for a zero location.
func (loc Location) text() string { return loc.native().LocationPrint(loc.ptr()) }

// Context returns the location's context.
func (loc Location) Context() *Context { return (*Context)(loc.core().Context()) }

// String returns the location as MLIR prints it, such as loc("a.toy":3:7).
func (loc Location) String() string {
	if loc.core().IsZero() {
		return core.Absent
	}
	return loc.text()
}

// Position returns the first file position in a location of any kind, if it has one.
func (loc Location) Position() (Position, bool) { return diag.PositionIn(loc.text()) }
