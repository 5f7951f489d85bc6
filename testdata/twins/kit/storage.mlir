func.func @f(%a: i32, %b: i64) {
  %0:2 = "kit.storage"(%a, %a, %b) <{zeta = 2 : i32, operandSegmentSizes = array<i32: 2, 1>, resultSegmentSizes = array<i32: 2, 0>}> : (i32, i32, i64) -> (i32, i32)
  %1:2 = "kit.storage"(%a, %a, %b) {zeta = 2 : i32, filled = 3, operandSegmentSizes = array<i32: 2, 1>, resultSegmentSizes = array<i32: 2, 0>} : (i32, i32, i64) -> (i32, i32)
  %2 = "kit.storage"() <{zeta = 9 : i32, alpha = "a", filled = 1, unfilled = 4, order = #kit<order eq>, flag, link = #kit.link<"x", 18446744073709551615, [1, @f]>,
    operandSegmentSizes = array<i32: 0, 0>, resultSegmentSizes = array<i32: 0, 1>}> {other} : () -> i64
  kit.use %0#0, %1#1, %2 : i32, i32, i64
  return
}

// -----

func.func @f() {
  %0 = "kit.props"() <{small = -5 : i32, large = -1, truth = true, text = "a\00b", unit, maybe = [3], numbers = array<i64: 1, -2>, words = ["x", "y"], order = 5 : i32, beside = 1 : i8}> : () -> i32
  %1 = "kit.props"() <{small = 1 : i32}> {large = "discardable"} : () -> i32
  %2 = "kit.props"() <{small = 1, large = 7, unit = false, maybe = []}> {large = "discardable"} : () -> i32
  %3 = "kit.props"() <{small = 2 : i32}> {large = "discardable"} : () -> i32
  kit.use %0, %1, %2, %3 : i32, i32, i32, i32
  return
}

// -----

// refused
func.func @f(%a: i32, %b: i64) {
  %0:2 = "kit.storage"(%a, %b) <{zeta = 1 : i32, operandSegmentSizes = array<i32: 1, 1>, resultSegmentSizes = array<i32: 1, 1>}> : (i32, i64) -> (i32, i64)
  return
}

// -----

// refused
func.func @f(%a: i32, %b: i64) {
  %0:2 = "kit.storage"(%a, %b) <{zeta = 2 : i64, operandSegmentSizes = array<i32: 1, 1>, resultSegmentSizes = array<i32: 1, 1>}> : (i32, i64) -> (i32, i64)
  return
}

// -----

// refused
func.func @f(%a: i32, %b: i64) {
  %0:2 = "kit.storage"(%a, %b) <{operandSegmentSizes = array<i32: 1, 1>, resultSegmentSizes = array<i32: 1, 1>}> : (i32, i64) -> (i32, i64)
  return
}

// -----

// refused
func.func @f(%a: i32, %b: i64) {
  %0:2 = "kit.storage"(%a, %b) <{zeta = 2 : i32, operandSegmentSizes = array<i32: 2, 1>, resultSegmentSizes = array<i32: 1, 1>}> : (i32, i64) -> (i32, i64)
  return
}

// -----

// refused
func.func @f(%a: i32, %b: i64) {
  %0:2 = "kit.storage"(%a, %b) <{zeta = 2 : i32}> : (i32, i64) -> (i32, i64)
  return
}

// -----

// refused
func.func @f(%a: i32, %b: i64) {
  %0:2 = "kit.storage"(%a, %b) <{zeta = 2 : i32, operandSegmentSizes = array<i32: 2, 0>, resultSegmentSizes = array<i32: 1, 1>}> : (i32, i64) -> (i32, i64)
  return
}

// -----

// refused
func.func @f() {
  %0 = "kit.props"() <{small = "a"}> : () -> i32
  return
}

// -----

// refused
func.func @f() {
  %0 = "kit.props"() <{text = 1}> : () -> i32
  return
}

// -----

// refused
func.func @f() {
  %0 = "kit.props"() <{maybe = [1, 2]}> : () -> i32
  return
}

// -----

// refused
func.func @f() {
  %0 = "kit.props"() <{order = 2 : i32}> : () -> i32
  return
}

// -----

// refused
func.func @f() {
  %0 = "kit.props"() <{numbers = [1]}> : () -> i32
  return
}

// -----

// refused
func.func @f() {
  %0 = "kit.props"() <{truth = 1}> : () -> i32
  return
}

// -----

// refused
func.func @f(%a: i32) {
  %0 = "kit.neg"(%a) <{some}> : (i32) -> i32
  return
}

// -----

func.func @f(%a: !kit.fixed<bits = 8>, %b: memref<2x!kit.fixed<scale = -1, bits = 8>>, %c: vector<2x!kit.fixed<bits = 8, scale = 0>>, %t: !kit.token, %s: !kit.tile<[2, 3] i8>) {
  %0 = kit.first %s : !kit.tile<[2,3] i8>
  %1 = kit.constant #kit.unknown : !kit.fixed<scale = 0, bits = 8>
  %2 = kit.pair %a, %t {swapped} : !kit.fixed<bits = 8, scale = 0>, !kit.token
  kit.use %0, %1, %2 : i8, !kit.fixed<bits = 8>, tuple<!kit.token, !kit.fixed<bits = 8>>
  return
}

// -----

// refused
func.func @f(%a: !kit.fixed<bits = 0>) {
  return
}

// -----

// refused
func.func @f(%a: memref<2x!kit.token>) {
  return
}

// -----

// refused
func.func @f(%a: vector<2x!kit.token>) {
  return
}

// -----

// refused
func.func @f(%a: !kit.tile<[2] index>) {
  return
}

// -----

func.func @f(%a: i32) {
  kit.use %a {one = #kit.range<0x10, 16>, same = #kit.range<16, 16>, wide = #kit.range<-1, 1>} : i32
  return
}

// -----

// refused
func.func @f(%a: i32) {
  kit.use %a {empty = #kit.range<1, 0>} : i32
  return
}
