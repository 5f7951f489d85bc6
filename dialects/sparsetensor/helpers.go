package sparsetensor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/dialects/internal/helper"
	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
)

const encodingName = "#sparse_tensor.encoding"

// LevelFormat says how one level of a sparse tensor is stored. Its values are MLIR's words.
type LevelFormat string

// The formats of a level.
const (
	LevelFormatDense           LevelFormat = "dense"
	LevelFormatBatch           LevelFormat = "batch"
	LevelFormatCompressed      LevelFormat = "compressed"
	LevelFormatLooseCompressed LevelFormat = "loose_compressed"
	LevelFormatSingleton       LevelFormat = "singleton"
	LevelFormatStructured      LevelFormat = "structured"
)

// LevelType is the format of a level, with its properties.
type LevelType struct {
	Format LevelFormat
	// NonUnique lets coordinates repeat, and NonOrdered lets them be unsorted.
	NonUnique, NonOrdered bool
	// SoA keeps the coordinates of a singleton level in an array of their own.
	SoA bool
	// At most N of each M elements are stored, if the format is structured.
	N, M int
}

func (l LevelType) text() string {
	text := mlirtext.KeywordOrString(string(l.Format))
	if l.N != 0 || l.M != 0 {
		text += fmt.Sprintf("[%d, %d]", l.N, l.M)
	}
	var properties []string
	for i, has := range []bool{l.NonUnique, l.NonOrdered, l.SoA} {
		if has {
			properties = append(properties, levelProperties[i])
		}
	}
	if properties != nil {
		text += "(" + strings.Join(properties, ", ") + ")"
	}
	return text
}

var levelProperties = [...]string{"nonunique", "nonordered", "soa"}

func readLevelType(r *helper.Reader) LevelType {
	l := LevelType{Format: LevelFormat(r.Next())}
	if r.Take("[") {
		l.N = int(r.Int())
		r.Expect(",")
		l.M = int(r.Int())
		r.Expect("]")
	}
	if r.Take("(") {
		for i, has := range []*bool{&l.NonUnique, &l.NonOrdered, &l.SoA} {
			*has = r.Take(levelProperties[i])
			r.Take(",")
		}
		r.Expect(")")
	}
	return l
}

// SparseTensorEncodingAttrOpts holds what [NewSparseTensorEncodingAttr] can do without.
type SparseTensorEncodingAttrOpts struct {
	// DimToLvl maps a tensor's dimensions to its levels. The default is the identity.
	DimToLvl mlir.AffineMap
	// PosWidth and CrdWidth are the bits of a position and of a coordinate. 0 is the width of an index.
	PosWidth, CrdWidth int
	// ExplicitVal is the value of all stored elements, and ImplicitVal that of the others.
	ExplicitVal, ImplicitVal mlir.Attribute
	// DimSlices has a slice for each dimension, if the tensor is a slice of another.
	DimSlices []SparseTensorDimSliceAttr
}

// NewSparseTensorEncodingAttr returns the encoding of a tensor that is stored in the given levels.
func NewSparseTensorEncodingAttr(ctx *mlir.Context, lvlTypes []LevelType, opts ...SparseTensorEncodingAttrOpts) SparseTensorEncodingAttr {
	o := mlirimpl.SoleOpts(opts)
	if o.DimToLvl == (mlir.AffineMap{}) {
		o.DimToLvl = mlir.NewIdentityMap(ctx, len(lvlTypes))
	}
	helper.Text(ctx, encodingName, "DimToLvl", o.DimToLvl)
	dims, symbols, levels := numbered("d", o.DimToLvl.NumDims()), "", make([]string, o.DimToLvl.NumResults())
	if len(levels) != len(lvlTypes) || len(o.DimSlices) != 0 && len(o.DimSlices) != len(dims) {
		mlirimpl.Fail("cannot make %s: %d level types and %d slices do not fit the map %s", encodingName, len(lvlTypes), len(o.DimSlices), o.DimToLvl)
	}
	for i, slice := range o.DimSlices {
		dims[i] += " : " + helper.Text(ctx, encodingName, "a slice", slice)
	}
	for i, level := range lvlTypes {
		levels[i] = o.DimToLvl.Result(i).String() + " : " + level.text()
	}
	if count := o.DimToLvl.NumSymbols(); count > 0 {
		symbols = "[" + strings.Join(numbered("s", count), ", ") + "]"
	}
	text := fmt.Sprintf("map = %s(%s) -> (%s), posWidth = %d, crdWidth = %d", symbols, strings.Join(dims, ", "), strings.Join(levels, ", "), o.PosWidth, o.CrdWidth)
	if o.ExplicitVal != nil {
		text += ", explicitVal = " + helper.Text(ctx, encodingName, "ExplicitVal", o.ExplicitVal)
	}
	if o.ImplicitVal != nil {
		text += ", implicitVal = " + helper.Text(ctx, encodingName, "ImplicitVal", o.ImplicitVal)
	}
	made := helper.Make(ctx, ParseSparseTensorEncodingAttr, encodingName+"<{"+text+"}>")
	// MLIR's parser cuts down numbers that are too large, and drops what a format has no use for.
	if kept, read := made.read(); !slices.Equal(kept, lvlTypes) || read.PosWidth != o.PosWidth || read.CrdWidth != o.CrdWidth {
		mlirimpl.Fail("cannot make %s<{%s}>: MLIR would make it %s", encodingName, text, made)
	}
	return made
}

func numbered(prefix string, count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprint(prefix, i)
	}
	return names
}

func (a SparseTensorEncodingAttr) read() (lvlTypes []LevelType, o SparseTensorEncodingAttrOpts) {
	r := helper.Read(a)
	r.Expect("{ map =")
	symbols := r.Until("(")
	var dims, levels []string
	r.Expect("(")
	for more := true; more; more = r.Take(",") {
		if dims = append(dims, r.Next()); r.Take(":") {
			o.DimSlices = append(o.DimSlices, helper.Make(a.Context(), ParseSparseTensorDimSliceAttr, r.Until(",")))
		}
	}
	r.Expect(") -> (")
	for more := true; more; more = r.Take(",") {
		levels = append(levels, r.Until(":"))
		r.Expect(":")
		lvlTypes = append(lvlTypes, readLevelType(r))
	}
	r.Expect(")")
	text := fmt.Sprintf("affine_map<(%s)%s -> (%s)>", strings.Join(dims, ", "), symbols, strings.Join(levels, ", "))
	o.DimToLvl = helper.Make(a.Context(), (*mlir.Context).ParseAttribute, text).(mlir.AffineMapAttr).Value()
	for r.Take(",") {
		key := r.Next()
		switch r.Expect("="); key {
		case "posWidth":
			o.PosWidth = int(r.Int())
		case "crdWidth":
			o.CrdWidth = int(r.Int())
		case "explicitVal":
			o.ExplicitVal = r.Attribute()
		case "implicitVal":
			o.ImplicitVal = r.Attribute()
		default:
			r.Until(",")
		}
	}
	return lvlTypes, o
}

func (a SparseTensorEncodingAttr) options() SparseTensorEncodingAttrOpts {
	_, o := a.read()
	return o
}

// LvlTypes returns how each level is stored.
func (a SparseTensorEncodingAttr) LvlTypes() []LevelType {
	lvlTypes, _ := a.read()
	return lvlTypes
}

// DimToLvl returns the map from the tensor's dimensions to its levels.
func (a SparseTensorEncodingAttr) DimToLvl() mlir.AffineMap { return a.options().DimToLvl }

// PosWidth returns the bits of a position, or 0 for the width of an index.
func (a SparseTensorEncodingAttr) PosWidth() int { return a.options().PosWidth }

// CrdWidth returns the bits of a coordinate, or 0 for the width of an index.
func (a SparseTensorEncodingAttr) CrdWidth() int { return a.options().CrdWidth }

// ExplicitVal returns the value of all stored elements. The bool says whether there is one.
func (a SparseTensorEncodingAttr) ExplicitVal() (mlir.Attribute, bool) {
	value := a.options().ExplicitVal
	return value, value != nil
}

// ImplicitVal returns the value of the elements that are not stored. The bool says whether it is stated.
func (a SparseTensorEncodingAttr) ImplicitVal() (mlir.Attribute, bool) {
	value := a.options().ImplicitVal
	return value, value != nil
}

// DimSlices returns the slice of each dimension, or none if the tensor is no slice.
func (a SparseTensorEncodingAttr) DimSlices() []SparseTensorDimSliceAttr {
	return a.options().DimSlices
}

// NewSparseTensorDimSliceAttr returns the slice of one dimension. Each number may be mlir.Dynamic.
func NewSparseTensorDimSliceAttr(ctx *mlir.Context, offset, size, stride int64) SparseTensorDimSliceAttr {
	text := fmt.Sprintf("#sparse_tensor<slice(%s, %s, %s)>", helper.Size(offset), helper.Size(size), helper.Size(stride))
	return helper.Make(ctx, ParseSparseTensorDimSliceAttr, text)
}

func (a SparseTensorDimSliceAttr) number(index int) int64 {
	r := helper.Read(a)
	for range index {
		r.Int()
		r.Expect(",")
	}
	return r.Int()
}

// Offset returns where the slice starts, or mlir.Dynamic.
func (a SparseTensorDimSliceAttr) Offset() int64 { return a.number(0) }

// Size returns the length of the slice, or mlir.Dynamic.
func (a SparseTensorDimSliceAttr) Size() int64 { return a.number(1) }

// Stride returns the step of the slice, or mlir.Dynamic.
func (a SparseTensorDimSliceAttr) Stride() int64 { return a.number(2) }
