%a = forms.source : i32
%b = forms.negate %a : i32
%c = forms.negate %a : i32, f32
%d = forms.scale %a, %b : i32, i32, i32
%e = forms.scale %a, %c {extra} : i32, f32, i1
forms.fold %c : f32
forms.no_dict %a : i32
forms.no_dict %a {extra} : i32
forms.hint
forms.hint width 4 {depth = 2}
%k = forms.key
%l = forms.key as #forms.plain
%m = forms.key as "bold"
%u = forms.window () <i1>
%v = forms.window (range = <1 to 2>, steps = [3, -4]) !forms.box<i1> {extra}
%w = forms.window (steps = []) <f32>
%x = forms.window (range = #forms.range<0 to 0>) <f32>

// -----

// refused
%a = forms.source : i32
forms.scale %a, %a : i32, i32

// -----

// refused
forms.window (steps = [1], steps = [2]) <i1>

// -----

// refused
forms.window (size = 1) <i1>

// -----

// refused
forms.window (range = #forms.plain) <i1>

// -----

// refused
forms.window () !forms.token

// -----

// refused
forms.window (steps = [a]) <i1>
