package main

import (
	"slices"
	"strconv"
	"text/scanner"

	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/scf"
	"github.com/mlirgo/mlirgo/examples/compiler/internal/calc"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// emit builds a module from a program, and checks its types.
func emit(ctx *mlir.Context, program []function) (*mlir.Module, error) {
	m := ctx.NewModule()
	err := m.Build(func(b *mlir.Builder) {
		for _, f := range program {
			emitter{ctx: ctx, program: program}.function(b, f)
		}
	})
	if err != nil {
		return nil, err
	}
	return m, m.Verify()
}

type emitter struct {
	ctx     *mlir.Context
	program []function
	params  map[string]mlir.Value
}

func (e emitter) location(t token) mlir.Location {
	return mlir.NewFileLocation(e.ctx, t.at.Filename, t.at.Line, t.at.Column)
}

// fail stops with an error at t, which Module.Build returns.
func (e emitter) fail(t token, format string, args ...any) {
	panic(mlir.Errorf(e.location(t), format, args...))
}

func (e emitter) types(names ...token) (types []mlir.Type) {
	known := map[string]mlir.Type{"int": e.ctx.I64(), "float": e.ctx.F64(), "bool": e.ctx.I1()}
	for _, name := range names {
		if known[name.text] == nil {
			e.fail(name, "unknown type %s: there are int, float and bool", name.text)
		}
		types = append(types, known[name.text])
	}
	return types
}

func (e emitter) function(b *mlir.Builder, f function) {
	inputs, results := e.types(f.paramTypes...), e.types(f.result)
	funcops.Func(b.At(e.location(f.name)), f.name.text, inputs, results, func(b *mlir.Builder, args []mlir.Value) {
		e.params = map[string]mlir.Value{}
		for i, param := range f.params {
			if e.params[param.text].IsValid() {
				e.fail(param, "there are two parameters named %s", param.text)
			}
			e.params[param.text] = args[i]
		}
		funcops.Return(b, e.exprOfType(b, f.body, results[0]))
	})
}

func (e emitter) exprOfType(b *mlir.Builder, x expr, want mlir.Type) mlir.Value {
	v := e.expr(b, x)
	if v.Type() != want {
		e.fail(x.token, "expected a value of type %s, found %s", want, v.Type())
	}
	return v
}

func (e emitter) expr(b *mlir.Builder, x expr) mlir.Value {
	b = b.At(e.location(x.token))
	switch {
	case x.kind == scanner.Int || x.kind == scanner.Float:
		return calc.Constant(b, e.number(x.token))
	case x.text == "if":
		return e.choice(b, x.operands[0], x.operands[1], x.operands[2])
	case x.isCall:
		return e.call(b, x)
	case x.kind == scanner.Ident:
		if !e.params[x.text].IsValid() {
			e.fail(x.token, "unknown name %s", x.text)
		}
		return e.params[x.text]
	}
	return verified(binary(b, x.text, e.expr(b, x.operands[0]), e.expr(b, x.operands[1])))
}

// verified holds a new op to what CalcOps.td says, before its result is used.
func verified(result mlir.Value) mlir.Value {
	op, _ := result.DefiningOp()
	if err := op.Verify(); err != nil {
		panic(err)
	}
	return result
}

func binary(b *mlir.Builder, operator string, lhs, rhs mlir.Value) mlir.Value {
	switch operator {
	case "+":
		return calc.Add(b, lhs, rhs)
	case "-":
		return calc.Sub(b, lhs, rhs)
	case "*":
		return calc.Mul(b, lhs, rhs)
	case "/":
		return calc.Div(b, lhs, rhs)
	case "<":
		return calc.Compare(b, calc.RelationLess, lhs, rhs)
	case ">":
		return calc.Compare(b, calc.RelationGreater, lhs, rhs)
	}
	return calc.Compare(b, calc.RelationEqual, lhs, rhs)
}

func (e emitter) number(t token) mlir.Attribute {
	if t.kind == scanner.Int {
		if n, err := strconv.ParseInt(t.text, 10, 64); err == nil {
			return mlir.NewIntegerAttr(e.ctx.I64(), n)
		}
	} else if x, err := strconv.ParseFloat(t.text, 64); err == nil {
		return mlir.NewFloatAttr(e.ctx.F64(), x)
	}
	e.fail(t, "%s is not a decimal number that fits in 64 bits", t.text)
	return nil
}

func (e emitter) choice(b *mlir.Builder, condition, then, otherwise expr) mlir.Value {
	var chosen mlir.Value
	return scf.If(b, e.exprOfType(b, condition, e.ctx.I1()), func(b *mlir.Builder) {
		chosen = e.expr(b, then)
		scf.Yield(b, chosen)
	}, func(b *mlir.Builder) {
		scf.Yield(b, e.exprOfType(b, otherwise, chosen.Type()))
	})[0]
}

// call leaves the arguments for MLIR's verifier to check against the callee.
func (e emitter) call(b *mlir.Builder, x expr) mlir.Value {
	callee := slices.IndexFunc(e.program, func(f function) bool { return f.name.text == x.text })
	if callee < 0 {
		e.fail(x.token, "unknown function %s", x.text)
	}
	var args []mlir.Value
	for _, operand := range x.operands {
		args = append(args, e.expr(b, operand))
	}
	return funcops.Call(b, e.types(e.program[callee].result), x.text, args)[0]
}
