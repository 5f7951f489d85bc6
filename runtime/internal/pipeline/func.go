package pipeline

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A Func is a pass that is written in Go.
type Func struct {
	Name, Summary string
	Options       []Option
	// Run gets a struct of the defaults' type. It is the zero Value for a pass without options.
	Run      func(op mlir.Operation, options reflect.Value) error
	defaults reflect.Value
}

// An Option is a field of the struct that a Go pass takes.
type Option struct {
	Name, Help string
	Kind       string // such as "bool" or "int,..."
	Default    string // as a pipeline would have it, without quotes
	field      int
}

// SetDefaults gives f an option for each field of a struct.
func (f *Func) SetDefaults(defaults reflect.Value) error {
	if defaults.Kind() != reflect.Struct {
		return fmt.Errorf("its options must be a struct, not %v", defaults.Type())
	}
	f.defaults = defaults
	for i := range defaults.NumField() {
		field := defaults.Type().Field(i)
		name, renamed := field.Tag.Lookup("option")
		if !field.IsExported() || name == "-" {
			continue
		}
		if !renamed {
			name = hyphenated(field.Name)
		}
		kind := kindOf(field.Type)
		switch err := CheckName("option", name); {
		case err != nil:
			return err
		case kind == "":
			return fmt.Errorf("the field %s is a %v, which cannot be an option; leave it out with the tag `option:\"-\"`", field.Name, field.Type)
		case slices.ContainsFunc(f.Options, func(o Option) bool { return o.Name == name }):
			return fmt.Errorf("it has two options %q", name)
		}
		f.Options = append(f.Options, Option{name, field.Tag.Get("help"), kind, valueText(defaults.Field(i)), i})
	}
	return nil
}

// hyphenated turns MaxSSADepth into max-ssa-depth.
func hyphenated(name string) string {
	var words strings.Builder
	letters := []rune(name)
	for i, r := range letters {
		if i > 0 && unicode.IsUpper(r) && (!unicode.IsUpper(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1])) {
			words.WriteByte('-')
		}
		words.WriteRune(unicode.ToLower(r))
	}
	return words.String()
}

// Bind returns the pass's function for options such as "depth=2 verbose".
func (f *Func) Bind(options string) (func(mlir.Operation) error, error) {
	var values reflect.Value
	if f.defaults.IsValid() {
		values = reflect.New(f.defaults.Type()).Elem()
		values.Set(f.defaults)
	}
	given := map[string]bool{}
	for _, setting := range splitOutside(options, Spaces, `{}""''`) {
		if setting == "" {
			continue
		}
		name, text, hasValue := strings.Cut(setting, "=")
		i := slices.IndexFunc(f.Options, func(o Option) bool { return o.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("pass %q has no option %q", f.Name, name)
		}
		field := values.Field(f.Options[i].field)
		if !hasValue && f.Options[i].Kind != "bool" {
			return nil, fmt.Errorf("option %q of pass %q needs a value", name, f.Name)
		}
		if !given[name] { // as in MLIR, a list that is given twice grows
			field.SetZero()
		}
		if err := setValue(field, text); err != nil {
			return nil, fmt.Errorf("option %q of pass %q: %w", name, f.Name, err)
		}
		given[name] = true
	}
	return func(op mlir.Operation) error { return f.Run(op, values) }, nil
}
