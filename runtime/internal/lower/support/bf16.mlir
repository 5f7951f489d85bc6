// LLVM calls these to round to bf16, and GCC's library has them only from version 13 on.

llvm.func weak hidden @__truncsfbf2(%x: f32) -> bf16 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %dropped = llvm.mlir.constant(16 : i32) : i32
  %almostHalf = llvm.mlir.constant(0x7fff : i32) : i32
  %quiet = llvm.mlir.constant(0x400000 : i32) : i32
  %bits = llvm.bitcast %x : f32 to i32
  // A tie goes to the even neighbour.
  %kept = llvm.lshr %bits, %dropped : i32
  %odd = llvm.and %kept, %one : i32
  %bias = llvm.add %almostHalf, %odd : i32
  %rounded = llvm.add %bits, %bias : i32
  %nan = llvm.or %bits, %quiet : i32
  %isNaN = llvm.fcmp "uno" %x, %x : f32
  %chosen = llvm.select %isNaN, %nan, %rounded : i1, i32
  %high = llvm.lshr %chosen, %dropped : i32
  %short = llvm.trunc %high : i32 to i16
  %result = llvm.bitcast %short : i16 to bf16
  llvm.return %result : bf16
}

// An inexact f32 is made odd first, so that rounding twice gives what rounding once would.
llvm.func weak hidden @__truncdfbf2(%x: f64) -> bf16 {
  %near = llvm.fptrunc %x : f64 to f32
  %back = llvm.fpext %near : f32 to f64
  %size = llvm.intr.fabs(%x) : (f64) -> f64
  %backSize = llvm.intr.fabs(%back) : (f64) -> f64
  %grew = llvm.fcmp "ogt" %backSize, %size : f64
  %inexact = llvm.fcmp "one" %back, %x : f64
  %excess = llvm.zext %grew : i1 to i32
  %odd = llvm.zext %inexact : i1 to i32
  %bits = llvm.bitcast %near : f32 to i32
  %truncated = llvm.sub %bits, %excess : i32
  %sticky = llvm.or %truncated, %odd : i32
  %single = llvm.bitcast %sticky : i32 to f32
  %result = llvm.call @__truncsfbf2(%single) : (f32) -> bf16
  llvm.return %result : bf16
}
