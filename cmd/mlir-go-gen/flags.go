package main

import (
	"errors"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/mod/module"

	"github.com/mlirgo/mlirgo/gen"
	"github.com/mlirgo/mlirgo/internal/llvm"
)

// addInputFlags adds the flags that say how files are read and named.
func addInputFlags(cmd *cobra.Command, cfg *gen.Config) {
	cfg.Imports = map[string]string{}
	cmd.Flags().StringVar(&cfg.Dialect, "dialect", "", "the dialect's `NAME`, when the files define several")
	cmd.Flags().Var(&pairs{cfg.Imports, "DIALECT=IMPORTPATH", cutLast, module.CheckImportPath}, "import",
		"where another dialect's enums, types and attributes live (repeatable)")
	addSourceFlags(cmd, cfg)
}

// addSourceFlags adds those of them that also suit many dialects at once.
func addSourceFlags(cmd *cobra.Command, cfg *gen.Config) {
	cfg.Renames, cfg.Formats = map[string]string{}, map[string]string{}
	cfg.Note = func(line string) { printNote(cmd, line) }
	flags := cmd.Flags()
	flags.StringArrayVarP(&cfg.IncludeDirs, "include", "I", nil, "search `DIR` for .td includes, before the file's folder and MLIR's (repeatable)")
	cobra.CheckErr(cmd.MarkFlagDirname("include"))
	addLLVMFlag(cmd, &cfg.LLVM)
	flags.Var(&pairs{cfg.Renames, "NAME=GoName", cutLast, checkExportedName}, "rename",
		"give an op, type, attribute or enum another Go name (repeatable)")
	flags.Var(&pairs{cfg.Formats, "NAME=FORMAT", cutFirst, nil}, "format",
		"give a declarative format to a type or attribute whose syntax is C++ (repeatable)")
	flags.Var(settingsFile{cmd}, "settings", "read --format, --rename, --import and --handle from a file, one to a line (repeatable)")
}

var allLinks = []gen.Link{gen.LinkUpstream, gen.LinkHandle, gen.LinkNone, gen.LinkGo}

// addPackageFlags adds the flags that say what kind of package the files become.
func addPackageFlags(cmd *cobra.Command, cfg *gen.Config, links ...gen.Link) {
	cmd.Flags().Var(&checked{value: &cfg.Package, check: checkGoName}, "package",
		"the Go package's `NAME` (default: that of the other files in --out, else from the dialect)")
	usage := "what implements the dialect (default: upstream for an upstream dialect, else none)"
	if links[0] == gen.LinkGo {
		cfg.Link, usage = links[0], "what implements the dialect"
	}
	addLinkFlags(cmd, cfg, usage, links...)
}

func addLinkFlags(cmd *cobra.Command, cfg *gen.Config, usage string, links ...gen.Link) {
	addChoiceFlag(cmd, &cfg.Link, "link", usage, links...)
	cmd.Flags().BoolVar(&cfg.Partial, "partial", false, "with --link=go, do without the hooks that the package lacks")
	cfg.Handles = map[string]string{}
	cmd.Flags().Var(&pairs{cfg.Handles, "[DIALECT=]SYMBOL", cutOptional, nil}, "handle",
		"with --link=handle, the C function that returns the handle (default: mlirGetDialectHandle__DIALECT__)")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if cfg.Partial && cfg.Link != gen.LinkGo {
			return errors.New("--partial needs --link=go")
		} else if len(cfg.Handles) > 0 && cfg.Link != gen.LinkHandle {
			return errors.New("--handle needs --link=handle")
		}
		return nil
	}
}

func addOutFlag(cmd *cobra.Command, cfg *gen.Config, usage string) {
	cmd.Flags().StringVarP(&cfg.Out, "out", "o", ".", usage)
	cobra.CheckErr(cmd.MarkFlagDirname("out"))
}

func addLLVMFlag(cmd *cobra.Command, dir *string) {
	cmd.Flags().StringVar(dir, "llvm", "", "use the LLVM install in `DIR` (default: $"+llvm.DirVariable+", else found from PATH)")
	cobra.CheckErr(cmd.MarkFlagDirname("llvm"))
}

func addChoiceFlag[T ~string](cmd *cobra.Command, value *T, name, usage string, choices ...T) {
	var names []string
	for _, choice := range choices {
		names = append(names, string(choice))
	}
	cmd.Flags().Var(&choice[T]{value, names}, name, usage)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)))
}

// checkDashes refuses a long flag with one dash, as Go's own tools take them.
// Otherwise -out=toy would mean the folder "ut=toy".
func checkDashes(root *cobra.Command, args []string) error {
	cmd, _, err := root.Find(args)
	if err != nil {
		return nil // running the command reports it
	}
	cmd.InitDefaultHelpFlag()
	for _, arg := range args {
		if arg == "--" {
			break
		}
		flag, _, _ := strings.Cut(arg, "=")
		if name, ok := strings.CutPrefix(flag, "-"); ok && cmd.Flags().Lookup(name) != nil {
			return fmt.Errorf("%s needs two dashes: -%[1]s", flag)
		}
	}
	return nil
}

// A choice is a flag that takes one of a few words.
type choice[T ~string] struct {
	value *T
	names []string
}

func (c *choice[T]) String() string { return string(*c.value) }
func (c *choice[T]) Type() string   { return strings.Join(c.names, "|") }

func (c *choice[T]) Set(s string) error {
	if !slices.Contains(c.names, s) {
		return errors.New("must be one of " + strings.Join(c.names, ", "))
	}
	*c.value = T(s)
	return nil
}

// A checked is a flag that takes the strings that check accepts.
type checked struct {
	value *string
	check func(string) error
}

func (c *checked) String() string { return *c.value }
func (c *checked) Type() string   { return "string" }

func (c *checked) Set(s string) error {
	*c.value = s
	return c.check(s)
}

// A pairs is a repeatable KEY=VALUE flag.
type pairs struct {
	values map[string]string
	form   string
	cut    func(string) (key, value string, ok bool)
	check  func(value string) error // may be nil
}

func (p *pairs) String() string { return "" }
func (p *pairs) Type() string   { return p.form }

func (p *pairs) Set(s string) error {
	key, value, ok := p.cut(s)
	if !ok {
		return errors.New("must have the form " + p.form)
	}
	if earlier, ok := p.values[key]; ok && earlier != value {
		return fmt.Errorf("%s is already given as %s", key, earlier)
	}
	if p.values[key] = value; p.check == nil {
		return nil
	}
	return p.check(value)
}

// cutLast is for a value that cannot hold "=", as an op's name can.
func cutLast(s string) (key, value string, ok bool) {
	i := strings.LastIndexByte(s, '=')
	return s[:max(i, 0)], s[i+1:], i > 0
}

func cutOptional(s string) (key, value string, ok bool) {
	key, value, _ = cutLast(s)
	return key, value, value != ""
}

func cutFirst(s string) (key, value string, ok bool) {
	key, value, ok = strings.Cut(s, "=")
	key = strings.TrimSpace(key)
	return key, value, ok && key != ""
}

func checkGoName(name string) error {
	if !token.IsIdentifier(name) || name == "_" {
		return fmt.Errorf("%q is not a Go name", name)
	}
	return nil
}

func checkExportedName(name string) error {
	if !token.IsIdentifier(name) || !token.IsExported(name) {
		return fmt.Errorf("%q is not an exported Go name", name)
	}
	return nil
}

func completeFiles(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return []string{"td", "json"}, cobra.ShellCompDirectiveFilterFileExt
}

func completeDialects(cmd *cobra.Command, given []string, _ string) ([]string, cobra.ShellCompDirective) {
	install, err := llvm.Find(cmd.Flag("llvm").Value.String())
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	roots, err := install.Roots()
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	roots["passes"] = nil
	for _, name := range given {
		delete(roots, name)
	}
	return slices.Sorted(maps.Keys(roots)), cobra.ShellCompDirectiveNoFileComp
}
