%a = forms.source : i32
%f = forms.source : f32
forms.if {}
forms.if { forms.all(%a) : (i32) -> () } else { forms.yield } {extra}
forms.if { forms.yield %a, %f : i32, f32 } else { forms.yield {extra} }
forms.if { ^entry(%argument: i1): forms.if {} else {} }
forms.scope
forms.scope attributes {extra} { forms.clauses }
forms.scope { ^entry: } cases {}, { forms.clauses }
forms.regions {}
forms.regions { forms.yield %a : i32 }, {}, { forms.clauses } {extra}

// -----

forms.func private @declared(i32 {forms.tag}, f32) -> (i1 {forms.tag = 1})
forms.func @empty() attributes {extra} { yield }
forms.func @flow(%first: i32 loc("first")) -> i32 {
  jump ^one []
^one:
  jump ^two [^one, ^three] {extra}
^two:
  fork ^three, ^two
^three:
  branch { forms.yield } then ^four
^four:
  fork
}

// -----

%a = forms.source : i32
%b = forms.source : i32
%f = forms.source : f32
%i = forms.source : index
%c = forms.source : i1
forms.slice [] () []
forms.slice [%i, 4, -1] (%a, [8], 2, %b) 2x?x3 {extra}
forms.custom %a : i32 nothing <> 0 times end
%0:2 = forms.custom %f : f32 %c : i1 <[%a, %b], [], [%a]> @"a tag" tagged 2 times end {extra}
forms.loop %n to %i () {}
%1:2 = forms.loop %n to %i (%j: i32 = %a, %k: f32 loc("k") = %f) unroll 2 { forms.yield %j, %k : i32, f32 } {extra}

// -----

// refused
forms.if

// -----

// refused
forms.if {} else

// -----

// refused
forms.if { ^one: forms.yield ^two: forms.yield }

// -----

// refused
forms.if { forms.all(%nowhere) : (i32) -> () }

// -----

// refused
forms.if { forms.unknown } else {}

// -----

// refused
forms.if { forms.clauses } else { forms.unknown }

// -----

// refused
%a = forms.source : i32
forms.if { forms.all(%a) : (i32) -> () } {extra, extra}

// -----

// refused
forms.scope {extra}

// -----

// refused
forms.regions

// -----

// refused
forms.regions {},

// -----

// refused
forms.func @f() { jump ^nowhere [] }

// -----

// refused
forms.func @f() { jump [] }

// -----

// refused
forms.func @f() { fork ^one, }

// -----

// refused
forms.func @f() {}

// -----

// refused
forms.func f()

// -----

// refused
forms.func @f(%one: i32, f32) { yield }

// -----

// refused
forms.func @f() attributes {sym_name = "g"}

// -----

// refused
forms.func @f() { branch { forms.yield } ^next }

// -----

// refused
forms.slice [a] () []

// -----

// refused
%a = forms.source : i32
forms.slice [%a] () []

// -----

// refused
%f = forms.source : f32
forms.slice [] (%f) []

// -----

// refused
forms.slice [] ([4) []

// -----

// refused
forms.slice [] ()

// -----

// refused
forms.slice [] () [2]

// -----

// refused
%a = forms.source : i32
forms.custom %a nothing <> 0 times end

// -----

// refused
%a = forms.source : i32
forms.custom %a : f32 nothing <> 0 times end

// -----

// refused
%a = forms.source : i32
%f = forms.source : f32
forms.custom %a : i32 nothing <[%f]> 0 times end

// -----

// refused
%a = forms.source : i32
forms.custom %a : i32 nothing <> @tag 0 times end

// -----

// refused
%a = forms.source : i32
forms.custom %a : i32 nothing <> 1 times

// -----

// refused
%a = forms.source : i32
forms.loop %n to %a () {}

// -----

// refused
%i = forms.source : index
forms.loop %i to %i () {}

// -----

// refused
%a = forms.source : i32
%i = forms.source : index
forms.loop %n to %i (%j = %a) {}

// -----

// refused
%i = forms.source : index
forms.loop %n to %i () unroll "x" {}

// -----

// refused
%i = forms.source : index
forms.loop %n to %i () { ^entry: }
