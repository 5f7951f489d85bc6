//go:build linux && !android && !cgo && !(386 || arm || mips || mipsle)

package platform

const _ bool = "mlirgo needs cgo: install a C compiler and set CGO_ENABLED=1, and for a static program run mlir-go-gen env --static"
