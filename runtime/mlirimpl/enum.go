package mlirimpl

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
)

func isBitEnum(e *Enum) bool { return e.Separator != "" }

// words returns the cases that MLIR prints for a value, or false if it is none of e's.
func words(e *Enum, value uint64) ([]string, bool) {
	if !isBitEnum(e) || value == 0 {
		if i := slices.IndexFunc(e.Cases, func(c Case) bool { return c.Value == value }); i >= 0 {
			return []string{e.Cases[i].Text}, true
		}
		return nil, isBitEnum(e)
	}
	var found []string
	rest := value
	if e.PrimaryGroups {
		for _, c := range slices.Backward(e.Cases) {
			if bits.OnesCount64(c.Value) > 1 && rest&c.Value == c.Value {
				found, rest = append(found, c.Text), rest&^c.Value
			}
		}
		value = rest
	}
	for _, c := range e.Cases {
		if c.Value != 0 && value&c.Value == c.Value {
			found, rest = append(found, c.Text), rest&^c.Value
		}
	}
	return found, rest == 0
}

// FormatEnum returns a value as MLIR spells it, or as a Go conversion if it is none of e's.
func FormatEnum(e *Enum, value uint64) string {
	found, ok := words(e, value)
	switch {
	case ok:
		return strings.Join(found, e.Separator)
	case isBitEnum(e):
		return fmt.Sprintf("%s(%#x)", e.Name, value)
	}
	return fmt.Sprintf("%s(%d)", e.Name, value)
}

// ParseEnum is the inverse of [FormatEnum] for the values of e.
func ParseEnum(e *Enum, text string) (uint64, error) {
	parts := []string{text}
	if isBitEnum(e) {
		if strings.TrimSpace(text) == "" {
			return 0, nil
		}
		parts = strings.Split(text, strings.TrimSpace(e.Separator))
	}
	var value uint64
	for _, part := range parts {
		if isBitEnum(e) {
			part = strings.TrimSpace(part)
		}
		i := slices.IndexFunc(e.Cases, func(c Case) bool { return c.Text == part })
		if i < 0 {
			return 0, core.Errorf("%q is not a case of %s, which has %s", part, e.Name, someCases(e))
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
