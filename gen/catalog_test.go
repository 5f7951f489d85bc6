package gen

import (
	"flag"
	"maps"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/mlirgo/mlirgo/gen/internal/catalog"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

var update = flag.Bool("update", false, "rewrite upstream.txt")

var upstream struct {
	sync.Once
	dialects []*ods.Dialect
}

// upstreamDialects loads every dialect of the installed MLIR, once.
func upstreamDialects(t *testing.T) []*ods.Dialect {
	upstream.Do(func() {
		roots, err := mlirtest.Install(t).Roots()
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range slices.Sorted(maps.Keys(roots)) {
			upstream.dialects = append(upstream.dialects, load(t, name, roots[name]...))
		}
	})
	return upstream.dialects
}

func load(t *testing.T, dialect string, files ...string) *ods.Dialect {
	t.Helper()
	var dumps []*tblgenjson.Dump
	for _, file := range files {
		dumps = append(dumps, mlirtest.Dump(t, file))
	}
	d, err := ods.Load(dumps, dialect)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestCatalogMatchesInstall(t *testing.T) {
	want := catalog.New(catalog.CommittedPath, upstreamDialects(t)).Text()
	if *update {
		if err := os.WriteFile("internal/catalog/upstream.txt", []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if catalog.Committed().Text() != want {
		t.Error("upstream.txt does not describe the installed MLIR 22; run this test with -update")
	}
}
