package mlirimpl_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
)

// These are tried where a parameter's Go type does not say what MLIR accepts.
var (
	sampleTypes = []string{
		"i32", "i16", "f32", "(i8) -> (f16, i1)", "memref<2x4xf16, 3>", "vector<64x8xf32>", "memref<2xi8, #ptr.generic_space>",
		"!smt.bool", "!smt.int", "!smt.bv<4>", "!wasmssa.funcref",
	}
	sampleAttrs = []string{
		`"id"`, "3 : i32", "16 : i64", "1 : i64", "0.5 : f64", "@a::@b", "[]", `[{a = 1}]`, `["f.bc"]`, `{key = [1, "]>"]}`,
		`loc(fused<"m">["f":1:2])`, "#ptr.generic_space", "#nvvm.target<O = 3>", `#llvm.di_file<"a" in "b">`,
		`#llvm.di_basic_type<name = "int">`, `#llvm.tbaa_root<id = "r">`, `#llvm.di_local_variable<scope = #llvm.di_file<"a" in "b">>`,
		"#llvm<di_expression_elem DW_OP_plus_uconst(8)>", "#xegpu.layout<sg_layout = [2, 4], sg_data = [1, 1]>",
		"#sparse_tensor.encoding<{map = (d0, d1) -> (d0 : dense, d1 : compressed)}>",
	}
	sampleTexts   = []string{"DW_TAG_base_type", "DW_ATE_signed", "DW_LANG_C", "DW_CC_normal"}
	sampleStrings = []string{"plain", "a \"quoted\", \\ <tricky]\n\x00é"}
)

// A def is a generated constructor with the table behind it.
type def struct {
	constructor reflect.Value
	format      *mlirimpl.Format
}

// isOption reports whether the parameter at index is a field of the options.
func (d def) isOption(index int) bool {
	return d.constructor.Type().IsVariadic() && d.format.Params[index].Optional && !d.format.Params[index].SelfType
}

// inputTypes returns the Go type that the constructor takes for each parameter.
func (d def) inputTypes() []reflect.Type {
	var types []reflect.Type
	signature, positional, options := d.constructor.Type(), 1, 0
	for i := range d.format.Params {
		if d.isOption(i) {
			types = append(types, signature.In(signature.NumIn()-1).Elem().Field(options).Type)
			options++
		} else {
			types = append(types, signature.In(positional))
			positional++
		}
	}
	return types
}

// call runs the constructor on a value for each parameter.
func (d def) call(ctx *mlir.Context, values []reflect.Value) (made reflect.Value, err error) {
	args := []reflect.Value{reflect.ValueOf(ctx)}
	var options []reflect.Value
	for i, v := range values {
		if d.isOption(i) {
			options = append(options, v)
		} else {
			args = append(args, v)
		}
	}
	if options != nil {
		opts := reflect.New(d.constructor.Type().In(len(args)).Elem()).Elem()
		for i, v := range options {
			opts.Field(i).Set(v)
		}
		args = append(args, opts)
	}
	err = mlir.Try(func() { made = d.constructor.Call(args)[0] })
	return made, err
}

// allDefs returns every type and attribute that has a format, by its wrapper.
func allDefs(t *testing.T) map[reflect.Type]def {
	byWrapper := map[reflect.Type]reflect.Value{}
	for _, constructor := range constructors {
		byWrapper[reflect.TypeOf(constructor).Out(0)] = reflect.ValueOf(constructor)
	}
	defs := map[reflect.Type]def{}
	for d := range table.Dialects() {
		for _, row := range slices.Concat(d.Types, d.Attrs) {
			if row.Format == nil || d.Link != mlirimpl.LinkUpstream {
				continue
			}
			wrapper := reflect.TypeOf(row.Zero)
			if !byWrapper[wrapper].IsValid() {
				t.Fatalf("%s has no constructor in the list; run go generate", wrapper)
			}
			defs[wrapper] = def{byWrapper[wrapper], row.Format}
		}
	}
	return defs
}

// A sampler makes arguments at random, and searches for those that MLIR accepts.
type sampler struct {
	*rand.Rand
	ctx    *mlir.Context
	defs   map[reflect.Type]def
	nodes  []any
	serial int // keeps strings apart, and in order for a def that sorts them
}

func newSampler(t *testing.T, defs map[reflect.Type]def) *sampler {
	s := &sampler{Rand: rand.New(rand.NewPCG(1, 2)), ctx: newContext(t), defs: defs}
	for _, text := range sampleTypes {
		s.nodes = append(s.nodes, parseType(t, s.ctx, text))
	}
	for _, text := range sampleAttrs {
		s.nodes = append(s.nodes, parseAttr(t, s.ctx, text))
	}
	s.nodes = append(s.nodes, mlir.NewDistinctAttr(s.ctx))
	return s
}

func pick[T any](s *sampler, from []T) T { return from[s.IntN(len(from))] }

// value returns a t for p, or its zero if there is none to be had.
func (s *sampler) value(p *mlirimpl.Param, t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	switch {
	case p.Distinct:
	case t == reflect.TypeFor[*big.Int]():
		v.Set(reflect.ValueOf(big.NewInt(s.Int64())))
	case t.Kind() == reflect.Pointer:
		v = s.value(p, t.Elem()).Addr()
	case p.Kind == mlirimpl.KindList:
		for range 1 + s.IntN(3) {
			v.Set(reflect.Append(v, s.value(p.Elem, t.Elem())))
		}
	case p.Kind == mlirimpl.KindEnum:
		v.SetUint(pick(s, valuesOf(p.Enum)))
	case v.CanInt():
		v.SetInt(pick(s, []int64{s.Int64N(2), 8 * s.Int64N(1000), -s.Int64N(100)}))
	case v.CanUint():
		v.SetUint(pick(s, []uint64{8 * s.Uint64N(1000), s.Uint64()}))
	case v.CanFloat():
		v.SetFloat(s.NormFloat64())
	case p.Kind == mlirimpl.KindBool:
		v.SetBool(s.IntN(2) == 0)
	case p.Kind == mlirimpl.KindText:
		v.SetString(pick(s, sampleTexts))
	case t.Kind() == reflect.String:
		s.serial++
		v.SetString(fmt.Sprintf("+%06d%s", s.serial, pick(s, sampleStrings)))
	case p.Kind == mlirimpl.KindAffineMap:
		v.Set(reflect.ValueOf(mlir.NewIdentityMap(s.ctx, 1+s.IntN(9))))
	default:
		s.setNode(v)
	}
	return v
}

func (s *sampler) setNode(v reflect.Value) {
	if d, ok := s.defs[v.Type()]; ok {
		for range 20 {
			if made, err := d.call(s.ctx, s.required(d)); err == nil {
				v.Set(made)
				break
			}
		}
		return
	}
	fitting := slices.DeleteFunc(slices.Clone(s.nodes), func(n any) bool { return !reflect.TypeOf(n).AssignableTo(v.Type()) })
	if len(fitting) > 0 {
		v.Set(reflect.ValueOf(pick(s, fitting)))
	}
}

// required returns values for d's required parameters, and zeros for its options.
func (s *sampler) required(d def) []reflect.Value {
	var values []reflect.Value
	for i, t := range d.inputTypes() {
		if d.isOption(i) {
			values = append(values, reflect.Zero(t))
		} else {
			values = append(values, s.value(&d.format.Params[i], t))
		}
	}
	return values
}

// search returns the first of next's arguments that d accepts, or else the last error.
func (s *sampler) search(d def, next func() []reflect.Value) (values []reflect.Value, made reflect.Value, err error) {
	for range 3000 {
		values = next()
		if made, err = d.call(s.ctx, values); err == nil {
			return values, made, nil
		}
	}
	return nil, made, err
}

func parseType(t *testing.T, ctx *mlir.Context, text string) mlir.Type {
	t.Helper()
	parsed, err := ctx.ParseType(text)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func parseAttr(t *testing.T, ctx *mlir.Context, text string) mlir.Attribute {
	t.Helper()
	parsed, err := ctx.ParseAttribute(text)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}
