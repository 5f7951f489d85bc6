//go:build !linux || android

package platform

const _ bool = "mlirgo's runtime works only on Linux, though the generator mlir-go-gen runs anywhere"
