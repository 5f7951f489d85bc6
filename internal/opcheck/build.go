package main

import (
	"context"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
)

const dialectsPath = "github.com/mlirgo/mlirgo/dialects/"

// buildDriver compiles the driver, with the builders that the repository at root has now.
func buildDriver(ctx context.Context, root, output string) error {
	list, err := listBuilders(root)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "opcheck")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	driver := filepath.Join(root, "internal", "opcheck", "driver")
	listFile, overlayFile := filepath.Join(scratch, "list.go"), filepath.Join(scratch, "overlay.json")
	overlay, err := json.Marshal(map[string]any{"Replace": map[string]string{filepath.Join(driver, "list.go"): listFile}})
	if err != nil {
		return err
	}
	for name, content := range map[string][]byte{listFile: []byte(list), overlayFile: overlay} {
		if err := os.WriteFile(name, content, 0o666); err != nil {
			return err
		}
	}
	cmd := exec.CommandContext(ctx, "go", "build", "-overlay", overlayFile, "-ldflags=-s -w", "-o", output, ".")
	cmd.Dir = driver
	if text, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build the driver: %v\n%s", err, text)
	}
	return nil
}

// listBuilders returns the Go file that replaces driver/list.go. It names every
// exported function in the files of ops.
func listBuilders(root string) (string, error) {
	dialects := os.DirFS(filepath.Join(root, "dialects"))
	files, err := fs.Glob(dialects, "*/*_ops_gen.go")
	if err != nil || len(files) == 0 {
		return "", fmt.Errorf("%s has no generated packages under dialects/", root)
	}
	var imports, rows strings.Builder
	for _, name := range files {
		source, err := fs.ReadFile(dialects, name)
		if err != nil {
			return "", err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
		if err != nil {
			return "", err
		}
		alias, before := "_"+file.Name.Name, rows.Len()
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil && f.Name.IsExported() {
				fmt.Fprintf(&rows, "\t{%q, %s.%s, %q, %q},\n", file.Name.Name+"."+f.Name.Name, alias, f.Name.Name,
					paramNames(f), callee(file, f))
			}
		}
		if rows.Len() > before {
			fmt.Fprintf(&imports, "import %s %q\n", alias, dialectsPath+path.Dir(name))
		}
	}
	return fmt.Sprintf("package main\n\n%s\nvar functions = []function{\n%s}\n", &imports, &rows), nil
}

func paramNames(f *ast.FuncDecl) string {
	var names []string
	for _, field := range f.Type.Params.List {
		for _, name := range field.Names {
			names = append(names, name.Name)
		}
	}
	return strings.Join(names, " ")
}

// callee returns the New form that f calls, or "" if it calls none.
func callee(file *ast.File, f *ast.FuncDecl) (name string) {
	ast.Inspect(f.Body, func(n ast.Node) bool {
		if call, ok := n.(*ast.CallExpr); ok {
			if id, ok := call.Fun.(*ast.Ident); ok && strings.HasPrefix(id.Name, "New") {
				name = file.Name.Name + "." + id.Name
			}
		}
		return name == ""
	})
	return name
}
