package compat_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

const nativeFolder = "runtime/internal/native/"

// eachProductFile calls check with each source file that is no test, example or generated file. file is nil unless it is Go.
func eachProductFile(t *testing.T, check func(name string, file *ast.File)) {
	root := os.DirFS(mlirtest.Path(t, "."))
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (slices.Contains([]string{"testdata", "examples", "build", ".git"}, entry.Name())):
			return fs.SkipDir
		case slices.Contains([]string{".c", ".h", ".cc", ".cpp"}, path.Ext(name)):
			check(name, nil)
		case path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go") && !strings.HasSuffix(name, "_gen.go"):
			source, err := fs.ReadFile(root, name)
			if err != nil {
				return err
			}
			check(name, parseGo(t, name, string(source)))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func parseGo(t *testing.T, name, source string) *ast.File {
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func imports(file *ast.File) (paths []string) {
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		paths = append(paths, imported)
	}
	return paths
}

func TestOnlyNativeTouchesC(t *testing.T) {
	functionOfMLIR, seen := regexp.MustCompile(`^mlir[A-Z]`), 0
	eachProductFile(t, func(name string, file *ast.File) {
		if file != nil && !slices.Contains(imports(file), "C") {
			return
		}
		if seen++; !strings.HasPrefix(name, nativeFolder) {
			t.Errorf("%s has C, which belongs under %s", name, nativeFolder)
		}
		if file == nil {
			return
		}
		for node := range ast.Preorder(file) {
			if s, ok := node.(*ast.SelectorExpr); ok && fmt.Sprint(s.X) == "C" && functionOfMLIR.MatchString(s.Sel.Name) {
				t.Errorf("%s calls %s, which must go through calls.txt", name, s.Sel.Name)
			}
		}
	})
	if seen == 0 {
		t.Error("found no C at all")
	}
}

// hooksIn finds the two halves of a global hook: a variable that waits for a
// function, and an assignment to a variable of another of our packages.
func hooksIn(file *ast.File) (hooks []string) {
	holdsCode := func(typ ast.Expr) (found bool) {
		for node := range ast.Preorder(typ) {
			switch node.(type) {
			case *ast.FuncType, *ast.InterfaceType:
				found = true
			}
		}
		return found
	}
	for _, decl := range file.Decls {
		if vars, ok := decl.(*ast.GenDecl); ok && vars.Tok == token.VAR {
			for _, spec := range vars.Specs {
				v := spec.(*ast.ValueSpec)
				if v.Type != nil && v.Values == nil && holdsCode(v.Type) {
					hooks = append(hooks, "the variable "+v.Names[0].Name)
				}
			}
		}
	}
	for node := range ast.Preorder(file) {
		if assignment, ok := node.(*ast.AssignStmt); ok && assignment.Tok != token.DEFINE {
			for _, target := range assignment.Lhs {
				if name := foreignVariable(file, target); name != "" {
					hooks = append(hooks, "an assignment to "+name)
				}
			}
		}
	}
	return hooks
}

// foreignVariable returns the variable of another of our packages that target is or lies in, or "".
func foreignVariable(file *ast.File, target ast.Expr) string {
	switch e := target.(type) {
	case *ast.IndexExpr:
		return foreignVariable(file, e.X)
	case *ast.SelectorExpr:
		qualifier, ok := e.X.(*ast.Ident)
		if !ok {
			return foreignVariable(file, e.X)
		}
		for _, imported := range imports(file) {
			if strings.HasPrefix(imported, mlirtest.ModulePath) && path.Base(imported) == qualifier.Name && e.Sel.IsExported() {
				return qualifier.Name + "." + e.Sel.Name
			}
		}
	}
	return ""
}

func TestCallsRunDownward(t *testing.T) {
	eachProductFile(t, func(name string, file *ast.File) {
		if file != nil && strings.HasPrefix(name, "runtime/") {
			for _, hook := range hooksIn(file) {
				t.Errorf("%s has %s; pass what a lower layer needs as a value", name, hook)
			}
		}
	})
}

func TestHooksAreFound(t *testing.T) {
	for _, code := range []string{
		"var Hooks struct{ NewError func() error }",
		"var wrap func(int) any",
		"var verifier interface{ Verify() }",
		"func init() { core.Hooks.NewError = nil }",
		"func init() { core.Movables[t] = m }",
	} {
		file := parseGo(t, "sample.go", "package p\nimport \""+mlirtest.ModulePath+"/runtime/internal/core\"\n"+code)
		if len(hooksIn(file)) != 1 {
			t.Errorf("%s: found %q", code, hooksIn(file))
		}
	}
}
