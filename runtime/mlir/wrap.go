package mlir

import "github.com/mlirgo/mlirgo/runtime/internal/core"

func init() {
	core.Hooks.WrapType = func(n *core.Node) any { return core.Wrap[otherType](n) }
	core.Hooks.WrapAttr = func(n *core.Node) any { return core.Wrap[otherAttr](n) }
}
