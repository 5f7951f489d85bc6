package folder

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// A Function is a hand-written function or method outside the package's tests.
// It is read from the syntax alone, since the package need not compile yet.
type Function struct {
	Name     string // "Type.method" for a method
	Position string // "file:line"
	Used     bool   // something in the package, its tests included, names it

	receiver        string // "" for a function
	params, results []string
	opaque          bool // its signature has names whose meaning only the type checker knows
}

// Functions returns the hand-written functions and methods, sorted by name.
func (f *Folder) Functions() []Function {
	var functions []Function
	uses, aliases := map[string]bool{}, map[string]bool{}
	for _, src := range f.handWritten {
		noteNames(src.syntax, uses, aliases)
	}
	for _, src := range f.handWritten {
		for _, decl := range src.syntax.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && !strings.HasSuffix(src.path, "_test.go") {
				functions = append(functions, src.function(fn, uses, aliases))
			}
		}
	}
	slices.SortStableFunc(functions, func(a, b Function) int { return strings.Compare(a.Name, b.Name) })
	return functions
}

// noteNames records the names that a file uses, and the aliases that it declares.
func noteNames(file *ast.File, uses, aliases map[string]bool) {
	var declaring *ast.Ident
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			declaring = node.Name
		case *ast.TypeSpec:
			aliases[node.Name.Name] = aliases[node.Name.Name] || node.Assign != token.NoPos
		case *ast.Ident:
			uses[node.Name] = uses[node.Name] || node != declaring
		}
	}
}

func (src source) function(fn *ast.FuncDecl, uses, aliases map[string]bool) Function {
	function := Function{
		Name:     receiverPrefix(fn) + fn.Name.Name,
		Position: fmt.Sprintf("%s:%d", src.path, src.positions.Position(fn.Name.Pos()).Line),
		Used:     uses[fn.Name.Name],
		receiver: strings.Join(typesOf(fn.Recv), ""),
		params:   typesOf(fn.Type.Params),
		results:  typesOf(fn.Type.Results),
		opaque:   fn.Type.TypeParams != nil,
	}
	for node := range ast.Preorder(fn.Type) {
		if name, ok := node.(*ast.Ident); ok && aliases[name.Name] {
			function.opaque = true
		}
	}
	return function
}

func typesOf(fields *ast.FieldList) (list []string) {
	if fields == nil {
		return nil
	}
	for _, field := range fields.List {
		list = append(list, slices.Repeat([]string{types.ExprString(field.Type)}, max(len(field.Names), 1))...)
	}
	return list
}

var qualifier = regexp.MustCompile(`\w+\.`)

// Matches reports whether the function may have these types, a method's receiver
// being its first parameter. It goes by their names without packages, which a
// file may import under any name, and leaves the rest to the compiler.
func (f *Function) Matches(params, results []string) bool {
	own := f.params
	if f.receiver != "" {
		own = append([]string{f.receiver}, own...)
	}
	same := func(a, b string) bool {
		return f.opaque || qualifier.ReplaceAllString(a, "") == qualifier.ReplaceAllString(b, "")
	}
	return slices.EqualFunc(own, params, same) && slices.EqualFunc(f.results, results, same)
}
