kit.func @twice (i32) -> i32 attributes {sym_visibility = "private"} {
^entry(%x: i32):
  %0 = kit.add %x, %x : i32
  kit.return %0 : i32
}
kit.func @pick (i32, i32) -> i32 attributes {sym_visibility = "private"} {
^entry(%i: i32, %x: i32):
  "kit.switch"(%i, %x, %i, %i, %x)[^other, ^first, ^second] <{operandSegmentSizes = array<i32: 1, 1, 3>, case_sizes = array<i32: 1, 2>}> : (i32, i32, i32, i32, i32) -> ()
^other(%a: i32):
  kit.return %a : i32
^first(%b: i32):
  kit.jump ^other(%b : i32)
^second(%unused: i32, %c: i32):
  %0 = kit.neg %c : i32
  kit.return %0 : i32
}
kit.func @loud (i32) -> () attributes {sym_visibility = "private"} {
^entry(%x: i32):
  kit.use %x : i32
  kit.return
}
kit.func @outside (i32) -> () attributes {sym_visibility = "private"} {}
kit.func @unused () -> () attributes {sym_visibility = "private"} {
  kit.return
}
kit.func @main (i32, i8) -> (i32, i32, i32) attributes {arg_attrs = [{kit.mark}, {}]} {
^entry(%x: i32, %narrow: i8):
  %one = kit.constant 1 : i32
  %0 = kit.call @twice(%one) : (i32) -> i32
  %1 = kit.call @pick(%one, %x) : (i32, i32) -> i32
  kit.call @loud(%0) : (i32) -> ()
  kit.call @outside(%1) : (i32) -> ()
  kit.return %0, %1, %x : i32, i32, i32
}

// -----

kit.func @id (i32) -> i32 {
^entry(%x: i32):
  kit.return %x : i32
}
func.func private @helper(%x: i32) -> i32 {
  %0 = kit.neg %x : i32
  return %0 : i32
}
func.func @main(%narrow: i8) -> i32 {
  %0 = kit.call @id(%narrow) : (i8) -> i32
  %1 = call @helper(%0) : (i32) -> i32
  return %1 : i32
}

// -----

// refused
kit.func @f () -> () {}

// -----

// refused
kit.func @f (i32) -> () {
  kit.return
}

// -----

// refused
kit.func @f (i32) -> () {
^entry(%x: i64):
  kit.return
}

// -----

// refused
kit.func @f (i32, i32) -> () attributes {sym_visibility = "private", arg_attrs = [{}, {kit.mark}]} {}

// -----

// refused
kit.func @f () -> i32 attributes {sym_visibility = "private", res_attrs = [{kit.mark}]} {}

// -----

// refused
kit.func @f (i32) -> () attributes {sym_visibility = "private", arg_attrs = []} {}

// -----

// refused
kit.func @f () -> () {
  kit.call @nowhere() : () -> ()
  kit.return
}

// -----

// refused
kit.func @f (i32) -> () {
^entry(%x: i32):
  kit.jump ^next(%x : i32)
^next(%y: i64):
  kit.return
}

// -----

// refused
kit.func @f () -> () {
  kit.jump ^next
^next(%y: i64):
  kit.return
}

// -----

// refused
func.func @f() {
  kit.return
}

// -----

kit.func @main (i32) -> i32 {
^entry(%x: i32):
  %f = "kit.lambda"() ({
  ^entry(%y: i32):
    %0 = kit.neg %y : i32
    kit.return %0 : i32
  }) : () -> ((i32) -> i32)
  %1 = "kit.apply"(%f, %x) : ((i32) -> i32, i32) -> i32
  kit.return %1 : i32
}

// -----

// also: remove-dead-values
kit.func @half (i32, i32) -> (i32, i32) attributes {sym_visibility = "private", arg_attrs = [{kit.mark}, {}]} {
^entry(%x: i32, %unused: i32):
  %0 = kit.neg %x : i32
  %1 = kit.add %x, %x : i32
  kit.return %0, %1 : i32, i32
}
kit.func @main (i32) -> i32 {
^entry(%x: i32):
  %0:2 = kit.call @half(%x, %x) : (i32, i32) -> (i32, i32)
  kit.return %0#0 : i32
}

// -----

// also: canonicalize{region-simplify=aggressive}
kit.func @f (i32, i32, i32) -> () {
^entry(%i: i32, %x: i32, %y: i32):
  "kit.switch"(%i)[^other, ^first, ^second] <{operandSegmentSizes = array<i32: 1, 0, 0>, case_sizes = array<i32: 0, 0>}> : (i32) -> ()
^other:
  kit.use %i : i32
  kit.return
^first:
  kit.use %x : i32
  kit.return
^second:
  kit.use %y : i32
  kit.return
}

// -----

kit.func @f (i32) -> i32 {
^entry(%x: i32):
  %0 = kit.call @f(%x) : (i32) -> i32
  kit.return %0 : i32
}

// -----

// Ops that print alike, but for their operands, successors and other attributes.
kit.func @f (i32, i32) -> () {
^entry(%x: i32, %y: i32):
  %0 = kit.sub %x, %x : i32
  %1 = kit.sub %y, %0 {note = #kit.range<1, 1>} : i32
  %2 = kit.cmp lt %0, %1 : i32
  %3 = kit.cmp eq %1, %0 : i32
  kit.use %2, %3 : i1, i1
  kit.jump ^first(%x : i32)
^first(%a: i32):
  kit.jump ^second(%1 : i32)
^second(%b: i32):
  kit.jump ^first(%b : i32)
}
