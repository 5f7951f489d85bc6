// Package toy builds IR of the toy dialect.
package toy

//go:generate go tool mlir-go-gen ToyOps.td
