package mlirtext

import (
	"math/bits"
	"slices"
)

// EnumCase is one value of an enum.
type EnumCase struct {
	Text  string
	Value uint64
	// Under primary groups, a case of one bit is a bit and one of several is a group, unless these say otherwise.
	Group bool // ODS declares it as a group
	Plain bool // ODS declares it as neither a bit nor a group
}

func (c EnumCase) isGroup() bool { return c.Group || !c.Plain && bits.OnesCount64(c.Value) > 1 }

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
	take := func(c EnumCase, among uint64) {
		if c.Value != 0 && among&c.Value == c.Value {
			found, rest = append(found, c.Text), rest&^c.Value
		}
	}
	if !primaryGroups {
		for _, c := range cases {
			take(c, value)
		}
		return found, rest == 0
	}
	for _, c := range slices.Backward(cases) {
		if c.isGroup() {
			take(c, rest)
		}
	}
	ungrouped := rest
	for _, c := range cases {
		if !c.isGroup() && !c.Plain {
			take(c, ungrouped)
		}
	}
	// MLIR's print loses the bits that are left, but its parser takes any case for them.
	for _, c := range cases {
		if rest&c.Value != 0 {
			take(c, value)
		}
	}
	return found, rest == 0
}
