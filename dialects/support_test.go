package dialects_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

type (
	values = []mlir.Value
	types  = []mlir.Type
	body   = func(b *mlir.Builder, args values)
)

func newModule(t *testing.T) *mlir.Module {
	ctx := mlir.NewContext()
	t.Cleanup(ctx.Close)
	return ctx.NewModule()
}

func parseTypes(t *testing.T, ctx *mlir.Context, texts ...string) (parsed types) {
	t.Helper()
	for _, text := range texts {
		typ, err := ctx.ParseType(text)
		if err != nil {
			t.Fatal(err)
		}
		parsed = append(parsed, typ)
	}
	return parsed
}

// wantIR builds a function @f with the given inputs. It must be the one that
// mlir-opt reads from the body want, in which the arguments are %a, %b and so on.
func wantIR(t *testing.T, inputs []string, build body, want string) {
	t.Helper()
	m := newModule(t)
	err := m.Build(func(b *mlir.Builder) { funcops.Func(b, "f", parseTypes(t, m.Context(), inputs...), nil, build) })
	if err != nil {
		t.Fatal(err)
	}
	var args []string
	for i, input := range inputs {
		args = append(args, "%"+string(rune('a'+i))+": "+input)
	}
	wantModule(t, m, "func.func @f("+strings.Join(args, ", ")+") {\n"+want+"\nreturn\n}")
}

// wantModule compares in generic form, which hides nothing. All ops must have a line of a test.
func wantModule(t *testing.T, m *mlir.Module, want string) {
	t.Helper()
	if err := m.Verify(); err != nil {
		t.Fatalf("%+v", err)
	}
	gotLines := strings.Split(strings.TrimSpace(m.Operation().Text(mlir.PrintOpts{Generic: true})), "\n")
	wantLines := strings.Split(strings.TrimSpace(mlirtest.Opt(t, want, "--mlir-print-op-generic")), "\n")
	for i := range max(len(gotLines), len(wantLines)) {
		if i >= min(len(gotLines), len(wantLines)) || gotLines[i] != wantLines[i] {
			around := func(lines []string) string { return strings.Join(lines[max(i-5, 0):min(i+3, len(lines))], "\n") }
			t.Fatalf("line %d differs; got\n%s\nwant\n%s", i+1, around(gotLines), around(wantLines))
		}
	}
	for op := range m.Operation().Preorder() {
		if at, _ := op.Location().Position(); !strings.HasSuffix(at.File, "_test.go") {
			t.Fatalf("%s is at %s, not at a line of the test", op.Name(), op.Location())
		}
	}
}

// wantRefusals makes each call, which must panic with an *mlir.Error that holds its key.
func wantRefusals(t *testing.T, calls map[string]func()) {
	t.Helper()
	for want, call := range calls {
		if err := mlir.Try(call); err == nil || !strings.Contains(fmt.Sprintf("%+v", err), want) {
			t.Errorf("got the error %+v, want %q", err, want)
		}
	}
}

// wantMade checks that MLIR parses text as the very type or attribute that a constructor
// made. Each getter, called on that, must print its results as getters says.
func wantMade(t *testing.T, made interface{ Context() *mlir.Context }, text string, getters map[string]string) {
	t.Helper()
	var parsed any
	var err error
	if _, isType := made.(mlir.Type); isType {
		parsed, err = made.Context().ParseType(text)
	} else {
		parsed, err = made.Context().ParseAttribute(text)
	}
	if err != nil || parsed != any(made) {
		t.Errorf("made the %T %v, but %s is the %T %v, with the error %v", made, made, text, parsed, parsed, err)
		return
	}
	for name, want := range getters {
		var results []any
		err := mlir.Try(func() {
			for _, result := range reflect.ValueOf(parsed).MethodByName(name).Call(nil) {
				results = append(results, result.Interface())
			}
		})
		if got := strings.TrimSpace(fmt.Sprintln(results...)); err != nil || got != want {
			t.Errorf("%s of %s is %s with the error %v, want %s", name, text, got, err, want)
		}
	}
}
