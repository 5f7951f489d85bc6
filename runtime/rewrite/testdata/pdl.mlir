// Each part is patterns and the IR to apply them to, as mlir-opt's --test-pdl-bytecode-pass takes them.

// Repeated operands, nested ops, constants, inferred types and benefits.
module @patterns {
  pdl.pattern : benefit(1) {
    %t = type
    %x = operand
    %op = operation "arith.addi"(%x, %x : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    rewrite %op {
      %new = operation "arith.muli"(%x, %x : !pdl.value, !pdl.value)
      replace %op with %new
    }
  }
  pdl.pattern : benefit(2) {
    %t = type : i64
    %x = operand : %t
    %y = operand
    %op = operation "arith.addi"(%x, %y : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    rewrite %op {
      %new = operation "arith.subi"(%y, %x : !pdl.value, !pdl.value) -> (%t : !pdl.type)
      %r = result 0 of %new
      replace %op with (%r : !pdl.value)
    }
  }
  pdl.pattern : benefit(1) {
    %t = type
    %seven = attribute = 7 : i32
    %constant = operation "arith.constant" {"value" = %seven} -> (%t : !pdl.type)
    %c = result 0 of %constant
    %x = operand
    %op = operation "arith.xori"(%x, %c : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    rewrite %op {
      replace %op with (%x : !pdl.value)
    }
  }
}
module @ir {
  func.func @f(%a: i32, %b: i32, %c: i64, %d: i64) {
    %seven = arith.constant 7 : i32
    %eight = arith.constant 8 : i32
    %0 = arith.addi %a, %a : i32
    %1 = arith.addi %a, %b : i32
    %2 = arith.addi %c, %d : i64
    %3 = arith.xori %a, %seven : i32
    %4 = arith.xori %a, %eight : i32
    "x.use"(%0, %1, %2, %3, %4) : (i32, i32, i64, i32, i32) -> ()
    return
  }
}

// -----

// Ranges, any op, typed attributes, and the types of a replaced op.
module @patterns {
  pdl.pattern : benefit(1) {
    %first = operand
    %rest = operands
    %types = types
    %i8 = type : i8
    %tag = attribute : %i8
    %op = operation (%first, %rest : !pdl.value, !pdl.range<value>) {"rotate" = %tag} -> (%types : !pdl.range<type>)
    rewrite %op {
      %all = range %rest, %first : !pdl.range<value>, !pdl.value
      %new = operation "x.rotated"(%all : !pdl.range<value>) {"by" = %tag}
      replace %op with %new
    }
  }
  pdl.pattern : benefit(1) {
    %types = types : [i1, f32]
    %source = operation "x.pair" -> (%types : !pdl.range<type>)
    %both = results of %source
    %op = operation "x.sink"(%both : !pdl.range<value>)
    rewrite %op {
      %second = result 1 of %source
      %new = operation "x.half"(%second : !pdl.value)
      erase %op
    }
  }
}
module @ir {
  %p:2 = "x.pair"() : () -> (i1, f32)
  %q:2 = "x.pair"() : () -> (i1, f64)
  %0:2 = "x.a"(%p#0, %p#1, %q#1) {rotate = 1 : i8} : (i1, f32, f64) -> (i8, i16)
  "x.b"(%0#1) {rotate = 2 : i8} : (i16) -> ()
  "x.c"() {rotate = 3 : i8} : () -> ()
  "x.d"(%0#0) {rotate = 4 : i16} : (i8) -> ()
  "x.e"(%0#0) {rotate} : (i8) -> ()
  "x.sink"(%p#0, %p#1) : (i1, f32) -> ()
  "x.sink"(%p#0) : (i1) -> ()
  "x.sink"(%p#1, %p#0) : (f32, i1) -> ()
  "x.sink"(%q#0, %q#1) : (i1, f64) -> ()
}

// -----

// Groups of operands that have segment sizes.
module @patterns {
  pdl.pattern : benefit(1) {
    %sizes = operands
    %symbols = operands
    %t = type
    %op = operation "memref.alloc"(%sizes, %symbols : !pdl.range<value>, !pdl.range<value>) -> (%t : !pdl.type)
    rewrite %op {
      %new = operation "x.alloc"(%symbols, %sizes : !pdl.range<value>, !pdl.range<value>) -> (%t : !pdl.type)
      replace %op with %new
    }
  }
}
module @ir {
  %i:3 = "x.sizes"() : () -> (index, index, index)
  %m = memref.alloc(%i#0, %i#1)[%i#2] : memref<?x?xf32, strided<[?, 1]>>
  "x.use"(%m) : (memref<?x?xf32, strided<[?, 1]>>) -> ()
}

// -----

// Two roots: the second is found among the users of a value.
module @patterns {
  pdl.pattern : benefit(1) {
    %x = operand
    %key = attribute
    %open = operation "x.open"(%x : !pdl.value) {"key" = %key}
    %close = operation "x.close"(%x : !pdl.value) {"key" = %key}
    rewrite %open {
      %new = operation "x.touch"(%x : !pdl.value) {"key" = %key}
      erase %close
      erase %open
    }
  }
}
module @ir {
  %v:2 = "x.values"() : () -> (i1, i1)
  "x.open"(%v#0) {key = 1} : (i1) -> ()
  "x.open"(%v#1) {key = 2} : (i1) -> ()
  "x.close"(%v#0) {key = 2} : (i1) -> ()
  "x.close"(%v#0) {key = 1} : (i1) -> ()
  "x.close"(%v#0) {key = 3} : (i1) -> ()
}
