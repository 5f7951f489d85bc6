package table

import (
	"fmt"
	"slices"
)

// This file divides an op's flat lists among the members that ODS names.

// The attributes that hold the lengths of the members, under SegmentsSized.
const (
	OperandSizesName = "operandSegmentSizes"
	ResultSizesName  = "resultSegmentSizes"
)

// CountVariable counts the members that are not Single.
func CountVariable(members []Member) (n int) {
	for i := range members {
		if members[i].Arity != Single {
			n++
		}
	}
	return n
}

// DivideEqually appends the length of each member to sizes, giving those of variable
// length equal shares of total. noun names an element, such as "operand".
func DivideEqually(noun string, members []Member, total int, sizes []int32) ([]int32, error) {
	variable := CountVariable(members)
	rest := total - (len(members) - variable)
	switch {
	case variable == 0 && rest != 0:
		return nil, fmt.Errorf("it has %d %ss, but must have %d", total, noun, len(members))
	case rest < 0:
		return nil, fmt.Errorf("it has %d %ss, but must have at least %d", total, noun, len(members)-variable)
	case variable > 0 && rest%variable != 0:
		return nil, fmt.Errorf("its %d %ss do not divide into %d groups of equal length", total, noun, variable)
	}
	for i := range members {
		if members[i].Arity == Single {
			sizes = append(sizes, 1)
		} else {
			sizes = append(sizes, int32(rest/variable))
		}
	}
	return sizes, CheckArities(noun, members, sizes)
}

// CheckArities returns an error unless each member may have its length.
func CheckArities(noun string, members []Member, sizes []int32) error {
	for i, size := range sizes {
		if m := &members[i]; m.Arity == Single && size != 1 || m.Arity == Optional && size > 1 {
			return fmt.Errorf("%s has %d values", Label(noun, members, i), size)
		}
	}
	return nil
}

// Label names a member for an error message.
func Label(noun string, members []Member, index int) string {
	if index >= len(members) || members[index].Name == "" {
		return fmt.Sprintf("%s #%d", noun, index)
	}
	return noun + " '" + members[index].Name + "'"
}

// Sum adds up lengths.
func Sum(sizes []int32) (total int) {
	for _, size := range sizes {
		total += int(size)
	}
	return total
}

// CheckSameLength returns an error unless all members of variable length have the same one.
func CheckSameLength(noun string, members []Member, sizes []int32) error {
	first := -1
	for i := range sizes {
		if members[i].Arity == Single {
			continue
		}
		if first < 0 {
			first = i
		} else if sizes[i] != sizes[first] {
			return fmt.Errorf("its variadic %ss must have the same length, but %s has %d and %s has %d",
				noun, Label(noun, members, first), sizes[first], Label(noun, members, i), sizes[i])
		}
	}
	return nil
}

// FindMember returns the member that has a name, or nil.
func FindMember(members []Member, name string) *Member {
	if i := slices.IndexFunc(members, func(m Member) bool { return m.Name == name }); i >= 0 {
		return &members[i]
	}
	return nil
}

// IsRequired reports whether an op cannot do without an attribute. info may be nil.
func IsRequired(info *OpInfo, name string) bool {
	if info == nil {
		return false
	}
	if m := FindMember(info.Attrs, name); m != nil {
		return m.Arity == Single && !m.Defaulted
	}
	return name == OperandSizesName && info.OperandSegments == SegmentsSized ||
		name == ResultSizesName && info.ResultSegments == SegmentsSized
}
