package host

import (
	"fmt"
	"slices"
	"sync"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/models"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/internal/verify"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A nodeModel is all that the tables say of a type or an attribute.
type nodeModel struct {
	host   *hosted
	index  int
	isType bool
	def    *table.NodeDef
	row    *table.NodeDefinition
	params []table.Param

	// A wrapper is passed as its node is.
	verify   func(*core.Node) error
	asmAlias func(*core.Node) string
}

// nodeModels has each *nodeModel under its *table.Format, and under its native.TypeID, which all contexts share.
var nodeModels sync.Map

func newNodeModel(h *hosted, index int, isType bool, def *table.NodeDef, row *table.NodeDefinition) nodeModel {
	m := nodeModel{host: h, index: index, isType: isType, def: def, row: row, params: def.Format.Params}
	if def.Syntax != nil && def.Syntax.KeepsText {
		m.params = []table.Param{{Name: "text", Kind: table.KindText}}
	}
	take(&m.verify, row.Verify)
	take(&m.asmAlias, row.AsmAlias)
	return m
}

func modelOf(n *core.Node) *nodeModel {
	m, _ := nodeModels.Load(n.TypeID())
	return m.(*nodeModel)
}

// Mnemonic tells the class of a type or attribute, whose syntax need not show it.
func (h *hosted) Mnemonic(id native.TypeID) string {
	if m, ok := nodeModels.Load(id); ok {
		return m.(*nodeModel).def.Mnemonic
	}
	return ""
}

func (m *nodeModel) name() string { return m.host.table.Name + "." + m.def.Mnemonic }

func (m *nodeModel) register(c *core.Context, dialect native.Dialect) {
	n := c.Native()
	named := func(name string) int {
		return slices.IndexFunc(m.params, func(p table.Param) bool { return p.Name == name })
	}
	var alias native.Identifier
	if m.row.Alias != "" {
		alias = c.Identifier(m.row.Alias)
	}
	model := models.NewNodeModel(n, dialect, named(m.row.Shape), named(m.row.Element), named(m.row.Type), alias, m.asmAlias != nil)
	for i := range m.params {
		p, depth := &m.params[i], 0
		for ; p.Kind == table.KindList; p = p.Elem {
			depth++
		}
		holds := map[table.ValueKind]int{table.KindType: models.HoldsTypes, table.KindAttribute: models.HoldsAttrs}[p.Kind]
		models.AddParameter(n, model, holds, depth)
	}
	for _, trait := range m.row.Traits {
		models.AddNodeTrait(n, model, trait)
	}
	for _, name := range m.def.Interfaces {
		models.AddNodeInterface(n, model, name)
	}
	nodeModels.Store(models.RegisterNode(n, dialect, model, m.isType, m.name()), m)
}

// Construct returns the type or attribute that has the given parameters, and panics if there is none.
func Construct(c *core.Context, format *table.Format, args []any) *core.Node {
	c.Native()
	m, ok := nodeModels.Load(format)
	if !ok {
		for d := range table.Dialects() {
			if d.Link == table.LinkGo && d.Name == format.Dialect {
				hostOf(d)
			}
		}
		m, _ = nodeModels.Load(format)
	}
	model := m.(*nodeModel)
	n, err := stateOf(c).make(model, args)
	if err != nil {
		sigil := map[bool]string{true: "!", false: "#"}[model.isType]
		failure := diag.Wrapped("cannot make "+sigil+model.name(), err)
		if failure.Caller != (diag.Position{}) { // the line in its verifier
			panic(failure)
		}
		diag.Panic(failure)
	}
	return n
}

// Make is Construct for the parser.
func (s *state) Make(d *table.Dialect, def *table.NodeDef, _ bool, params []any) (*core.Node, error) {
	m, _ := nodeModels.Load(def.Format)
	return s.make(m.(*nodeModel), params)
}

func (s *state) make(m *nodeModel, args []any) (*core.Node, error) {
	c := s.ctx
	values := make([]any, len(m.params))
	key := make([]byte, 0, 128)
	for i := range values {
		var err error
		if values[i], err = canonicalParam(c, &m.params[i], args[i]); err != nil {
			return nil, fmt.Errorf("parameter %s %w", m.params[i].Name, err)
		}
		key = appendKey(key, values[i])
	}
	if n := c.Made(m.def.Format, key); n != nil {
		return n, nil
	}
	if err := c.NeedDialect(m.host.table.Name); err != nil {
		return nil, err
	}
	stored := make([]native.Attr, len(values))
	for i, value := range values {
		stored[i] = store(c, &m.params[i], value)
	}
	address := models.MakeNode(c.Native(), c.Native().ContextGetOrLoadDialect(m.host.table.Name), m.index, m.isType, stored)
	var n *core.Node
	if m.isType {
		n = c.Type(native.Type(address))
	} else {
		n = c.Attr(native.Attr(address))
	}
	if err := mlir.Try(func() { core.Nest(c, address, nodesIn(nil, values)...) }); err != nil {
		return nil, err
	}
	if err := s.verifyNode(m, n, values); err != nil {
		return nil, err
	}
	return c.NoteMade(m.def.Format, key, n), nil
}

func (s *state) verifyNode(m *nodeModel, n *core.Node, values []any) (err error) {
	for _, check := range m.row.Checks {
		if held := nodeIn(values[check.Param]); held != nil && verify.Refuses(check.Check, held) {
			return fmt.Errorf("failed to verify '%s': %s", m.params[check.Param].Name, check.Constraint)
		}
	}
	now := activeJob{models.Verify, n.Ptr()}
	if m.verify == nil || slices.Contains(s.active, now) { // a hook may make the node that it verifies
		return nil
	}
	defer func(depth int) { s.active = s.active[:depth] }(len(s.active))
	s.active = append(s.active, now)
	defer s.ctx.CloseScope(s.ctx.OpenHookScope(0, core.MayOnlyRead))
	if failure := core.Attempt(func() { err = m.verify(n) }); failure != nil {
		return failure
	}
	return err
}
