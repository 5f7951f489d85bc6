package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"

	"github.com/spf13/cobra"

	"github.com/mlirgo/mlirgo/internal/linkage"
	"github.com/mlirgo/mlirgo/internal/llvm"
)

func newEnvCommand() *cobra.Command {
	var dir, python string
	var opts linkage.Options
	cmd := &cobra.Command{
		Use:   "env [flags]",
		Short: "Print the shell exports that make cgo link an MLIR",
		Long: `Print the POSIX shell exports that make cgo link an MLIR on Linux: an install, or
a CMake build tree. Debian's MLIR 22 needs none, unless it is to be linked into the
program. They keep your own flags, and replace those of an earlier run.`,
		Example: `  eval "$(mlir-go-gen env --llvm /usr/lib/llvm-20)"
  eval "$(mlir-go-gen env --python python3)"
  eval "$(mlir-go-gen env --static --lean)"
  eval "$(mlir-go-gen env --llvm circt/llvm/build -I circt/include --lib circt/build/lib)"`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		PreRunE: func(*cobra.Command, []string) error {
			switch {
			case opts.Lean && !opts.Static:
				return errors.New("--lean needs --static")
			case opts.Static && python != "":
				return errors.New("--static rules out --python: a program with its own MLIR cannot share IR with Python")
			}
			return nil
		},
		RunE: work(func(cmd *cobra.Command, _ []string) error {
			flags, err := findLinkage(cmd.Context(), dir, python, opts)
			if err != nil {
				return err
			}
			for _, note := range flags.Notes {
				printNote(cmd, note)
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), flags.Exports(goEnv(cmd.Context())))
			return err
		}),
	}
	addLLVMFlag(cmd, &dir)
	flags := cmd.Flags()
	flags.StringVar(&python, "python", "", "link the MLIR that the Python interpreter `EXE` imports")
	flags.BoolVar(&opts.Static, "static", false, "link MLIR into the program, which then needs only the C library")
	flags.BoolVar(&opts.Lean, "lean", false, "with --static, link only the imported dialects and the core passes")
	flags.StringArrayVarP(&opts.IncludeDirs, "include", "I", nil, "search `DIR` for your project's headers (repeatable)")
	cobra.CheckErr(cmd.MarkFlagDirname("include"))
	flags.StringArrayVar(&opts.Libraries, "lib", nil, "link your project's library at `PATH`, or all in that folder (repeatable)")
	flags.StringArrayVar(&opts.Registrars, "register", nil, "call the library's C function `NAME` with the MlirDialectRegistry (repeatable)")
	return cmd
}

func findLinkage(ctx context.Context, dir, python string, opts linkage.Options) (*linkage.Linkage, error) {
	if python != "" {
		return linkage.OfPython(ctx, python, dir, opts)
	}
	install, err := llvm.Find(dir)
	if err != nil {
		return nil, err
	}
	if opts.Lean {
		opts.AlwaysLinked = linkage.OlderPackages(ctx)
	}
	return linkage.Of(ctx, install, opts)
}

// goEnv returns a getenv that also sees what "go env -w" has saved, and Go's
// defaults, since an export would hide those.
func goEnv(ctx context.Context) func(string) string {
	var saved map[string]string
	if out, err := exec.CommandContext(ctx, "go", "env", "-json", "-changed", "GOFLAGS", "CGO_CPPFLAGS", "CGO_CFLAGS", "CGO_CXXFLAGS", "CGO_LDFLAGS").Output(); err == nil {
		_ = json.Unmarshal(out, &saved) // without a working go command, nothing saved is in force
	}
	defaults := map[string]string{"CGO_CFLAGS": "-O2 -g", "CGO_CXXFLAGS": "-O2 -g"}
	return func(name string) string { return cmp.Or(os.Getenv(name), saved[name], defaults[name]) }
}
