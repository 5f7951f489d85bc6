func.func @nesting(%a: i32, %b: i32, %f: f32, %s: i16) -> i32 {
  %0 = "rules.neg"(%a) : (i32) -> i32
  %1 = "rules.neg"(%0) : (i32) -> i32
  %2 = "rules.neg"(%b) : (i32) -> i32
  %3 = "rules.sub"(%a, %a) : (i32, i32) -> i32
  %4 = "rules.sub"(%a, %b) : (i32, i32) -> i32
  %5 = "rules.sub"(%0, %0) : (i32, i32) -> i32
  %6 = "rules.sub"(%0, %2) : (i32, i32) -> i32
  %7 = "rules.sub"(%f, %f) : (f32, f32) -> i32
  %8 = "rules.sub"(%s, %s) : (i16, i16) -> i32
  %9 = "rules.sub"(%a, %s) : (i32, i16) -> i32
  %10 = "rules.tie"(%a) : (i32) -> i32
  return %1 : i32
}
// -----
func.func @attributes(%a: i32) {
  %0 = "rules.opts"(%a) <{n = 1 : i32}> : (i32) -> i32
  %1 = "rules.opts"(%a) <{n = 10 : i32}> : (i32) -> i32
  %2 = "rules.opts"(%a) <{n = 9 : i32, d = 9, u}> : (i32) -> i32
  %3 = "rules.opts"(%a) <{d = 9}> : (i32) -> i32
  %4 = "rules.opts"(%a) : (i32) -> i32
  %5 = "rules.enums"(%a) <{level = 7 : i32, side = #rules<side left>}> : (i32) -> i32
  %6 = "rules.enums"(%a) <{level = 7 : i32, side = #rules<side right>}> : (i32) -> i32
  %7 = "rules.enums"(%a) <{level = 0 : i32, side = #rules<side left>}> : (i32) -> i32
  %8 = "rules.stored"(%a) <{p = 1, q = 5}> : (i32) -> i32
  %9 = "rules.stored"(%a) <{p = 3, q = 1}> : (i32) -> i32
  return
}
// -----
func.func @constraints(%a: i32, %c: i8, %v: tensor<2xf32>, %m: tensor<2x?xf32>, %w: vector<2xi32>) -> (i8, i32, i64, i32, vector<2xi32>) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %zeros = arith.constant dense<0> : vector<2xi32>
  %half = arith.constant 0.5 : f32
  %wide = arith.constant 0.5 : f64
  %0 = "rules.test"(%c, %a) : (i8, i32) -> i8
  %1 = "rules.test"(%c, %a) : (i8, i32) -> i8
  %once = "rules.neg"(%a) : (i32) -> i32
  %twice = "rules.neg"(%a) : (i32) -> i32
  %other = "rules.neg"(%a) : (i32) -> i32
  %2 = "rules.test"(%once, %a) : (i32, i32) -> i32
  %3 = "rules.test"(%twice, %a) : (i32, i32) -> i32
  %4 = "rules.test"(%other, %twice) : (i32, i32) -> i32
  %5 = "rules.test"(%m, %v) : (tensor<2x?xf32>, tensor<2xf32>) -> i32
  %6 = "rules.test"(%v, %m) : (tensor<2xf32>, tensor<2x?xf32>) -> i32
  %7 = "rules.test"(%v, %a) : (tensor<2xf32>, i32) -> i32
  %8 = "rules.test"(%a, %zero) : (i32, i32) -> i32
  %9 = "rules.test"(%a, %zero) : (i32, i32) -> i64
  %10 = "rules.test"(%a, %one) : (i32, i32) -> i32
  %11 = "rules.test"(%w, %zeros) : (vector<2xi32>, vector<2xi32>) -> vector<2xi32>
  %12 = "rules.test"(%a, %half) : (i32, f32) -> i32
  %13 = "rules.test"(%a, %wide) : (i32, f64) -> i32
  return %1, %8, %9, %10, %11 : i8, i32, i64, i32, vector<2xi32>
}
// -----
func.func @either(%a: i32, %w: i64) {
  %leaf = "rules.leaf"(%a) <{tag = "t"}> : (i32) -> i32 loc("leaf")
  %neg = "rules.neg"(%leaf) : (i32) -> i32 loc("neg")
  %0 = "rules.mul"(%w, %neg) : (i64, i32) -> f32 loc("straight")
  %1 = "rules.mul"(%neg, %w) : (i32, i64) -> f32 loc("crossed")
  %2 = "rules.mul"(%neg, %a) : (i32, i32) -> f32 loc("neither")
  %3 = "rules.where"(%a) : (i32) -> i32 loc("where")
  return loc("return")
}
// -----
func.func @variadic(%a: i32, %b: i32, %f: f32) {
  %neg = "rules.neg"(%a) : (i32) -> i32
  %0 = "rules.join"(%neg, %b, %b) <{operandSegmentSizes = array<i32: 2, 0, 1>}> : (i32, i32, i32) -> i32
  %1 = "rules.join"(%neg, %b, %f, %a) <{operandSegmentSizes = array<i32: 2, 1, 1>}> : (i32, i32, f32, i32) -> i32
  %2 = "rules.join"(%neg, %f, %a, %f) <{operandSegmentSizes = array<i32: 2, 1, 1>}> : (i32, f32, i32, f32) -> i32
  %3 = "rules.join"(%neg, %b, %a, %f) <{operandSegmentSizes = array<i32: 3, 1, 0>}> : (i32, i32, i32, f32) -> i32
  %4 = "rules.list"(%f) : (f32) -> i32
  %5 = "rules.list"() : () -> i32
  return
}
// -----
func.func @results(%a: i32, %f: f32) -> (i32, i32, i32, f32, f32, f32, i8, i32) {
  %0:3 = "rules.three"(%a) : (i32) -> (i32, i32, i32)
  %1:3 = "rules.three"(%f) : (f32) -> (f32, f32, f32)
  %2:2 = "rules.pair"(%f) : (f32) -> (f32, f32)
  %3 = "rules.pick"(%2#0) : (f32) -> i1
  "rules.drop"(%a) : (i32) -> ()
  "rules.drop"(%f) : (f32) -> ()
  %4:2 = "rules.many"(%a, %f, %a) : (i32, f32, i32) -> (i8, i32)
  "rules.many"() : () -> ()
  return %0#0, %0#1, %0#2, %1#0, %1#1, %1#2, %4#0, %4#1 : i32, i32, i32, f32, f32, f32, i8, i32
}
// -----
func.func @types(%a: i32, %t: tensor<*xf16>, %f: f32) {
  %0 = "rules.typed"(%a) : (i32) -> i1
  %1 = "rules.typed"(%t) : (tensor<*xf16>) -> i1
  %2 = "rules.typed"(%f) : (f32) -> i1
  return
}
// -----
func.func @locations(%a: i32, %b: i32) {
  %0 = "rules.neg"(%a) : (i32) -> i32 loc("neg")
  %1 = "rules.placed"(%0, %b) : (i32, i32) -> i32 loc("placed")
  %2 = "rules.where"(%a) : (i32) -> i32 loc("where")
  return loc("return")
}
// -----
func.func @foreign(%a: i32, %b: i32) -> i32 {
  %0 = arith.muli %a, %b overflow<nsw> : i32
  %1 = "rules.twice"(%0) : (i32) -> i32
  return %1 : i32
}
// -----
func.func @hooks(%a: i32, %w: i64, %c: i8) {
  %0 = "rules.hooked"(%w) <{tag = 7}> : (i64) -> i1
  %1 = "rules.hooked"(%w) <{tag = 8}> : (i64) -> i1
  %2 = "rules.hooked"(%a) <{tag = 7}> : (i32) -> i1
  %3 = "rules.same"(%c) : (i8) -> i8
  %4 = "rules.hooked"(%3) <{tag = 9}> : (i8) -> i1
  %5 = "rules.same"(%a) : (i32) -> i32
  %6 = "rules.hooked"(%5) <{tag = 9}> : (i32) -> i1
  return
}
// -----
// A pattern for any op ranks among the others by its benefit.
func.func @ranks(%a: i32, %f: f32) -> (i32, f32, i32) {
  %0 = "rules.sub"(%a, %a) {forward} : (i32, i32) -> i32
  %1 = "rules.sub"(%f, %f) {forward} : (f32, f32) -> f32
  %2 = arith.muli %0, %0 {forward} : i32
  return %0, %1, %2 : i32, f32, i32
}
