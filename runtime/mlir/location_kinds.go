package mlir

/*
#include "../internal/core/mlirgo.h"

// Go checks the version before it calls any of these.
#if MLIRGO_MLIR_VERSION >= 20
static MlirLocation fileRange(MlirContext c, MlirStringRef file, unsigned line, unsigned column, unsigned endLine, unsigned endColumn) {
  return mlirLocationFileLineColRangeGet(c, file, line, column, endLine, endColumn);
}
#else
static MlirLocation fileRange(MlirContext c, MlirStringRef file, unsigned line, unsigned column, unsigned endLine, unsigned endColumn) {
  return (MlirLocation){0};
}
#endif

// Each returns the two parts of a location, or nulls if it is of another kind.
typedef struct { uintptr_t first, second; } LocationParts;

#if MLIRGO_MLIR_VERSION >= 21
static LocationParts nameParts(MlirLocation l) {
  if (!mlirLocationIsAName(l))
    return (LocationParts){0};
  return (LocationParts){ADDRESS(mlirLocationNameGetName(l)), ADDRESS(mlirLocationNameGetChildLoc(l))};
}
static LocationParts callSiteParts(MlirLocation l) {
  if (!mlirLocationIsACallSite(l))
    return (LocationParts){0};
  return (LocationParts){ADDRESS(mlirLocationCallSiteGetCallee(l)), ADDRESS(mlirLocationCallSiteGetCaller(l))};
}
static intptr_t fusedCount(MlirLocation l) { return mlirLocationIsAFused(l) ? (intptr_t)mlirLocationFusedGetNumLocations(l) : -1; }
static uintptr_t fusedParts(MlirLocation l, MlirLocation *parts) {
  mlirLocationFusedGetLocations(l, parts);
  return ADDRESS(mlirLocationFusedGetMetadata(l));
}
#else
static LocationParts nameParts(MlirLocation l) { return (LocationParts){0}; }
static LocationParts callSiteParts(MlirLocation l) { return (LocationParts){0}; }
static intptr_t fusedCount(MlirLocation l) { return -1; }
static uintptr_t fusedParts(MlirLocation l, MlirLocation *parts) { return 0; }
#endif
*/
import "C"

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"sync"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
)

func (loc Location) capi() C.MlirLocation { return core.As[C.MlirLocation](loc.core().Ptr()) }

// NewUnknownLocation returns the location that says nothing.
func NewUnknownLocation(ctx *Context) Location {
	return Location(ctx.core().Location(ctx.core().UnknownLocation()))
}

// NewFileLocation returns a position in a file. Lines and columns count from 1; 0 is unknown.
func NewFileLocation(ctx *Context, file string, line, column int) Location {
	checkLineAndColumn(line, column)
	return Location(ctx.core().Location(ctx.core().FileLocation(file, line, column)))
}

// NewFileRangeLocation returns a range in a file. It needs MLIR 20.
func NewFileRangeLocation(ctx *Context, file string, line, column, endLine, endColumn int) Location {
	core.Need(20, "a location with a range")
	checkLineAndColumn(line, column)
	checkLineAndColumn(endLine, endColumn)
	if endLine < line || endLine == line && endColumn < column {
		core.Fail("the range ends at %d:%d, before its start at %d:%d", endLine, endColumn, line, column)
	}
	if endLine == line && endColumn == column {
		return NewFileLocation(ctx, file, line, column)
	}
	if endLine == line { // the parser stores this form differently from the C API, and the two would not be ==
		text := fmt.Sprintf("loc(%s:%d:%d to :%d)", NewStringAttr(ctx, file), line, column, endColumn)
		return core.Wrap[LocationAttr](mustParseAttr(ctx.core(), text)).Value()
	}
	loc := C.fileRange(ctx.capi(), core.StringRef[C.MlirStringRef](file), C.uint(line), C.uint(column), C.uint(endLine), C.uint(endColumn))
	return Location(ctx.core().Location(core.Address(loc)))
}

func checkLineAndColumn(line, column int) {
	if min(line, column) < 0 || max(line, column) > math.MaxUint32 {
		core.Fail("line %d, column %d is out of range: each must be from 0 to %d", line, column, math.MaxUint32)
	}
}

// NewNameLocation gives a name, such as a variable's, to child, which may be the unknown location.
func NewNameLocation(name string, child Location) Location {
	c := child.core().Context()
	return Location(c.Location(c.Nest(func() uintptr {
		return core.Address(C.mlirLocationNameGet(child.Context().capi(), core.StringRef[C.MlirStringRef](name), child.capi()))
	}, child.core().Ptr())))
}

// NewCallSiteLocation returns the location of code at callee that was reached through a call at caller.
func NewCallSiteLocation(callee, caller Location) Location {
	c := callee.core().Context()
	return Location(c.Location(c.Nest(func() uintptr {
		return core.Address(C.mlirLocationCallSiteGet(callee.capi(), caller.capi()))
	}, callee.core().Ptr(), caller.core().PtrIn(c))))
}

// NewFusedLocation returns the location of IR that came from several places.
// metadata may be nil. MLIR drops unknown and repeated parts, so the result may be of another kind.
func NewFusedLocation(ctx *Context, parts []Location, metadata Attribute) Location {
	c, context := ctx.core(), ctx.capi()
	addresses := make([]uintptr, len(parts), len(parts)+1)
	for i, part := range parts {
		addresses[i] = part.core().PtrIn(c)
	}
	extra := addressOrNull(c, metadata)
	return Location(c.Location(c.Nest(func() uintptr {
		return core.Address(C.mlirLocationFusedGet(context, C.intptr_t(len(parts)), cArray[C.MlirLocation](addresses), core.As[C.MlirAttribute](extra)))
	}, append(addresses, extra)...)))
}

// IsUnknown reports whether loc is the unknown location.
func (loc Location) IsUnknown() bool { return loc == NewUnknownLocation(loc.Context()) }

var fileLocationText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^loc\("((?:[^"\\]|\\.)*)":(\d+)(?::(\d+))?(?: to (\d*):(\d+))?\)$`)
})

// FileRange returns the ends of a file location, which are equal unless it is a
// range. ok is false for other kinds; [Location.Position] looks inside those.
func (loc Location) FileRange() (start, end Position, ok bool) {
	m := fileLocationText().FindStringSubmatch(loc.String())
	if m == nil {
		return start, end, false
	}
	number := func(digits string, absent int) int {
		if n, err := strconv.Atoi(digits); err == nil {
			return n
		}
		return absent
	}
	start = Position{unescape(m[1]), number(m[2], 0), number(m[3], 0)}
	return start, Position{start.File, number(m[4], start.Line), number(m[5], start.Column)}, true
}

// Name returns the parts of a name location. ok is false for other kinds.
func (loc Location) Name() (name string, child Location, ok bool) {
	if core.Version < inspectsLocations {
		return loc.nameFromText()
	}
	c, parts := loc.core().Context(), C.nameParts(loc.capi())
	if parts.first == 0 {
		return "", Location{}, false
	}
	return c.IdentifierText(uintptr(parts.first)), Location(c.Location(uintptr(parts.second))), true
}

// CallSite returns the parts of a call site location. ok is false for other kinds.
func (loc Location) CallSite() (callee, caller Location, ok bool) {
	if core.Version < inspectsLocations {
		return loc.callSiteFromText()
	}
	c, parts := loc.core().Context(), C.callSiteParts(loc.capi())
	if parts.first == 0 {
		return Location{}, Location{}, false
	}
	return Location(c.Location(uintptr(parts.first))), Location(c.Location(uintptr(parts.second))), true
}

// Fused returns the parts of a fused location, and its metadata or nil. ok is false for other kinds.
func (loc Location) Fused() (parts []Location, metadata Attribute, ok bool) {
	if core.Version < inspectsLocations {
		return loc.fusedFromText()
	}
	c, count := loc.core().Context(), C.fusedCount(loc.capi())
	if count < 0 {
		return nil, nil, false
	}
	addresses := make([]uintptr, count)
	metadata = attrAt(c, uintptr(C.fusedParts(loc.capi(), cArray[C.MlirLocation](addresses))))
	for _, address := range addresses {
		parts = append(parts, Location(c.Location(address)))
	}
	return parts, metadata, true
}

// LocationAttr is a [Location] used as an attribute.
type LocationAttr struct {
	_ distinct[LocationAttr]
	attrBase
}

// NewLocationAttr returns loc as an attribute.
func NewLocationAttr(loc Location) LocationAttr {
	return attrAs[LocationAttr](loc.core().Context(), core.Address(C.mlirLocationGetAttribute(loc.capi())))
}

// Value returns the location.
func (a LocationAttr) Value() Location {
	return Location(a.owner().Location(core.Address(C.mlirLocationFromAttribute(a.capi()))))
}
