// Package calc is the dialect of the calc language.
package calc

//go:generate go tool mlir-go-gen --link none CalcOps.td
