package rogue

//go:generate go tool mlir-go-gen --link go --docs facts Rogue.td

import (
	"github.com/mlirgo/mlirgo/runtime/dialect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Script is what the hooks do. Each has a harmless default.
type Script struct {
	// Enter runs first in every hook. The op is zero in those of the type and the dialect.
	Enter func(hook string, op mlir.Operation)

	Verify       func(ActOp) error
	Fold         func(ActOp, dialect.Constants) dialect.Folded
	Canonicalize func(ActOp, *mlir.Builder) error
	Constant     func(*mlir.Builder, mlir.Attribute, mlir.Type) mlir.Value
	Results      func(ActOp) []mlir.Type
	Effects      []dialect.Effect
	Names        []string
	Successor    func(JumpOp) mlir.Block
}

// Now is the script of all contexts.
var Now Script

func enter(hook string, op mlir.Operation) {
	if Now.Enter != nil {
		Now.Enter(hook, op)
	}
}

func materializeConstant(b *mlir.Builder, value mlir.Attribute, t mlir.Type) mlir.Value {
	if enter("materializeConstant", mlir.Operation{}); Now.Constant == nil {
		return mlir.Value{}
	}
	return Now.Constant(b, value, t)
}

func (BoxType) verify() error {
	enter("verify type", mlir.Operation{})
	return nil
}

func (BoxType) parse(p *dialect.Parser) BoxType {
	enter("parse type", mlir.Operation{})
	p.Expect("<")
	held := p.Type()
	p.Expect(">")
	return NewBoxType(held.Context(), held)
}

func (t BoxType) print(p *dialect.Printer) {
	enter("print type", mlir.Operation{})
	p.Print("<", t.Held(), ">")
}

func (op ActOp) verify() error {
	if enter("verify", op.Operation()); Now.Verify == nil {
		return nil
	}
	return Now.Verify(op)
}

func (op ActOp) fold(c dialect.Constants) dialect.Folded {
	if enter("fold", op.Operation()); Now.Fold == nil {
		return nil
	}
	return Now.Fold(op, c)
}

func (op ActOp) canonicalize(b *mlir.Builder) error {
	if enter("canonicalize", op.Operation()); Now.Canonicalize == nil {
		return nil
	}
	return Now.Canonicalize(op, b)
}

func (op ActOp) inferResultTypes() ([]mlir.Type, error) {
	if enter("inferResultTypes", op.Operation()); Now.Results == nil {
		return []mlir.Type{op.Input().Type()}, nil
	}
	return Now.Results(op), nil
}

func (op ActOp) memoryEffects() []dialect.Effect {
	enter("memoryEffects", op.Operation())
	return append([]dialect.Effect{dialect.Writes(mlir.Value{})}, Now.Effects...)
}

func (op ActOp) asmResultNames() []string {
	enter("asmResultNames", op.Operation())
	return Now.Names
}

func (op JumpOp) successorFor(dialect.Constants) mlir.Block {
	if enter("successorFor", op.Operation()); Now.Successor == nil {
		return mlir.Block{}
	}
	return Now.Successor(op)
}
