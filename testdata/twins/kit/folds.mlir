func.func @f(%x: i32, %y: i32, %c: i1) {
  %zero = kit.constant 0 : i32
  %one = kit.constant 1 : i32
  %big = kit.constant 2147483647 : i32
  %0 = kit.add %zero, %x : i32
  %1 = kit.add %big, %one : i32
  %2 = kit.mul %big, %0 : i32
  %3 = kit.neg %2 : i32
  %4 = kit.neg %3 : i32
  %5 = kit.and %4, %4 : i32
  %6 = kit.sub %y, %3 : i32
  %7 = kit.cmp gt %6, %5 : i32
  %8 = kit.select %c, %6, %6 : i32
  %q, %r = kit.divmod %y, %one
  %9 = kit.cast %q : i32 to i32
  %10 = kit.add %x, %y : i32
  %11 = kit.add %y, %x : i32
  %dead = kit.mul %x, %y : i32
  kit.use %1, %7, %8, %r, %9, %10, %11 : i32, i1, i32, i32, i32, i32, i32
  return
}

// -----

func.func @f(%x: i32, %m: memref<i32>) {
  %unused = kit.alloc : memref<i32>
  %a = kit.alloc : memref<i32>
  %b = kit.alloc : memref<i32>
  %0 = kit.load %m : memref<i32> -> i32
  %1 = kit.load %m : memref<i32> -> i32
  kit.store %x, %m : i32, memref<i32>
  %2 = kit.load %m : memref<i32> -> i32
  %dead = kit.load %m : memref<i32> -> i32
  %3 = "kit.clock"() : () -> i32
  %4 = "kit.clock"() : () -> i32
  %5 = "kit.touch"(%m) <{mode = #kit.mode<r>}> : (memref<i32>) -> i32
  %6 = "kit.touch"(%m) <{mode = #kit.mode<r|w>}> : (memref<i32>) -> i32
  %7 = "kit.touch"(%m) <{mode = #kit.mode<none>}> : (memref<i32>) -> i32
  %8 = "kit.scope"() ({
    %v = kit.load %m : memref<i32> -> i32
    "kit.yield"(%v) : (i32) -> ()
  }) : () -> i32
  "kit.scope"() ({
    kit.store %x, %m : i32, memref<i32>
    "kit.yield"() : () -> ()
  }) : () -> ()
  kit.use %a, %b, %0, %1, %2, %3, %4 : memref<i32>, memref<i32>, i32, i32, i32, i32, i32
  return
}

// -----

func.func @f(%x: i32, %y: i32, %n: index) {
  %two = kit.constant 2 : i32
  scf.for %i = %n to %n step %n {
    %a, %b = kit.divmod %x, %two
    %c, %d = kit.divmod %x, %y
    %e = "kit.scope"() ({
      %v = kit.neg %x : i32
      "kit.yield"(%v) : (i32) -> ()
    }) : () -> i32
    kit.use %a, %c, %e : i32, i32, i32
  }
  return
}

// -----

func.func @f(%x: i32) {
  %0 = kit.neg %x : i32
  %1 = "kit.abs"(%0) : (i32) -> i32
  %2 = "kit.abs"(%1) : (i32) -> i32
  %3 = kit.left %2, %x : i32
  %4 = kit.right %2, %x : i32
  kit.use %3, %4 : i32, i32
  return
}

// -----

// also: func.func(optimize-allocation-liveness)
func.func @f(%m: memref<i32>) {
  %a = kit.alloc : memref<i32>
  %0 = kit.load %a : memref<i32> -> i32
  %1 = kit.load %m : memref<i32> -> i32
  "kit.log"() : () -> ()
  %2 = kit.load %m : memref<i32> -> i32
  "kit.parallel"() ({
    %dead = kit.load %m : memref<i32> -> i32
  }) : () -> ()
  "kit.parallel"() ({
    "kit.log"() : () -> ()
  }) : () -> ()
  kit.use %0, %1, %2 : i32, i32, i32
  "kit.free"(%a) : (memref<i32>) -> ()
  return
}
