package mlirtext

import (
	"math/bits"
	"slices"
)

// EnumCase is one value of an enum.
type EnumCase struct {
	Text  string
	Value uint64
}

// EnumWords returns the cases that MLIR prints for a value, or false if the enum
// has no such value. With primaryGroups, a bit enum prints a group in place of its bits.
func EnumWords(cases []EnumCase, isBitEnum, primaryGroups bool, value uint64) ([]string, bool) {
	if !isBitEnum || value == 0 {
		if i := slices.IndexFunc(cases, func(c EnumCase) bool { return c.Value == value }); i >= 0 {
			return []string{cases[i].Text}, true
		}
		return nil, isBitEnum
	}
	var found []string
	rest := value
	if primaryGroups {
		for i, c := range slices.Backward(cases) {
			// A group of one bit repeats the value of an earlier case.
			isGroup := bits.OnesCount64(c.Value) > 1 || c.Value != 0 && slices.ContainsFunc(cases[:i], func(bit EnumCase) bool { return bit.Value == c.Value })
			if isGroup && rest&c.Value == c.Value {
				found, rest = append(found, c.Text), rest&^c.Value
			}
		}
		value = rest
	}
	for _, c := range cases {
		if c.Value != 0 && value&c.Value == c.Value {
			found, rest = append(found, c.Text), rest&^c.Value
		}
	}
	return found, rest == 0
}
