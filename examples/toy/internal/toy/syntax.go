package toy

import (
	"slices"

	"github.com/mlirgo/mlirgo/runtime/dialect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func (FuncOp) parse(p *dialect.Parser)  { p.Function() }
func (FuncOp) print(p *dialect.Printer) { p.Function() }

// An elementwise op gives one type if its operands and result share it, and otherwise all three:
//
//	toy.mul %a, %b : tensor<2xf64>
//	toy.mul %a, %b : (tensor<2xf64>, tensor<2xf64>) -> tensor<*xf64>
func parseElementwiseOp(p *dialect.Parser) {
	operands := p.Operands()
	p.AttrDict()
	p.Expect(":")
	t := p.Type()
	signature, ok := t.(mlir.FunctionType)
	if !ok {
		signature = mlir.NewFunctionType(p.Context(), []mlir.Type{t, t}, []mlir.Type{t})
	}
	p.AddOperands(operands, slices.Collect(signature.Inputs())...)
	p.AddResults(slices.Collect(signature.Results())...)
}

func printElementwiseOp(op mlir.Operation, p *dialect.Printer) {
	lhs, rhs, t := op.Operand(0), op.Operand(1), op.Result(0).Type()
	p.Print(" ", lhs, ", ", rhs)
	p.AttrDict()
	if lhs.Type() == t && rhs.Type() == t {
		p.Print(" : ", t)
	} else {
		p.Print(" : (", lhs.Type(), ", ", rhs.Type(), ") -> ", t)
	}
}

// A constant gives its type only if that is not its value's:
//
//	toy.constant dense<1.0> : tensor<2xf64> -> tensor<*xf64>
func parseOtherType(p *dialect.Parser, value mlir.Attribute) mlir.Type {
	if p.Accept("->") {
		return p.Type()
	}
	return mlir.TypeOf(value)
}

func printOtherType(p *dialect.Printer, value mlir.Attribute, t mlir.Type) {
	if t != mlir.TypeOf(value) {
		p.Print(" -> ", t)
	}
}
