package lower

import (
	"math/bits"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// promoteOperands widens the factors of a contraction to its sum's type. MLIR does so only for some shapes.
func promoteOperands(b builder, op mlir.Operation) {
	if parent, _ := op.Parent(); parent.Name() == "vector.mask" { // which holds just one op
		b = before(parent)
	}
	sum, extend := elementOf(op.Result(0).Type()), "arith.extf"
	if _, isInteger := sum.(mlir.IntegerType); isInteger {
		extend = "arith.extsi"
	}
	for i := range 2 {
		if factor := op.Operand(i); widthOf(factor.Type()) < widthOf(sum) {
			op.SetOperand(i, b.value(extend, withElement(factor.Type(), sum), factor))
		}
	}
}

// widthOf returns the bits in an element of a type, or 0 if that is no integer or float.
func widthOf(t mlir.Type) int {
	if number, ok := elementOf(t).(interface{ Width() int }); ok {
		return number.Width()
	}
	return 0
}

// A place is a position in one dimension of a vector: a number, or else a value.
type place struct {
	static  int64
	dynamic []mlir.Value
}

// dynamicRows returns the places of an extract or an insert if a value chooses a row.
// LLVM keeps rows in an array, which takes only constant positions.
func dynamicRows(op mlir.Operation, vectorOperand int) (places []place, found bool) {
	t, values := op.Operand(vectorOperand).Type().(mlir.VectorType), slices.Collect(op.Operands())[vectorOperand+1:]
	position, _ := op.Attribute("static_position")
	for dimension, n := range mlir.ToSlice[int64](position) {
		p := place{static: n}
		if n == mlir.Dynamic {
			p.dynamic, values = values[:1], values[1:]
			found = found || dimension < t.Rank()-1
		}
		places = append(places, p)
	}
	return places, found && !t.IsScalable()
}

func (b builder) at(name string, p place, result mlir.Type, operands ...mlir.Value) mlir.Value {
	position := attribute("static_position", mlir.NewDenseArrayAttr(b.Context(), []int64{p.static}))
	return b.with(name, position, result, append(operands, p.dynamic...)...)
}

// ifRow returns then if p is the given row.
func (b builder) ifRow(p place, row int64, then, otherwise mlir.Value) mlir.Value {
	const equal = 0
	i1, predicate := b.Context().I1(), attribute("predicate", mlir.NewIntegerAttr(b.Context().I64(), equal))
	isRow := b.value("vector.broadcast", withElement(then.Type(), i1), b.with("arith.cmpi", predicate, i1, p.dynamic[0], b.index(row)))
	return b.value("arith.select", then.Type(), isRow, then, otherwise)
}

// get returns a part of a vector's first dimension.
func (b builder) get(vector mlir.Value, p place) mlir.Value {
	t := vector.Type().(mlir.VectorType)
	switch {
	case t.Rank() == 1:
		return b.at("vector.extract", p, t.ElementType(), vector)
	case p.dynamic == nil:
		return b.at("vector.extract", p, mlir.NewVectorType(t.Shape()[1:], t.ElementType()), vector)
	}
	part := b.get(vector, place{})
	for row := int64(1); row < t.Shape()[0]; row++ {
		part = b.ifRow(p, row, b.get(vector, place{static: row}), part)
	}
	return part
}

// set returns a vector with another part at the given places.
func (b builder) set(vector mlir.Value, places []place, part mlir.Value) mlir.Value {
	t, p := vector.Type().(mlir.VectorType), places[0]
	if len(places) > 1 {
		part = b.set(b.get(vector, p), places[1:], part)
	}
	if t.Rank() == 1 || p.dynamic == nil {
		return b.at("vector.insert", p, t, part, vector)
	}
	for row := range t.Shape()[0] {
		here := place{static: row}
		vector = b.at("vector.insert", here, t, b.ifRow(p, row, part, b.get(vector, here)), vector)
	}
	return vector
}

func extractRow(b builder, op mlir.Operation) {
	if places, found := dynamicRows(op, 0); found {
		part := op.Operand(0)
		for _, p := range places {
			part = b.get(part, p)
		}
		replace(op, part)
	}
}

func insertRow(b builder, op mlir.Operation) {
	if places, found := dynamicRows(op, 1); found {
		replace(op, b.set(op.Operand(1), places, op.Operand(0)))
	}
}

// accessByRows splits a load or a store of a vector that has several dimensions.
func accessByRows(b builder, op mlir.Operation) {
	base := vectorAccesses[op.Name()]
	isStore, memory, whole := base > 0, op.Operand(base), op.Operand(0)
	if !isStore {
		whole = op.Result(0)
	}
	t := whole.Type().(mlir.VectorType)
	if t.Rank() < 2 || t.IsScalable() || elementOf(memory.Type()) != t.ElementType() {
		return
	}
	var access func(v mlir.Value, indices []mlir.Value) mlir.Value
	access = func(v mlir.Value, indices []mlir.Value) mlir.Value {
		shape := v.Type().(mlir.VectorType).Shape()
		if len(shape) == 1 && isStore {
			b.do(op.Name(), append([]mlir.Value{v, memory}, indices...)...)
			return v
		} else if len(shape) == 1 {
			return b.value(op.Name(), v.Type(), append([]mlir.Value{memory}, indices...)...)
		}
		for row := range shape[0] {
			moved, dimension, here := slices.Clone(indices), len(indices)-len(shape), place{static: row}
			moved[dimension] = b.value("arith.addi", b.Context().Index(), indices[dimension], b.index(row))
			if part := access(b.get(v, here), moved); !isStore {
				v = b.set(v, []place{here}, part)
			}
		}
		return v
	}
	if indices := slices.Collect(op.Operands())[base+1:]; isStore {
		access(whole, indices)
		op.Erase()
	} else {
		replace(op, access(b.value("ub.poison", t), indices))
	}
}

// LLVM packs a vector's elements bit against bit, but gives each element of an array whole bytes, a power
// of two of them. Where the two differ, as for i1, MLIR's lowering silently moves the wrong bits.

func isPacked(width int) bool { return width != 0 && (width < 8 || bits.OnesCount(uint(width)) > 1) }

// vectorAccesses are the ops that move a row of a vector in one piece, and the operand that is their memref.
var vectorAccesses = map[string]int{
	"vector.load": 0, "vector.maskedload": 0, "vector.expandload": 0, "vector.transfer_read": 0, "affine.vector_load": 0,
	"vector.maskedstore": 0, "vector.compressstore": 0, "vector.store": 1, "vector.transfer_write": 1, "affine.vector_store": 1,
}

// unpackAccesses has vectors of small integers go through memory as bytes, and refuses the rest that would be misread.
func unpackAccesses(module mlir.Operation, c contents) error {
	if !c.has("vector", "affine.vector_load", "affine.vector_store") {
		return nil
	}
	for _, op := range slices.Collect(module.Preorder()) {
		base, isAccess := vectorAccesses[op.Name()]
		if !isAccess && op.Name() != "vector.type_cast" {
			continue
		}
		t, ok := op.Operand(base).Type().(mlir.MemRefType)
		if !ok {
			continue
		}
		width := widthOf(t)
		integer, isInteger := t.ElementType().(mlir.IntegerType)
		switch {
		case isAccess && isInteger && integer.IsSignless() && isPacked(width) && width < 8:
			accessBytes(before(op), op, base)
		case isPacked(width):
			return Refuse(op, "cannot take a vector for a part of %v, whose elements have gaps: use a wider element", t)
		case !isAccess && width != 0 && t.Rank() > 1 && bits.OnesCount64(uint64(t.Shape()[t.Rank()-1])) > 1:
			return Refuse(op, "cannot take %v for a vector, whose rows LLVM pads to a power of two: use vector.transfer_read", t)
		}
	}
	return nil
}

func accessBytes(b builder, op mlir.Operation, base int) {
	t, i8 := op.Operand(base).Type().(mlir.MemRefType), b.Context().I8()
	space, _ := t.MemorySpace()
	bytes := mlir.NewMemRefType(t.Shape(), i8, mlir.MemRefTypeOpts{Layout: t.Layout(), MemorySpace: space})
	op.SetOperand(base, b.value(castOp, bytes, op.Operand(base))) // which vanishes, since both have the same descriptor
	widen := func(i int) {
		v := op.Operand(i)
		op.SetOperand(i, b.value("arith.extui", withElement(v.Type(), i8), v))
	}
	switch op.Name() {
	case "vector.load", "affine.vector_load":
	case "vector.store", "vector.transfer_write", "affine.vector_store":
		widen(0)
	case "vector.transfer_read":
		widen(1 + t.Rank()) // the padding
	default:
		widen(op.NumOperands() - 1)
	}
	for _, result := range slices.Collect(op.Results()) {
		narrow := result.Type()
		result.SetType(withElement(narrow, i8))
		interpose(op, result, func(b builder, v mlir.Value) mlir.Value { return b.value("arith.trunci", narrow, v) })
	}
}
