package passes_test

import (
	"fmt"

	"github.com/mlirgo/mlirgo/dialects/passes"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

func Example() {
	pipeline := pass.Sequence(
		passes.Canonicalize(passes.CanonicalizeOpts{MaxIterations: new(int64(3))}),
		pass.Nest("func.func", passes.AffineLoopTile(passes.AffineLoopTileOpts{TileSizes: []uint32{8, 4}})),
		passes.ConvertSCFToCF(),
	)
	fmt.Println(pipeline)
	// Output: canonicalize{max-iterations=3},func.func(affine-loop-tile{tile-sizes=8,4}),convert-scf-to-cf
}
