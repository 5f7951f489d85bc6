func.func private @next(i32) -> i32

func.func @f(%x: i32) -> i32 {
  %y = call @next(%x) : (i32) -> i32
  %unused = acc.twice %x
  %z = acc.twice %y
  return %z : i32
}
