package pipeline

import (
	"encoding"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// This file reads the value of a Go pass's option as MLIR reads that of its own.

// readsText reports whether a type has a spelling of its own, as an enum does.
func readsText(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// kindOf says what an option of a type takes, or "" if there can be none.
func kindOf(t reflect.Type) string {
	if t.Kind() != reflect.Slice || readsText(t) {
		return scalarKind(t)
	}
	if kind := scalarKind(t.Elem()); kind != "" {
		return kind + ",..."
	}
	return ""
}

func scalarKind(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case readsText(t):
		return "value"
	case t.Kind() == reflect.Bool:
		return "bool"
	case zero.CanInt():
		return "int"
	case zero.CanUint():
		return "uint"
	case zero.CanFloat():
		return "number"
	case t.Kind() == reflect.String:
		return "string"
	}
	return ""
}

func valueText(value reflect.Value) string {
	if marshaler, ok := value.Interface().(encoding.TextMarshaler); ok && readsText(value.Type()) {
		text, _ := marshaler.MarshalText()
		return string(text)
	}
	switch {
	case readsText(value.Type()):
		return fmt.Sprint(value)
	case value.Kind() != reflect.Slice:
		text, _ := ScalarText(value)
		return text
	}
	parts := make([]string, value.Len())
	for i := range parts {
		parts[i] = valueText(value.Index(i))
	}
	return strings.Join(parts, ",")
}

// ScalarText spells a bool, a number or a string.
func ScalarText(value reflect.Value) (text string, ok bool) {
	switch {
	case value.Kind() == reflect.Bool:
		return strconv.FormatBool(value.Bool()), true
	case value.CanInt():
		return strconv.FormatInt(value.Int(), 10), true
	case value.CanUint():
		return strconv.FormatUint(value.Uint(), 10), true
	case value.CanFloat():
		return strconv.FormatFloat(value.Float(), 'g', -1, value.Type().Bits()), true
	case value.Kind() == reflect.String:
		return value.String(), true
	}
	return "", false
}

func setValue(field reflect.Value, text string) error {
	text = unwrap(text)
	if field.Kind() != reflect.Slice || readsText(field.Type()) {
		return setScalar(field, text)
	}
	if text == "" {
		return nil
	}
	for _, part := range splitOutside(text, ",", `{}()[]""''`) {
		element := reflect.New(field.Type().Elem()).Elem()
		if err := setScalar(element, unwrap(part)); err != nil {
			return err
		}
		field.Set(reflect.Append(field, element))
	}
	return nil
}

func setScalar(field reflect.Value, text string) (err error) {
	switch t := field.Type(); {
	case readsText(t):
		return field.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(text))
	case t.Kind() == reflect.String:
		field.SetString(text)
	case t.Kind() == reflect.Bool:
		yes := text == "" // the name alone turns it on
		if !yes {
			yes, err = strconv.ParseBool(text)
		}
		field.SetBool(yes)
	case field.CanInt():
		var n int64
		n, err = strconv.ParseInt(text, 0, t.Bits())
		field.SetInt(n)
	case field.CanUint():
		var n uint64
		n, err = strconv.ParseUint(text, 0, t.Bits())
		field.SetUint(n)
	default:
		var x float64
		x, err = strconv.ParseFloat(text, t.Bits())
		field.SetFloat(x)
	}
	if err != nil {
		return fmt.Errorf("%q is not a valid %v", text, field.Kind())
	}
	return nil
}

// unwrap takes one pair of quotes or braces off a value that is wholly inside it.
func unwrap(text string) string {
	text = strings.Trim(text, Spaces)
	if len(text) < 2 || skipGroup(text, 0, `{}""''`) != len(text)-1 {
		return text
	}
	return strings.Trim(text[1:len(text)-1], Spaces)
}

// splitOutside splits text at the separators that are in no group. pairs has each group's opener and closer.
func splitOutside(text, separators, pairs string) (parts []string) {
	start := 0
	for i := 0; i < len(text); i++ {
		if strings.IndexByte(separators, text[i]) >= 0 {
			parts, start = append(parts, text[start:i]), i+1
		} else {
			i = skipGroup(text, i, pairs)
		}
	}
	return append(parts, text[start:])
}

// skipGroup returns where the group that opens at start closes, which is past the end if it
// never does. It returns start if none opens there.
func skipGroup(text string, start int, pairs string) int {
	var closers []byte
	for i := start; i < len(text); i++ {
		last, kind := len(closers)-1, strings.IndexByte(pairs, text[i])
		switch {
		case last >= 0 && text[i] == closers[last]:
			closers = closers[:last]
		case last >= 0 && (closers[last] == '"' || closers[last] == '\''):
		case kind >= 0 && kind%2 == 0:
			closers = append(closers, pairs[kind+1])
		}
		if len(closers) == 0 {
			return i
		}
	}
	return len(text)
}
