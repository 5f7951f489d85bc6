// Package native is the runtime's one boundary with C. All cgo lies here or in a
// package below, of which there is one for each thing that a program may link.
//
// calls.txt lists every function of MLIR that Go calls, and says whether it may
// emit diagnostics, crash or call back. The wrappers are generated from it. Each
// takes a [Context], and keeps that alive until C returns.
//
// MLIR's objects are typed addresses, such as [Op], where 0 is null. Nothing here
// checks that an address is live: that is package core's job.
package native

//go:generate go run ./callgen
