// Package loose is a dialect whose syntax hooks are whatever a test sets.
package loose

//go:generate go tool mlir-go-gen --link go --partial --docs facts Loose.td

import (
	"github.com/mlirgo/mlirgo/runtime/dialect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// These stand in for the hooks.
var (
	ReadOp    func(*dialect.Parser)
	WriteOp   func(mlir.Operation, *dialect.Printer)
	ReadType  func(*dialect.Parser) HandType
	WriteType func(HandType, *dialect.Printer)
	ReadPart  func(*dialect.Parser) (dialect.Operand, mlir.Type)
)

func (HandOp) parse(p *dialect.Parser)                         { ReadOp(p) }
func (op HandOp) print(p *dialect.Printer)                     { WriteOp(op.Operation(), p) }
func (SizedOp) parse(p *dialect.Parser)                        { ReadOp(p) }
func (op SizedOp) print(p *dialect.Printer)                    { WriteOp(op.Operation(), p) }
func (HandType) parse(p *dialect.Parser) HandType              { return ReadType(p) }
func (t HandType) print(p *dialect.Printer)                    { WriteType(t, p) }
func parsePart(p *dialect.Parser) (dialect.Operand, mlir.Type) { return ReadPart(p) }
func printPart(p *dialect.Printer, v mlir.Value, t mlir.Type)  { p.Print(v, " : ", t) }
