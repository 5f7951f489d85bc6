// Opcheck proves the generated packages under dialects/ against MLIR.
//
//	go run ./internal/opcheck DIR
//
// rebuilds each .mlir file under DIR through the typed getters and builders, as
// "make corpus" does. Its tests do that for testdata/, and also build every op
// and call all its methods.
//
// The work is done by the program in driver/, which reaches the builders by
// reflection. Go cannot list a package's functions at run time, so this package
// reads them from the source, and lays that list over the driver as it compiles.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

func main() {
	err := run(context.Background(), os.Args[1:])
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		os.Exit(1) // the driver has said why
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "opcheck:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) error {
	root, err := os.Getwd()
	if err != nil {
		return err
	}
	// It stays there, so that the next run need not link it again.
	driver := filepath.Join(root, "build", "opcheck-driver")
	if err := buildDriver(ctx, root, driver); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, driver, append([]string{"corpus"}, args...)...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}
