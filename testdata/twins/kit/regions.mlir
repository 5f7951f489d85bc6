kit.graph @top {
  %0 = neg %1 : i32
  %1 = add %c, %c : i32
  use %0 : i32
  %c = constant 0 : i32
  use %1 : i32
  "kit.global"() <{sym_name = "kept", sym_visibility = "private"}> : () -> ()
  "kit.global"() <{sym_name = "linked", sym_visibility = "private"}> : () -> ()
  "kit.global"() <{sym_name = "dropped"}> : () -> ()
  "kit.global"() <{sym_name = "pinned", sym_visibility = "private", pinned}> : () -> ()
  %2 = "kit.address"() <{global = @kept}> : () -> index
  %3 = "kit.address"() <{global = @kept}> : () -> index
  use %2, %3 {note = #kit.link<"to", 1, [@linked]>} : index, index
}
kit.graph @hidden attributes {sym_visibility = "private"} {
  "kit.global"() <{sym_name = "inner"}> : () -> ()
}

// -----

"kit.mixed"() ({
^entry(%a: i32, %b: i32):
  "kit.yield"() : () -> ()
}, {
  kit.use %0 : i32
  %0 = kit.constant 1 : i32
  "kit.yield"() : () -> ()
}) : () -> ()

// -----

// refused
"kit.mixed"() ({
  kit.use %0 : i32
  %0 = kit.constant 1 : i32
  "kit.yield"() : () -> ()
}, {}) : () -> ()

// -----

// refused
"kit.scope"() ({}) : () -> ()

// -----

// refused
"kit.scope"() ({
  %0 = kit.constant 1 : i32
}) : () -> ()

// -----

// refused
"kit.scope"() ({
  llvm.unreachable
}) : () -> ()

// -----

// refused
"kit.scope"() ({
^entry(%a: i32):
  "kit.yield"() : () -> ()
}) : () -> ()

// -----

// refused
%0 = "kit.scope"() ({
  "kit.yield"() : () -> ()
}) : () -> i32

// -----

// refused
"kit.scope"() ({
  "kit.yield"() : () -> ()
  "kit.yield"() : () -> ()
}) : () -> ()

// -----

// refused
%0 = kit.constant 1 : i32
"kit.graph"() <{sym_name = "g"}> ({
  kit.use %0 : i32
}) : () -> ()

// -----

// refused
kit.graph @g {
  "kit.global"() <{sym_name = "a"}> : () -> ()
  "kit.global"() <{sym_name = "a"}> : () -> ()
}

// -----

// refused
%0 = "kit.address"() <{global = @nowhere}> : () -> index

// -----

// refused
"kit.global"() <{sym_name = "a", sym_visibility = "secret"}> : () -> ()

// -----

// refused
func.func @f() {
  "kit.global"() <{sym_name = "a"}> : () -> ()
  return
}

// -----

// also: symbol-privatize{exclude=open}
"kit.note"() : () -> ()
"kit.note"() <{sym_name = "open"}> : () -> ()
"kit.note"() <{sym_name = "shut"}> : () -> ()
"kit.note"() <{sym_name = "unused", sym_visibility = "private"}> : () -> ()
"kit.global"() <{sym_name = "far", sym_visibility = "nested", foreign}> : () -> ()

// -----

// refused
"kit.global"() <{sym_name = "far", foreign}> : () -> ()

// -----

// refused
"kit.parallel"() ({
  kit.jump ^next
^next:
  kit.jump ^next
}) : () -> ()

// -----

// also: kit.graph(topological-sort)
kit.graph @g {
  use %0 : i32
  %0 = neg %1 : i32
  %1 = "kit.clock"() : () -> i32
}

// -----

"kit.scope"() ({
  %0 = memref.alloca() : memref<i32>
  "kit.yield"() : () -> ()
}) : () -> ()

// -----

// refused
"kit.parallel"() ({
  %0 = memref.alloca() : memref<i32>
}) : () -> ()

// -----

kit.func @f (memref<?xi32>) -> () {
^entry(%m: memref<?xi32>):
  %i = "kit.address"() <{global = @f}> : () -> index
  %0 = affine.load %m[symbol(%i)] : memref<?xi32>
  kit.return
}

// -----

// refused
kit.func @f (memref<?xi32>) -> () {
^entry(%m: memref<?xi32>):
  "kit.parallel"() ({
    %i = "kit.address"() <{global = @f}> : () -> index
    %0 = affine.load %m[symbol(%i)] : memref<?xi32>
  }) : () -> ()
  kit.return
}

// -----

"kit.blocks"() ({
  kit.jump ^second
^second:
  "kit.leave"() : () -> ()
}, {
  "kit.leave"() : () -> ()
}) : () -> ()

// -----

// refused
"kit.blocks"() ({
  "kit.leave"() : () -> ()
}, {
  "kit.leave"() : () -> ()
}) : () -> ()

// -----

// refused
"kit.blocks"() ({
  kit.jump ^second
^second:
  "kit.leave"() : () -> ()
}, {
  kit.jump ^second
^second:
  "kit.leave"() : () -> ()
}) : () -> ()

// -----

// refused
func.func @f() {
  "kit.leave"() : () -> ()
}

// -----

func.func @f() -> i32 {
  %0 = scf.execute_region -> i32 no_inline {
    %1 = kit.constant 1 : i32
    "kit.pass"(%1) : (i32) -> ()
  }
  return %0 : i32
}

// -----

// refused
%0 = scf.execute_region -> i64 no_inline {
  %1 = kit.constant 1 : i32
  "kit.pass"(%1) : (i32) -> ()
}
