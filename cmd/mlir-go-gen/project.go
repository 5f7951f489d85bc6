package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/mlirgo/mlirgo/gen"
)

func newProjectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "project [flags] DIR...",
		Short: "Generate all dialects of a project",
		Long: `Generate each dialect that the .td files under the folders define, as a package
under --out, which must lie in a Go module. The packages import one another's
enums, types and attributes.`,
		Example: `  mlir-go-gen project --out dialects circt/include
  mlir-go-gen project --link go --partial --out dialects heir/lib`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("no input; name a folder with .td files")
			}
			return nil
		},
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	}
	cfg := generates(cmd, gen.Project)
	addSourceFlags(cmd, cfg)
	addLinkFlags(cmd, cfg, "what implements the dialects (default: none)", allLinks...)
	return cmd
}
