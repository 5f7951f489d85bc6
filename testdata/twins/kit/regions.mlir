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
