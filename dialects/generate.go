// Package dialects holds, in the folders below it, a generated package for each
// upstream dialect of MLIR 22, and one for its passes. It declares nothing itself.
package dialects

//go:generate go tool mlir-go-gen upstream --docs facts
