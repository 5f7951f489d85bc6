//go:build linux && !android && (386 || arm || mips || mipsle)

package platform

const _ bool = "mlirgo's runtime needs a 64-bit processor"
