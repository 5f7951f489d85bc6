// Package compare checks that renamed dialects, which the program imports, print
// and parse a corpus as the upstream ones do.
package compare

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/internal/syntaxcheck/job"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Main does the job on standard input.
func Main() {
	log.SetFlags(0)
	c := comparison{kinds: map[string]bool{}}
	if err := json.NewDecoder(os.Stdin).Decode(&c.Job); err != nil {
		log.Fatal(err)
	}
	names := strings.Join(c.Dialects, "|")
	// These are in the names of types and attributes, of ops, and of a dictionary's entries.
	for _, pattern := range []string{`([!#])((?:%s)[.<])`, `(")((?:%s)\.[\w.]+"\()`, `(\{|, )((?:%s)\.\w)`} {
		c.dialectNames = append(c.dialectNames, regexp.MustCompile(fmt.Sprintf(pattern, names)))
	}
	files, failed := 0, 0
	err := filepath.WalkDir(c.Corpus, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".mlir" {
			return err
		}
		var fault error
		if panicked := mlir.Try(func() { fault = c.file(path) }); panicked != nil || fault != nil {
			failed++
			fmt.Printf("%s: %.2000v\n", path, errors.Join(panicked, fault))
		}
		files++
		return nil
	})
	fmt.Printf("%d ops of %d kinds in %d files were compared; %d print differently. %d files fail.\n", c.ops, len(c.kinds), files, c.different, failed)
	if err != nil || failed > 0 || c.ops == 0 {
		log.Fatal(errors.Join(err, errors.New("the comparison failed")))
	}
}

type comparison struct {
	job.Job
	dialectNames []*regexp.Regexp

	ops, different int
	kinds          map[string]bool
}

func (c *comparison) opt(path string, flags ...string) (string, error) {
	text, err := exec.Command(c.Opt, append(flags, "--mlir-print-local-scope", path)...).Output()
	return strings.TrimSpace(string(text)), err
}

func (c *comparison) file(path string) error {
	ctx := mlir.NewContext()
	defer ctx.Close()

	// Only the library can print one op at a time, so first make sure that it prints as mlir-opt does.
	custom, err := c.opt(path)
	if err != nil {
		return fmt.Errorf("mlir-opt: %w", err)
	}
	theirs, err := ctx.ParseFile(path)
	if err != nil {
		return err
	}
	if strings.TrimSpace(theirs.Operation().Text(mlir.PrintOpts{LocalScope: true})) != custom {
		return errors.New("the library does not print it as mlir-opt does")
	}

	ours, err := c.renamed(theirs)
	if err != nil {
		return err
	}
	// A custom form may drop an attribute that has its default, so theirs says what to expect.
	// Where upstream cannot read its own text, nothing may be dropped.
	again := ours
	if reread, err := ctx.ParseModule(custom); err == nil {
		if again, err = c.renamed(reread); err != nil {
			return err
		}
	}
	return errors.Join(c.eachOp(theirs.Operation(), ours.Operation()), parseBack(ours, again))
}

// renamed returns the same IR in the generated dialects.
func (c *comparison) renamed(m *mlir.Module) (*mlir.Module, error) {
	text := m.Operation().Text(mlir.PrintOpts{Generic: true, LocalScope: true})
	for _, name := range c.dialectNames {
		text = name.ReplaceAllString(text, "${1}"+job.Prefix+"$2")
	}
	m, err := m.Context().ParseModule(text)
	if err != nil {
		return nil, fmt.Errorf("renamed: %w", err)
	}
	return m, nil
}

func (c *comparison) eachOp(theirs, ours mlir.Operation) error {
	var errs []error
	twins := slices.Collect(ours.Preorder())
	for i, op := range slices.Collect(theirs.Preorder()) {
		if !c.Ops[op.Name()] {
			continue
		}
		// Regions count too, unless an op in them has only its generic form here.
		opts := mlir.PrintOpts{LocalScope: true}
		for inner := range op.Preorder() {
			opts.SkipRegions = opts.SkipRegions || !c.Ops[inner.Name()]
		}
		c.ops, c.kinds[op.Name()] = c.ops+1, true
		if want, got := renumbered(op.Text(opts)), renumbered(strings.ReplaceAll(twins[i].Text(opts), job.Prefix, "")); got != want {
			c.different++
			errs = append(errs, fmt.Errorf("\n  want %s\n  got  %s", want, got))
		}
	}
	return errors.Join(errs...)
}

var valueName = regexp.MustCompile(`%[\w$.-]+(#\d+)?`)

// renumbered names the values in order, since C++ chooses names such as %cst, and
// which results to group. It drops what precedes the op's name, which is no part of a format.
func renumbered(text string) string {
	var out strings.Builder
	numbers, count := map[string]int{}, 0
	for line := range strings.Lines(text) {
		// Sibling regions use a name again, and not the same one on both sides.
		defined := results.FindString(line)
		if strings.HasPrefix(strings.TrimSpace(line), "^") {
			defined = line
		}
		for _, name := range valueName.FindAllString(defined, -1) {
			maps.DeleteFunc(numbers, func(known string, _ int) bool { return known == name || strings.HasPrefix(known, name+"#") })
		}
		out.WriteString(valueName.ReplaceAllStringFunc(results.ReplaceAllString(line, "$1"), func(name string) string {
			if numbers[name] == 0 {
				count++
				numbers[name] = count
			}
			return fmt.Sprint("%", numbers[name])
		}))
	}
	return out.String()
}

var results = regexp.MustCompile(`^( *)%[^=(]*= `)

// parseBack checks that m's custom form gives m again, or else what upstream's gives.
func parseBack(m, upstream *mlir.Module) error {
	again, err := m.Context().ParseModule(m.String())
	if err != nil {
		return fmt.Errorf("its custom form does not parse: %w", err)
	}
	lines := func(m *mlir.Module) []string {
		return strings.Split(m.Operation().Text(mlir.PrintOpts{Generic: true, LocalScope: true}), "\n")
	}
	want, alike, got := lines(m), lines(upstream), lines(again)
	if len(got) != len(want) {
		return fmt.Errorf("its custom form parses as %d lines of IR, not %d", len(got), len(want))
	}
	for i := range want {
		if got[i] != want[i] && (i >= len(alike) || got[i] != alike[i]) {
			return fmt.Errorf("its custom form parses as other IR:\n  want %s\n  got  %s", want[i], got[i])
		}
	}
	return nil
}
