package gen

import (
	"bytes"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/gen/internal/catalog"
	"github.com/mlirgo/mlirgo/gen/internal/folder"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/printer"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

func loadFixture(t *testing.T, name string) *ods.Dialect {
	t.Helper()
	return load(t, "", mlirtest.Path(t, "testdata/ods/"+name+"/"+strings.ToUpper(name[:1])+name[1:]+".td"))
}

// rendered is the files of a package.
type rendered []printer.File

func render(d *ods.Dialect, c Config) (rendered, error) {
	p, err := c.plan(d, catalog.Committed(), new(folder.Folder))
	if err != nil {
		return nil, err
	}
	return p.print()
}

func list(d *ods.Dialect, c Config) ([]Entry, error) {
	p, err := c.plan(d, catalog.Committed(), new(folder.Folder))
	if err != nil {
		return nil, err
	}
	return entries(p.pkg), nil
}

func generate(t *testing.T, d *ods.Dialect, o Config) rendered {
	t.Helper()
	pkg, err := render(d, o)
	if err != nil {
		t.Fatal(err)
	}
	return pkg
}

// source returns all of a package's code.
func (p rendered) source() string {
	var all []byte
	for _, file := range p {
		all = append(all, file.Content...)
	}
	return string(all)
}

func TestFixturesRunOnMLIR(t *testing.T) {
	module := mlirtest.NewModule(t)
	for folder, fixture := range map[string]string{
		"awkward": "awkward", "formats": "formats", "hostile": "hostile", "kinds": "kinds", "kindstwin": "kinds", "shapes": "shapes",
	} {
		for _, file := range generate(t, loadFixture(t, fixture), Config{}) {
			module.Write(folder+"/"+file.Name, string(file.Content))
		}
	}
	for _, name := range []string{"ods_test.go", "formats_test.go"} {
		tests, err := os.ReadFile(mlirtest.Path(t, "testdata/ods/"+name))
		if err != nil {
			t.Fatal(err)
		}
		module.Write(name, string(tests))
	}
	module.Go("test", "./...")
	module.Lint()

	module.Go("generate", "./...")
	if made, _ := filepath.Glob(module.Path("*/generated-by-ods")); len(made) > 0 {
		t.Errorf("ODS text ran as a directive, and made %s", made)
	}
}

// checkText checks that gofmt leaves a package alone, and that it has no
// directive and no block comment.
func checkText(t *testing.T, pkg rendered) {
	t.Helper()
	for _, file := range pkg {
		if formatted, err := format.Source(file.Content); err != nil || !bytes.Equal(formatted, file.Content) {
			t.Errorf("gofmt changes %s: %v", file.Name, err)
		}
		header, isLean := printer.Header+"\n", strings.HasSuffix(file.Name, "_lean_gen.go")
		if isLean {
			header += "//go:build mlirgo_lean\n"
		}
		if !bytes.HasPrefix(file.Content, []byte(header+"\n")) {
			t.Errorf("%s does not start with the header", file.Name)
		}
		if isLean {
			continue // it has C and no prose
		}
		syntax, err := parser.ParseFile(token.NewFileSet(), file.Name, file.Content, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for _, group := range syntax.Comments {
			for _, comment := range group.List {
				rest := strings.TrimPrefix(comment.Text, "//")
				if rest != "" && rest[0] != ' ' && rest[0] != '\t' || strings.HasPrefix(strings.TrimSpace(rest), "+build") {
					t.Errorf("%s has the comment %q", file.Name, comment.Text)
				}
			}
		}
	}
}

func TestHostileTextStaysText(t *testing.T) {
	d := loadFixture(t, "hostile")
	// TableGen's syntax cannot spell these, but a dump can.
	d.Ops[0].Description += "\n\x00\ufeff\u202e\r//go:build ignore\xff\f+build ignore"
	d.Name = "../_hostile/x_test"
	for _, docs := range []Docs{DocsFull, DocsFacts} {
		pkg := generate(t, d, Config{Docs: docs})
		checkText(t, pkg)
		if got, want := strings.Contains(pkg.source(), "Grüße, 世界"), docs == DocsFull; got != want {
			t.Errorf("--docs=%s: has the description: %t", docs, got)
		}
		for _, file := range pkg {
			if !strings.HasPrefix(file.Name, "hostile_x_test_") || !strings.HasSuffix(file.Name, "_gen.go") {
				t.Errorf("got the file name %q", file.Name)
			}
		}
	}
}

// The committed packages have no upstream prose, so this is the test of it.
func TestUpstreamProseIsStable(t *testing.T) {
	for _, d := range upstreamDialects(t) {
		checkText(t, generate(t, d, Config{Docs: DocsFull}))
	}
}
