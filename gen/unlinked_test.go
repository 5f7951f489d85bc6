package gen

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

// loadRenamed loads an upstream dialect under its name with an "x" in front, which MLIR does not know.
func loadRenamed(t *testing.T, dialect, root string) *ods.Dialect {
	t.Helper()
	text := mlirtest.DumpJSON(t, filepath.Join(mlirtest.Install(t).Dir, "include/mlir/Dialect", root))
	text = regexp.MustCompile(`"name":\s*"`+dialect+`"`).ReplaceAllString(text, `"name":"x`+dialect+`"`)
	dump, err := tblgenjson.Read(root, strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	d, err := ods.Load([]*tblgenjson.Dump{dump}, "x"+dialect)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestUnlinkedOpsAreVerified(t *testing.T) {
	module := mlirtest.NewModule(t)
	module.Copy(mlirtest.Path(t, "testdata/unlinked"))
	for _, d := range []*ods.Dialect{
		load(t, "", mlirtest.Path(t, "testdata/unlinked/Checked.td")),
		loadRenamed(t, "arith", "Arith/IR/ArithOps.td"),
		loadRenamed(t, "cf", "ControlFlow/IR/ControlFlowOps.td"),
		loadRenamed(t, "scf", "SCF/IR/SCFOps.td"),
	} {
		for _, file := range generate(t, d, Config{}) {
			module.Write(d.Name+"/"+file.Name, string(file.Content))
		}
	}
	module.Go("test", ".")
	module.Lint()
}
