package syntax

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/cpp"
	"github.com/mlirgo/mlirgo/gen/internal/hook"
	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/internal/asmformat"
)

var (
	parserParam  = hook.Param{Name: "p", Type: "*dialect.Parser"}
	printerParam = hook.Param{Name: "p", Type: "*dialect.Printer"}

	roles = map[ods.Role]asmformat.Role{
		ods.Operand: asmformat.Operand, ods.Result: asmformat.Result, ods.Attribute: asmformat.Attribute,
		ods.Property: asmformat.Property, ods.Region: asmformat.Region, ods.Successor: asmformat.Successor,
	}
)

// An opCompiler works on one op.
type opCompiler struct {
	*compiler
	*Op
	op      *names.Op
	members []*ods.Member // as the format numbers them
	format  *asmformat.OpFormat
}

func (c *compiler) op(op *names.Op) error {
	if op.Syntax.Format == "" && !op.Syntax.Custom {
		return nil
	}
	o := &opCompiler{compiler: c, Op: &Op{}, op: op, members: slices.Concat(op.Operands, op.Results)}
	c.Ops[op] = o.Op
	for _, role := range []ods.Role{ods.Attribute, ods.Property} {
		o.members = append(o.members, slices.DeleteFunc(slices.Clone(op.Attrs), func(m *ods.Member) bool { return m.Role != role })...)
	}
	for range o.members {
		o.Members = append(o.Members, &Member{})
	}
	o.members = slices.Concat(o.members, op.Regions, op.Successors)
	if o.regions(); op.Syntax.Format != "" { // which mlir-tblgen prefers to hasCustomAssemblyFormat
		return o.assembly()
	}
	why := "hasCustomAssemblyFormat in " + op.Name()
	o.Op.Hooks = Pair{
		c.want(&o.Text, &hook.Hook{Name: "parse", Op: op, Static: true, Params: []hook.Param{parserParam}, Why: why,
			Doc: "reads what follows the op's name, and adds the op's parts to p."}),
		c.want(&o.Text, &hook.Hook{Name: "print", Op: op, Params: []hook.Param{printerParam}, Why: why,
			Doc: "writes what follows the op's name."}),
	}
	return nil
}

// regions finds what the op's regions are completed with.
func (o *opCompiler) regions() {
	for _, trait := range o.op.NativeTraits {
		switch e := cpp.Parse(trait); {
		case e.IsName("OpTrait::SingleBlock"):
			o.SingleBlock = true
		case e.Is(cpp.Name) && cpp.Library(e.Text) == "OpTrait::SingleBlockImplicitTerminator" && len(e.Classes) == 1:
			if terminator := o.pkg.Scope.Op(o.op.Namespace, e.Classes[0]); terminator != nil {
				o.Terminator = terminator.Name()
				continue
			}
			o.NameTerminator = o.want(&o.Text, &hook.Hook{Name: "implicitTerminator", Op: o.op, Static: true, Results: []hook.Param{{Type: "string"}},
				Why: fmt.Sprintf("the implicit terminator of %s, which its .td file does not include", o.op.Name()),
				Doc: "returns the name in MLIR of " + e.Classes[0] + "."})
		}
	}
}

func (o *opCompiler) assembly() (err error) {
	described := make([]asmformat.Member, len(o.members))
	for i, m := range o.members {
		described[i] = asmformat.Member{Name: m.Name, Role: roles[m.Role], MayLack: m.Arity != ods.Single || m.HasDefault}
		if s := o.op.Syntax.Members[m]; s != nil {
			described[i].Peekable = s.HasOptionalParser && described[i].MayLack
			described[i].TakesColon, described[i].Typed = cpp.Library(s.Class) == "Attribute", s.BuilderCall != ""
		}
	}
	if o.format, err = asmformat.ParseOp(o.op.Syntax.Format, described); err != nil {
		return err
	}
	if err := o.format.Check(described); err != nil {
		return err
	}
	o.Assembly = asmformat.OneLine(o.op.Syntax.Format)
	for e := range asmformat.All(o.format.Elements...) {
		if e.Kind == asmformat.Custom {
			o.directive(e)
		}
	}
	for e := range shown(o.format.Elements) {
		o.spell(e)
	}
	return o.impliedTypes()
}

// shown yields the variables and types that the runtime itself parses and prints.
func shown(elements []*asmformat.Element) func(func(*asmformat.Element) bool) {
	return func(yield func(*asmformat.Element) bool) {
		hooked := map[*asmformat.Element]bool{}
		for e := range asmformat.All(elements...) {
			for _, arg := range e.Args {
				hooked[arg] = true
			}
			if !hooked[e] && (e.Kind == asmformat.Variable || e.Kind == asmformat.Type) && !yield(e) {
				return
			}
		}
	}
}

func (o *opCompiler) spell(e *asmformat.Element) {
	if e.Kind == asmformat.Type {
		if arg := e.Args[0]; arg.Kind == asmformat.Variable && o.members[arg.Param].Arity == ods.Single && !e.Qualified {
			o.Members[arg.Param].Value = o.node(o.op.Namespace, o.op.Syntax.Members[o.members[arg.Param]].Class)
		}
		return
	}
	switch m := o.members[e.Param]; m.Role {
	case ods.Attribute:
		o.attribute(m, o.Members[e.Param])
	case ods.Property:
		o.property(m, o.Members[e.Param])
	}
}

func (o *opCompiler) attribute(m *ods.Member, into *Member) {
	switch s := o.op.Syntax.Members[m]; {
	case s.IsPlainEnum && m.Attr.Kind == ods.AttrEnum:
		into.Spelling = "SpellEnumWord"
	case s.IsSymbolName:
		into.Spelling = "SpellSymbolName"
	default:
		if into.Value = o.node(o.op.Namespace, s.Class); s.BuilderCall != "" {
			o.imply(m, into, nil, s.BuilderCall)
		}
	}
}

func (o *opCompiler) property(m *ods.Member, into *Member) {
	if v := propertyValue(*m.Attr, strings.Join(strings.Fields(o.op.Syntax.Members[m].Printer), "")); v != nil {
		into.Value = *v
		return
	}
	why := fmt.Sprintf("the syntax of property %s in %s", m.Name, o.op.Name())
	into.Hooks = Pair{
		o.want(&o.Text, &hook.Hook{Name: "parse" + names.Camel(m.Name), Op: o.op, Static: true, Why: why,
			Params: []hook.Param{parserParam}, Results: []hook.Param{{Type: "mlir.Attribute"}},
			Doc: "reads the property, and returns it as the generic form shows it, or nil if it is not there."}),
		o.want(&o.Text, &hook.Hook{Name: "print" + names.Camel(m.Name), Op: o.op, Static: true, Why: why,
			Params: []hook.Param{printerParam, {Name: "value", Type: "mlir.Attribute"}}, Doc: "writes the property."}),
	}
}
