package mlirimpl_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/affine"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/llvm"
	"github.com/mlirgo/mlirgo/dialects/ptr"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// readProperties lists an op's properties as its getters give them.
func readProperties(op mlir.Operation) []any {
	optional := func(value int64, present bool) string { return fmt.Sprint(value, "/", present) }
	switch v := op.View().(type) {
	case affine.AffineLinearizeIndexOp:
		return []any{v.Disjoint()}
	case interface {
		OverflowFlags() llvm.IntegerOverflowFlags
	}:
		return []any{v.OverflowFlags()}
	case llvm.GEPOp:
		return []any{v.NoWrapFlags()}
	case ptr.PtrAddOp:
		return []any{v.Flags()}
	case ptr.PtrDiffOp:
		return []any{v.Flags()}
	case ptr.LoadOp:
		return []any{optional(v.Alignment()), v.Volatile_(), v.Nontemporal(), v.Invariant(), v.InvariantGroup(), v.Ordering()}
	case ptr.StoreOp:
		return []any{optional(v.Alignment()), v.Volatile_(), v.Nontemporal(), v.InvariantGroup(), v.Ordering()}
	case interface{ Alignment() (int64, bool) }:
		return []any{optional(v.Alignment())}
	}
	return nil
}

// A property that is set as an attribute would read back too, so each is
// looked for in the op's custom form, and read from what mlir-opt makes of that.
func TestProperties(t *testing.T) {
	const pointer = "!ptr.ptr<#ptr.generic_space>"
	f := newFunction(t, "i32", "index", "!llvm.ptr", pointer, "vector<4x"+pointer+">", "vector<4xi1>", "vector<4xf32>")
	b, i32 := f.b, f.ctx.I32()
	x, index, llvmPtr, p, ptrs, mask, data := f.args[0], f.args[1], f.args[2], f.args[3], f.args[4], f.args[5], f.args[6]
	nsw, nuw := new(llvm.IntegerOverflowFlagsNsw), new(llvm.IntegerOverflowFlagsNuw)

	tests := []struct {
		op            mlir.OpView
		printed, read string
	}{
		{affine.NewAffineLinearizeIndexOp(b, []mlir.Value{index, index}, nil, []int64{2, 3}, affine.AffineLinearizeIndexOpts{Disjoint: true}), "linearize_index disjoint [", "[true]"},
		{affine.NewAffineLinearizeIndexOp(b, []mlir.Value{index, index}, nil, []int64{2, 3}), "linearize_index [", "[false]"},
		{llvm.NewAddOp(b, x, x, llvm.AddOpts{OverflowFlags: nsw}), "overflow<nsw>", "[nsw]"},
		{llvm.NewAddOp(b, x, x), "%arg0 : i32", "[none]"},
		{llvm.NewSubOp(b, x, x, llvm.SubOpts{OverflowFlags: nuw}), "overflow<nuw>", "[nuw]"},
		{llvm.NewMulOp(b, x, x, llvm.MulOpts{OverflowFlags: new(*nsw | *nuw)}), "overflow<nsw, nuw>", "[nsw, nuw]"},
		{llvm.NewShlOp(b, x, x, llvm.ShlOpts{OverflowFlags: nuw}), "overflow<nuw>", "[nuw]"},
		{llvm.NewTruncOp(b, mlir.NewIntegerType(f.ctx, 8), x, llvm.TruncOpts{OverflowFlags: nsw}), "overflow<nsw>", "[nsw]"},
		{llvm.NewGEPOp(b, llvmPtr.Type(), llvmPtr, nil, []int32{1}, i32, llvm.GEPOpts{NoWrapFlags: new(llvm.GEPNoWrapFlagsInbounds)}), "getelementptr inbounds", "[inbounds]"},
		{ptr.NewPtrAddOp(b, p, index, ptr.PtrAddOpts{Flags: new(ptr.PtrAddFlagsNusw)}), "ptr_add nusw", "[nusw]"},
		{ptr.NewPtrDiffOp(b, i32, p, p, ptr.PtrDiffOpts{Flags: new(ptr.PtrDiffFlagsNsw)}), "ptr_diff nsw", "[nsw]"},
		{ptr.NewGatherOp(b, ptrs, mask, data, ptr.GatherOpts{Alignment: new(int64(2))}), "alignment = 2", "[2/true]"},
		{ptr.NewGatherOp(b, ptrs, mask, data), "%arg6 : ", "[0/false]"},
		{ptr.NewScatterOp(b, data, ptrs, mask, ptr.ScatterOpts{Alignment: new(int64(4))}), "alignment = 4", "[4/true]"},
		{ptr.NewMaskedLoadOp(b, p, mask, data, ptr.MaskedLoadOpts{Alignment: new(int64(8))}), "alignment = 8", "[8/true]"},
		{ptr.NewMaskedStoreOp(b, data, p, mask, ptr.MaskedStoreOpts{Alignment: new(int64(16))}), "alignment = 16", "[16/true]"},
		{ptr.NewLoadOp(b, i32, p, ptr.LoadOpts{Volatile_: true}), "load volatile %", "[0/false true false false false not_atomic]"},
		{ptr.NewLoadOp(b, i32, p, ptr.LoadOpts{Nontemporal: true}), " nontemporal ", "[0/false false true false false not_atomic]"},
		{ptr.NewLoadOp(b, i32, p, ptr.LoadOpts{Invariant: true}), " invariant ", "[0/false false false true false not_atomic]"},
		{ptr.NewLoadOp(b, i32, p, ptr.LoadOpts{InvariantGroup: true}), " invariant_group ", "[0/false false false false true not_atomic]"},
		{ptr.NewLoadOp(b, i32, p, ptr.LoadOpts{Ordering: new(ptr.AtomicOrderingAcquire), Alignment: new(int64(4))}), "atomic acquire alignment = 4", "[4/true false false false false acquire]"},
		{ptr.NewStoreOp(b, x, p, ptr.StoreOpts{Volatile_: true}), "store volatile %", "[0/false true false false not_atomic]"},
		{ptr.NewStoreOp(b, x, p, ptr.StoreOpts{Nontemporal: true}), " nontemporal ", "[0/false false true false not_atomic]"},
		{ptr.NewStoreOp(b, x, p, ptr.StoreOpts{InvariantGroup: true}), " invariant_group ", "[0/false false false true not_atomic]"},
		{ptr.NewStoreOp(b, x, p, ptr.StoreOpts{Ordering: new(ptr.AtomicOrderingRelease), Alignment: new(int64(8))}), "atomic release alignment = 8", "[8/true false false false release]"},
	}
	funcops.Return(b)

	parsed, err := newContext(t).ParseModule(mlirtest.Opt(t, f.module.String()))
	if err != nil {
		t.Fatal(err)
	}
	var ops []mlir.Operation
	for op := range parsed.Operation().Preorder() {
		if readProperties(op) != nil {
			ops = append(ops, op)
		}
	}
	if len(ops) != len(tests) {
		t.Fatalf("got %d ops with properties, want %d:\n%s", len(ops), len(tests), parsed)
	}
	covered := map[string]int{}
	for i, test := range tests {
		wantText(t, test.op, test.printed)
		if strings.Contains(test.op.String(), "{") {
			t.Errorf("%s has a discardable attribute", test.op)
		}
		values := readProperties(ops[i])
		if got := fmt.Sprint(values); got != test.read {
			t.Errorf("%s reads as %s, want %s", ops[i], got, test.read)
		}
		covered[ops[i].Name()] = len(values)
	}
	total := 0
	for _, info := range allOps() {
		if total += len(info.Props); covered[info.Name] != len(info.Props) {
			t.Errorf("%s has %d properties, of which %d were read", info.Name, len(info.Props), covered[info.Name])
		}
	}
	if total != 24 {
		t.Errorf("got %d properties, want the 24 of MLIR 22", total)
	}
}

// Properties of each kind are set, and then reset.
func TestPropertySetters(t *testing.T) {
	const function = `
func.func @f(%%x: i32, %%i: index, %%q: !llvm.ptr, %%p: !ptr.ptr<#ptr.generic_space>) {
  %%0 = affine.linearize_index %s [%%i, %%i] by (2, 3) : index
  %%1 = llvm.add %%x, %%x %s : i32
  %%2 = llvm.getelementptr %s %%q[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %%3 = ptr.ptr_add %s %%p, %%i : !ptr.ptr<#ptr.generic_space>, index
  %%4 = ptr.load %s %%p %s : !ptr.ptr<#ptr.generic_space> -> i32
  return
}`
	plain := fmt.Sprintf(function, "", "", "", "", "", "")
	flagged := fmt.Sprintf(function, "disjoint", "overflow<nsw>", "inbounds", "nusw", "volatile", `atomic syncscope("s") acquire nontemporal alignment = 4`)
	m, err := newContext(t).ParseModule(plain)
	if err != nil {
		t.Fatal(err)
	}
	want := func(text string) {
		t.Helper()
		if got, want := strings.TrimSpace(m.String()), strings.TrimSpace(mlirtest.Opt(t, text)); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
	for _, on := range []bool{true, false} {
		for op := range m.Operation().Preorder() {
			switch v := op.View().(type) {
			case affine.AffineLinearizeIndexOp:
				v.SetDisjoint(on)
			case llvm.AddOp:
				v.SetOverflowFlags(onlyIf(on, llvm.IntegerOverflowFlagsNsw))
			case llvm.GEPOp:
				v.SetNoWrapFlags(onlyIf(on, llvm.GEPNoWrapFlagsInbounds))
			case ptr.PtrAddOp:
				v.SetFlags(onlyIf(on, ptr.PtrAddFlagsNusw))
			case ptr.LoadOp:
				v.SetSyncscope("s")
				v.SetAlignment(4)
				v.SetVolatile_(on)
				v.SetNontemporal(true)
				v.SetOrdering(onlyIf(on, ptr.AtomicOrderingAcquire))
				if !on {
					v.RemoveSyncscope()
					v.RemoveAlignment()
					v.RemoveNontemporal()
				}
			}
		}
		want(map[bool]string{true: flagged, false: plain}[on])
	}

	var add mlir.Operation
	for op := range mlir.All[llvm.AddOp](m.Operation()) {
		add = op.Operation()
	}
	if mlir.Try(func() { add.SetAttribute("overflowFlags", mlir.NewUnitAttr(m.Context())) }) == nil {
		t.Error("a property takes an attribute of the wrong kind")
	}
	want(plain)
}

// onlyIf returns value or zero.
func onlyIf[T any](on bool, value T) (picked T) {
	if on {
		return value
	}
	return picked
}

// There are more values here than the runtime's cache has room for.
func TestManyPropertiesReadBack(t *testing.T) {
	const count = 2000
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "%%%d = ptr.load %%p alignment = %d : !ptr.ptr<#ptr.generic_space> -> i32\n", i, int64(1)<<(i%30))
	}
	m, err := newContext(t).ParseModule("func.func @f(%p: !ptr.ptr<#ptr.generic_space>) {\n" + text.String() + "return }")
	if err != nil {
		t.Fatal(err)
	}
	i := 0
	for op := range mlir.All[ptr.LoadOp](m.Operation()) {
		if got, _ := op.Alignment(); got != 1<<(i%30) {
			t.Fatalf("op %d was parsed with the alignment %d", i, got)
		}
		op.SetAlignment(int64(i + 1))
		if got, _ := op.Alignment(); got != int64(i+1) {
			t.Fatalf("op %d was given the alignment %d, and has %d", i, i+1, got)
		}
		i++
	}
	if i != count {
		t.Errorf("read %d ops of %d", i, count)
	}
}
