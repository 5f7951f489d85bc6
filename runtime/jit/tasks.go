package jit

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/mlirgo/mlirgo/runtime/internal/lower"
	"github.com/mlirgo/mlirgo/runtime/internal/native/engine"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A task of MLIR's async runtime goes on for a moment after it has given its
// result, or longer if nothing awaits it. So an engine counts its tasks, and keeps its code until they end.

// countTasks has the module start its tasks through a function that counts them.
func (c *code) countTasks(module mlir.Operation, all libraries) error {
	const name = "mlirAsyncRuntimeExecute"
	declaration, ok := module.LookupSymbol(name)
	if !ok || !lower.IsDeclaration(declaration) || all.resolve(name) == 0 {
		return nil
	}
	c.tasks = zeroedMemory(wordSize)
	return lower.Append(module, fmt.Sprintf(`llvm.func internal @%s(%%task: !llvm.ptr, %%resume: !llvm.ptr) {
		%%count = llvm.mlir.constant(%d : i64) : i64
		%%execute = llvm.mlir.constant(%d : i64) : i64
		%%address = llvm.mlir.constant(%d : i64) : i64
		%%start = llvm.inttoptr %%address : i64 to !llvm.ptr
		llvm.call %%start(%%count, %%execute, %%task, %%resume) : !llvm.ptr, (i64, i64, !llvm.ptr, !llvm.ptr) -> ()
		llvm.return
	}`, name, c.tasks, all.resolve(name), engine.TaskStarterAddress()))
}

func (c *code) awaitTasks() {
	for c.tasks != 0 && atomic.LoadInt64((*int64)(at(c.tasks))) > 0 {
		time.Sleep(100 * time.Microsecond)
	}
}
