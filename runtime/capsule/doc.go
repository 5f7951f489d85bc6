// Package capsule shares live IR with MLIR's Python bindings, and with C code.
// Nothing is printed or copied, and building it needs no Python.
//
// Python can import Go: see [Extension]. Go can embed Python: see [Start].
// Either way the program must link the bindings' own copy of MLIR:
//
//	eval "$(mlir-go-gen env --python python3)"
//
// Code that holds C API handles uses [Pointer], [Borrow], [Adopt] and [Disown].
//
// # Conversions
//
// These work in both directions. An IR object may also come as its capsule, or
// as any object with a _CAPIPtr.
//
//	*mlir.Context, *mlir.Module             ir.Context, ir.Module
//	mlir.Operation, or a view               ir.Operation, or from Python an OpView
//	mlir.Block, Value, Location             the classes of those names
//	mlir.AffineExpr, AffineMap, IntegerSet  the same
//	mlir.Type, Attribute, or a concrete one ir.Type, ir.Attribute
//	bool, integers, floats, string, []byte  bool, int, float, str, bytes
//	[]T, map[string]T                       list (or from Python any iterable), dict
//	*Object                                 any object
//
// Only to Python go nil, as None, a Go function, a *pass.Manager and a *jit.Engine.
//
// # Ownership
//
// Go borrows what comes from Python and never frees it. Handles that a function
// receives expire when it returns, unless it calls [Retain].
//
// A module, detached op, pass manager or engine that Go owns becomes Python's
// when it crosses, and its Go handles expire. To show Python a module and keep
// it, send its Operation. A context that has crossed lasts until both sides are
// done with it: closing it ends only Go's use.
//
// Before Go frees an op, Python's wrappers of it are made to raise an exception,
// where the bindings keep track of them.
//
// # Threads
//
// A Go function runs with the GIL held on its behalf, as the bindings' own
// functions do. Any goroutine may call Python.
package capsule
