package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

// IsBitEnum reports whether the cases of e may be combined.
func IsBitEnum(e *Enum) bool { return e.Separator != "" }

// EnumWords returns the cases that MLIR prints for a value, or false if it is none of e's.
func EnumWords(e *Enum, value uint64) ([]string, bool) {
	return mlirtext.EnumWords(e.Cases, IsBitEnum(e), e.PrimaryGroups, value)
}

// FormatEnum returns a value as MLIR spells it, or as a Go conversion if it is none of e's.
func FormatEnum(e *Enum, value uint64) string {
	found, ok := EnumWords(e, value)
	switch {
	case ok:
		return strings.Join(found, e.Separator)
	case IsBitEnum(e):
		return fmt.Sprintf("%s(%#x)", e.Name, value)
	}
	return fmt.Sprintf("%s(%d)", e.Name, value)
}

// ParseEnum is the inverse of [FormatEnum] for the values of e.
func ParseEnum(e *Enum, text string) (uint64, error) {
	parts := []string{text}
	if IsBitEnum(e) {
		if strings.TrimSpace(text) == "" {
			return 0, nil
		}
		parts = strings.Split(text, strings.TrimSpace(e.Separator))
	}
	var value uint64
	for _, part := range parts {
		if IsBitEnum(e) {
			part = strings.TrimSpace(part)
		}
		i := slices.IndexFunc(e.Cases, func(c EnumCase) bool { return c.Text == part })
		if i < 0 {
			return 0, diag.Errorf("%q is not a case of %s, which has %s", part, e.Name, someCases(e))
		}
		value |= e.Cases[i].Value
	}
	return value, nil
}

func someCases(e *Enum) string {
	const most = 20
	var texts []string
	for _, c := range e.Cases[:min(len(e.Cases), most)] {
		texts = append(texts, fmt.Sprintf("%q", c.Text))
	}
	if len(e.Cases) > most {
		texts = append(texts, fmt.Sprintf("and %d more", len(e.Cases)-most))
	}
	return strings.Join(texts, ", ")
}
