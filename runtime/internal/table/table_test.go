package table

import (
	"fmt"
	"reflect"
	"testing"
)

func members(arities ...Arity) (all []Member) {
	for i, arity := range arities {
		all = append(all, Member{Name: string(rune('a' + i)), Arity: arity})
	}
	return all
}

func TestDivideEqually(t *testing.T) {
	for _, c := range []struct {
		members []Member
		total   int
		want    string
	}{
		{members(Single, Variadic, Single), 5, "[1 3 1]"},
		{members(Variadic, Single, Variadic), 5, "[2 1 2]"},
		{members(Single, Optional), 1, "[1 0]"},
		{members(Single, Single), 3, "it has 3 operands, but must have 2"},
		{members(Single, Variadic), 0, "it has 0 operands, but must have at least 1"},
		{members(Variadic, Variadic), 3, "its 3 operands do not divide into 2 groups of equal length"},
		{members(Single, Optional), 3, "operand 'b' has 2 values"},
	} {
		sizes, err := DivideEqually("operand", c.members, c.total, nil)
		got := fmt.Sprint(sizes)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%d among %v: got %s, want %s", c.total, c.members, got, c.want)
		}
	}
}

func TestCheckSameLength(t *testing.T) {
	all := members(Variadic, Single, Variadic)
	if err := CheckSameLength("result", all, []int32{2, 1, 2}); err != nil {
		t.Error(err)
	}
	const want = "its variadic results must have the same length, but result 'a' has 2 and result 'c' has 0"
	if err := CheckSameLength("result", all, []int32{2, 1, 0}); fmt.Sprint(err) != want {
		t.Errorf("got %v", err)
	}
}

func TestIsRequired(t *testing.T) {
	info := &OpInfo{OperandSegments: SegmentsSized, Attrs: []Member{{Name: "plain"}, {Name: "optional", Arity: Optional}, {Name: "defaulted", Defaulted: true}}}
	for name, want := range map[string]bool{
		"plain": true, OperandSizesName: true, "optional": false, "defaulted": false, ResultSizesName: false, "other": false,
	} {
		if IsRequired(info, name) != want || IsRequired(nil, name) {
			t.Errorf("%s: want %v", name, want)
		}
	}
}

func TestEnums(t *testing.T) {
	flags := &Enum{Name: "Flags", Separator: ", ", Cases: []EnumCase{{Text: "none"}, {Text: "a", Value: 1}, {Text: "b", Value: 4}}}
	for value, text := range map[uint64]string{0: "none", 1: "a", 5: "a, b"} {
		if parsed, err := ParseEnum(flags, text); FormatEnum(flags, value) != text || parsed != value || err != nil {
			t.Errorf("%d is %s, and %s is %d: %v", value, FormatEnum(flags, value), text, parsed, err)
		}
	}
	if _, err := ParseEnum(flags, "a, c"); err == nil || FormatEnum(flags, 2) != "Flags(0x2)" {
		t.Errorf("got %v and %s for what is no case", err, FormatEnum(flags, 2))
	}
}

func TestRegistry(t *testing.T) {
	type view struct{}
	type wrapper struct{}
	d := &Dialect{Name: "d", Ops: []OpInfo{{Name: "d.a", View: view{}}, {Name: "d.b"}}, Types: []NodeDef{{Mnemonic: "t", Zero: wrapper{}}}}
	Register(d, "checker")
	if Newest() != d || CheckerOf(d) != "checker" || NameOfView(reflect.TypeFor[view]()) != "d.a" || NameOfView(reflect.TypeFor[int]()) != "" {
		t.Error("the table or its view is not found")
	}
	if found, mnemonic := Declaring(reflect.TypeFor[wrapper]()); found != d || FindDef(d, true, mnemonic) != &d.Types[0] || FindDef(d, false, mnemonic) != nil {
		t.Errorf("the type is found as %q", mnemonic)
	}
	if a, b := AssignID(&d.Ops[0]), AssignID(&d.Ops[1]); a == 0 || a == b || AssignID(&d.Ops[0]) != a {
		t.Errorf("the IDs are %d and %d", a, b)
	}
}
