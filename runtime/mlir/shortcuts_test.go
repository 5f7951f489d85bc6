package mlir_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// The runtime remembers things between calls. These tests would see it remember too much.

func TestAWalkSeesOperandsThatChangedAfterItBegan(t *testing.T) {
	const text = `func.func @f(%x: i32, %y: i32) {
	  %a = arith.addi %x, %x : i32
	  %b = arith.addi %x, %x : i32
	  return
	}`
	for name, change := range map[string]func(first mlir.Operation, x, y mlir.Value){
		"SetOperand": func(first mlir.Operation, _, y mlir.Value) {
			first.SetOperand(0, y)
			present(first.Next()).SetOperand(0, y)
		},
		"ReplaceAllUsesWith": func(_ mlir.Operation, x, y mlir.Value) { x.ReplaceAllUsesWith(y) },
	} {
		m := parse(t, newContext(t), text)
		entry := present(find(t, m, "arith.addi").Block())
		x, y, seen := entry.Argument(0), entry.Argument(1), 0
		for add := range mlir.All[arith.AddIOp](m.Operation()) {
			if seen++; seen == 1 {
				wantEqual(t, "before "+name, add.Lhs(), x)
				change(add.Operation(), x, y)
			}
			wantEqual(t, "after "+name, add.Lhs(), y)
		}
		wantEqual(t, "ops seen", seen, 2)
	}
}

func TestAnOpKeepsNothingOfEarlierOpsOfItsName(t *testing.T) {
	ctx := newContext(t)
	m := parse(t, ctx, "func.func @f(%x: i32) {\n return }")
	last := find(t, m, "func.return")
	b, x := mlir.NewBuilderBefore(last), present(last.Block()).Argument(0)
	random := rand.New(rand.NewPCG(1, 2))
	var want strings.Builder
	for i := range 500 {
		var attrs []mlir.NamedAttribute
		var flags string
		var tags []string
		if flags = []string{"", "overflow<nsw>", "overflow<nuw>"}[random.IntN(3)]; flags != "" {
			attrs = append(attrs, mlir.NamedAttribute{Name: "overflowFlags", Value: parseAttr(t, ctx, "#arith."+flags)})
		}
		for _, k := range random.Perm(10)[:[]int{0, 1, 1, 2, 10}[random.IntN(5)]] {
			value := fmt.Sprint(random.IntN(2))
			attrs = append(attrs, mlir.NamedAttribute{Name: fmt.Sprint("tag", k), Value: parseAttr(t, ctx, value)})
			tags = append(tags, fmt.Sprint("tag", k, " = ", value))
		}
		state := mlir.OperationState{Operands: []mlir.Value{x, x}, ResultTypes: []mlir.Type{x.Type()}, Attributes: attrs}
		b.Create("arith.addi", state)
		fmt.Fprintf(&want, "%%%d = arith.addi %%x, %%x %s {%s} : i32\n", i, flags, strings.Join(tags, ", "))
		if i%50 == 0 {
			state.Attributes = []mlir.NamedAttribute{{Name: "overflowFlags", Value: parseAttr(t, ctx, "unit")}}
			wantPanic(t, "attribute 'overflowFlags' must be", func() { b.Create("arith.addi", state) })
		}
	}
	wantEqual(t, "the IR", m.String(), parse(t, ctx, "func.func @f(%x: i32) {\n"+want.String()+"return }").String())
}
