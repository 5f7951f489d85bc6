// Package passes is the native side of package pass: MLIR's pass manager and all its passes.
package passes
