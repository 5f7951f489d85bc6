package main

import (
	"github.com/spf13/cobra"

	"github.com/mlirgo/mlirgo/gen"
)

func newHooksCommand() *cobra.Command {
	var cfg gen.Config
	cmd := &cobra.Command{
		Use:   "hooks [flags] FILE...",
		Short: "Print the hooks that a dialect needs under --link=go",
		Long: `Print a Go file that declares each hook which the .td files ask for and the
package in --out lacks. Their bodies panic until you write them. With a --link
other than go, the default here, only DRR patterns have hooks.`,
		Example:           `  mlir-go-gen hooks Toy.td > hooks.go`,
		Args:              needFiles,
		ValidArgsFunction: completeFiles,
		RunE: work(func(cmd *cobra.Command, files []string) error {
			cfg.Stdin = cmd.InOrStdin()
			source, err := gen.Hooks(cmd.Context(), cfg, files...)
			if err == nil {
				_, err = cmd.OutOrStdout().Write(source)
			}
			return err
		}),
	}
	addInputFlags(cmd, &cfg)
	addOutFlag(cmd, &cfg, "look for hooks in `DIR`")
	addPackageFlags(cmd, &cfg, gen.LinkGo, gen.LinkUpstream, gen.LinkHandle, gen.LinkNone)
	return cmd
}
