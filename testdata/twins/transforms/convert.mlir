// One value becomes one, two or none, in functions, calls and returns.
func.func private @outside(complex<f32>, tuple<>, i16) -> (i16, complex<f32>)
func.func @calls(%z: complex<f32>, %nothing: tuple<>, %n: i16, %kept: f64) -> (complex<f32>, tuple<>, i16, f64) {
  %three = arith.constant -3 : i16
  %m = arith.muli %n, %three : i16
  %r:2 = call @outside(%z, %nothing, %m) : (complex<f32>, tuple<>, i16) -> (i16, complex<f32>)
  %product = complex.mul %z, %r#1 : complex<f32>
  %sum = arith.addi %r#0, %m : i16
  return %product, %nothing, %sum, %kept : complex<f32>, tuple<>, i16, f64
}
// -----
// Ops that stay need their old types, and give values of them.
func.func @bridges(%z: complex<f32>, %n: i16) -> (f32, complex<f32>, i16) {
  %i = complex.constant [0.0 : f32, 1.0 : f32] : complex<f32>
  %turned = complex.mul %z, %i : complex<f32>
  %length = complex.abs %turned : complex<f32>
  %twice = arith.addi %n, %n : i16
  %bits = arith.xori %twice, %n : i16
  %square = arith.muli %bits, %bits : i16
  return %length, %turned, %square : f32, complex<f32>, i16
}
// -----
// A pattern builds an illegal op, and others fold.
func.func @steps(%z: complex<f32>, %x: f32, %n: i16) -> (f32, f32, i16, i16) {
  %mirrored = complex.conj %z : complex<f32>
  %im = complex.im %mirrored : complex<f32>
  %made = complex.create %x, %im : complex<f32>
  %re = complex.re %made : complex<f32>
  %zero = arith.constant 0 : i16
  %same = arith.addi %n, %zero : i16
  %large = arith.constant 300 : i16
  %wraps = arith.muli %large, %large : i16
  return %re, %im, %same, %wraps : f32, f32, i16, i16
}
// -----
func.func @loops(%z: complex<f64>, %n: i16, %count: index, %go: i1) -> (complex<f64>, i16) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %count step %c1 iter_args(%w = %z, %k = %n) -> (complex<f64>, i16) {
    %next = scf.if %go -> complex<f64> {
      %square = complex.mul %w, %w : complex<f64>
      scf.yield %square : complex<f64>
    } else {
      scf.yield %z : complex<f64>
    }
    %more = arith.addi %k, %n : i16
    scf.yield %next, %more : complex<f64>, i16
  }
  %last = scf.while (%w = %r#0) : (complex<f64>) -> complex<f64> {
    scf.condition(%go) %w : complex<f64>
  } do {
  ^bb0(%w: complex<f64>):
    %sum = complex.add %w, %z : complex<f64>
    scf.yield %sum : complex<f64>
  }
  return %last, %r#1 : complex<f64>, i16
}
// -----
func.func @branches(%z: complex<f32>, %n: i16, %go: i1) -> (complex<f32>, i16) {
  cf.br ^head(%z, %n : complex<f32>, i16)
^head(%w: complex<f32>, %k: i16):
  %sum = complex.add %w, %z : complex<f32>
  %more = arith.addi %k, %n : i16
  cf.cond_br %go, ^head(%sum, %more : complex<f32>, i16), ^exit(%sum : complex<f32>)
^exit(%last: complex<f32>):
  return %last, %more : complex<f32>, i16
}
// -----
// A pattern moves a region, and converts its blocks.
func.func @moves(%z: complex<f32>, %n: i16) -> (i16, complex<f32>) {
  %r:2 = scf.execute_region -> (i16, complex<f32>) {
    %sum = complex.add %z, %z : complex<f32>
    cf.br ^next(%sum, %n : complex<f32>, i16)
  ^next(%w: complex<f32>, %k: i16):
    %square = arith.muli %k, %k : i16
    scf.yield %square, %w : i16, complex<f32>
  }
  return %r#0, %r#1 : i16, complex<f32>
}
// -----
// No rule covers these, which only a full conversion minds.
func.func @uncovered(%cell: memref<i16>, %n: i16) {
  %old = memref.load %cell[] : memref<i16>
  %new = arith.addi %old, %n : i16
  memref.store %new, %cell[] : memref<i16>
  return
}
// -----
// The pattern declines.
func.func @declined(%z: complex<f32>) -> complex<f32> {
  %square = complex.mul %z, %z fastmath<fast> : complex<f32>
  return %square : complex<f32>
}
// -----
// There is no pattern.
func.func @stuck(%z: complex<f32>) -> complex<f32> {
  %power = complex.exp %z : complex<f32>
  return %power : complex<f32>
}
// -----
// No function can make a value from nothing.
func.func @lost(%nothing: tuple<>, %go: i1) {
  %kept = arith.select %go, %nothing, %nothing : tuple<>
  return
}
