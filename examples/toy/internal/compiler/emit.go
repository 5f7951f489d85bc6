package compiler

import (
	"slices"

	"github.com/mlirgo/mlirgo/examples/toy/internal/source"
	"github.com/mlirgo/mlirgo/examples/toy/internal/toy"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Emit builds a module in the dialect toy from a program.
func Emit(ctx *mlir.Context, program []*source.Node) (*mlir.Module, error) {
	e := &emitter{ctx: ctx, structs: map[string]*layout{}, functions: map[string]*value{}}
	m := ctx.NewModule()
	err := m.Build(func(b *mlir.Builder) {
		for _, n := range program {
			if n.Kind == source.Struct {
				declare(e, e.structs, n, e.layoutOf(n))
			} else {
				declare(e, e.functions, n, e.function(b, n))
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return m, m.Verify()
}

type emitter struct {
	ctx       *mlir.Context
	structs   map[string]*layout
	functions map[string]*value // what each returns
	variables map[string]*value
}

// A layout is a struct as the program declares it. MLIR's type has no names.
type layout struct {
	mlir.Type
	fields []*source.Node
}

// A value is what an expression gives. That of a call which returns nothing is zero.
type value struct {
	mlir.Value
	layout *layout // if it is a struct that was declared with its name
}

func (e *emitter) location(n *source.Node) mlir.Location {
	return mlir.NewFileLocation(e.ctx, n.At.Filename, n.At.Line, n.At.Column)
}

// fail stops with an error at n, which Module.Build returns.
func (e *emitter) fail(n *source.Node, format string, args ...any) {
	panic(mlir.Errorf(e.location(n), format, args...))
}

func declare[T any](e *emitter, scope map[string]*T, n *source.Node, meaning *T) {
	if scope[n.Name] != nil {
		e.fail(n, "%s is declared twice", n.Name)
	}
	scope[n.Name] = meaning
}

func lookUp[T any](e *emitter, scope map[string]*T, n *source.Node, kind, name string) *T {
	if scope[name] == nil {
		e.fail(n, "no %s %s is declared before this", kind, name)
	}
	return scope[name]
}

func (e *emitter) anyTensor() mlir.Type { return mlir.NewUnrankedTensorType(e.ctx.F64()) }

// types returns the types of fields or parameters.
func (e *emitter) types(variables []*source.Node) (types []mlir.Type) {
	for _, n := range variables {
		switch {
		case n.Shape != nil:
			e.fail(n, "a field cannot have a shape")
		case n.Type != "":
			types = append(types, lookUp(e, e.structs, n, "struct", n.Type).Type)
		default:
			types = append(types, e.anyTensor())
		}
	}
	return types
}

func (e *emitter) layoutOf(n *source.Node) *layout {
	names := map[string]*source.Node{}
	for _, field := range n.Params {
		declare(e, names, field, field)
	}
	if n.Params == nil {
		e.fail(n, "a struct needs at least one field")
	}
	return &layout{toy.NewStructType(e.ctx, e.types(n.Params)), n.Params}
}

// function builds a function, and returns what it returns.
func (e *emitter) function(b *mlir.Builder, n *source.Node) *value {
	inputs := e.types(n.Params)
	function := toy.NewFuncOp(b.At(e.location(n)), n.Name, mlir.NewFunctionType(e.ctx, inputs, nil))
	if n.Name != "main" {
		function.SetSymVisibility("private") // so that the inliner may erase it
	}
	body := function.Body().AddBlock(inputs...)
	b = b.In(body)
	e.variables = map[string]*value{}
	for i, param := range n.Params {
		declare(e, e.variables, param, &value{body.Argument(i), e.structs[param.Type]})
	}
	var result value
	end := n
	for _, statement := range n.Args {
		if statement.Kind == source.Return {
			end = statement
			break // what follows can never run
		}
		e.statement(b, statement)
	}
	if end != n && end.Args != nil {
		result = e.operand(b, end.Args[0])
		function.SetFunctionType(mlir.NewFunctionType(e.ctx, inputs, []mlir.Type{result.Type()}))
	}
	toy.Return(b.At(e.location(end)), toy.ReturnOpts{Input: result.Value})
	return &result
}

func (e *emitter) statement(b *mlir.Builder, n *source.Node) {
	if n.Kind != source.Variable {
		e.expression(b, n)
		return
	}
	v := e.operand(b, n.Args[0])
	if n.Type != "" {
		if v.layout = lookUp(e, e.structs, n, "struct", n.Type); v.Type() != v.layout.Type {
			e.fail(n, "%s is a %v, but its value is a %v", n.Name, v.layout.Type, v.Type())
		}
	} else if n.Shape != nil {
		v.Value = toy.Reshape(b.At(e.location(n)), mlir.NewRankedTensorType(n.Shape, e.ctx.F64()), v.Value)
	}
	declare(e, e.variables, n, &v)
}

// operand is expression for one that must have a value.
func (e *emitter) operand(b *mlir.Builder, n *source.Node) value {
	v := e.expression(b, n)
	if !v.IsValid() {
		e.fail(n, "%s returns nothing", n.Name)
	}
	return v
}

func (e *emitter) expression(b *mlir.Builder, n *source.Node) value {
	b = b.At(e.location(n))
	switch n.Kind {
	case source.Use:
		return *lookUp(e, e.variables, n, "variable", n.Name)
	case source.Tensor:
		data := e.tensor(n)
		return value{Value: toy.Constant(b, data.Type(), data)}
	case source.Fields:
		data, t := e.fields(n)
		return value{Value: toy.StructConstant(b, t, data)}
	case source.Binary:
		if n.Name == "." {
			return e.field(b, e.operand(b, n.Args[0]), n.Args[1])
		}
	}
	var args []mlir.Value
	for _, arg := range n.Args {
		args = append(args, e.operand(b, arg).Value)
	}
	switch {
	case n.Name == "+":
		return value{Value: toy.Add(b, e.anyTensor(), args[0], args[1])}
	case n.Name == "*":
		return value{Value: toy.Mul(b, e.anyTensor(), args[0], args[1])}
	case n.Name != "print" && n.Name != "transpose":
		return e.call(b, n, args)
	case len(args) != 1:
		e.fail(n, "%s takes one argument, not %d", n.Name, len(args))
	case n.Name == "transpose":
		return value{Value: toy.Transpose(b, e.anyTensor(), args[0])}
	}
	toy.Print(b, args[0])
	return value{}
}

func (e *emitter) call(b *mlir.Builder, n *source.Node, args []mlir.Value) value {
	returned := lookUp(e, e.functions, n, "function", n.Name)
	var opts toy.GenericCallOpts
	if returned.IsValid() {
		opts.OutputType = returned.Type()
	}
	result, _ := toy.NewGenericCallOp(b, n.Name, args, opts).Output()
	return value{result, returned.layout}
}

func (e *emitter) field(b *mlir.Builder, of value, name *source.Node) value {
	if of.layout == nil {
		e.fail(name, "what comes before the dot is not declared as a struct")
	}
	i := slices.IndexFunc(of.layout.fields, func(field *source.Node) bool { return field.Name == name.Name })
	if i < 0 || name.Kind != source.Use {
		e.fail(name, "the struct has no such field")
	}
	t := of.layout.Type.(toy.StructType).Fields()[i]
	return value{toy.StructAccess(b, t, of.Value, int64(i)), e.structs[of.layout.fields[i].Type]}
}

func (e *emitter) tensor(n *source.Node) mlir.DenseElementsAttr {
	return mlir.NewDenseElementsAttr(mlir.NewRankedTensorType(n.Shape, e.ctx.F64()), n.Numbers)
}

// fields returns the value of a struct, and its type.
func (e *emitter) fields(n *source.Node) (mlir.ArrayAttr, mlir.Type) {
	values, types := make([]mlir.Attribute, len(n.Args)), make([]mlir.Type, len(n.Args))
	for i, field := range n.Args {
		if field.Kind == source.Fields {
			values[i], types[i] = e.fields(field)
		} else {
			values[i], types[i] = e.tensor(field), e.anyTensor()
		}
	}
	return mlir.NewArrayAttr(e.ctx, values...), toy.NewStructType(e.ctx, types)
}
