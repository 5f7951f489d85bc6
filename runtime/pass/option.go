package pass

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/pipeline"
)

// Option is an option of a native pass, for [Named].
type Option struct {
	// Name is the option's name in a pipeline, such as "max-iterations".
	Name string
	// Value is a bool, a number, a string or a [Pass], a slice of those, or a pointer
	// to one. If it is nil, a nil pointer or an empty slice, the option keeps its default.
	Value any
}

func formatOptions(pass string, options []Option) (string, error) {
	var parts []string
	for _, option := range options {
		if err := pipeline.CheckName("option", option.Name); err != nil {
			return "", fmt.Errorf("pass %q: %w", pass, err)
		}
		value := reflect.Indirect(reflect.ValueOf(option.Value))
		if !value.IsValid() || value.Kind() == reflect.Slice && value.Len() == 0 {
			continue
		}
		formatValue := formatScalar
		if value.Kind() == reflect.Slice {
			formatValue = formatList
		}
		text, err := formatValue(value)
		if err != nil {
			return "", fmt.Errorf("option %q of pass %q: %w", option.Name, pass, err)
		}
		parts = append(parts, option.Name+"="+text)
	}
	if parts == nil {
		return "", nil
	}
	return "{" + strings.Join(parts, " ") + "}", nil
}

func formatList(list reflect.Value) (string, error) {
	parts := make([]string, list.Len())
	for i := range parts {
		text, err := plainText(list.Index(i))
		if err == nil {
			parts[i], err = quoteElement(text)
		}
		if err != nil {
			return "", err
		}
	}
	text := strings.Join(parts, ",")
	if native.Version < firstWithQuotedElements {
		return quote(text)
	}
	if strings.ContainsAny(text, `"'`) {
		// MLIR takes one layer off the list, and then one off each element.
		text = "{" + text + "}"
	}
	return text, nil
}

// firstWithQuotedElements is the first MLIR that takes the quotes off the elements of a list.
const firstWithQuotedElements = 20

func quoteElement(value string) (string, error) {
	switch {
	case native.Version >= firstWithQuotedElements && value == "":
		return `" "`, nil // MLIR trims it, and would drop a lone empty element
	case native.Version >= firstWithQuotedElements:
		return quote(value)
	case !isOneElement(value):
		return "", native.Lacks(firstWithQuotedElements, fmt.Sprintf("the element %q", value))
	}
	return value, nil
}

// isOneElement reports whether MLIR reads value whole without quotes. It splits at the commas outside brackets.
func isOneElement(value string) bool {
	const openers, closers = "([{", ")]}"
	var open []byte
	for _, b := range []byte(value) {
		switch kind := strings.IndexByte(openers, b); {
		case kind >= 0:
			open = append(open, closers[kind])
		case len(open) > 0 && b == open[len(open)-1]:
			open = open[:len(open)-1]
		case b == '"', b == '\'', b == ',' && len(open) == 0:
			return false
		}
	}
	return len(open) == 0 && value != "" && strings.Trim(value, pipeline.Spaces) == value
}

func formatScalar(value reflect.Value) (string, error) {
	text, err := plainText(value)
	if err != nil {
		return "", err
	}
	return quote(text)
}

func plainText(value reflect.Value) (string, error) {
	if text, ok := pipeline.ScalarText(value); ok {
		return text, nil
	}
	if value.Type() == reflect.TypeFor[Pass]() {
		p := value.Interface().(Pass)
		return p.String(), checkNative(p.steps())
	}
	return "", fmt.Errorf("a %v cannot be the value of an option", value.Type())
}

func checkNative(steps []step) error {
	for _, s := range steps {
		if s.Run != nil {
			return fmt.Errorf("the Go pass %q cannot be part of an option", s.Name)
		}
		if err := errors.Join(s.Fault, checkNative(s.Inner)); err != nil {
			return err
		}
	}
	return nil
}

// quote protects a value from MLIR's pipeline syntax. That has no escapes, so
// some values cannot be written at all.
func quote(value string) (string, error) {
	needsQuotes := slices.ContainsFunc([]byte(value), func(b byte) bool { return !pipeline.IsNameByte(b) || b == '[' })
	var reason string
	switch {
	case !needsQuotes:
		return value, nil
	case pipeline.ClosingBrace(value+"}") != len(value):
		reason = "its braces do not match"
	case strings.Trim(value, pipeline.Spaces) != value:
		reason = "it starts or ends with white space"
	case !strings.Contains(value, `"`):
		return `"` + value + `"`, nil
	case !strings.Contains(value, `'`):
		return `'` + value + `'`, nil
	default:
		reason = "it has both kinds of quotes"
	}
	return "", fmt.Errorf("MLIR's pipeline syntax cannot hold %q: %s", value, reason)
}
