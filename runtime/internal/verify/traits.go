package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// brokenTrait says, in MLIR's words, how an op breaks one entry of its row's
// Structure, or returns "". An entry is the name of one of MLIR's traits or interfaces,
// then the names of the ops that it takes, with spaces between.
func brokenTrait(op mlir.Operation, entry string) string {
	trait, rest, _ := strings.Cut(entry, " ")
	switch trait {
	case "IsTerminator":
		if _, followed := op.Next(); followed {
			return "must be the last operation in the parent block"
		}
	case "HasParent":
		return wrongParent(op, strings.Fields(rest))
	case "SingleBlock", "SingleBlockImplicitTerminator":
		return notSingleBlock(op, rest)
	case "NoRegionArguments":
		for i := range op.NumRegions() {
			if region := op.Region(i); region.NumBlocks() > 0 && region.Block(0).NumArguments() > 0 {
				return fmt.Sprintf("region #%d should have no arguments", i)
			}
		}
	case "IsIsolatedFromAbove":
		return notIsolated(op)
	case "SymbolTable":
		return brokenSymbolTable(op)
	case "SymbolOpInterface":
		return brokenSymbol(op)
	case "FunctionOpInterface":
		return brokenFunction(op)
	case "Elementwise":
		return notElementwise(typesOf(op.Operands()), typesOf(op.Results()))
	default:
		return notSame(trait, typesOf(op.Operands()), typesOf(op.Results()))
	}
	return ""
}

func wrongParent(op mlir.Operation, names []string) string {
	if parent, ok := op.Parent(); ok && slices.Contains(names, parent.Name()) {
		return ""
	}
	if len(names) == 1 {
		return "expects parent op '" + names[0] + "'"
	}
	return "expects parent op to be one of '" + strings.Join(names, ", ") + "'"
}

func notSingleBlock(op mlir.Operation, terminator string) string {
	for i := range op.NumRegions() {
		region := op.Region(i)
		if region.NumBlocks() > 1 {
			return fmt.Sprintf("expects region #%d to have 0 or 1 blocks", i)
		}
		for block := range region.Blocks() {
			if last := lastOp(block); terminator != "" && last.IsValid() && last.Name() != terminator {
				return fmt.Sprintf("expects regions to end with '%s', found '%s'", terminator, last.Name())
			}
		}
	}
	return ""
}

func lastOp(block mlir.Block) mlir.Operation { return mlir.Operation(core.LastOp(core.Block(block))) }

func notIsolated(op mlir.Operation) string {
	inside := map[mlir.Block]bool{}
	for inner := range op.Preorder() {
		for region := range inner.Regions() {
			for block := range region.Blocks() {
				inside[block] = true
			}
		}
	}
	for inner := range op.Preorder() {
		for operand := range inner.Operands() {
			if inner != op && !inside[blockOf(operand)] {
				return fmt.Sprintf("is isolated from above, but '%s' in it is using a value defined outside the region", inner.Name())
			}
		}
	}
	return ""
}

func blockOf(v mlir.Value) (block mlir.Block) {
	if op, ok := v.DefiningOp(); ok {
		block, _ = op.Block()
	} else {
		block, _ = v.Block()
	}
	return block
}

func brokenSymbolTable(op mlir.Operation) string {
	if op.NumRegions() != 1 || op.Region(0).NumBlocks() != 1 {
		return "is a symbol table, so it must have exactly one region with exactly one block"
	}
	seen := map[mlir.Attribute]bool{}
	for inner := range op.Region(0).Block(0).Operations() {
		attr, _ := inner.Attribute("sym_name")
		if name, ok := attr.(mlir.StringAttr); ok && seen[name] {
			return "has a redefinition of symbol named '" + name.Value() + "'"
		}
		seen[attr] = true
	}
	return ""
}

// notSame checks the traits that ask for something to be the same in all
// operands, or in all results too.
func notSame(trait string, operands, results []mlir.Type) string {
	types, where := operands, "all operands"
	aspect, ok := strings.CutPrefix(trait, "SameOperandsAndResult")
	if ok {
		types, where = slices.Concat(results, operands), "all operands and results"
	} else if aspect, ok = strings.CutPrefix(trait, "SameOperands"); !ok {
		if trait == "SameTypeOperands" && every(operands, func(t mlir.Type) value { return equal(t, operands[0]) }) == false {
			return "requires all operands to have the same type"
		}
		return ""
	}
	switch {
	case len(operands) == 0:
		return "expected 1 or more operands, but found 0"
	case aspect == "Type" && every(types, func(t mlir.Type) value { return compatible(t, types[0]) }) == false:
		return "requires the same type for " + where
	case aspect == "ElementType" && every(types, func(t mlir.Type) value { return equal(scalar(t), scalar(types[0])) }) == false:
		return "requires the same element type for " + where
	case aspect == "Shape" && shapesClash(types):
		return "requires the same shape for " + where
	case aspect == "Rank" && ranksClash(operands, results):
		return "requires the same rank for " + where
	}
	return ""
}

// compatible lets shapes differ in what one of them leaves dynamic.
func compatible(a, b mlir.Type) value {
	switch {
	case a == b:
		return true
	case isa(a, "shaped") == false || isa(b, "shaped") == false:
		return equal(a, b)
	case shapesClash([]mlir.Type{a, b}):
		return false
	}
	return equal(scalar(a), scalar(b))
}

func shapesClash(types []mlir.Type) bool {
	var merged []int64
	var ranked bool
	shaped := map[value]bool{}
	for _, t := range types {
		shaped[isa(t, "shaped")] = true
		shape, ok := shapeOf(t)
		if ok && !ranked {
			merged, ranked = shape, true
		}
		if ok && len(shape) != len(merged) {
			return true
		}
		for i, size := range shape {
			if merged[i] == mlir.Dynamic {
				merged[i] = size
			} else if size != mlir.Dynamic && size != merged[i] {
				return true
			}
		}
	}
	return shaped[true] && shaped[false]
}

func ranksClash(operands, results []mlir.Type) bool {
	ranks := map[int]bool{}
	for _, types := range [][]mlir.Type{operands, results} {
		for _, t := range types {
			if shape, ok := shapeOf(t); ok {
				ranks[len(shape)] = true
			}
		}
		if len(ranks) == 0 {
			return false // MLIR compares only with an operand
		}
	}
	return len(ranks) > 1
}

func notElementwise(operands, results []mlir.Type) string {
	var mapped []mlir.Type
	scalars := func(types []mlir.Type) (n int, ok bool) {
		for _, t := range types {
			switch t.(type) {
			case mlir.VectorType, mlir.RankedTensorType, mlir.UnrankedTensorType:
				mapped = append(mapped, t)
			default:
				if n++; isa(t, "shaped") != false {
					return 0, false
				}
			}
		}
		return n, true
	}
	in, knowsIn := scalars(operands)
	out, knowsOut := scalars(results)
	switch {
	case !knowsIn || !knowsOut || len(mapped) == 0:
	case in == len(operands):
		return "if a result is non-scalar, then at least one operand must be non-scalar"
	case out > 0 || len(results) == 0:
		return "if an operand is non-scalar, then all results must be non-scalar"
	case shapesClash(mapped) || slices.ContainsFunc(mapped, func(t mlir.Type) bool { return nodeOf(t).TypeID() != nodeOf(mapped[0]).TypeID() }):
		return "all non-scalar operands/results must have the same shape and base type"
	}
	return ""
}
