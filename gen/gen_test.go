package gen_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/gen"
)

const toy = "../testdata/user/installed/toy/ToyOps.td"

func Example() {
	output, err := gen.Generate(context.Background(), gen.Config{Out: "toy", Link: gen.LinkNone}, toy)
	if err != nil {
		log.Fatal(err)
	}
	// Nothing is on disk until output.Write is called.
	for _, drift := range output.Check() {
		fmt.Println(drift.Kind, filepath.ToSlash(drift.Path))
	}
	// Output: missing toy/toy_ops_gen.go
}

func ExampleList() {
	entries, err := gen.List(context.Background(), gen.Config{}, toy)
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range entries {
		fmt.Println(e.Kind, e.Name, e.GoName)
	}
	// Output:
	// dialect toy toy
	// op toy.constant ConstantOp
	// op toy.print PrintOp
}

func TestWriteWritesFiles(t *testing.T) {
	var steps []string
	cfg := gen.Config{Out: filepath.Join(t.TempDir(), "toy"), Progress: func(step string) { steps = append(steps, step) }}
	output, err := gen.Generate(t.Context(), cfg, toy)
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"reading ToyOps.td", "generating toy"}; !slices.Equal(steps, want) {
		t.Errorf("steps = %q, want %q", steps, want)
	}
	if _, err := os.Stat(cfg.Out); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("Generate touched the disk: %v", err)
	}
	if err := output.Write(); err != nil {
		t.Fatal(err)
	}
	var names []string
	for path, content := range output.Files() {
		names = append(names, filepath.Base(path))
		if written, err := os.ReadFile(path); string(written) != string(content) {
			t.Errorf("%s differs from what Files yields: %v", path, err)
		}
	}
	if !slices.Contains(names, "toy_ops_gen.go") {
		t.Errorf("files = %q", names)
	}
}

func TestBadConfig(t *testing.T) {
	for want, cfg := range map[string]gen.Config{
		"static":  {Link: "static"},
		"verbose": {Docs: "verbose"},
		"a b":     {Package: "a b"},
		"lower":   {Renames: map[string]string{"toy.print": "lower"}},
	} {
		cfg.Out = t.TempDir()
		if _, err := gen.Generate(t.Context(), cfg, toy); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%+v: got %v", cfg, err)
		}
	}
	if _, err := gen.Generate(t.Context(), gen.Config{}, "-"); !strings.Contains(fmt.Sprint(err), "Config.Stdin") {
		t.Errorf("no Stdin: got %v", err)
	}
	if _, err := gen.Upstream(t.Context(), gen.Config{Package: "p"}); !strings.Contains(fmt.Sprint(err), "take only") {
		t.Errorf("a Package for Upstream: got %v", err)
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := gen.Upstream(ctx, gen.Config{Progress: func(string) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
