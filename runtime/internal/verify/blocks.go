package verify

import (
	"fmt"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// openEnd says that an op ends a block that needs a terminator, or returns "".
// That is a fault of the parent, so it does not count when only op is verified.
func openEnd(op mlir.Operation) string {
	_, followed := op.Next()
	if block, ok := op.Block(); ok && !followed && !mayTerminate(op) && needsTerminator(block.Region()) {
		// A parent without C++ reports this itself.
		if parent := block.Parent(); core.NameOf(core.Op(parent)).Registered {
			return "is no terminator, but ends a block of '" + parent.Name() + "' that needs one"
		}
	}
	return ""
}

// brokenBlock says how an op breaks the rules for blocks that MLIR waives when
// it does not know the op, or returns "".
func brokenBlock(op mlir.Operation, info *table.OpInfo) string {
	for i := range op.NumRegions() {
		region := op.Region(i)
		for block := range region.Blocks() {
			switch last := lastOp(block); {
			case !needsTerminator(region):
			case !last.IsValid():
				return fmt.Sprintf("region #%d has an empty block: expect at least a terminator", i)
			case !mayTerminate(last):
				return fmt.Sprintf("region #%d has a block with no terminator, which ends in '%s'", i, last.Name())
			}
		}
		// MLIR itself checks dominance in a region of several blocks.
		if region.NumBlocks() == 1 && !slices.Contains(info.Interfaces, "RegionKindInterface") {
			if fault := earlyUse(region.Block(0)); fault != "" {
				return fmt.Sprintf("region #%d: %s", i, fault)
			}
		}
	}
	return ""
}

func needsTerminator(region mlir.Region) bool {
	schema, known := region.Parent().Schema()
	return known && !schema.HasTrait("NoTerminator") || hasSeveralBlocks(region)
}

// hasSeveralBlocks does not count them all, which for each block would take quadratic time.
func hasSeveralBlocks(region mlir.Region) bool {
	c, ptr := core.Region(region).Get()
	first := c.Native().RegionGetFirstBlock(ptr)
	return first != 0 && c.Native().BlockGetNextInRegion(first) != 0
}

func mayTerminate(op mlir.Operation) bool {
	if name := core.NameOf(core.Op(op)); name.Unlinked {
		return slices.Contains(name.Info().Structure, "IsTerminator")
	}
	block, _ := op.Block()
	_, ok := block.Terminator()
	return ok
}

// earlyUse finds an op, or one within it, that uses a result of itself or of a later op of block.
func earlyUse(block mlir.Block) string {
	ahead := map[mlir.Value]bool{}
	for op := range block.Operations() {
		for result := range op.Results() {
			ahead[result] = true
		}
	}
	for op := range block.Operations() {
		if fault := usesAny(op, ahead); fault != "" {
			return fault
		}
		for result := range op.Results() {
			delete(ahead, result)
		}
	}
	return ""
}

func usesAny(op mlir.Operation, values map[mlir.Value]bool) string {
	for i := range op.NumOperands() {
		if values[op.Operand(i)] {
			return fmt.Sprintf("operand #%d of '%s' does not dominate this use", i, op.Name())
		}
	}
	for region := range op.Regions() {
		if region.NumBlocks() == 0 {
			continue
		}
		// Any other block may be unreachable, where MLIR allows such uses.
		for inner := range region.Block(0).Operations() {
			if fault := usesAny(inner, values); fault != "" {
				return fault
			}
		}
	}
	return ""
}
