// Successors, values that are used before they are defined, and regions of all counts.

func.func @branches(%flag: i32, %c: i1, %a: f32, %b: i64) -> i64 {
  cf.br ^late
^early(%x: i64 loc("x")):
  // The block that defines %sum comes later in the text.
  %twice = arith.addi %sum, %x overflow<nsw> : i64
  cf.cond_br %c weights([3, 5]), ^done(%twice : i64), ^pair(%a, %sum : f32, i64)
^late:
  %sum = arith.addi %b, %b : i64
  cf.switch %flag : i32, [
    default: ^early(%b : i64),
    1: ^pair(%a, %sum : f32, i64),
    -2: ^bare,
    3: ^done(%sum : i64)
  ]
^bare:
  cf.switch %flag : i32, [default: ^bare]
^pair(%f: f32, %i: i64):
  cf.br ^done(%i : i64)
^done(%result: i64):
  return %result : i64
}

llvm.func @indirect(%address: !llvm.ptr, %a: i32, %b: i64) {
  llvm.indirectbr %address : !llvm.ptr, [^one(%a, %b : i32, i64), ^two, ^three(%b : i64)]
^one(%x: i32, %y: i64):
  llvm.return
^two:
  llvm.return
^three(%z: i64):
  llvm.return
}

// A module's body is a graph, where an op may use a later one, or itself.
module @graph {
  %0 = arith.addi %1, %0 : i32
  %1 = arith.muli %0, %2#1 : i32
  %2:2 = arith.mului_extended %1, %1 : i32
}

func.func private @declared(i32 {llvm.noundef}) -> (f32 {unit.note})

func.func @regions(%i: index, %c: i1) -> index {
  scf.if %c {
  }
  scf.index_switch %i
  default {
  }
  %0 = scf.index_switch %i -> index
  case 2 {
    scf.yield %i : index
  }
  case -5 {
    %1 = scf.for %j = %i to %i step %i iter_args(%sum = %i) -> index {
      %next = index.add %sum, %j {note, operandSegmentSizes = array<i32: 1, 1>}
      scf.yield %next : index
    } {note = [1, "two"]}
    scf.yield %1 : index
  }
  default {
    scf.yield %i : index
  }
  return %0 : index
}
