// Every property, set by itself and with others. MLIR sets them only on valid ops.

func.func @overflow(%a: i32, %b: i32) {
  %0 = llvm.add %a, %b : i32
  %1 = llvm.add %a, %b overflow<nsw> : i32
  %2 = llvm.add %b, %a overflow<nsw, nuw> {note = "kept"} : i32
  %3 = llvm.sub %a, %b overflow<nuw> : i32
  %4 = llvm.mul %a, %b overflow<nsw> : i32
  %5 = llvm.shl %a, %b overflow<nuw> : i32
  %6 = llvm.trunc %a overflow<nsw> : i32 to i8
  // The parser keeps this beside the property of the same name.
  %7 = llvm.add %a, %b overflow<nsw> {overflowFlags = #llvm.overflow<nuw>} : i32
  return
}

func.func @addresses(%p: !llvm.ptr, %i: i64, %x: index, %y: index) {
  %0 = llvm.getelementptr %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %1 = llvm.getelementptr inbounds %p[%i, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i8, f32)>
  %2 = llvm.getelementptr nusw|nuw %p[3] : (!llvm.ptr) -> !llvm.ptr, f32
  %3 = affine.linearize_index [%x, %y] by (4, 8) : index
  %4 = affine.linearize_index disjoint [%x, %y] by (4, %x) : index
  return
}

!p = !ptr.ptr<#ptr.generic_space>

func.func @pointers(%p: !p, %q: !p, %i: index, %v: i32) {
  %0 = ptr.ptr_add %p, %i : !p, index
  %1 = ptr.ptr_add inbounds %p, %i : !p, index
  %2 = ptr.ptr_diff nuw %p, %q : !p -> i64
  %3 = ptr.load %p : !p -> i32
  %4 = ptr.load volatile %p : !p -> i32
  %5 = ptr.load %p nontemporal : !p -> i32
  %6 = ptr.load %p invariant : !p -> i32
  %7 = ptr.load %p invariant_group : !p -> i32
  %8 = ptr.load %p alignment = 16 : !p -> i32
  %9 = ptr.load volatile %p atomic syncscope("one}> \"thread") acquire alignment = 4 : !p -> i32
  ptr.store %v, %p : i32, !p
  ptr.store volatile %v, %p : i32, !p
  ptr.store %v, %p nontemporal : i32, !p
  ptr.store %v, %p invariant_group : i32, !p
  ptr.store %v, %p atomic release alignment = 8 : i32, !p
  return
}

func.func @masked(%p: !p, %ps: vector<4x!p>, %mask: vector<4xi1>, %v: vector<4xf32>) {
  %0 = ptr.gather %ps, %mask, %v alignment = 4 : vector<4x!p> -> vector<4xf32>
  %1 = ptr.masked_load %p, %mask, %v alignment = 8 : !p -> vector<4xf32>
  ptr.masked_store %v, %p, %mask alignment = 16 : vector<4xf32>, !p
  ptr.scatter %v, %ps, %mask alignment = 32 : vector<4xf32>, vector<4x!p>
  return
}
