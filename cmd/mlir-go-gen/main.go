// Mlir-go-gen generates a typed Go package from an MLIR dialect's ODS.
//
// Usage:
//
//	mlir-go-gen [flags] FILE...        one package, from .td files or JSON dumps
//	mlir-go-gen project DIR...         a package for each dialect under some folders
//	mlir-go-gen upstream [DIALECT...]  a package for each dialect of the installed MLIR
//	mlir-go-gen list FILE...           what the files define, with Go names
//	mlir-go-gen hooks FILE...          the hooks that --link=go needs, to fill in
//	mlir-go-gen env                    shell exports that make cgo link an MLIR
//
// It is usually run by go generate:
//
//	//go:generate go tool mlir-go-gen ToyOps.td
//
// It is silent on success, and exits with 1 for a failure or for drift under
// --check, and with 2 for wrong usage. "mlir-go-gen --help" lists the flags.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

func main() {
	// The collector would add a seventh to a short run. Counting this block,
	// which is never touched and so takes no memory, it starts much later;
	// unlike a higher GOGC, that does not multiply what a huge input needs.
	ballast := make([]byte, 64<<20)
	defer runtime.KeepAlive(ballast)

	cmd := newRootCommand()
	err := checkDashes(cmd, os.Args[1:])
	if err == nil {
		cmd, err = cmd.ExecuteC()
	}
	if err == nil {
		return
	}
	fmt.Fprintln(os.Stderr, "mlir-go-gen:", strings.TrimSpace(err.Error()))
	if _, ok := errors.AsType[failure](err); ok {
		os.Exit(exitFailure)
	}
	fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
	os.Exit(exitUsage)
}

// printNote tells the user of something that does not stop the command.
func printNote(cmd *cobra.Command, line string) {
	fmt.Fprintln(cmd.ErrOrStderr(), "mlir-go-gen: note:", line)
}

// A failure is an error from a command's work. Any other comes from cobra's
// checks of the command line.
type failure struct{ error }

// work makes the body of a command whose errors are failures.
func work(run func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if err := run(cmd, args); err != nil {
			return failure{err}
		}
		return nil
	}
}
