package mistakes

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/jit"
)

// TestAPIListIsWhole compares what TestAPI calls with the source of the packages.
func TestAPIListIsWhole(t *testing.T) {
	listed := map[string]bool{}
	for _, sample := range append(newFixture(t).samples(), new(jit.Engine)) {
		listed[strings.TrimPrefix(reflect.TypeOf(sample).String(), "*")] = true
	}
	ast.Inspect(parseGo(t, "api_samples_test.go"), func(n ast.Node) bool {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			listed[fmt.Sprint(selector.X, ".", selector.Sel)] = true
		}
		return true
	})
	// These hold nothing of MLIR's.
	plain := regexp.MustCompile(`^(mlir\.(Error|Diagnostic|Position|Severity|\w+Kind|Arity)|jit\.MemRef|convert\.Decline)$`)
	for _, pkg := range []string{"mlir", "pass", "rewrite", "script", "convert", "analysis", "jit"} {
		files, _ := filepath.Glob("../../" + pkg + "/*.go")
		if len(files) == 0 {
			t.Errorf("package %s has no source", pkg)
		}
		for _, file := range slices.DeleteFunc(files, func(file string) bool { return strings.HasSuffix(file, "_test.go") }) {
			for _, decl := range parseGo(t, file).Decls {
				fn, ok := decl.(*ast.FuncDecl)
				if !ok || !fn.Name.IsExported() {
					continue
				}
				if name := ownerName(fn); ast.IsExported(name) && !listed[pkg+"."+name] && !plain.MatchString(pkg+"."+name) {
					t.Errorf("add %s.%s to api_samples_test.go", pkg, name)
				}
			}
		}
	}
}

func parseGo(t *testing.T, file string) *ast.File {
	parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

// ownerName returns the name of a function, or of a method's type.
func ownerName(fn *ast.FuncDecl) string {
	if fn.Recv != nil {
		for n := range ast.Preorder(fn.Recv.List[0].Type) {
			if name, ok := n.(*ast.Ident); ok {
				return name.Name
			}
		}
	}
	return fn.Name.Name
}
