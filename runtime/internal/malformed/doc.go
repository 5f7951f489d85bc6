// Package malformed has only tests. They give MLIR malformed ops, trees and
// bytecode through the public API, in child processes, so that a crash or a hang
// is reported with its input and the sweep goes on. With -soak they try far more.
package malformed
