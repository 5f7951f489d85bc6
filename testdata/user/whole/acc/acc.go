// Package acc is a dialect that is written in Go.
package acc

//go:generate go tool mlir-go-gen --link go Acc.td
