// Ops that have no builder: the two of affine that have no ODS, and those of unknown dialects.

func.func @dma(%from: memref<64xf32>, %to: memref<64xf32, 1>, %tag: memref<1xi32>, %i: index, %n: index) {
  affine.dma_start %from[%i + 1], %to[%i], %tag[0], %n : memref<64xf32>, memref<64xf32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  return
}

func.func @unknown(%a: i32) {
  %0 = "other.loop"(%a) <{kept = 1 : i8}> ({
  ^entry(%x: !other.thing):
    %1 = arith.addi %a, %2 : i32
    %2 = "other.use"(%x, %1) {note} : (!other.thing, i32) -> i32
  }, {
  }) {kept = "too"} : (i32) -> i32
  "other.branch"(%0)[^next] : (i32) -> ()
^next:
  return
}
