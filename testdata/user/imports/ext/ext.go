// Package ext uses package base.
package ext

//go:generate go tool mlir-go-gen -I .. --import base=example.com/user/base ExtOps.td
