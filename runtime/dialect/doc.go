// Package dialect has what the hooks of a dialect use. It needs MLIR 22.
//
// With "mlir-go-gen --link go", a .td file becomes a dialect that is registered
// with MLIR. What ODS leaves to C++ is a hook: an unexported method or function
// of the generated package, written by hand. "mlir-go-gen hooks" prints their
// declarations.
//
// MLIR calls a hook while it parses, prints, verifies or runs passes, perhaps
// from one of its threads, though never two hooks of one context at once. The
// handles that a hook is given or makes go stale when it returns. Only a pattern
// may change IR, and a folder its own op.
//
// If a hook panics, misuses the runtime or returns nonsense, the call that led
// to it fails with an [*mlir.Error] that has the hook's line.
package dialect
