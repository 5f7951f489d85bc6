package mlir_test

import (
	"testing"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func parseLocation(t *testing.T, ctx *mlir.Context, text string) mlir.Location {
	t.Helper()
	return parseAttr(t, ctx, "loc("+text+")").(mlir.LocationAttr).Value()
}

func TestLocationKinds(t *testing.T) {
	ctx := newContext(t)
	// The names and the metadata are made of what separates the parts of a printed location.
	const awkward = `a" at (, [\`
	metadata := parseAttr(t, ctx, "[affine_set<(i) : (i >= 0)>, () -> i8]")
	unknown, file := mlir.NewUnknownLocation(ctx), mlir.NewFileLocation(ctx, awkward, 3, 7)
	bare, name := mlir.NewNameLocation("x", unknown), mlir.NewNameLocation(awkward, file)
	tagged := mlir.NewFusedLocation(ctx, []mlir.Location{name, file}, metadata)
	call := mlir.NewCallSiteLocation(mlir.NewCallSiteLocation(name, bare), tagged)
	fused := mlir.NewFusedLocation(ctx, []mlir.Location{call, tagged}, nil)

	position := mlir.Position{File: awkward, Line: 3, Column: 7}
	wantSame(t, unknown, parseLocation(t, ctx, "unknown"), bare, parseLocation(t, ctx, `"x"`),
		mlir.NewCallSiteLocation(bare, mlir.NewFileLocation(ctx, "f", 1, 2)), parseLocation(t, ctx, `callsite("x" at "f":1:2)`),
		mlir.NewFusedLocation(ctx, nil, nil), unknown,
		results(file.FileRange()), results(position, position, true),
		results(bare.Name()), results("x", unknown, true), results(name.Name()), results(awkward, file, true),
		results(call.CallSite()), results(mlir.NewCallSiteLocation(name, bare), tagged, true),
		results(tagged.Fused()), results([]mlir.Location{name, file}, metadata, true),
		results(fused.Fused()), results([]mlir.Location{call, tagged}, nil, true))

	for kind, loc := range []mlir.Location{unknown, file, name, call, fused} {
		_, _, isFile := loc.FileRange()
		_, _, isName := loc.Name()
		_, _, isCall := loc.CallSite()
		_, _, isFused := loc.Fused()
		want := make([]bool, 5)
		want[kind] = true
		wantSame(t, []bool{loc.IsUnknown(), isFile, isName, isCall, isFused}, want, parseAttr(t, ctx, loc.String()), mlir.NewLocationAttr(loc))
	}
}

func TestFileRangeLocations(t *testing.T) {
	ctx := newContext(t)
	if mlir.Version() < 20 {
		wantPanic(t, "a location with a range needs MLIR 20", func() { mlir.NewFileRangeLocation(ctx, "f", 1, 2, 3, 4) })
		return
	}
	start := mlir.Position{File: "f", Line: 1, Column: 2}
	for text, end := range map[string]mlir.Position{
		`"f":1:2`: start, `"f":1:2 to :9`: {File: "f", Line: 1, Column: 9}, `"f":1:2 to 3:1`: {File: "f", Line: 3, Column: 1},
	} {
		loc := mlir.NewFileRangeLocation(ctx, "f", 1, 2, end.Line, end.Column)
		wantSame(t, loc, parseLocation(t, ctx, text), results(loc.FileRange()), results(start, end, true))
	}
	wantPanic(t, "the range ends at 1:1, before its start at 1:2", func() { mlir.NewFileRangeLocation(ctx, "f", 1, 2, 1, 1) })
}

func TestLocationMistakes(t *testing.T) {
	ctx := newContext(t)
	wantPanic(t, "line -1, column 0 is out of range", func() { mlir.NewFileLocation(ctx, "f", -1, 0) })
	wantPanic(t, "column 4294967296 is out of range", func() { mlir.NewFileLocation(ctx, "f", 1, 1<<32) })
}
