// Driver runs the generated builders and accessors by reflection. It works only
// as the package above it builds it.
//
//	driver corpus DIR              rebuild the .mlir files under DIR
//	driver every DUMPS PROPERTIES  check every op of the .json dumps in the folder DUMPS
//
// PROPERTIES is an .mlir file that sets each property on a valid op.
package main

import (
	"fmt"
	"os"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func main() {
	ok, err := run(os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, "opcheck:", err)
	}
	if err != nil || !ok {
		os.Exit(1)
	}
}

func run(args []string) (ok bool, err error) {
	all, err := newCatalog(functions)
	switch {
	case err != nil:
		return false, err
	case len(args) == 2 && args[0] == "corpus":
		return rebuildCorpus(args[1])
	case len(args) == 1 && args[0] == "serve":
		return true, serve(all)
	case len(args) == 3 && args[0] == "every":
		return checkEveryOp(all, args[1], args[2])
	}
	return false, fmt.Errorf("unexpected arguments %q", args)
}

// A fault ends the check of one op.
type fault struct{ error }

func failf(format string, args ...any) { panic(fault{fmt.Errorf(format, args...)}) }

// try returns the fault or the *mlir.Error that f panics with.
func try(f func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case fault:
			err = r.error
		default:
			panic(r)
		}
	}()
	return mlir.Try(f)
}
