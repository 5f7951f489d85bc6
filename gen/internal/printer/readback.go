package printer

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/names"
)

// linkName returns the constant of mlirimpl for a way to link.
func linkName(link names.Link) string { return "Link" + names.Camel(string(link)) }

// ReadTable returns the name and the link in the dialect's table that a
// generated file declares, or zeros if it declares none.
func ReadTable(source []byte) (dialect string, link names.Link) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		return "", ""
	}
	for node := range ast.Preorder(file) {
		table, ok := node.(*ast.CompositeLit)
		if !ok || table.Type == nil || types.ExprString(table.Type) != "mlirimpl.Dialect" {
			continue
		}
		fields := map[string]string{}
		for _, element := range table.Elts {
			if field, ok := element.(*ast.KeyValueExpr); ok {
				fields[types.ExprString(field.Key)] = types.ExprString(field.Value)
			}
		}
		dialect, _ = strconv.Unquote(fields["Name"])
		return dialect, names.Link(strings.ToLower(strings.TrimPrefix(fields["Link"], "mlirimpl.Link")))
	}
	return "", ""
}
