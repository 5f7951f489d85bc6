package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/mlirgo/mlirgo/gen"
)

func newRootCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mlir-go-gen [flags] FILE...",
		Short: "Generate a typed Go package from an MLIR dialect's ODS",
		Long: `Generate a typed Go package from an MLIR dialect's ODS.

Each FILE is a .td file, a dump made by "llvm-tblgen --dump-json", or "-" for a
dump on standard input. Several are merged into one package.`,
		Example: `  # In a Go file beside the dialect's definition:
  //go:generate go tool mlir-go-gen --link go ToyOps.td

  # From a dump, on a machine that need not have MLIR:
  llvm-tblgen --dump-json -I /usr/lib/llvm-22/include ToyOps.td > toy.json
  mlir-go-gen --out toy toy.json

  # In CI, fail if the package is out of date:
  mlir-go-gen --check --out toy toy.json`,
		Args:              needFiles,
		ValidArgsFunction: completeFiles,
		Version:           version(),
		SilenceErrors:     true,
		SilenceUsage:      true,

		SuggestionsMinimumDistance: 2,
	}
	cfg := generates(cmd, gen.Generate)
	addInputFlags(cmd, cfg)
	addPackageFlags(cmd, cfg, allLinks...)
	cmd.Flags().Bool("version", false, "print the version")
	cmd.AddCommand(newProjectCommand(), newUpstreamCommand(), newListCommand(), newHooksCommand(), newEnvCommand())
	return cmd
}

func newUpstreamCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "upstream [flags] [DIALECT...]",
		Short: "Generate the installed MLIR's dialects",
		Long: `Generate the named dialects of the installed MLIR, or all of them, each as a
package under --out, which must lie in a Go module. Dialects whose enums, types
or attributes they use are generated too. The name "passes" stands for a package
with the upstream passes.`,
		Example: `  mlir-go-gen upstream --out dialects
  mlir-go-gen upstream --llvm /usr/lib/llvm-19 --out dialects arith func scf`,
		ValidArgsFunction: completeDialects,
	}
	cfg := generates(cmd, gen.Upstream)
	addLLVMFlag(cmd, &cfg.LLVM)
	return cmd
}

// generates makes cmd write or check what render returns, and gives it the
// flags for that.
func generates(cmd *cobra.Command, render func(context.Context, gen.Config, ...string) (*gen.Output, error)) *gen.Config {
	cfg := &gen.Config{Docs: gen.DocsFull}
	addOutFlag(cmd, cfg, "write to `DIR`")
	addChoiceFlag(cmd, &cfg.Docs, "docs", "make doc comments from the ODS prose, or only from facts", gen.DocsFull, gen.DocsFacts)
	check := cmd.Flags().Bool("check", false, "write nothing; list missing, changed and stale files, and fail if there are any")
	cmd.RunE = work(func(cmd *cobra.Command, args []string) error {
		status := newStatusLine(os.Stderr)
		cfg.Stdin, cfg.Progress = cmd.InOrStdin(), status.show
		cfg.Note = func(line string) {
			status.clear()
			printNote(cmd, line)
		}
		output, err := render(cmd.Context(), *cfg, args...)
		status.clear()
		if err != nil {
			return err
		}
		if *check {
			return reportDrift(cmd, output.Check())
		}
		// Writing takes moments, and stopping halfway would mix two packages.
		signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		return output.Write()
	})
	return cfg
}

func reportDrift(cmd *cobra.Command, drift []gen.Drift) error {
	for _, d := range drift {
		fmt.Fprintf(cmd.OutOrStdout(), "%-7s %s\n", d.Kind, d.Path)
	}
	if len(drift) > 0 {
		return errors.New("the generated files are out of date; run the same command without --check")
	}
	return nil
}

func needFiles(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return errors.New(`no input; name a .td file, a JSON dump, or "-" for standard input`)
	}
	if near := cmd.SuggestionsFor(args[0]); len(near) > 0 && args[0] != "" {
		if _, err := os.Stat(args[0]); err != nil {
			return fmt.Errorf("%q is neither a file nor a command; did you mean %q?", args[0], near[0])
		}
	}
	return nil
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
