// replaced: 1
module {
  func.func @scale(%arg0: i32) -> i32 {
    %c8_i32 = arith.constant 8 : i32
    %c3_i32 = arith.constant 3 : i32
    %0 = arith.shli %arg0, %c3_i32 : i32
    %c3_i32_0 = arith.constant 3 : i32
    %1 = arith.muli %0, %c3_i32_0 : i32
    return %1 : i32
  }
}

