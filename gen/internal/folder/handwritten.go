package folder

import (
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"strings"
)

// A source is a hand-written Go file.
type source struct {
	path      string
	pkg       string
	decls     []declaration
	syntax    *ast.File
	positions *token.FileSet
}

type declaration struct {
	name string // "Type.Method" for a method
	line int
}

// parseSource reports false for a file that is not part of the package.
// It makes do with a file that has syntax errors, which are the compiler's to report.
func parseSource(path string, content []byte) (source, bool) {
	positions := token.NewFileSet()
	file, _ := parser.ParseFile(positions, path, content, parser.SkipObjectResolution|parser.ParseComments)
	if file == nil || file.Name.Name == "" || ignored(file) {
		return source{}, false
	}
	src := source{path: path, pkg: file.Name.Name, syntax: file, positions: positions}
	if strings.HasSuffix(path, "_test.go") && strings.HasSuffix(src.pkg, "_test") {
		return source{}, false
	}
	add := func(prefix string, name *ast.Ident) {
		if name.Name != "_" && prefix+name.Name != "init" {
			src.decls = append(src.decls, declaration{prefix + name.Name, positions.Position(name.Pos()).Line})
		}
	}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			add(receiverPrefix(n), n.Name)
		case *ast.TypeSpec:
			add("", n.Name)
		case *ast.ValueSpec:
			for _, name := range n.Names {
				add("", name)
			}
		}
		return false
	})
	return src, true
}

// ignored reports whether a build constraint keeps a file out of every build,
// by the conventions for generator scripts and lists of tools.
func ignored(file *ast.File) bool {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if comment.Pos() > file.Package {
				return false
			}
			if expr, err := constraint.Parse(comment.Text); err == nil {
				return expr.String() == "ignore" || expr.String() == "tools"
			}
		}
	}
	return false
}

// receiverPrefix returns "Type." for a method, and "" for a function.
func receiverPrefix(fn *ast.FuncDecl) string {
	if fn.Recv != nil && len(fn.Recv.List) > 0 {
		for n := range ast.Preorder(fn.Recv.List[0].Type) {
			if name, ok := n.(*ast.Ident); ok {
				return name.Name + "."
			}
		}
	}
	return ""
}

// PackageName returns the package of the hand-written files, or "" if there are none.
func (f *Folder) PackageName() string {
	if len(f.handWritten) == 0 {
		return ""
	}
	return f.handWritten[0].pkg
}

// Declared returns the hand-written top-level names, and methods as "Type.Method".
func (f *Folder) Declared() map[string]bool {
	declared := map[string]bool{}
	for _, src := range f.handWritten {
		for _, d := range src.decls {
			declared[d.name] = true
		}
	}
	return declared
}

func (f *Folder) clashes(pkg string, declared []string) []error {
	if len(f.handWritten) == 0 {
		return nil
	}
	generated := make(map[string]bool, len(declared))
	for _, name := range declared {
		generated[name] = true
	}
	var errs []error
	for _, src := range f.handWritten {
		if src.pkg != pkg {
			errs = append(errs, fmt.Errorf("%s: is in package %s, but the generated files would be in package %s; change --package or --out", src.path, src.pkg, pkg))
			continue
		}
		for _, d := range src.decls {
			if generated[d.name] {
				errs = append(errs, fmt.Errorf("%s:%d: %s clashes with a generated name; rename it, or rename the generated one with --rename", src.path, d.line, d.name))
			}
		}
	}
	return errs
}
