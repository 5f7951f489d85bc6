package mlirimpl_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
)

// allOps returns the row of every op in the committed packages.
func allOps() []*mlirimpl.Op {
	var ops []*mlirimpl.Op
	for d := range table.Dialects() {
		for i := range d.Ops {
			ops = append(ops, &d.Ops[i])
		}
	}
	return ops
}

func TestEveryOpIsRegistered(t *testing.T) {
	ctx, ops := newContext(t), allOps()
	for _, op := range ops {
		if !ctx.IsRegistered(op.Name) {
			t.Errorf("MLIR does not have %s", op.Name)
		}
	}
	// One table is that of the builtin types and attributes.
	if dialects := len(slices.Collect(table.Dialects())) - 1; dialects != 49 || len(ops) != 2633 {
		t.Errorf("got %d dialects and %d ops, want the 49 and 2633 of MLIR 22", dialects, len(ops))
	}
}

func TestInferenceMatchesTheLibrary(t *testing.T) {
	ctx, inferring := (*core.Context)(newContext(t)), 0
	for _, op := range allOps() {
		want := ctx.Infers(op.Name)
		if got := slices.Contains(op.Interfaces, "InferTypeOpInterface"); got != want {
			t.Errorf("%s: the generator says that it infers: %t; MLIR: %t", op.Name, got, want)
		}
		if want {
			inferring++
		}
	}
	if inferring != 667 {
		t.Errorf("MLIR infers for %d ops, want 667", inferring)
	}
}

// valuesOf returns each case of an enum, and for a bit enum unions of them too.
func valuesOf(e *mlirimpl.Enum) []uint64 {
	var values []uint64
	var union uint64
	for _, c := range e.Cases {
		values = append(values, c.Value)
		if union |= c.Value; e.Separator != "" {
			values = append(values, union)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

// callGetter calls the one method of an enum attribute's wrapper that returns the enum.
func callGetter(t *testing.T, attr mlir.Attribute) reflect.Value {
	v := reflect.ValueOf(attr)
	for i := range v.NumMethod() {
		if name := v.Type().Method(i).Name; name != "Context" && name != "String" {
			return v.Method(i).Call(nil)[0]
		}
	}
	t.Fatalf("%s came back as %T, which has no getter", attr, attr)
	return v
}

func TestEveryEnumAttributeSurvivesATrip(t *testing.T) {
	writer, reader, trips := newContext(t), newContext(t), 0
	for d := range table.Dialects() {
		for _, def := range d.Attrs {
			if def.Storage == nil {
				continue
			}
			e := def.Storage.Enum
			for _, value := range valuesOf(e) {
				trips++
				var printed string
				if err := mlir.Try(func() { printed = mlirimpl.NewEnumAttr(writer, def.Storage, value).String() }); err != nil {
					t.Errorf("%s.%s(%d): %v", d.Name, def.Mnemonic, value, err)
					continue
				}
				spelled := mlirimpl.FormatEnum(e, value)
				// Where the dialect is not linked, Go's spelling is all there is.
				if body := def.Storage.Prefix + spelled + def.Storage.Suffix; !strings.Contains(strings.ReplaceAll(printed, `"`, ""), body) {
					t.Errorf("MLIR prints %s, but Go spells %s", printed, body)
				}
				if parsed, err := mlirimpl.ParseEnum(e, spelled); parsed != value || err != nil {
					t.Errorf("%s: %q parses as %d, %v; want %d", e.Name, spelled, parsed, err, value)
				}
				attr, err := reader.ParseAttribute(printed)
				if err != nil {
					// MLIR cannot parse all that it prints, such as a bare 8k.
					attr, _ = reader.ParseAttribute(fmt.Sprintf("#%s<%s%q%s>", d.Name, def.Storage.Prefix, spelled, def.Storage.Suffix))
				}
				if reflect.TypeOf(attr) != reflect.TypeOf(def.Zero) {
					t.Errorf("%s came back as %T, want %T", printed, attr, def.Zero)
				} else if got := callGetter(t, attr); got.Uint() != value || fmt.Sprint(got) != spelled {
					t.Errorf("%s came back as %v, want %s", printed, got, spelled)
				}
			}
		}
	}
	if trips < 1849 {
		t.Errorf("only %d values were tried", trips)
	}
}

// MLIR drops an attribute that is no case of the op's enum, which Slot reports.
func TestEveryEnumMemberTakesEveryCase(t *testing.T) {
	ctx, members := newContext(t), 0
	b := mlir.NewBuilder(ctx.NewModule().Body())
	for _, info := range allOps() {
		for i, m := range info.Attrs {
			if m.Storage == nil || m.Storage.Enum == nil {
				continue
			}
			members++
			op := b.Create(info.Name, mlir.OperationState{})
			values := valuesOf(m.Storage.Enum)
			var got []uint64
			err := mlir.Try(func() {
				if m.Storage.Form == mlirimpl.FormArray {
					mlirimpl.PutInts(mlirimpl.Set(op, info, i), values)
					got = mlirimpl.Ints[uint64](mlirimpl.Get(op, info, i))
					return
				}
				for _, value := range values {
					mlirimpl.Set(op, info, i).Int(int64(value))
					got = append(got, uint64(mlirimpl.Get(op, info, i).Int()))
				}
			})
			if err != nil || !slices.Equal(got, values) {
				t.Errorf("%s, %s: got %v, %v; want %v", info.Name, m.Name, got, err, values)
			}
		}
	}
	if members < 644 {
		t.Errorf("only %d members were tried", members)
	}
}

// MLIR gives a new op the defaults that C++ computes, which Go's must equal.
func TestDefaultsMatchTheLibrary(t *testing.T) {
	ctx, compared := newContext(t), 0
	b := mlir.NewBuilder(ctx.NewModule().Body())
	for _, info := range allOps() {
		for _, m := range info.Attrs {
			if m.Storage == nil || m.Storage.Default == "" {
				continue
			}
			got, err := ctx.ParseAttribute(m.Storage.Default)
			if err != nil {
				t.Errorf("%s, %s: %v", info.Name, m.Name, err)
			} else if want, ok := b.Create(info.Name, mlir.OperationState{}).Attribute(m.Name); ok {
				if compared++; got != want {
					t.Errorf("%s, %s: the default is %s, want %s", info.Name, m.Name, got, want)
				}
			}
		}
	}
	if compared < 300 {
		t.Errorf("only %d defaults were compared", compared)
	}
}
