func.func @f(%a0: tensor<2xf32>, %a1: tensor<?xf32>) {
  %0 = "kit.same_type"(%a0, %a1) : (tensor<2xf32>, tensor<?xf32>) -> (tensor<*xf32>)
  return
}

// -----

// refused
func.func @f(%a0: i32) {
  %0 = "kit.same_type"(%a0) : (i32) -> (i64)
  return
}

// -----

// refused
func.func @f(%a0: !kit.fixed<bits = 1>) {
  %0 = "kit.same_type"(%a0) : (!kit.fixed<bits = 1>) -> (!kit.fixed<bits = 2>)
  return
}

// -----

func.func @f(%a0: tensor<2xf32>) {
  %0 = "kit.same_shape"(%a0) : (tensor<2xf32>) -> (!kit.tile<[2] i8>)
  return
}

// -----

// refused
func.func @f(%a0: tensor<2xf32>) {
  %0 = "kit.same_shape"(%a0) : (tensor<2xf32>) -> (!kit.tile<[3] i8>)
  return
}

// -----

func.func @f(%a0: !kit.tile<[2] i8>) {
  %0 = "kit.same_element"(%a0) : (!kit.tile<[2] i8>) -> (i8)
  return
}

// -----

// refused
func.func @f(%a0: !kit.tile<[2] i8>) {
  %0 = "kit.same_element"(%a0) : (!kit.tile<[2] i8>) -> (i9)
  return
}

// -----

func.func @f(%a0: tensor<2xf32>) {
  %0 = "kit.same_rank"(%a0) : (tensor<2xf32>) -> (tensor<3xi8>)
  return
}

// -----

// refused
func.func @f(%a0: tensor<2xf32>) {
  %0 = "kit.same_rank"(%a0) : (tensor<2xf32>) -> (tensor<2x2xf32>)
  return
}

// -----

func.func @f(%a0: tensor<2xf32>, %a1: vector<2xf32>) {
  %0 = "kit.same_inputs"(%a0, %a1) : (tensor<2xf32>, vector<2xf32>) -> (i1)
  return
}

// -----

// refused
func.func @f(%a0: tensor<2xf32>, %a1: tensor<3xf32>) {
  "kit.same_inputs"(%a0, %a1) : (tensor<2xf32>, tensor<3xf32>) -> ()
  return
}

// -----

// refused
func.func @f(%a0: f32, %a1: f64) {
  "kit.same_inputs"(%a0, %a1) : (f32, f64) -> ()
  return
}

// -----

func.func @f(%a0: tensor<1x3xf32>, %a1: tensor<2x1xf32>) {
  %0 = "kit.broadcast"(%a0, %a1) : (tensor<1x3xf32>, tensor<2x1xf32>) -> (tensor<2x3xf32>)
  return
}

// -----

// refused
func.func @f(%a0: tensor<3xf32>, %a1: tensor<2xf32>) {
  %0 = "kit.broadcast"(%a0, %a1) : (tensor<3xf32>, tensor<2xf32>) -> (tensor<3xf32>)
  return
}

// -----

func.func @f(%a0: tensor<3xf32>, %a1: f32) {
  %0 = "kit.map"(%a0, %a1) : (tensor<3xf32>, f32) -> (tensor<3xi1>)
  return
}

// -----

// refused
func.func @f(%a0: tensor<3xf32>) {
  %0 = "kit.map"(%a0) : (tensor<3xf32>) -> (f32)
  return
}

// -----

func.func @f() {
  %0 = "kit.floats"() : () -> (vector<2xf32>)
  return
}

// -----

// refused
func.func @f() {
  %0 = "kit.floats"() : () -> (i32)
  return
}

// -----

func.func @f(%a0: i32, %a1: i32, %a2: f32, %a3: f32) {
  %0:2 = "kit.zip"(%a0, %a1, %a2, %a3) : (i32, i32, f32, f32) -> (i32, f32)
  return
}

// -----

// refused
func.func @f(%a0: i32, %a1: f32, %a2: f32, %a3: f32) {
  "kit.zip"(%a0, %a1, %a2, %a3) : (i32, f32, f32, f32) -> ()
  return
}

// -----

// refused
func.func @f(%a0: i32, %a1: i64) {
  %0 = "kit.add"(%a0, %a1) : (i32, i64) -> (i32)
  return
}

// -----

// refused
func.func @f(%a0: f32, %a1: f32) {
  %0 = "kit.add"(%a0, %a1) : (f32, f32) -> (f32)
  return
}

// -----

// refused
func.func @f(%a0: i32) {
  %0 = "kit.add"(%a0) : (i32) -> (i32)
  return
}

// -----

// refused
func.func @f(%a0: i32, %a1: i32) {
  "kit.add"(%a0, %a1) : (i32, i32) -> ()
  return
}

// -----

// refused
func.func @f(%a0: i1, %a1: !kit.tile<[2] i8>, %a2: !kit.tile<[2] i16>) {
  %0 = "kit.select"(%a0, %a1, %a2) : (i1, !kit.tile<[2] i8>, !kit.tile<[2] i16>) -> (!kit.tile<[2] i8>)
  return
}

// -----

// refused
func.func @f(%a0: i32) {
  %0 = "kit.cast"(%a0) : (i32) -> (f32)
  return
}

// -----

// refused
func.func @f(%a0: i32, %a1: f32) {
  %0 = "kit.pair"(%a0, %a1) : (i32, f32) -> (tuple<f32, i32>)
  return
}

// -----

// refused
func.func @f(%a0: tuple<>, %a1: f32) {
  %0 = "kit.pair"(%a0, %a1) : (tuple<>, f32) -> (tuple<tuple<>, f32>)
  return
}

// -----

// refused
func.func @f(%a0: !kit.tile<[2] i8>) {
  %0 = "kit.first"(%a0) : (!kit.tile<[2] i8>) -> (i16)
  return
}

// -----

// refused
func.func @f(%a0: !kit.tile<[2] f32>) {
  %0 = "kit.first"(%a0) : (!kit.tile<[2] f32>) -> (f32)
  return
}

// -----

// refused
func.func @f(%a0: !kit.token) {
  %0 = "kit.first"(%a0) : (!kit.token) -> (i8)
  return
}

// -----

// refused
func.func @f(%a0: memref<i32>) {
  %0 = "kit.load"(%a0) : (memref<i32>) -> (i64)
  return
}

// -----

// refused
func.func @f(%a0: i64, %a1: memref<i32>) {
  "kit.store"(%a0, %a1) : (i64, memref<i32>) -> ()
  return
}

// -----

// refused
func.func @f(%a0: i32, %a1: i32) {
  %0 = "kit.cmp"(%a0, %a1) : (i32, i32) -> (i1)
  return
}

// -----

// refused
func.func @f() {
  "kit.yield"() : () -> ()
  return
}

// -----

func.func @f(%a: i8) {
  %0 = "kit.checked"(%a) <{word = "level"}> : (i8) -> i4
  kit.use %0 : i4
  return
}

// -----

// refused
func.func @f(%a: i8) {
  %0 = "kit.checked"(%a) <{word = "lever"}> : (i8) -> i4
  kit.use %0 : i4
  return
}

// -----

// refused
func.func @f(%a: i7) {
  %0 = "kit.checked"(%a) <{word = "level"}> : (i7) -> i4
  kit.use %0 : i4
  return
}

// -----

// refused
func.func @f(%a: i8) {
  %0 = "kit.checked"(%a) <{word = "level"}> : (i8) -> i3
  kit.use %0 : i3
  return
}

// -----

// refused
func.func @f(%a: i8) {
  %0 = "kit.checked"(%a) <{word = "level"}> : (i8) -> i4
  return
}

// -----

func.func @f(%a: i32) {
  kit.use %a {kit.mark} : i32
  return
}

// -----

// refused
func.func @f(%a: i32) {
  kit.use %a {kit.mark = 1} : i32
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %b: tensor<3x2xi8>, %c: memref<6xf32>, %x: f32, %tile: !kit.tile<[3, 2] f32>) {
  %0 = "kit.counts"(%a, %c) : (tensor<2x3xf32>, memref<6xf32>) -> tensor<1xi1>
  %1 = "kit.elements"(%a, %b) : (tensor<2x3xf32>, tensor<3x2xi8>) -> !kit.tile<[1] f32>
  %2 = "kit.ranks"(%a, %tile) : (tensor<2x3xf32>, !kit.tile<[3, 2] f32>) -> tensor<1xi1>
  %3 = "kit.shapes"(%a, %tile) : (tensor<2x3xf32>, !kit.tile<[3, 2] f32>) -> tensor<3x2xi1>
  %4 = "kit.classes"(%a, %b) : (tensor<2x3xf32>, tensor<3x2xi8>) -> memref<i1>
  %5 = "kit.type_is"(%c, %b) : (memref<6xf32>, tensor<3x2xi8>) -> memref<i1>
  %6 = "kit.element_is"(%b, %tile) : (tensor<3x2xi8>, !kit.tile<[3, 2] f32>) -> memref<i1>
  %7 = "kit.keeps_element"(%a, %b) : (tensor<2x3xf32>, tensor<3x2xi8>) -> memref<i8>
  %8 = "kit.gather"(%x, %x) : (f32, f32) -> tensor<2x1xf32>
  "kit.pad"(%a) : (tensor<2x3xf32>) -> ()
  "kit.pad"(%tile, %x) : (!kit.tile<[3, 2] f32>, f32) -> ()
  %9 = kit.flat %b : tensor<3x2xi8>
  %10 = "kit.flat"(%a) : (tensor<2x3xf32>) -> tensor<6xf32>
  return
}

// -----

// refused
func.func @f(%a0: tensor<2xf32>, %a1: tensor<3xf32>) {
  %0 = "kit.counts"(%a0, %a1) : (tensor<2xf32>, tensor<3xf32>) -> (tensor<2xf32>)
  return
}

// -----

// refused
func.func @f(%a0: tensor<2xf32>, %a1: tensor<2xf32>) {
  %0 = "kit.elements"(%a0, %a1) : (tensor<2xf32>, tensor<2xf32>) -> (!kit.tile<[2] f64>)
  return
}

// -----

// refused
func.func @f(%a0: tensor<2xf32>, %a1: !kit.tile<[2, 1] f32>) {
  %0 = "kit.ranks"(%a0, %a1) : (tensor<2xf32>, !kit.tile<[2, 1] f32>) -> (tensor<2xf32>)
  return
}

// -----

// refused
func.func @f(%a0: tensor<2xf32>, %a1: tensor<2xf32>) {
  %0 = "kit.shapes"(%a0, %a1) : (tensor<2xf32>, tensor<2xf32>) -> (tensor<?xf32>)
  return
}

// -----

// refused
func.func @f(%a0: tensor<2xf32>, %a1: !kit.tile<[2] f32>) {
  %0 = "kit.classes"(%a0, %a1) : (tensor<2xf32>, !kit.tile<[2] f32>) -> (tensor<2xf32>)
  return
}

// -----

// refused
func.func @f(%a0: tensor<2xf32>, %a1: memref<f32>) {
  %0 = "kit.type_is"(%a0, %a1) : (tensor<2xf32>, memref<f32>) -> (tensor<2xf32>)
  return
}

// -----

// refused
func.func @f(%a0: tensor<2xf32>, %a1: tensor<2xf64>) {
  %0 = "kit.element_is"(%a0, %a1) : (tensor<2xf32>, tensor<2xf64>) -> (tensor<2xf32>)
  return
}

// -----

// refused
func.func @f(%a0: tensor<2xf32>, %a1: tensor<2xf64>) {
  %0 = "kit.keeps_element"(%a0, %a1) : (tensor<2xf32>, tensor<2xf64>) -> (tensor<2xf32>)
  return
}

// -----

// refused
func.func @f(%a0: f32) {
  %0 = "kit.gather"(%a0) : (f32) -> (tensor<2xf32>)
  return
}

// -----

// refused
func.func @f(%a0: f32, %a1: f64) {
  %0 = "kit.gather"(%a0, %a1) : (f32, f64) -> (tensor<2xf32>)
  return
}

// -----

// refused
func.func @f(%a0: tensor<2xf32>, %a1: f64) {
  "kit.pad"(%a0, %a1) : (tensor<2xf32>, f64) -> ()
  return
}

// -----

// refused
func.func @f(%a0: tensor<2xf32>) {
  %0 = "kit.flat"(%a0) : (tensor<2xf32>) -> (tensor<2xf64>)
  return
}

// -----

// refused
func.func @f(%a0: i1, %a1: i1) {
  %0 = "kit.left"(%a0, %a1) : (i1, i1) -> (i1)
  return
}

// -----

// refused
func.func @f(%a0: i1, %a1: i1) {
  %0 = "kit.right"(%a0, %a1) : (i1, i1) -> (i1)
  return
}

// -----

// refused
func.func @f(%a0: i32, %a1: i64) {
  %0 = "kit.cmp"(%a0, %a1) <{order = #kit<order lt>}> : (i32, i64) -> (i1)
  return
}

// -----

// also: convert-elementwise-to-linalg
func.func @f(%a: tensor<3xf32>) -> tensor<3xi1> {
  %0 = "kit.map"(%a, %a) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
  return %0 : tensor<3xi1>
}

// -----

// also: normalize-memrefs
func.func @f() {
  %0 = memref.alloc() : memref<4xf32, affine_map<(d0) -> (d0 floordiv 2, d0 mod 2)>>
  "kit.map"(%0) : (memref<4xf32, affine_map<(d0) -> (d0 floordiv 2, d0 mod 2)>>) -> ()
  return
}

// -----

func.func @f(%a0: tensor<2xf32>, %a1: memref<2xf32>) {
  %0 = "kit.keeps_type"(%a0, %a1) : (tensor<2xf32>, memref<2xf32>) -> (memref<2xf32>)
  return
}

// -----

// refused
func.func @f(%a0: tensor<2xf32>, %a1: memref<2xf32>) {
  %0 = "kit.keeps_type"(%a0, %a1) : (tensor<2xf32>, memref<2xf32>) -> (tensor<2xf32>)
  return
}

// -----

func.func @f(%a0: tensor<2xf32>, %a1: memref<2xf32>) {
  %0 = "kit.alike"(%a0, %a1) : (tensor<2xf32>, memref<2xf32>) -> (tensor<2xf64>)
  return
}

// -----

// refused
func.func @f(%a0: tensor<2xf64>, %a1: tensor<2xf64>) {
  %0 = "kit.alike"(%a0, %a1) : (tensor<2xf64>, tensor<2xf64>) -> (tensor<2xf64>)
  return
}

// -----

// refused
func.func @f(%a0: tensor<2xf32>, %a1: tensor<2xf64>) {
  %0 = "kit.alike"(%a0, %a1) : (tensor<2xf32>, tensor<2xf64>) -> (tensor<2xf32>)
  return
}

// -----

func.func @f(%a0: tensor<2xf32>, %a1: memref<2xf32>) {
  %0 = "kit.any_memref"(%a0, %a1) : (tensor<2xf32>, memref<2xf32>) -> (tensor<2xf32>)
  return
}

// -----

// refused
func.func @f(%a0: tensor<2xf32>, %a1: tensor<2xf32>) {
  %0 = "kit.any_memref"(%a0, %a1) : (tensor<2xf32>, tensor<2xf32>) -> (memref<2xf32>)
  return
}

// -----

func.func @f(%a0: memref<2xf32>, %a1: tensor<2xf32>) {
  %0 = "kit.inputs"(%a0, %a1) : (memref<2xf32>, tensor<2xf32>) -> (tensor<2xf32>)
  return
}

// -----

// refused
func.func @f(%a0: tensor<2xf32>, %a1: memref<2xf32>) {
  %0 = "kit.inputs"(%a0, %a1) : (tensor<2xf32>, memref<2xf32>) -> (tensor<2xf32>)
  return
}

// -----

func.func @f(%a0: tensor<2xf32>, %a1: memref<2xf32>) {
  %0 = "kit.pairs"(%a0, %a1) : (tensor<2xf32>, memref<2xf32>) -> (tensor<2xf32>)
  return
}

// -----

// refused
func.func @f(%a0: memref<2xf32>, %a1: memref<2xf32>) {
  %0 = "kit.pairs"(%a0, %a1) : (memref<2xf32>, memref<2xf32>) -> (tensor<2xf32>)
  return
}

// -----

func.func @f(%a0: !kit.tile<[2, 3] i8>, %a1: tensor<6xf32>) {
  %0 = "kit.counts"(%a0, %a1) : (!kit.tile<[2, 3] i8>, tensor<6xf32>) -> (tensor<2xf32>)
  return
}

// -----

// refused
func.func @f(%a0: !kit.tile<[2, 3] i8>, %a1: tensor<2xf32>) {
  %0 = "kit.counts"(%a0, %a1) : (!kit.tile<[2, 3] i8>, tensor<2xf32>) -> (tensor<2xf32>)
  return
}

// -----

// refused
func.func @f(%a0: !xegpu.tensor_desc<8x16xf32>, %a1: tensor<2xf32>) {
  %0 = "kit.counts"(%a0, %a1) : (!xegpu.tensor_desc<8x16xf32>, tensor<2xf32>) -> (tensor<2xf32>)
  return
}

// -----

func.func @f(%a0: !xegpu.tensor_desc<8x16xf32>, %a1: tensor<1x1xf32>) {
  %0 = "kit.ranks"(%a0, %a1) : (!xegpu.tensor_desc<8x16xf32>, tensor<1x1xf32>) -> (tensor<2xf32>)
  return
}

// -----

// refused
func.func @f(%a0: !xegpu.tensor_desc<8x16xf32>, %a1: tensor<2xf32>) {
  %0 = "kit.ranks"(%a0, %a1) : (!xegpu.tensor_desc<8x16xf32>, tensor<2xf32>) -> (tensor<2xf32>)
  return
}

// -----

// refused
func.func @f(%a0: !llvm.ptr, %a1: tensor<2xf32>) {
  %0 = "kit.ranks"(%a0, %a1) : (!llvm.ptr, tensor<2xf32>) -> (tensor<2xf32>)
  return
}

// -----

func.func @f(%a0: !xegpu.tensor_desc<8x16xf32>, %a1: tensor<2xf32>) {
  %0 = "kit.elements"(%a0, %a1) : (!xegpu.tensor_desc<8x16xf32>, tensor<2xf32>) -> (tensor<2xf32>)
  return
}

// -----

// refused
func.func @f(%a0: !xegpu.tensor_desc<8x16xf32>, %a1: tensor<2xf32>) {
  %0 = "kit.elements"(%a0, %a1) : (!xegpu.tensor_desc<8x16xf32>, tensor<2xf32>) -> (tensor<2xf64>)
  return
}

// -----

func.func @f(%a0: tuple<i1, f32>) {
  %0:2 = "kit.spread"(%a0) : (tuple<i1, f32>) -> (i1, f32)
  return
}

// -----

// refused
func.func @f(%a0: tuple<i1, f32>) {
  %0:2 = "kit.spread"(%a0) : (tuple<i1, f32>) -> (i1, f64)
  return
}

// -----

// refused
func.func @f(%a0: tuple<i1, f32>) {
  %0 = "kit.spread"(%a0) : (tuple<i1, f32>) -> (i1)
  return
}

// -----

func.func @f() {
  %0 = "kit.zero"() <{of = i32}> : () -> (i32)
  return
}

// -----

func.func @f(%a0: f32) {
  %0 = "kit.splat"(%a0) <{size = 2}> : (f32) -> (tensor<2xf32>)
  return
}

// -----

// refused
func.func @f(%a0: f32) {
  %0 = "kit.splat"(%a0) <{size = 2}> : (f32) -> (tensor<3xf32>)
  return
}

// -----

"kit.open"() <{real = f8E5M2, shaped = !kit.tile<[2] i8>, value = !kit.tile<[2] i8>, typed = #kit.unknown : i1, elements = dense<1> : tensor<2xi8>, place = loc("here")}> : () -> ()
"kit.open"() <{shaped = !xegpu.tensor_desc<8x16xf32>, value = vector<2xi8>, typed = #complex.number<:f32 1.0, 2.0>}> : () -> ()

// -----

// refused
"kit.open"() <{real = !llvm.ptr}> : () -> ()

// -----

// refused
"kit.open"() <{real = !kit.token}> : () -> ()

// -----

// refused
"kit.open"() <{shaped = !llvm.ptr}> : () -> ()

// -----

// refused
"kit.open"() <{shaped = !kit.token}> : () -> ()

// -----

// refused
"kit.open"() <{value = !kit.token}> : () -> ()

// -----

// refused
"kit.open"() <{value = !llvm.ptr}> : () -> ()

// -----

// refused
"kit.open"() <{value = memref<2xf32>}> : () -> ()

// -----

// refused
"kit.open"() <{typed = #llvm.linkage<weak>}> : () -> ()

// -----

// refused
"kit.open"() <{typed = #kit.range<1, 2>}> : () -> ()

// -----

// refused
"kit.open"() <{elements = #llvm.linkage<weak>}> : () -> ()

// -----

// refused
"kit.open"() <{elements = #kit.range<1, 2>}> : () -> ()

// -----

// refused
"kit.open"() <{place = #llvm.linkage<weak>}> : () -> ()

// -----

// refused
"kit.open"() <{place = #kit.range<1, 2>}> : () -> ()

// -----

// refused
%0 = "kit.constant"() <{value = #complex.number<:f32 1.0, 2.0>}> : () -> i32

// -----

%0 = kit.constant #complex.number<:f32 1.0, 2.0>
kit.use %0 : complex<f32>

// -----

// refused
func.func private @f(!kit.tile<[2] !llvm.ptr>)
