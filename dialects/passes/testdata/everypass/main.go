// Everypass gives each pass to MLIR with all its options set. For each it prints
// a line with the pass, a tab, and then the pipeline that MLIR made of it or an error.
package main

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

// The test adds a file that fills these with all that package passes declares.
var (
	functions []any
	constants []any
)

func main() {
	ctx := mlir.NewContext()
	for _, function := range functions {
		for _, p := range variants(reflect.ValueOf(function)) {
			pm := pass.NewManager(ctx, pass.ManagerOpts{Anchor: "any"})
			if err := pm.Add(p); err != nil {
				fmt.Printf("%v\t%v\n", p, err)
			} else {
				fmt.Printf("%v\t%s\n", p, strings.ReplaceAll(pm.String(), "\n", ""))
			}
			pm.Close()
		}
	}
}

// variants calls a function often enough to use each value of its enums.
func variants(function reflect.Value) (all []pass.Pass) {
	if function.Type().NumIn() == 0 {
		return []pass.Pass{function.Call(nil)[0].Interface().(pass.Pass)}
	}
	for round, rounds := 0, 1; round < rounds; round++ {
		opts := reflect.New(function.Type().In(0).Elem()).Elem()
		for field, value := range opts.Fields() {
			samples := samplesOf(field)
			rounds = max(rounds, len(samples))
			sample := reflect.ValueOf(samples[round%len(samples)]).Convert(field.Type.Elem())
			if value.Kind() == reflect.Slice {
				value.Set(reflect.Append(value, sample, sample))
			} else {
				value.Set(reflect.New(sample.Type()))
				value.Elem().Set(sample)
			}
		}
		all = append(all, function.Call([]reflect.Value{opts})[0].Interface().(pass.Pass))
	}
	return all
}

func samplesOf(field reflect.StructField) (samples []any) {
	t := field.Type.Elem()
	for _, constant := range constants {
		if reflect.TypeOf(constant) == t {
			samples = append(samples, constant)
		}
	}
	switch {
	case samples != nil:
		return samples
	case t == reflect.TypeFor[pass.Pass]():
		return []any{pass.Nest("func.func", pass.Named("cse"), pass.Named("sccp"))}
	case t.Kind() == reflect.Bool:
		return []any{true, false}
	case field.Name == "ClientAPI": // checked as it is parsed
		return []any{"opencl"}
	case t.Kind() == reflect.String:
		return []any{"cse"} // some strings are pipelines
	}
	return []any{field.Index[0] + 17}
}
