// Package base has what package ext uses.
package base

//go:generate go tool mlir-go-gen BaseOps.td
