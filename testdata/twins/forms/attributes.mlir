forms.attrs @name 1 2.5 "text" true @f i32, [1, "a"] [1, -2] [0.5] affine_map<(d) -> (d + 1)> 3 : i8, unit
forms.attrs @"a name" -1 1.0e-10 "\"\0A" false @"f g" (i1) -> (), [] [] [] affine_map<() -> ()> {x}, unit {extra}
forms.def_attrs red <fast> , <name = "a">, #forms.record<name = "b">, <on = true>, <1 to 2>, <size = 64, abi = 64, preferred = 64> read
forms.def_attrs #forms<color green> #forms.tuning<safe, fast, small>, #forms.record<name = "a", side = "far-right">, #forms.record<name = "">, , #forms.range<0 to 0>, #ptr.spec<size = 8, abi = 8, preferred = 8, index = 8> "read|write"
forms.def_attrs green <none>, <name = "a">, #forms.record<name = "b">, <level = +2>, <-2 to -1>, <size = 64, abi = 64, preferred = 64> none

// -----

%a = forms.source : i32
%f = forms.source : f32
%c = forms.source : i1
forms.optional (@s) yes
forms.optional @name eq, "text" [1] (@a::@b) 3 times flag no width(5, "y") tuning<fast, safe> {hidden = false, unseen = 1 : i8, extra}
forms.optional "not-a-word", (@s) yes width(4) tuning<none> {hidden = true}
forms.optional lt, (@s) no width(6, "x") {flag, number = 1 : i32, label = "z"}
forms.clauses
forms.clauses quick depth 3 order = eq nowait shared(%a, %f : i32, f32) if(%c) {extra}
forms.clauses depth 1 if() order =

// -----

%a = forms.source : i32
%b = forms.source : i32
forms.props -1 "a" true unit [1, 2] ["x"] 3 some<4> left up
forms.props 2147483647 "\00" false unit_absent [] [] none none "far-right" up|down {extra}
forms.props 0x10 "" 1 unit [-9223372036854775808] ["", "y"] -1 some<-1> left none {small = "discardable"}
forms.prop_groups
forms.prop_groups 8 label none wrap<none>
forms.prop_groups 9 flag label "x" wrap<down|up>
forms.own_prop 3 sixteens
forms.dict 1 () () <{size = 2, text = "a"}>
forms.dict 1 (%a) (%a, %b) <{size = 2, text = "a", truth = false, width = 5}> {extra}
forms.dict 1 () (%a) <{size = 2, text = "a", truth = true, width = 4}>

// -----

// refused
forms.attrs name 1 2.5 "text" true @f i32, [1, "a"] [1, -2] [0.5] affine_map<(d) -> (d + 1)> 3 : i8, unit

// -----

// refused
forms.attrs @name 1.5 2.5 "text" true @f i32, [1, "a"] [1, -2] [0.5] affine_map<(d) -> (d + 1)> 3 : i8, unit

// -----

// refused
forms.attrs @name 4294967296 2.5 "text" true @f i32, [1, "a"] [1, -2] [0.5] affine_map<(d) -> (d + 1)> 3 : i8, unit

// -----

// refused
forms.attrs @name 1 : i32 2.5 "text" true @f i32, [1, "a"] [1, -2] [0.5] affine_map<(d) -> (d + 1)> 3 : i8, unit

// -----

// refused
forms.attrs @name 1 2 "text" true @f i32, [1, "a"] [1, -2] [0.5] affine_map<(d) -> (d + 1)> 3 : i8, unit

// -----

// refused
forms.attrs @name 1 2.5 7 true @f i32, [1, "a"] [1, -2] [0.5] affine_map<(d) -> (d + 1)> 3 : i8, unit

// -----

// refused
forms.attrs @name 1 2.5 "text" 2.5 @f i32, [1, "a"] [1, -2] [0.5] affine_map<(d) -> (d + 1)> 3 : i8, unit

// -----

// refused
forms.attrs @name 1 2.5 "text" true @f::@g i32, [1, "a"] [1, -2] [0.5] affine_map<(d) -> (d + 1)> 3 : i8, unit

// -----

// refused
forms.attrs @name 1 2.5 "text" true @f 1, [1, "a"] [1, -2] [0.5] affine_map<(d) -> (d + 1)> 3 : i8, unit

// -----

// refused
forms.attrs @name 1 2.5 "text" true @f i32, {} [1, -2] [0.5] affine_map<(d) -> (d + 1)> 3 : i8, unit

// -----

// refused
forms.attrs @name 1 2.5 "text" true @f i32, [1, "a"] array<i64: 1> [0.5] affine_map<(d) -> (d + 1)> 3 : i8, unit

// -----

// refused
forms.attrs @name 1 2.5 "text" true @f i32, [1, "a"] [1.5] [0.5] affine_map<(d) -> (d + 1)> 3 : i8, unit

// -----

// refused
forms.attrs @name 1 2.5 "text" true @f i32, [1, "a"] [1, -2] [0.5] affine_map<(d) -> (d + 1)> 3 : i8, true

// -----

// refused
forms.def_attrs blue <fast> , <name = "a">, #forms.record<name = "b">, <on = true>, <1 to 2>, <size = 64, abi = 64, preferred = 64> read

// -----

// refused
forms.def_attrs #forms.tuning<fast> <fast> , <name = "a">, #forms.record<name = "b">, <on = true>, <1 to 2>, <size = 64, abi = 64, preferred = 64> read

// -----

// refused
forms.def_attrs red <fast | safe> , <name = "a">, #forms.record<name = "b">, <on = true>, <1 to 2>, <size = 64, abi = 64, preferred = 64> read

// -----

// refused
forms.def_attrs red <fast, slow> , <name = "a">, #forms.record<name = "b">, <on = true>, <1 to 2>, <size = 64, abi = 64, preferred = 64> read

// -----

// refused
forms.def_attrs red <> , <name = "a">, #forms.record<name = "b">, <on = true>, <1 to 2>, <size = 64, abi = 64, preferred = 64> read

// -----

// refused
forms.def_attrs red <fast> , <name = "a">, <name = "b">, <on = true>, <1 to 2>, <size = 64, abi = 64, preferred = 64> read

// -----

// refused
forms.def_attrs red <fast> , <name = "a">, #forms.record<name = "b">, <on = true>, <2 to 1>, <size = 64, abi = 64, preferred = 64> read

// -----

// refused
forms.def_attrs red <fast> , <name = "a">, #forms.record<name = "b">, <on = true>, <1 to 2>, <abi = 64, preferred = 64> read

// -----

// refused
forms.def_attrs red <fast> , <name = "a">, #forms.record<name = "b">, <on = true>, <1 to 2>, <size = 64, abi = 64, preferred = 64> read|write

// -----

// refused
forms.def_attrs red <fast> , <name = "a">, #forms.record<name = "b">, <on = true>, <1 to 2>, <size = 64, abi = 64, preferred = 64> "read|other"

// -----

// refused
forms.props 2147483648 "a" true unit [1, 2] ["x"] 3 some<4> left up

// -----

// refused
forms.props -1 a true unit [1, 2] ["x"] 3 some<4> left up

// -----

// refused
forms.props -1 "a" 2 unit [1, 2] ["x"] 3 some<4> left up

// -----

// refused
forms.props -1 "a" true true [1, 2] ["x"] 3 some<4> left up

// -----

// refused
forms.props -1 "a" true unit 1, 2 ["x"] 3 some<4> left up

// -----

// refused
forms.props -1 "a" true unit [1, ] ["x"] 3 some<4> left up

// -----

// refused
forms.props -1 "a" true unit [1, 2] [1] 3 some<4> left up

// -----

// refused
forms.props -1 "a" true unit [1, 2] ["x"] 3 4 left up

// -----

// refused
forms.props -1 "a" true unit [1, 2] ["x"] 3 some<> left up

// -----

// refused
forms.props -1 "a" true unit [1, 2] ["x"] 3 some<4> right up

// -----

// refused
forms.props -1 "a" true unit [1, 2] ["x"] 3 some<4> left "up"

// -----

// refused
forms.props -1 "a" true unit [1, 2] ["x"] 3 some<4> left up|

// -----

// refused
forms.optional (@s)

// -----

// refused
forms.optional lt (@s) yes

// -----

// refused
forms.optional (@s) 3 yes

// -----

// refused
forms.optional (@s) "three" times yes

// -----

// refused
forms.optional (@s) yes width()

// -----

// refused
forms.optional (@s) yes width(4,)

// -----

// refused
forms.optional (@s) yes tuning

// -----

// refused
forms.optional (@s) yes {hidden = 3}

// -----

// refused
forms.clauses nowait depth 2 nowait

// -----

// refused
%a = forms.source : i32
forms.clauses if(%a)

// -----

// refused
%a = forms.source : i32
forms.clauses shared(%a)

// -----

// refused
forms.clauses order = gt

// -----

// refused
forms.prop_groups label 3

// -----

// refused
forms.prop_groups wrap<sideways>

// -----

// refused
forms.prop_groups wrap

// -----

// refused
forms.own_prop 3

// -----

// refused
forms.dict 1 () ()

// -----

// refused
forms.dict 1 () () <{size = 2}>

// -----

// refused
forms.dict 1 () () <{size = "2", text = "a"}>

// -----

// refused
forms.dict 1 () () <{size = 2, text = 3}>

// -----

// refused
forms.dict 1 () () <{size = 2, text = "a", other}>

// -----

// refused
forms.dict 1 () () <{size = 2, text = "a", shown = 1 : i32}>

// -----

// refused
forms.dict 1 () () <[]>
