package convert

import (
	"iter"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/conversion"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// TypeConverter says what each type becomes, and how to get from one to the other.
// Convert and Expand must always give the same for a type, and must not change IR.
type TypeConverter struct {
	// Convert returns the type that replaces t, t if it stays, or nil if it cannot
	// be converted. Without Convert, every type stays that Expand does not take.
	Convert func(t mlir.Type) mlir.Type
	// Expand, if set, is asked first. If it returns true, t becomes those types: any number, or none.
	Expand func(t mlir.Type) ([]mlir.Type, bool)

	// Source builds a value of an old type from converted values, for a user that
	// has stayed. It runs at the end, and returns the zero Value if it cannot.
	Source func(b *mlir.Builder, from []mlir.Value, to mlir.Type) mlir.Value
	// Target builds values of converted types from those of an op that has stayed.
	// It runs at the end, and returns nil if it cannot.
	Target func(b *mlir.Builder, from []mlir.Value, to []mlir.Type) []mlir.Value
}

// IsLegal reports whether the types of all operands, results and block arguments
// of op stay as they are. It suits [Conversion.LegalIf].
func (tc *TypeConverter) IsLegal(op mlir.Operation) bool {
	var buffer [1]mlir.Type
	for value := range valuesOf(op) {
		t := value.Type()
		if types, ok := tc.convert(buffer[:0], t); !ok || len(types) != 1 || core.TypeNode(types[0]) != core.TypeNode(t) {
			return false
		}
	}
	return true
}

// valuesOf returns the operands, results and block arguments of op.
func valuesOf(op mlir.Operation) iter.Seq[mlir.Value] {
	return func(yield func(mlir.Value) bool) {
		all := func(values iter.Seq[mlir.Value]) bool {
			for value := range values {
				if !yield(value) {
					return false
				}
			}
			return true
		}
		if !all(op.Operands()) || !all(op.Results()) {
			return
		}
		for region := range op.Regions() {
			for block := range region.Blocks() {
				if !all(block.Arguments()) {
					return
				}
			}
		}
	}
}

// convert appends what t becomes. A nil TypeConverter keeps all types.
func (tc *TypeConverter) convert(types []mlir.Type, t mlir.Type) (_ []mlir.Type, ok bool) {
	if tc != nil && tc.Expand != nil {
		if parts, ok := tc.Expand(t); ok {
			return append(types, parts...), true
		}
	}
	if tc != nil && tc.Convert != nil {
		if t = tc.Convert(t); core.OptionalType(t) == nil {
			return types, false
		}
	}
	return append(types, t), true
}

// convertType answers MLIR, which remembers the answer.
func (r *run) convertType(address native.Type) (known bool, err error) {
	t := r.ctx.Type(address).Wrapper().(mlir.Type)
	err = r.watch(nil, func() {
		var types []mlir.Type
		types, known = r.Types.convert(nil, t)
		conversion.Answer(r.ctx.Native(), r.native, appendTypes(nil, r.ctx, types))
	})
	if err != nil {
		return false, diag.Wrapped("cannot convert the type "+core.TypeNode(t).Excerpt(), err)
	}
	if !known {
		r.refused = append(r.refused, t)
	}
	return known, nil
}

// unconvertibleIn returns a type of op that the TypeConverter has refused, or nil.
func (r *run) unconvertibleIn(op mlir.Operation) mlir.Type {
	for value := range valuesOf(op) {
		if slices.Contains(r.refused, value.Type()) {
			return value.Type()
		}
	}
	return nil
}

func appendTypes(words []uintptr, c *core.Context, types []mlir.Type) []uintptr {
	for _, t := range types {
		words = append(words, core.TypeNode(t).PtrIn(c))
	}
	return words
}

func appendValues(words []uintptr, c *core.Context, values []mlir.Value) []uintptr {
	for _, value := range values {
		words = append(words, uintptr(core.Value(value).PtrIn(c)))
	}
	return words
}

func typesOf(values []mlir.Value) (types []mlir.Type) {
	for _, value := range values {
		types = append(types, value.Type())
	}
	return types
}

// materialize has Source or Target build what replaces a cast.
func (r *run) materialize(address native.Op, isSource bool) (built bool, err error) {
	name := "Target"
	if isSource {
		name = "Source"
	}
	made := map[native.Op]bool{}
	err = r.watch(made, func() {
		cast := mlir.Operation(r.ctx.Op(address))
		b, from, to := mlir.NewBuilderBefore(cast), slices.Collect(cast.Operands()), typesOf(slices.Collect(cast.Results()))
		var values []mlir.Value
		if isSource && r.Types.Source != nil {
			values = slices.DeleteFunc([]mlir.Value{r.Types.Source(b, from, to[0])}, func(v mlir.Value) bool { return v == mlir.Value{} })
		} else if !isSource && r.Types.Target != nil {
			values = r.Types.Target(b, from, slices.Clone(to))
		}
		if built = len(values) > 0; !built {
			r.lacking = name
			return
		}
		if got := typesOf(values); !slices.Equal(got, to) {
			diag.Fail("it gave values of the types %v, where %v are needed", got, to)
		}
		var groups []uintptr
		for i := range values {
			groups = appendValues(append(groups, 1), r.ctx, values[i:i+1])
		}
		r.checkReplacement(address, groups)
		conversion.Answer(r.ctx.Native(), r.native, appendValues(nil, r.ctx, values))
	})
	if err != nil {
		return false, diag.Wrapped("the TypeConverter's "+name+" failed", err)
	}
	return built, nil
}
