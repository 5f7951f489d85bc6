package main

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/mlirgo/mlirgo/gen"
)

func newListCommand() *cobra.Command {
	var cfg gen.Config
	cmd := &cobra.Command{
		Use:   "list [flags] FILE...",
		Short: "List the dialects, ops, enums, types and attributes, with their Go names",
		Long: `List what the files define, one to a line: its kind, its MLIR name, its Go name
and perhaps a note. The kind "fallback" marks a member that Go sees as a plain
mlir.Type or mlir.Attribute. A DRR "pattern" that is left out says why.

With --link=go, "hook" marks a missing hook, "unseen" a trait or interface that
MLIR will not see, and "unchecked" a condition that only a hook could check.`,
		Example:           `  mlir-go-gen list ToyOps.td`,
		Args:              needFiles,
		ValidArgsFunction: completeFiles,
		RunE: work(func(cmd *cobra.Command, files []string) error {
			cfg.Stdin = cmd.InOrStdin()
			entries, err := gen.List(cmd.Context(), cfg, files...)
			if err != nil {
				return err
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, e := range entries {
				fmt.Fprintf(table, "%s\t%s\t%s", e.Kind, e.Name, e.GoName)
				if e.Note != "" {
					fmt.Fprintf(table, "  (%s)", e.Note)
				}
				fmt.Fprintln(table)
			}
			return table.Flush()
		}),
	}
	addInputFlags(cmd, &cfg)
	addOutFlag(cmd, &cfg, "look for the package's hand-written files in `DIR`")
	addPackageFlags(cmd, &cfg, allLinks...)
	return cmd
}
