package main

import (
	"fmt"
	"log"
	"strings"

	"example.com/user/extension"
	"example.com/user/mathops"
	"example.com/user/nvgpu"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

//go:generate go tool mlir-go-gen -o mathops --link go --settings namesakes/math.txt namesakes/Math.td
//go:generate go tool mlir-go-gen -o nvgpu --format nvgpu.window=struct(params) namesakes/NVGPU.td
//go:generate go tool mlir-go-gen -o extension --package extension namesakes/Extension.td

func want(got any, text string) {
	if !strings.Contains(fmt.Sprint(got), text) {
		log.Fatalf("got %v, want %s", got, text)
	}
}

// checkNamesakes uses dialects that have upstream's names, and attributes that were given formats.
func checkNamesakes() {
	ctx := mlir.NewContext()
	defer ctx.Close()

	hosted, unlinked := mathops.NewWindowAttr(ctx, nil, []int64{1, 2}, 0), nvgpu.NewWindowAttr(ctx, []int64{}, []int64{1, 2}, 0)
	want(fmt.Sprint(hosted.BatchDims(), hosted.InnerDims(), hosted.IndexDim()), "[] [1 2] 0")
	want(fmt.Sprint(unlinked.BatchDims(), unlinked.InnerDims(), unlinked.IndexDim()), "[] [1 2] 0")
	parsed, err := mathops.ParseWindowAttr(ctx, "#math.window<index_dim = 0, inner_dims = [1, 2], batch_dims = []>")
	want(fmt.Sprint(parsed == hosted, err), "true <nil>")

	m := ctx.NewModule()
	b := mlir.NewBuilder(m.Body())
	mathops.Sqrt(b, hosted)
	nvgpu.Lane(b, unlinked)
	want(pass.Run(m.Operation(), pass.Text("canonicalize")), "<nil>")
	m, err = ctx.ParseModule(m.String())
	want(err, "<nil>")
	want(m, "math.sqrt <inner_dims = [1, 2]>")
	want(m, "#nvgpu.window<inner_dims = [1, 2], index_dim = 0>")

	// Whatever would load upstream's math or nvgpu is refused, since MLIR would end the process.
	const why = "this program has its own dialects"
	want(pass.Run(m.Operation(), pass.Text("convert-vector-to-gpu")), why)
	want(pass.Run(m.Operation(), pass.Text("convert-elementwise-to-linalg")), why)
	_, err = ctx.ParseModule("linalg.yield")
	want(err, why)
	want(m.Verify(), "<nil>")

	want(m.Build(func(b *mlir.Builder) { extension.Guess(b) }), "--register FUNCTION")
}
