package core

// #include "mlirgo.h"
// #include <mlir-c/Interfaces.h>
import "C"

// Infers reports whether MLIR has the named op and can infer its result types.
func (c *Context) Infers(op string) bool {
	return c.IsRegistered(op) &&
		Keep(c, bool(C.mlirOperationImplementsInterfaceStatic(ref(op), c.c(), C.mlirInferTypeOpInterfaceTypeID())))
}
