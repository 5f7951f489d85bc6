//go:build lowering

package main

import (
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/testdata/twins/transforms/lowering"
)

// Only the rows about conversion pay for its C++.
func init() {
	works["lower"] = func(r *round) *mlir.Module {
		m := r.parse()
		r.time(func() { check(lowering.Run(m, "partial")) })
		return m
	}
}
