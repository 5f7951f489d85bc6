// Syntaxcheck proves the syntax of --link=go against MLIR's own dialects.
//
//	go run ./internal/syntaxcheck DIR
//
// generates each upstream dialect under another name, with --link=go --partial and
// no hooks, as "make corpus-syntax" does. It counts the ops that get their syntax.
// Then it builds a program from those packages and package compare, which checks
// every such op in the .mlir files under DIR.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/gen"
	"github.com/mlirgo/mlirgo/internal/llvm"
	"github.com/mlirgo/mlirgo/internal/syntaxcheck/job"
)

const (
	module = "github.com/mlirgo/mlirgo/"
	// The underscore hides it from "./...". It stays, so that the next run compiles less.
	folder = "build/_syntaxcheck"
	// leastShare of the purely declarative ops must need no hook.
	leastShare = 0.9
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: syntaxcheck DIR")
		os.Exit(2)
	}
	if err := run(context.Background(), os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "syntaxcheck:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, corpus string) error {
	install, err := llvm.Find("")
	if err != nil {
		return err
	}
	roots, err := install.Roots()
	if err != nil {
		return err
	}
	delete(roots, "builtin")
	work := job.Job{Corpus: corpus, Dialects: slices.Sorted(maps.Keys(roots)), Ops: map[string]bool{}}
	if work.Opt, err = install.Tool("mlir-opt"); err != nil {
		return err
	}
	counts := map[bool]*census{
		false: {what: "have a purely declarative format", causes: map[string][]string{}},
		true:  {what: "more have one that overrides hasCustomAssemblyFormat", causes: map[string][]string{}},
	}
	source := "package main\n\nimport \"" + module + "internal/syntaxcheck/compare\"\n"
	for _, dialect := range work.Dialects {
		out := folder + "/" + dialect
		if err := generate(ctx, install, dialect, roots[dialect], out, &work, counts); err != nil {
			return err
		}
		source += fmt.Sprintf("import _ %q\n", module+out)
	}
	var shortfall error
	if share := counts[false].report(); share < leastShare {
		shortfall = fmt.Errorf("fewer than %.0f%% of the declarative ops get their syntax", 100*leastShare)
	}
	counts[true].report()
	if err := os.WriteFile(folder+"/main.go", []byte(source+"\nfunc main() { compare.Main() }\n"), 0o666); err != nil {
		return err
	}
	input, err := json.Marshal(work)
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, "go", "run", "./"+folder)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(string(input)), os.Stdout, os.Stderr
	return errors.Join(shortfall, cmd.Run())
}

// generate writes the package of a renamed dialect, and notes which of its ops have their syntax.
func generate(ctx context.Context, install *llvm.Install, dialect string, roots []string, out string, work *job.Job, counts map[bool]*census) error {
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var files []string
	formats := map[string]format{}
	for i, root := range roots {
		dump, err := renamedDump(ctx, install, root, dialect, formats)
		if err != nil {
			return fmt.Errorf("%s: %w", root, err)
		}
		files = append(files, filepath.Join(out, fmt.Sprint(i, ".json")))
		if err := os.WriteFile(files[i], dump, 0o666); err != nil {
			return err
		}
	}
	config := gen.Config{Out: out, Dialect: job.Prefix + dialect, Link: gen.LinkGo, Partial: true, Docs: gen.DocsFacts}
	output, err := gen.Generate(ctx, config, files...)
	if err != nil {
		return err
	}
	if err := output.Write(); err != nil {
		return err
	}
	entries, err := gen.List(ctx, config, files...)
	if err != nil {
		return err
	}
	lacks := map[string]string{}
	for _, e := range entries {
		if e.Kind == "generic" {
			lacks[strings.TrimPrefix(e.Name, job.Prefix)] = e.Note
		}
	}
	for op, format := range formats {
		if lacks[op] == "" {
			work.Ops[op] = true
		}
		if !strings.Contains(format.text, "custom<") {
			counts[format.overrides].add(op, lacks[op])
		}
	}
	return nil
}

// A census counts the ops whose formats are purely declarative.
type census struct {
	what           string
	total, lacking int
	causes         map[string][]string
}

// add takes what "mlir-go-gen list" says of an op that has only its generic form, or "".
func (c *census) add(op, note string) {
	if c.total++; note == "" {
		return
	}
	cause := "a type or attribute that it takes apart has its syntax in C++"
	for hook, meaning := range map[string]string{
		".typeOf":             "a type that its format leaves out is computed by C++",
		".inferResultTypes":   "its results are inferred by C++",
		".implicitTerminator": "its .td file does not include its implicit terminator",
	} {
		if strings.Contains(note, hook) {
			cause = meaning
		}
	}
	c.lacking, c.causes[cause] = c.lacking+1, append(c.causes[cause], op)
}

// report returns the share of the ops that need no hook.
func (c *census) report() float64 {
	share := float64(c.total-c.lacking) / float64(c.total)
	fmt.Printf("%d ops %s, and %d of them (%.1f%%) get their syntax with no hook.\n", c.total, c.what, c.total-c.lacking, 100*share)
	for _, cause := range slices.Sorted(maps.Keys(c.causes)) {
		byDialect := map[string]int{}
		for _, op := range c.causes[cause] {
			dialect, _, _ := strings.Cut(op, ".")
			byDialect[dialect]++
		}
		fmt.Printf("%5d: %s: %s\n", len(c.causes[cause]), cause, strings.Trim(fmt.Sprint(byDialect)[len("map"):], "[]"))
	}
	return share
}
