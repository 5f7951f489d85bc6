package mlir

import (
	"fmt"
	"math"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// NewUnknownLocation returns the location that says nothing.
func NewUnknownLocation(ctx *Context) Location {
	return Location(ctx.core().Location(ctx.native().LocationUnknownGet()))
}

// NewFileLocation returns a position in a file. Lines and columns count from 1; 0 is unknown.
func NewFileLocation(ctx *Context, file string, line, column int) Location {
	checkLineAndColumn(line, column)
	return Location(ctx.core().Location(ctx.native().LocationFileLineColGet(file, line, column)))
}

// NewFileRangeLocation returns a range in a file. It needs MLIR 20.
func NewFileRangeLocation(ctx *Context, file string, line, column, endLine, endColumn int) Location {
	native.Need(20, "a location with a range")
	checkLineAndColumn(line, column)
	checkLineAndColumn(endLine, endColumn)
	if endLine < line || endLine == line && endColumn < column {
		diag.Fail("the range ends at %d:%d, before its start at %d:%d", endLine, endColumn, line, column)
	}
	if endLine == line && endColumn == column {
		return NewFileLocation(ctx, file, line, column)
	}
	if endLine == line { // the parser stores this form differently from the C API, and the two would not be ==
		text := fmt.Sprintf("loc(%s:%d:%d to :%d)", NewStringAttr(ctx, file), line, column, endColumn)
		return core.Wrap[LocationAttr](mustParseAttr(ctx.core(), text)).Value()
	}
	loc := ctx.native().LocationFileLineColRangeGet(file, line, column, endLine, endColumn)
	return Location(ctx.core().Location(loc))
}

func checkLineAndColumn(line, column int) {
	if min(line, column) < 0 || max(line, column) > math.MaxUint32 {
		diag.Fail("line %d, column %d is out of range: each must be from 0 to %d", line, column, math.MaxUint32)
	}
}

// NewNameLocation gives a name, such as a variable's, to child, which may be the unknown location.
func NewNameLocation(name string, child Location) Location {
	return Location(child.core().Context().NestLocation(child.native().LocationNameGet(name, child.ptr()), child.ptr()))
}

// NewCallSiteLocation returns the location of code at callee that was reached through a call at caller.
func NewCallSiteLocation(callee, caller Location) Location {
	c := callee.core().Context()
	return Location(c.NestLocation(c.Native().LocationCallSiteGet(callee.ptr(), caller.core().PtrIn(c)), callee.ptr(), caller.ptr()))
}

// NewFusedLocation returns the location of IR that came from several places.
// metadata may be nil. MLIR drops unknown and repeated parts, so the result may be of another kind.
func NewFusedLocation(ctx *Context, parts []Location, metadata Attribute) Location {
	c := ctx.core()
	c.Native()
	addresses := make([]native.Location, len(parts))
	for i, part := range parts {
		addresses[i] = part.core().PtrIn(c)
	}
	return Location(c.FusedLocation(addresses, addressOrNull(c, metadata)))
}

// IsUnknown reports whether loc is the unknown location.
func (loc Location) IsUnknown() bool { return loc == NewUnknownLocation(loc.Context()) }

// FileRange returns the ends of a file location, which are equal unless it is a
// range. ok is false for other kinds; [Location.Position] looks inside those.
func (loc Location) FileRange() (start, end Position, ok bool) {
	s := loc.scanner()
	r, ok := s.FileRange()
	return Position{File: r.File, Line: r.Line, Column: r.Column}, Position{File: r.File, Line: r.EndLine, Column: r.EndColumn}, ok
}

// part wraps a location that is part of loc.
func (loc Location) part(ptr native.Location) Location {
	return Location(loc.core().Context().Location(ptr))
}

// Name returns the parts of a name location. ok is false for other kinds.
func (loc Location) Name() (name string, child Location, ok bool) {
	if native.Version < inspectsLocations {
		return loc.nameFromText()
	}
	n, ptr := loc.native(), loc.ptr()
	if !n.LocationIsAName(ptr) {
		return "", Location{}, false
	}
	return n.IdentifierStr(n.LocationNameGetName(ptr)), loc.part(n.LocationNameGetChildLoc(ptr)), true
}

// CallSite returns the parts of a call site location. ok is false for other kinds.
func (loc Location) CallSite() (callee, caller Location, ok bool) {
	if native.Version < inspectsLocations {
		return loc.callSiteFromText()
	}
	n, ptr := loc.native(), loc.ptr()
	if !n.LocationIsACallSite(ptr) {
		return Location{}, Location{}, false
	}
	return loc.part(n.LocationCallSiteGetCallee(ptr)), loc.part(n.LocationCallSiteGetCaller(ptr)), true
}

// Fused returns the parts of a fused location, and its metadata or nil. ok is false for other kinds.
func (loc Location) Fused() (parts []Location, metadata Attribute, ok bool) {
	if native.Version < inspectsLocations {
		return loc.fusedFromText()
	}
	n, ptr := loc.native(), loc.ptr()
	if !n.LocationIsAFused(ptr) {
		return nil, nil, false
	}
	addresses := make([]native.Location, n.LocationFusedGetNumLocations(ptr))
	n.LocationFusedGetLocations(ptr, addresses)
	for _, address := range addresses {
		parts = append(parts, loc.part(address))
	}
	return parts, attrAt(loc.core().Context(), n.LocationFusedGetMetadata(ptr)), true
}

// LocationAttr is a [Location] used as an attribute.
type LocationAttr struct {
	_ distinct[LocationAttr]
	attrBase
}

// NewLocationAttr returns loc as an attribute.
func NewLocationAttr(loc Location) LocationAttr {
	return attrAs[LocationAttr](loc.core().Context(), loc.native().LocationGetAttribute(loc.ptr()))
}

// Value returns the location.
func (a LocationAttr) Value() Location {
	return Location(a.owner().Location(a.native().LocationFromAttribute(a.ptr())))
}
