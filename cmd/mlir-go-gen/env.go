package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"

	"github.com/spf13/cobra"

	"github.com/mlirgo/mlirgo/internal/linkage"
	"github.com/mlirgo/mlirgo/internal/llvm"
)

func newEnvCommand() *cobra.Command {
	var dir, python string
	cmd := &cobra.Command{
		Use:   "env [flags]",
		Short: "Print the shell exports that make cgo link an MLIR",
		Long: `Print the POSIX shell exports that make cgo link an MLIR on Linux. Debian's
MLIR 22 needs none. They keep your own flags, and replace those of an earlier run.`,
		Example: `  eval "$(mlir-go-gen env --llvm /usr/lib/llvm-20)"
  eval "$(mlir-go-gen env --python python3)"`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: work(func(cmd *cobra.Command, _ []string) error {
			flags, err := findLinkage(cmd.Context(), dir, python)
			if err != nil {
				return err
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), flags.Exports(goEnv(cmd.Context())))
			return err
		}),
	}
	addLLVMFlag(cmd, &dir)
	cmd.Flags().StringVar(&python, "python", "", "link the MLIR that the Python interpreter `EXE` imports")
	return cmd
}

func findLinkage(ctx context.Context, dir, python string) (*linkage.Linkage, error) {
	if python != "" {
		return linkage.OfPython(ctx, python, dir)
	}
	install, err := llvm.Find(dir)
	if err != nil {
		return nil, err
	}
	return linkage.Of(install)
}

// goEnv returns a getenv that also sees what "go env -w" has saved, since an
// export would hide that.
func goEnv(ctx context.Context) func(string) string {
	var saved map[string]string
	if out, err := exec.CommandContext(ctx, "go", "env", "-json", "-changed", "GOFLAGS", "CGO_CPPFLAGS", "CGO_LDFLAGS").Output(); err == nil {
		_ = json.Unmarshal(out, &saved) // without a working go command, nothing saved is in force
	}
	return func(name string) string {
		if value := os.Getenv(name); value != "" {
			return value
		}
		return saved[name]
	}
}
