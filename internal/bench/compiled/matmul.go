package main

import (
	"fmt"
	"log"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/jit"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

const size = 512

// program is a matmul and its schedule, which tiles and vectorizes it. More steps go in place of %s.
const program = `
!matrix = tensor<512x512xf32>
!op = !transform.any_op
func.func @matmul(%%a: !matrix, %%b: !matrix, %%c: !matrix) -> !matrix {
  %%d = linalg.matmul ins(%%a, %%b : !matrix, !matrix) outs(%%c : !matrix) -> !matrix
  return %%d : !matrix
}
module @schedule attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%%root: !op {transform.readonly}) {
    %%matmul = transform.structured.match ops{["linalg.matmul"]} in %%root : (!op) -> !op
    %%tile, %%loops:3 = transform.structured.tile_using_for %%matmul tile_sizes [4, 16, 8] : (!op) -> (!op, !op, !op, !op)
    transform.structured.vectorize %%tile : !op
    %%f = transform.structured.match ops{["func.func"]} in %%root : (!op) -> !op
    %s
    transform.yield
  }
}`

func patterns(sets ...string) string {
	return "transform.apply_patterns to %f { transform.apply_patterns." + strings.Join(sets, " transform.apply_patterns.") + " } : !op\n"
}

var (
	contract = patterns("vector.transfer_permutation_patterns", "vector.reduction_to_contract",
		"tensor.fold_tensor_subset_ops_into_vector_transfers", "canonicalization")
	hoist = `%all = transform.structured.match ops{["scf.for"]} in %f : (!op) -> !op
		transform.apply_cse to %f : !op
		transform.loop.hoist_loop_invariant_subsets %all : !op
		`
	products = func(strategy string) string {
		return patterns(`vector.lower_contraction lowering_strategy = "`+strategy+`"`, "vector.lower_outerproduct", "vector.lower_multi_reduction")
	}
)

// byHand are the steps of lowerings that do not use the default one.
var byHand = map[string]string{
	"outer":   contract + products("outerproduct"),
	"hoisted": contract + hoist + products("outerproduct"),
	"dot":     contract + hoist + products("dot"),
}

const restByHand = `canonicalize, cse,
	one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}, canonicalize, cse, canonicalize,
	convert-vector-to-scf{full-unroll}, canonicalize, expand-strided-metadata, lower-affine, convert-scf-to-cf,
	convert-vector-to-llvm{enable-x86vector}, convert-to-llvm, reconcile-unrealized-casts`

func matmul(lowering string) func(calls int) float64 {
	steps, isByHand := byHand[lowering]
	if !isByHand && lowering != "default" {
		log.Fatalf("there is no work %q", lowering)
	}
	text, opts := fmt.Sprintf(program, steps), jit.EngineOpts{}
	if isByHand {
		// The default leaves the caller's matrix alone, so these must too.
		text, opts.Lowering = strings.Replace(text, "%c: !matrix", "%c: !matrix {bufferization.writable = false}", 1), pass.Text(restByHand)
	}
	m := must(mlir.NewContext().ParseModule(text))
	if err := pass.Run(m.Operation(), pass.Named("transform-interpreter")); err != nil {
		log.Fatalf("%+v", err)
	}
	schedule, _ := m.Operation().LookupSymbol("schedule")
	schedule.Erase()
	multiply := must(jit.Func[func(a, b, c []float32) []float32](must(jit.NewEngine(m, opts)), "matmul"))
	// The elements are small whole numbers, so that no sum is rounded.
	a, b, c := make([]float32, size*size), make([]float32, size*size), make([]float32, size*size)
	for i := range a {
		a[i], b[i], c[i] = float32(i%7), float32(i%5-2), float32(i%3)
	}
	return func(calls int) (checksum float64) {
		var product []float32
		for range calls {
			product = multiply(a, b, c)
		}
		for i, x := range product {
			checksum += float64(x) * float64(i%11)
		}
		return checksum
	}
}
