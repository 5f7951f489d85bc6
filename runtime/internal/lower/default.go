package lower

import (
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

// Default returns the pass that jit.DefaultLowering describes.
func Default() pass.Pass { return pass.Func("default-lowering", lowerByDefault) }

func lowerByDefault(module mlir.Operation) error {
	names, err := setAside(module, nil)
	if err != nil {
		return err
	}
	for _, stage := range []func(mlir.Operation, contents) error{
		decompose, raiseVectors, bufferize, toLoops, lowerVectors, unpackAccesses, toScalars, toLLVM,
	} {
		if err := stage(module, contentsOf(module)); err != nil {
			return err
		}
	}
	if err := restoreCInterfaces(module, names); err != nil {
		return err
	}
	return restore(module, names)
}

// contents holds the names of the ops and dialects in a module, so that it pays only for the passes that it needs.
type contents map[string]bool

func contentsOf(module mlir.Operation) contents {
	c := contents{}
	for op := range module.Preorder() {
		if name := op.Name(); !c[name] {
			c[name], c[dialectOf(name)] = true, true
		}
	}
	return c
}

func (c contents) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return c[name] })
}

// when returns text if the module has one of the named ops or dialects.
func (c contents) when(text string, names ...string) string {
	if c.has(names...) {
		return text
	}
	return ""
}

// runPasses runs pipelines, of which some may be empty.
func runPasses(op mlir.Operation, pipelines ...string) error {
	pipelines = slices.DeleteFunc(pipelines, func(text string) bool { return text == "" })
	if len(pipelines) == 0 {
		return nil
	}
	return pass.Run(op, pass.Text(strings.Join(pipelines, ",")))
}

// decompose splits the ops that bufferization cannot handle.
func decompose(module mlir.Operation, c contents) error {
	rewriteEach(module, c, earlyRewrites)
	winograd := func(part string) string {
		name := "linalg.winograd_" + part + "_transform"
		return c.when(onEach(name, `transform.structured.decompose_winograd_op %op : (!op<>) -> !transform.any_op`), name)
	}
	return transform(module,
		c.when(onEach("linalg.softmax", `transform.structured.decompose_interface %op : (!op<>) -> !transform.any_op`), "linalg.softmax"),
		winograd("filter"), winograd("input"), winograd("output"),
		lowerPacking(c, "linalg"), lowerPacking(c, "tensor"),
		c.when(patterns("tensor.decompose_concat"), "tensor.concat"))
}

// lowerPacking is for pack and unpack, which MLIR 21 moved from tensor to linalg.
func lowerPacking(c contents, dialect string) string {
	pack, unpack := dialect+".pack", dialect+".unpack"
	return c.when(onEach(pack, `transform.structured.lower_pack %op : (!op<>) ->
			(!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)`), pack) +
		c.when(onEach(unpack, `transform.structured.lower_unpack %op : (!op<>) ->
			(!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)`), unpack)
}

// raiseVectors turns what the vectorizer leaves into contractions, and keeps their sums in registers across loops.
func raiseVectors(module mlir.Operation, c contents) error {
	if !c.has("vector.transfer_read", "vector.transfer_write", "vector.multi_reduction") {
		return nil
	}
	err := transform(module, patterns("vector.lower_masked_transfers"),
		patterns("vector.transfer_permutation_patterns", "vector.reduction_to_contract",
			"tensor.fold_tensor_subset_ops_into_vector_transfers", "canonicalization"))
	if err != nil {
		return err
	}
	return runPasses(module, "cse, loop-invariant-code-motion, loop-invariant-subset-hoisting, canonicalize")
}

func toLoops(module mlir.Operation, c contents) error {
	rewriteEach(module, c, memrefRewrites)
	return runPasses(module,
		c.when("convert-linalg-to-loops", "linalg", "memref.copy"),
		c.when("memref-expand", "memref.reshape", "memref.atomic_rmw"),
		c.when("affine-expand-index-ops", "affine.delinearize_index", "affine.linearize_index"))
}

// lowerVectors leaves only ops on one row of a vector, with no trip through memory.
func lowerVectors(module mlir.Operation, c contents) error {
	if !c.has("vector") {
		return nil
	}
	rewriteEach(module, c, vectorRewrites)
	err := transform(module,
		c.when(patterns("vector.lower_masked_transfers"), "vector.mask"),
		c.when(patterns(`vector.lower_contraction lowering_strategy = "outerproduct"`, "vector.lower_outerproduct"), "vector.contract"),
		c.when(patterns("vector.lower_multi_reduction"), "vector.multi_reduction"),
		c.when(patterns("vector.lower_scan"), "vector.scan"))
	if err != nil {
		return err
	}
	return runPasses(module,
		c.when("func.func(lower-vector-mask)", "vector.mask"),
		c.when("convert-vector-to-scf{full-unroll}, canonicalize", "vector.transfer_read", "vector.transfer_write"),
		c.when("convert-vector-to-scf", "vector.print"))
}

// toScalars leaves only arithmetic that LLVM or the C library has.
func toScalars(module mlir.Operation, c contents) error {
	rewriteEach(module, c, rewrites{"complex.bitcast": bitcastComplex})
	err := runPasses(module, c.when("convert-complex-to-standard", "complex"))
	if err != nil {
		return err
	}
	c = contentsOf(module)
	rewriteEach(module, c, rowRewrites)
	rewriteEach(module, c, numberRewrites)
	return runPasses(module,
		c.when("convert-math-to-funcs", "math.ipowi", "math.fpowi"),
		c.when("arith-expand{include-f8e8m0 include-f4e2m1}", "arith.scaling_extf", "arith.scaling_truncf"))
}

func toLLVM(module mlir.Operation, c contents) error {
	return runPasses(module,
		c.when("expand-strided-metadata", "memref"), "lower-affine, convert-scf-to-cf, arith-expand",
		c.when("convert-math-to-llvm{approximate-log1p=false}, convert-math-to-libm", "math"),
		c.when("convert-vector-to-llvm", "vector", "math", "affine.vector_load", "affine.vector_store"),
		c.when("convert-complex-to-llvm", "complex"),
		`finalize-memref-to-llvm, convert-func-to-llvm, convert-arith-to-llvm, convert-index-to-llvm,
		convert-cf-to-llvm, convert-ub-to-llvm, reconcile-unrealized-casts`)
}
