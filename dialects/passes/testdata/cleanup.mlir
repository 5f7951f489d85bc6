func.func private @scale(%x: i32, %by: i32) -> i32 {
  %y = arith.muli %x, %by : i32
  return %y : i32
}

func.func @sum(%n: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %two = arith.constant 2 : i32
  %slot = memref.alloca() : memref<i32>
  memref.store %two, %slot[] : memref<i32>
  %factor = memref.load %slot[] : memref<i32>
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%s = %two) -> i32 {
    %a = func.call @scale(%x, %factor) : (i32, i32) -> i32
    %b = func.call @scale(%x, %two) : (i32, i32) -> i32
    %t = arith.addi %s, %a : i32
    %u = arith.addi %t, %b : i32
    scf.yield %u : i32
  }
  return %sum : i32
}
