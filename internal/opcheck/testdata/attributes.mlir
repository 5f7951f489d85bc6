// Values that are easily lost on their way through Go.

// Absent, empty, and set to the default.
func.func @presence(%m: memref<4xf32>, %i: index, %p: !llvm.ptr, %x: f32) {
  %0 = memref.load %m[%i] : memref<4xf32>
  %1 = memref.load %m[%i] {nontemporal = false} : memref<4xf32>
  %2 = memref.load %m[%i] {nontemporal = true} : memref<4xf32>
  %3 = llvm.load %p {alias_scopes = []} : !llvm.ptr -> i32
  %4 = llvm.load volatile %p {alignment = 0 : i64} : !llvm.ptr -> i32
  %5 = arith.addf %x, %x fastmath<none> : f32
  %6 = arith.addf %x, %x fastmath<fast> : f32
  %7 = arith.addf %x, %x fastmath<nnan, arcp> : f32
  %8 = arith.truncf %x : f32 to f16
  %9 = arith.truncf %x to_nearest_even fastmath<none> : f32 to f16
  return
}

module @"" {
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @arrays(%op: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match in %op : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.match ops{[]} in %op : (!transform.any_op) -> !transform.any_op
    %2 = transform.structured.match ops{["", "a.b"]} attributes {} in %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// The ends of ranges, wide and unsigned integers, and strings that are no text.
func.func @"odd\00name\FF"(%c: i1) {
  %0 = arith.constant 340282366920938463463374607431768211455 : i128
  %1 = arith.constant true
  %2 = arith.constant 0x7FA00001 : f32
  %3 = index.constant -9223372036854775808
  %4 = index.bool.constant true
  %5 = "emitc.constant"() <{value = 18446744073709551615 : ui64}> : () -> ui64
  %6 = llvm.mlir.constant("a\00b") : !llvm.array<3 x i8>
  %7 = ub.poison : i32
  cf.assert %c, "\00\22\5C\0A\FF"
  func.call @"odd\00name\FF"(%c) : (i1) -> ()
  return
}

llvm.mlir.global external @spaced(-1 : i8) {addr_space = 16777215 : i32, alignment = 4611686018427387904 : i64} : i8

// Floats that a conversion may change: negative zero, the least number and a signalling NaN.
llvm.func @floats(%a: i32) {
  %0 = llvm.intr.expect.with.probability %a, %a, -0.0 : i32
  %1 = llvm.intr.expect.with.probability %a, %a, 4.940656458412465e-324 : i32
  %2 = "llvm.intr.expect.with.probability"(%a, %a) <{prob = 0x7FF4000000000123 : f64}> : (i32, i32) -> i32
  llvm.return
}
