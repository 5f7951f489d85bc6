package dialect

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/host/lent"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Symbols finds the symbols that an op sees, for a verifySymbolUses hook. It
// uses the verifier's tables, so a lookup does not search.
type Symbols lent.Symbols

// Lookup returns the op that @root::@nested... refers to, and whether there is one.
func (s Symbols) Lookup(root string, nested ...string) (mlir.Operation, bool) {
	op := lent.Lookup(lent.Symbols(s), func(c *core.Context) *core.Node {
		return core.AttrNode(mlir.NewSymbolRefAttr((*mlir.Context)(c), root, nested...))
	})
	return mlir.Operation(op), !op.IsZero()
}
