package malformed

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

const typeTexts = `i1; i8; i16; i32; i32; i64; i0; si32; ui8; index; index; f16; f32; f32; f64; none; complex<f32>; tuple<>; (i32) -> i32;
	vector<i32>; vector<4xi1>; vector<4xi32>; vector<4xf32>; vector<2x4xf32>; vector<2x4xi1>; vector<4xindex>; vector<16xi8>;
	vector<[4]xf32>; vector<[4]xi1>; vector<[16]xi1>; vector<[4]x[4]xf32>;
	tensor<f32>; tensor<*xf32>; tensor<0xi32>; tensor<4xi1>; tensor<4xi32>; tensor<?xindex>; tensor<1xf32>; tensor<2x?xf32>; tensor<1x2x3xf32>; tensor<1x2x2x1xf32>;
	tensor<4x4xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>;
	memref<f32>; memref<*xf32>; memref<?xi8>; memref<4xi32>; memref<2x?xf32>; memref<4x4xf32, 3>; memref<4xf32, affine_map<(i) -> (i mod 2)>>;
	!llvm.ptr; !llvm.ptr<1>; !llvm.ptr<3>; !llvm.struct<()>; !llvm.struct<(i32, f32)>; !llvm.array<2 x i32>;
	!async.token; !async.value<f32>; !gpu.async.token; !shape.shape; !shape.size; !shape.witness; !tosa.shape<2>;
	!transform.any_op; !transform.any_value; !transform.param<i64>; !pdl.operation; !pdl.value; !pdl.type; !pdl.attribute; !pdl.range<value>;
	!spirv.ptr<f32, Function>; !spirv.ptr<i32, Workgroup>; !spirv.array<2 x f32>; !spirv.struct<(i32, i32)>; !spirv.matrix<2 x vector<2xf32>>;
	!emitc.lvalue<i32>; !emitc.ptr<i32>; !emitc.array<2xi32>; !quant.uniform<i8:f32, 1.0>; !smt.bool; !smt.int; !smt.bv<8>;
	!xegpu.tensor_desc<8x16xf32>; !amx.tile<16x16xf32>; !ptr.ptr<#ptr.generic_space>`

const attrTexts = `unit; true; 0; 1; -1; 7; 4000000000; 1 : i32; -1 : i32; 9 : i32; 1 : i8; 1 : i16; 1 : index; 1 : si32; 1 : ui32; 1.0 : f32; 1.0;
	""; "a"; @a; @a::@b; i32; f32; () -> (); (i32) -> i32; memref<4xi32>; !llvm.func<void (i32)>; !llvm.struct<(i32, f32)>;
	[]; [0]; [1, 0]; [-1, 9]; [[0], [1]]; [[]]; ["a"]; [@a]; [i32]; [{}]; [true]; [1 : i32]; [1.0 : f32]; {}; {a = 1};
	[affine_map<(i) -> (i)>]; [affine_map<(i, j) -> (i, j)>, affine_map<(i) -> (i)>, affine_map<() -> ()>];
	[#linalg.iterator_type<parallel>]; [#vector.iterator_type<reduction>];
	array<i64>; array<i64: 0>; array<i64: 1, 1>; array<i64: -1, 9>; array<i64: 1, 1, 1, 1>; array<i64: -9223372036854775808>;
	array<i32>; array<i32: 0>; array<i32: 1, 0>; array<i32: -1, 9, 2>; array<i1>; array<i1: true>;
	dense<1> : tensor<2xi64>; dense<0> : tensor<1xi32>; dense<> : tensor<0xi32>; dense<1.0> : tensor<1xf32>; dense<[1, 2]> : tensor<2xindex>; dense<3> : vector<2xi32>;
	affine_map<() -> ()>; affine_map<() -> (0)>; affine_map<(i) -> (i)>; affine_map<(i, j)[s] -> (j, i + s)>; affine_set<(i) : (i >= 0)>`

// pools has the types and attributes that the sweeps choose from.
type pools struct {
	*rand.Rand
	ctx   *mlir.Context
	types []mlir.Type
	attrs []mlir.Attribute
}

func newPools() *pools {
	p := &pools{ctx: mlir.NewContext()}
	for text := range strings.SplitSeq(typeTexts, ";") {
		p.types = append(p.types, must(p.ctx.ParseType(strings.TrimSpace(text))))
	}
	for text := range strings.SplitSeq(attrTexts, ";") {
		p.attrs = append(p.attrs, must(p.ctx.ParseAttribute(strings.TrimSpace(text))))
	}
	return p
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (p *pools) seed(index int) { p.Rand = rand.New(rand.NewPCG(uint64(index), 1)) }

func pick[T any](p *pools, from []T) T { return from[p.IntN(len(from))] }

func (p *pools) someTypes(count int) (types []mlir.Type) {
	for range count {
		types = append(types, pick(p, p.types))
	}
	return types
}

// attrFor returns any attribute, or for an enum that no pool could hold, one of its cases.
func (p *pools) attrFor(m *table.Member) mlir.Attribute {
	if s := m.Storage; s != nil && s.Enum != nil && s.Dialect != "" && s.Form == 0 {
		if attr, err := p.ctx.ParseAttribute(fmt.Sprintf("#%s<%s%s%s>", s.Dialect, s.Prefix, pick(p, s.Enum.Cases).Text, s.Suffix)); err == nil {
			return attr
		}
	}
	return pick(p, p.attrs)
}

// examine verifies and prints an op, and returns MLIR's first complaint.
func examine(op mlir.Operation, note func(outcome)) string {
	err := op.Verify()
	if op.String() == "" {
		panic("an op printed as nothing")
	}
	if err == nil {
		note("verified")
		return ""
	}
	if errors.Is(err, mlir.ErrCrashed) {
		note("verifier abandoned")
	}
	note("found invalid")
	return err.Error()
}
