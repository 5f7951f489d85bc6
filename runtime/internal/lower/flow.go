package lower

import (
	"maps"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A flow says where each buffer of a module may go: into views, through regions,
// branches and calls, or out of sight. It errs toward a buffer going further.
type flow struct {
	symbols    map[string]mlir.Operation
	returns    map[mlir.Operation][]mlir.Operation // the func.return ops of each function
	next, back map[mlir.Value][]mlir.Value
	escaping   []mlir.Value // stored in memory, so in use after the call
	foreign    []mlir.Value // loaded from memory or made from an address
	freed      []mlir.Value
}

func isBuffer(v mlir.Value) bool { return isMemRef(v.Type()) || isTensor(v.Type()) }

func newFlow(module mlir.Operation) *flow {
	f := &flow{
		symbols: Symbols(module), returns: map[mlir.Operation][]mlir.Operation{},
		next: map[mlir.Value][]mlir.Value{}, back: map[mlir.Value][]mlir.Value{},
	}
	for _, op := range named(module, "func.return") {
		function, _ := op.Parent()
		f.returns[function] = append(f.returns[function], op)
	}
	addressed := map[mlir.Type][]mlir.Operation{}
	for _, op := range named(module, "func.constant") {
		if t, function := op.Result(0).Type(), f.referred(op, "value"); !slices.Contains(addressed[t], function) {
			addressed[t] = append(addressed[t], function)
		}
	}
	for op := range module.Preorder() {
		operands, results := slices.Collect(op.Operands()), slices.Collect(op.Results())
		switch op.Name() {
		case "func.return":
		case "func.call":
			f.call(f.referred(op, "callee"), operands, results)
		case "func.call_indirect":
			for _, callee := range addressed[operands[0].Type()] {
				f.call(callee, operands[1:], results)
			}
		case "memref.store", "affine.store", "ml_program.global_store":
			f.escaping = append(f.escaping, buffers(operands[:1])...)
		case "memref.load", "affine.load", "ml_program.global_load":
			f.foreign = append(f.foreign, buffers(results)...)
		case "memref.dealloc", "memref.realloc":
			f.freed = append(f.freed, operands[0])
		case "memref.extract_aligned_pointer_as_index", castOp, "ptr.to_ptr", "ptr.from_ptr":
			f.convert(operands, results)
		default:
			f.pass(op, buffers(operands), buffers(results))
		}
	}
	return f
}

func buffers(values []mlir.Value) []mlir.Value {
	return slices.DeleteFunc(slices.Clone(values), func(v mlir.Value) bool { return !isBuffer(v) })
}

func (f *flow) referred(op mlir.Operation, attribute string) mlir.Operation {
	attr, _ := op.Attribute(attribute)
	if symbol, ok := attr.(mlir.SymbolRefAttr); ok {
		return f.symbols[symbol.Root()]
	}
	return mlir.Operation{}
}

func (f *flow) link(from mlir.Value, to ...mlir.Value) {
	for _, v := range to {
		if isBuffer(from) && isBuffer(v) {
			f.next[from], f.back[v] = append(f.next[from], v), append(f.back[v], from)
		}
	}
}

func (f *flow) call(callee mlir.Operation, args, results []mlir.Value) {
	if !callee.IsValid() || callee.Name() != FuncOp || IsDeclaration(callee) {
		// By MLIR's convention it keeps nothing, and its caller owns what it returns.
		return
	}
	for i, parameter := range slices.Collect(callee.Region(0).Block(0).Arguments()) {
		if i < len(args) {
			f.link(args[i], parameter)
		}
	}
	for _, exit := range f.returns[callee] {
		for i := range min(len(results), exit.NumOperands()) {
			f.link(exit.Operand(i), results[i])
		}
	}
}

// convert is for an op that may turn a buffer into an address, or back.
func (f *flow) convert(operands, results []mlir.Value) {
	from, to := buffers(operands), buffers(results)
	for _, v := range from {
		f.link(v, to...)
	}
	if len(from) == 0 {
		f.foreign = append(f.foreign, to...)
	} else if len(to) == 0 && slices.ContainsFunc(results, func(v mlir.Value) bool { return f.isStored(v, map[mlir.Value]bool{}) }) {
		f.escaping = append(f.escaping, from...)
	}
}

// isStored reports whether an address, or one that is computed from it, may be kept.
func (f *flow) isStored(address mlir.Value, seen map[mlir.Value]bool) bool {
	if seen[address] {
		return false
	}
	seen[address] = true
	for use := range address.Uses() {
		switch user := use.Op; user.Name() {
		case "llvm.load", "llvm.icmp", "arith.cmpi", "vector.print":
		case "llvm.store":
			if user.Operand(0) == address {
				return true
			}
		case "func.return":
			// Go gets only a number, but another function may keep it.
			if function, _ := user.Parent(); IsPrivate(function) {
				return true
			}
		case "func.call", "llvm.call":
			if callee := f.referred(user, "callee"); !callee.IsValid() || !IsDeclaration(callee) {
				return true
			}
		default:
			stored := func(v mlir.Value) bool { return isBuffer(v) || f.isStored(v, seen) }
			if user.NumResults() == 0 || user.NumRegions() > 0 || slices.ContainsFunc(slices.Collect(user.Results()), stored) {
				return true
			}
		}
	}
	return false
}

// pass is for any other op: what goes in may come out of it, of its regions or of its successors.
func (f *flow) pass(op mlir.Operation, from, to []mlir.Value) {
	dialect := dialectOf(op.Name())
	if len(from) == 0 || dialect == "math" || dialect == "arith" && op.Name() != "arith.select" || op.Name() == "bufferization.clone" {
		return
	}
	if dialect == "linalg" {
		from = from[len(from)-min(len(from), len(to)):] // the outputs
	}
	to = append(to, entryArguments(op)...)
	for successor := range op.Successors() {
		to = slices.AppendSeq(to, successor.Arguments())
	}
	if block, ok := op.Block(); ok && op.NumSuccessors() == 0 {
		if end, ok := block.Terminator(); ok && end == op {
			to = append(slices.AppendSeq(to, block.Parent().Results()), entryArguments(block.Parent())...)
		}
	}
	for _, v := range from {
		for _, w := range to {
			if dialect == "bufferization" || isTensor(v.Type()) == isTensor(w.Type()) {
				f.link(v, w)
			}
		}
	}
}

func entryArguments(op mlir.Operation) (values []mlir.Value) {
	for region := range op.Regions() {
		if region.NumBlocks() > 0 {
			values = slices.AppendSeq(values, region.Block(0).Arguments())
		}
	}
	return values
}

// reach returns the values that edges lead to from start, without passing those that stop accepts.
func reach(edges map[mlir.Value][]mlir.Value, start []mlir.Value, stop func(mlir.Type) bool) map[mlir.Value]bool {
	reached := map[mlir.Value]bool{}
	for queue := slices.Clone(start); len(queue) > 0; queue = queue[1:] {
		if v := queue[0]; !reached[v] && (stop == nil || !stop(v.Type())) {
			reached[v] = true
			queue = append(queue, edges[v]...)
		}
	}
	return reached
}

// KeptResults says, for each func.func in a module that is not yet lowered, which
// results may be a buffer that the module still uses after it has returned.
func KeptResults(module mlir.Operation) map[string][]bool {
	f := newFlow(module)
	roots := slices.AppendSeq(f.foreign, maps.Keys(reach(f.back, f.escaping, nil)))
	kept, results := reach(f.next, roots, nil), map[string][]bool{}
	for function, exits := range f.returns {
		list := make([]bool, exits[0].NumOperands())
		for _, exit := range exits {
			for i := range min(len(list), exit.NumOperands()) {
				list[i] = list[i] || kept[exit.Operand(i)]
			}
		}
		results[Name(function)] = list
	}
	return results
}
