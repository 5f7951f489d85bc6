// Each paragraph is a case. T stands for each usual type in turn, and ADD and MUL for its ops.

func.func @alloc(%a: memref<4xT>, %i: index) -> memref<4xT> {
  %heap = memref.alloc() {alignment = 32} : memref<4xT>
  %stack = memref.alloca() : memref<4xT>
  %aligned = memref.assume_alignment %heap, 32 : memref<4xT>
  memref.copy %a, %aligned : memref<4xT> to memref<4xT>
  memref.copy %aligned, %stack : memref<4xT> to memref<4xT>
  memref.dealloc %heap : memref<4xT>
  %c0 = arith.constant 0 : index
  %x = memref.load %stack[%i] : memref<4xT>
  memref.store %x, %a[%c0] : memref<4xT>
  return %a : memref<4xT>
}

func.func @prefetch(%a: memref<4xT>, %i: index) -> memref<4xT> {
  memref.prefetch %a[%i], read, locality<3>, data : memref<4xT>
  return %a : memref<4xT>
}

func.func @alloca_scope(%a: memref<4xT>) -> memref<4xT> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %first = memref.alloca_scope -> T {
    %stack = memref.alloca() : memref<4xT>
    memref.copy %a, %stack : memref<4xT> to memref<4xT>
    scf.for %i = %c1 to %c4 step %c1 {
      %x = memref.load %stack[%i] : memref<4xT>
      %before = arith.subi %i, %c1 : index
      memref.store %x, %a[%before] : memref<4xT>
    }
    %x = memref.load %stack[%c0] : memref<4xT>
    memref.alloca_scope.return %x : T
  }
  %c3 = arith.constant 3 : index
  memref.store %first, %a[%c3] : memref<4xT>
  return %a : memref<4xT>
}

func.func @atomic_rmw(%a: memref<4xi32>, %b: memref<4xf32>, %i: index, %n: i32, %x: f32) -> (i32, f32, memref<4xi32>, memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %p = memref.atomic_rmw addi %n, %a[%i] : (i32, memref<4xi32>) -> i32
  %q = memref.atomic_rmw addf %x, %b[%i] : (f32, memref<4xf32>) -> f32
  %r = memref.atomic_rmw maximumf %x, %b[%c0] : (f32, memref<4xf32>) -> f32
  return %p, %q, %a, %b : i32, f32, memref<4xi32>, memref<4xf32>
}

func.func @atomic_product(%a: memref<4xi32>, %b: memref<4xf32>, %i: index, %n: i32, %x: f32) -> (i32, f32, memref<4xi32>, memref<4xf32>) {
  %p = memref.atomic_rmw muli %n, %a[%i] : (i32, memref<4xi32>) -> i32
  %q = memref.atomic_rmw mulf %x, %b[%i] : (f32, memref<4xf32>) -> f32
  return %p, %q, %a, %b : i32, f32, memref<4xi32>, memref<4xf32>
}

func.func @generic_atomic_rmw(%a: memref<4xT>, %i: index) -> memref<4xT> {
  %old = memref.generic_atomic_rmw %a[%i] : memref<4xT> {
  ^bb0(%x: T):
    %y = ADD %x, %x : T
    memref.atomic_yield %y : T
  }
  return %a : memref<4xT>
}

func.func @unranked(%a: memref<2x3xT>, %b: memref<3x2xT>, %i: index) -> (memref<3x2xT>, index, index) {
  %t = memref.transpose %a (i, j) -> (j, i) : memref<2x3xT> to memref<3x2xT, strided<[1, 3]>>
  %from = memref.cast %t : memref<3x2xT, strided<[1, 3]>> to memref<*xT>
  %to = memref.cast %b : memref<3x2xT> to memref<*xT>
  %rank, %size = func.call @unranked.copy(%from, %to, %i) : (memref<*xT>, memref<*xT>, index) -> (index, index)
  return %b, %rank, %size : memref<3x2xT>, index, index
}
func.func private @unranked.copy(%from: memref<*xT>, %to: memref<*xT>, %i: index) -> (index, index) {
  memref.copy %from, %to : memref<*xT> to memref<*xT>
  %c0 = arith.constant 0 : index
  %rank = memref.rank %from : memref<*xT>
  %size = memref.dim %from, %c0 : memref<*xT>
  return %rank, %size : index, index
}

func.func @subview(%a: memref<3x4xT>, %b: memref<6xT>) -> memref<2x3xT> {
  %s = memref.subview %a[0, 1] [3, 2] [1, 2] : memref<3x4xT> to memref<3x2xT, strided<[4, 2], offset: 1>>
  %wide = memref.expand_shape %b [[0, 1]] output_shape [3, 2] : memref<6xT> into memref<3x2xT>
  memref.copy %s, %wide : memref<3x2xT, strided<[4, 2], offset: 1>> to memref<3x2xT>
  %flat = memref.collapse_shape %wide [[0, 1]] : memref<3x2xT> into memref<6xT>
  %r = memref.reinterpret_cast %flat to offset: [0], sizes: [2, 3], strides: [3, 1] : memref<6xT> to memref<2x3xT>
  return %r : memref<2x3xT>
}

func.func @distinct_objects(%a: memref<4xT>, %b: memref<4xT>) -> memref<4xT> {
  %x, %y = memref.distinct_objects %a, %b : memref<4xT>, memref<4xT>
  memref.copy %x, %y : memref<4xT> to memref<4xT>
  return %b : memref<4xT>
}

func.func @metadata(%a: memref<3x4xT>, %i: index) -> (index, index, index, index) {
  %s = memref.subview %a[%i, 1] [1, 2] [1, 2] : memref<3x4xT> to memref<1x2xT, strided<[4, 2], offset: ?>>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %s
    : memref<1x2xT, strided<[4, 2], offset: ?>> -> memref<T>, index, index, index, index, index
  %p = memref.extract_aligned_pointer_as_index %a : memref<3x4xT> -> index
  %q = memref.extract_aligned_pointer_as_index %base : memref<T> -> index
  %distance = arith.subi %p, %q : index
  return %offset, %sizes#1, %strides#1, %distance : index, index, index, index
}

func.func @global(%a: memref<2xT>) -> memref<2xT> {
  %g = memref.get_global @global.state : memref<2xT>
  memref.copy %a, %g : memref<2xT> to memref<2xT>
  return %g : memref<2xT>
}
memref.global "private" @global.state : memref<2xT> = uninitialized

func.func @memory_space_cast(%a: memref<4xT>, %i: index) -> memref<4xT> {
  %c0 = arith.constant 0 : index
  %other = memref.memory_space_cast %a : memref<4xT> to memref<4xT, 1>
  %x = memref.load %other[%i] : memref<4xT, 1>
  memref.store %x, %a[%c0] : memref<4xT>
  return %a : memref<4xT>
}

func.func @realloc(%a: memref<4xT>, %i: index) -> memref<4xT> {
  %c0 = arith.constant 0 : index
  %small = memref.alloc() : memref<4xT>
  memref.copy %a, %small : memref<4xT> to memref<4xT>
  %large = memref.realloc %small : memref<4xT> to memref<64xT>
  %x = memref.load %large[%i] : memref<64xT>
  memref.store %x, %a[%c0] : memref<4xT>
  memref.dealloc %large : memref<64xT>
  return %a : memref<4xT>
}

func.func @reshape(%a: memref<2x3xT>) -> memref<3x2xT> {
  %shape = memref.get_global @reshape.shape : memref<2xindex>
  %r = memref.reshape %a(%shape) : (memref<2x3xT>, memref<2xindex>) -> memref<3x2xT>
  return %r : memref<3x2xT>
}
memref.global "private" constant @reshape.shape : memref<2xindex> = dense<[3, 2]>

func.func @view(%a: memref<2xT>, %b: memref<2xT>) -> memref<2xT> {
  %c8 = arith.constant 8 : index
  %bytes = memref.alloca() {alignment = 8} : memref<32xi8>
  %v = memref.view %bytes[%c8][] : memref<32xi8> to memref<2xT>
  memref.copy %a, %v : memref<2xT> to memref<2xT>
  memref.copy %v, %b : memref<2xT> to memref<2xT>
  return %b : memref<2xT>
}

func.func @dma(%a: memref<4xT>, %b: memref<4xT>, %tag: memref<1xi32>) -> memref<4xT> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  memref.dma_start %a[%c0], %b[%c0], %c4, %tag[%c0] : memref<4xT>, memref<4xT>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
  return %b : memref<4xT>
}
