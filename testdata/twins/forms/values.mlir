%0 = forms.source : !forms.token
%1 = forms.source : !forms<token>
%2 = forms.source : !forms.box< !forms.box<tuple<>> >
%3 = forms.source : !forms.pointer
%4 = forms.source : !forms.pointer<0>
%5 = forms.source : !forms.pointer<4294967295>
%6 = forms.source : !forms.nest<<i1>, <i2> * i8>
%7 = forms.source : !forms.nest<!forms.box<i1>, !forms.box<i2>*si8>
%8 = forms.source : !forms.list<[1] empty>
%9 = forms.source : !forms.list<[1, -2, 0x10] of i32, !forms.token>
%10 = forms.source : !forms.grid<f32>
%11 = forms.source : !forms.grid<4x?xf32, note "a\"b">
%12 = forms.source : !forms.hand<a>
%13 = forms.source : !forms.hand<b.c -> (i1, () -> ())>
"forms.generic"() {a = #forms<color red>} : () -> ()
"forms.generic"() {a = #forms.tuning<small, fast>} : () -> ()
"forms.generic"() {a = #forms.tuning<"safe", best>} : () -> ()
"forms.generic"() {a = #forms.numbers<-32768, 18446744073709551615, true, 123456789012345678901234567890>} : () -> ()
"forms.generic"() {a = #forms.numbers<1, 0, 0, -5>} : () -> ()
"forms.generic"() {a = #forms.tail<1>} : () -> ()
"forms.generic"() {a = #forms.tail<1, 3>} : () -> ()
"forms.generic"() {a = #forms.tail<1, 3, 0>} : () -> ()
"forms.generic"() {a = #forms.tail<1, 2>} : () -> ()
"forms.generic"() {a = #forms.record<name = "a">} : () -> ()
"forms.generic"() {a = #forms.record<truth = false, held = i32, symbol = @s, any = [unit], color = green, dense = [1, 2], side = "far-right", label = "", name = "\00">} : () -> ()
"forms.generic"() {a = #forms.record<dense = [], side = left, color = #forms<color red>, name = "a", any = #forms.tail<1>>} : () -> ()
"forms.generic"() {a = #forms.pair<y = 2, x = -1, read to up>} : () -> ()
"forms.generic"() {a = #forms.pair<x = 1, y = 2, "read | write" to down | up>} : () -> ()
"forms.generic"() {a = #forms.pair<x = 1, y = 2, none to none>} : () -> ()
"forms.generic"() {a = #forms.options} : () -> ()
"forms.generic"() {a = #forms.options<>} : () -> ()
"forms.generic"() {a = #forms.options<level = +3, on = true>} : () -> ()
"forms.generic"() {a = #forms.options<on = false, level = +0>} : () -> ()
"forms.generic"() {a = #forms.map<"far-right" : map (d)[s] -> (d * 2, s)>} : () -> ()
"forms.generic"() {a = #forms.map<left : map () -> ()>} : () -> ()
"forms.generic"() {a = #forms.quantity<1> : f32} : () -> ()
"forms.generic"() {a = #forms.quantity<1>} : () -> ()
"forms.generic"() {a = #forms.range<1 to 1>} : () -> ()

// -----

// refused
%0 = forms.source : !forms.other

// -----

// refused
%0 = forms.source : !forms<"token">

// -----

// refused
%0 = forms.source : !forms.box

// -----

// refused
%0 = forms.source : !forms.box<>

// -----

// refused
%0 = forms.source : !forms.box<i1, i1>

// -----

// refused
%0 = forms.source : !forms.pointer<>

// -----

// refused
%0 = forms.source : !forms.pointer<4294967296>

// -----

// refused
%0 = forms.source : !forms.nest<i1, <i2> * i8>

// -----

// refused
%0 = forms.source : !forms.nest<!forms.token, <i2> * i8>

// -----

// refused
%0 = forms.source : !forms.nest<<i1>, <i2> * f32>

// -----

// refused
%0 = forms.source : !forms.list<[] empty>

// -----

// refused
%0 = forms.source : !forms.list<[1,] empty>

// -----

// refused
%0 = forms.source : !forms.list<[1] of>

// -----

// refused
%0 = forms.source : !forms.list<[1]>

// -----

// refused
%0 = forms.source : !forms.grid<4>

// -----

// refused
%0 = forms.source : !forms.grid<f32, note "a">

// -----

// refused
%0 = forms.source : !forms.grid<4xf32, remark "a">

// -----

// refused
%0 = forms.source : !forms.hand<"a">

// -----

// refused
%0 = forms.source : !forms.hand<a -> (i1, i1, i1, i1, i1, i1)>

// -----

// refused
"forms.generic"() {a = #forms.other} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms<color blue>} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.numbers<32768, 0, true, 0>} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.numbers<0, 18446744073709551616, true, 0>} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.numbers<0, 0, 2, 0>} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.numbers<0, 0, true>} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.tail<>} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.tail<1,>} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.tail<1, 2, 3>} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.tail<1, 3, 4, 5>} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.record<>} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.record<label = "a">} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.record<name = "a", name = "b">} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.record<name = "a", other = 1>} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.record<name = "a",>} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.record<name "a">} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.record<name = "a", label = 1>} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.record<name = "a", side = right>} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.record<name = "a", symbol = @a::@b>} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.record<name = "a", held = 1>} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.record<name = "a", truth = 1>} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.pair<x = 1, read to up>} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.pair<x = 1, x = 2, read to up>} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.pair<x = 1, y = 2, read | write to up>} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.pair<x = 1, y = 2, read to "up">} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.options<level = 3>} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.map<map () -> ()>} : () -> ()

// -----

// refused
"forms.generic"() {a = #forms.range<2 to 1>} : () -> ()
