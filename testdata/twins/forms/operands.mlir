%a = forms.source : i32
%f = forms.source : f32
%i = forms.source : index
%c = forms.source : i1
forms.literals a, (b) [] <c> {} : = -> ? + - * ... d () e.f$1
forms.literals a,(b)[]<c>{}:=->?+ -* ...d() e.f$1 attributes {extra = 1}
"forms.generic"() : () -> ()
forms.all() : () -> ()
%0:2 = forms.all(%a, %f) {extra} : (i32, f32) -> (i1, index)
%1 = forms.all(%0#1) : (index) -> (() -> ())
forms.all_typed %f, %a : f32
%2 = forms.each %a[] : i32 -> i1
%3 = forms.each %a[%f, %late] {extra = "x"} : i32, f32, i8 -> !forms.box<i1>
%late = forms.source : i8
forms.segments [] alone
%4 = forms.segments %f : f32 [%i, %i] alone -> i8
%5:3 = forms.segments [%i] with %a, %f : i32, f32 {extra} -> i8 and i1, i2
%6 = forms.segments [] // a comment
  alone and i1
forms.sized %a, %f, %c {operandSegmentSizes = array<i32: 1, 2>} : i32, f32, i1
forms.groups
forms.groups (%a, %f), (), (%c) : (i32, f32), (), (i1)
forms.signature
%7:2 = forms.signature {extra} (%a) : (i32) -> (i1, i1)

// -----

%a = forms.source : i32
%b = forms.source : i32
%f = forms.source : f32
%t = forms.source : !forms.token
%v = forms.source : vector<2x[4]xf32>
%m = forms.source : vector<2x[4]xi1>
%x = forms.source : !forms.box<i32>
%p = forms.source : !forms.pointer
%q = forms.source : !forms.pointer<3>
%h = forms.source : !forms.hand<a -> i32>
%y = forms.source : !async.value<f32>
%g = forms.source : (i32, f32) -> (i1, index)
%0 = forms.same %a, %b, %a : i32
%1 = forms.same %f, : f32
%2 = forms.compare lt, %a, %b : i32
%3 = forms.compare "eq", %f, %f {extra} : f32
%4 = forms.compare "not-a-word", %a, %b : i32
%5 = forms.compare lt, %a, %b {order = 1} : i32
%6 = forms.constant 1.5 : f16
%7 = forms.constant {extra} dense<[1, 2]> : tensor<2xi8>
%8 = forms.constant #forms.quantity<3> : i7
%9:2 = forms.buildable %f, %t
%10 = forms.element %v if %m : vector<2x[4]xf32>
%11 = forms.unbox %x : <i32>
%12 = forms.unbox %x : !forms.box<i32>
%13 = forms.box %x : !forms.box<i32>
%14 = forms.gather %a, %b, %a, %b : vector<2x2xi32>
%15:2 = forms.apply %g(%a, %f) : (i32, f32) -> (i1, index)
%16 = forms.narrow %a : i16
%17:3 = forms.infer 3 of %f : f32
forms.infer 0 of %f : f32
%18 = forms.stripped %p, %x, %h, %y : !forms.pointer, <i32>, <a -> i32>, <f32> -> !forms.box<i1>
%19 = forms.stripped %q, %x, %h, %y : <3>, !forms.box<i32>, !forms.hand<a -> (i32)>, !async.value<f32> -> !forms.box<i1>
%20 = forms.stripped %p, %x, %h, %y : , <i32>, <a -> i32>, <f32> -> !forms.box<i1>

// -----

!alias = !forms.box<i32>
%0 = forms.source : !alias
%1 = forms.unbox %0 : !alias loc("here")

// -----

// refused
forms.literals a, (c)

// -----

// refused
forms.literals a, (b) [] <c> {} : = - > ?

// -----

// refused
forms.literals a, (b) [] <c> {} : = -> ? + - * ... d () e.f$1 {extra}

// -----

// refused
forms.generic

// -----

// refused
forms.unknown

// -----

// refused
%a = forms.source : i32
forms.all(%a) : (i32, i32) -> ()

// -----

// refused
%a = forms.source : i32
forms.all(%a) : i32

// -----

// refused
%a = forms.source : i32
forms.all(%a) : (f32) -> ()

// -----

// refused
%a = forms.source : i32
forms.all(%a,) : (i32) -> ()

// -----

// refused
%0 = forms.all() : () -> ()

// -----

// refused
forms.all(%nowhere) : (i32) -> ()

// -----

// refused
forms.all() {extra, extra} : () -> ()

// -----

// refused
%f = forms.source : f32
forms.all_typed %f : f32

// -----

// refused
%f = forms.source : f32
forms.all_typed %f, %f : f32

// -----

// refused
%a = forms.source : i32
%f = forms.source : f32
%0 = forms.each %a[%f] : i32 -> i1

// -----

// refused
%f = forms.source : f32
%0 = forms.each [%f] : f32 -> i1

// -----

// refused
forms.segments []

// -----

// refused
%f = forms.source : f32
forms.segments %f [] alone

// -----

// refused
%f = forms.source : f32
forms.segments %f : [] alone

// -----

// refused
%a = forms.source : i32
forms.segments [%a] alone

// -----

// refused
%a = forms.source : i32
%b = forms.source : i32
forms.segments [] with %a, %b : i32

// -----

// refused
forms.segments [] with : i32

// -----

// refused
%a = forms.source : i32
forms.sized %a : i32

// -----

// refused
%a = forms.source : i32
%f = forms.source : f32
forms.groups (%a), (%f) : (i32)

// -----

// refused
%a = forms.source : i32
forms.groups (%a : (i32)

// -----

// refused
%a = forms.source : i32
forms.groups (%a) : i32

// -----

// refused
forms.groups () : ()

// -----

// refused
%a = forms.source : i32
%f = forms.source : f32
%0 = forms.same %a, %f : i32

// -----

// refused
%a = forms.source : i32
%b = forms.source : i32
%0 = forms.compare gt, %a, %b : i32

// -----

// refused
%a = forms.source : i32
%b = forms.source : i32
%0 = forms.compare "gt", %a, %b : i32

// -----

// refused
%a = forms.source : i32
%b = forms.source : i32
%0 = forms.compare "", %a, %b : i32

// -----

// refused
%a = forms.source : i32
%b = forms.source : i32
%0 = forms.compare 0, %a, %b : i32

// -----

// refused
%a = forms.source : i32
%b = forms.source : i32
%0 = forms.compare lt, %a, %b {order = "lt"} : i32

// -----

// refused
%0 = forms.constant unit

// -----

// refused
%0 = forms.constant

// -----

// refused
%a = forms.source : i32
%t = forms.source : !forms.token
%0:2 = forms.buildable %a, %t

// -----

// refused
%a = forms.source : i32
%m = forms.source : vector<2x[4]xi1>
%0 = forms.element %a if %m : i32

// -----

// refused
%v = forms.source : vector<2x[4]xf32>
%0 = forms.element %v if %v : vector<2x[4]xf32>

// -----

// refused
%v = forms.source : vector<2x[4]xf32>
%m = forms.source : vector<2x[4]xi1>
%0 = forms.element %v if %m : vector<f32>

// -----

// refused
%a = forms.source : i32
%0 = forms.unbox %a : i32

// -----

// refused
%t = forms.source : !forms.token
%0 = forms.unbox %t : !forms.token

// -----

// refused
%x = forms.source : !forms.box<i32>
%0 = forms.unbox %x : <f32>

// -----

// refused
%a = forms.source : i32
%0 = forms.gather %a : vector<2xi32>

// -----

// refused
%a = forms.source : i32
%g = forms.source : (i32, f32) -> (i1, index)
%0:2 = forms.apply %g(%a) : (i32, f32) -> (i1, index)

// -----

// refused
%a = forms.source : i32
%0 = forms.narrow %a : i32

// -----

// refused
%a = forms.source : i32
%0 = forms.narrow %a : f16

// -----

// refused
%f = forms.source : f32
%0 = forms.infer -1 of %f : f32

// -----

// refused
%f = forms.source : f32
%0 = forms.infer 2 of %f : f32

// -----

// refused
%x = forms.source : !forms.box<i32>
%p = forms.source : !forms.pointer
%h = forms.source : !forms.hand<a -> i32>
%y = forms.source : !async.value<f32>
%0 = forms.stripped %p, %x, %h, %y : <0>, <i32>, <a -> i32>, <f32> -> <i1>

// -----

// refused
%x = forms.source : !forms.box<i32>
%p = forms.source : !forms.pointer
%h = forms.source : !forms.hand<a -> i32>
%y = forms.source : !async.value<f32>
%0 = forms.stripped %p, %x, %h, %y : <0>, <i32>, <a -> i32>, <> -> !forms.box<i1>

// -----

// refused
%x = forms.source : !forms.box<i32>
%p = forms.source : !forms.pointer
%h = forms.source : !forms.hand<a -> i32>
%y = forms.source : !async.value<f32>
%0 = forms.stripped %p, %x, %h, %y : <0>, <i32>, <a -> i32>, !async.token -> !forms.box<i1>

// -----

// refused
%0:4 = forms.source : !forms.pointer, !forms.box<i1>, !forms.hand<a -> i32>, !async.token
%1 = "forms.stripped"(%0#0, %0#1, %0#2, %0#3) : (!forms.pointer, !forms.box<i1>, !forms.hand<a -> i32>, !async.token) -> !forms.box<i1>
