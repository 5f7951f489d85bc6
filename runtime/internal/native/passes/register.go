package passes

import (
	"sync"

	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// RegisterOnce makes MLIR's passes known by name. MLIR refuses to hear of them twice.
var RegisterOnce = sync.OnceFunc(native.RegisterPasses)
