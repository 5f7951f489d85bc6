package ods

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/gen/internal/cpp"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

// records is a dump that a test can damage.
type records map[string]map[string]any

func readFixture(t *testing.T, file string) records {
	t.Helper()
	var all map[string]any
	decoder := json.NewDecoder(strings.NewReader(mlirtest.DumpJSON(t, mlirtest.Path(t, "testdata/ods/"+file))))
	decoder.UseNumber()
	if err := decoder.Decode(&all); err != nil {
		t.Fatal(err)
	}
	r := records{}
	for name, value := range all {
		if fields, ok := value.(map[string]any); ok {
			r[name] = fields
		}
	}
	return r
}

func (r records) dump(t *testing.T) *tblgenjson.Dump {
	t.Helper()
	all := map[string]any{"!tablegen_json_version": 1}
	for name, fields := range r {
		all[name] = fields
	}
	text, err := json.Marshal(all)
	if err != nil {
		t.Fatal(err)
	}
	dump, err := tblgenjson.Read("in.json", bytes.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return dump
}

func def(name string) map[string]any {
	return map[string]any{"kind": "def", "def": name, "printable": name}
}

// arguments returns a dag of constraints and names in turn.
func arguments(args ...any) map[string]any {
	pairs := []any{}
	for pair := range slices.Chunk(args, 2) {
		pairs = append(pairs, pair)
	}
	return map[string]any{"kind": "dag", "operator": def("ins"), "args": pairs, "printable": ""}
}

func wantFaults(t *testing.T, r records, faults ...string) {
	t.Helper()
	_, err := Load([]*tblgenjson.Dump{r.dump(t)}, "")
	for _, fault := range faults {
		if err == nil || !strings.Contains(err.Error(), fault) {
			t.Errorf("got the error\n%v\nwant one with %s", err, fault)
		}
	}
}

func TestAllFaultsAreReportedAtOnce(t *testing.T) {
	r := readFixture(t, "shapes/Shapes.td")
	r["Shapes_SizedOp"]["traits"] = []any{}
	delete(r["Shapes_EqualOp"], "results")
	r["Shapes_MiddleOp"]["opName"] = 7
	r["Shapes_ManyOp"]["arguments"] = arguments("text", "a", def("AnyRegion"), "b", def("I32Attr"), nil)
	r["Shapes_SpreadOp"]["arguments"] = arguments(def("I32"), "x", def("I32Attr"), "x")
	r["Shapes_FlowOp"]["opDialect"] = nil
	r["Shapes_SumOp"]["opName"] = "fixed"
	wantFaults(t, r,
		"in.json: Shapes.td:14: Shapes_SizedOp: 3 operands are optional or variadic, which needs the trait AttrSizedOperandSegments",
		`Shapes_EqualOp: field "results" is missing`,
		`Shapes_MiddleOp: field "opName" must be of kind string, not int`,
		`Shapes_ManyOp: entry 0 of "arguments" cannot be a value of kind string`,
		`Shapes_ManyOp: entry 1 of "arguments" cannot be a def of class Region`,
		`Shapes_ManyOp: entry 2 of "arguments" is an attribute or property, and needs a name`,
		`Shapes_SpreadOp: two members are named "x"`,
		`Shapes_FlowOp: field "opDialect" must be of kind def`,
		"Shapes_SumOp: op shapes.fixed is also defined at in.json: Shapes.td:")
}

func TestCyclesAreRefused(t *testing.T) {
	r := readFixture(t, "shapes/Shapes.td")
	r["AlwaysSpeculatable"]["traits"] = []any{def("Pure")}
	r["TypeAttr"]["baseAttr"] = def("TypeAttr")
	pred := r["TypeAttr"]["predicate"].(map[string]any)
	r[pred["def"].(string)]["children"] = []any{pred}
	wantFaults(t, r, "the trait includes itself", `TypeAttr: field "baseAttr" is cyclic`, "the predicate is cyclic")
}

// Whatever field of a dialect's own records is damaged, Load returns.
func TestDamageNeverPanics(t *testing.T) {
	r := readFixture(t, "kinds/Kinds.td")
	var own []string
	for name, fields := range r {
		if strings.Contains(fmt.Sprint(fields["!locs"]), "Kinds.td") {
			own = append(own, name)
		}
	}
	fields := []string{
		"arguments", "baseAttr", "bitwidth", "className", "cppClassName", "cppNamespace", "dialect", "elementAttr",
		"enumerants", "mnemonic", "name", "parameters", "predicate", "storageType", "symbol", "traits", "valueType",
	}
	for _, field := range fields {
		for _, junk := range []any{nil, "", def("I32")} {
			damaged := maps.Clone(r)
			for _, name := range own {
				if _, ok := r[name][field]; ok {
					damaged[name] = maps.Clone(r[name])
					damaged[name][field] = junk
				}
			}
			if d, err := Load([]*tblgenjson.Dump{damaged.dump(t)}, ""); (d == nil) == (err == nil) {
				t.Errorf("%s = %v: got %v, %v", field, junk, d, err)
			}
		}
	}
}

func TestAnOpInfersOnlyIfEveryDumpSaysSo(t *testing.T) {
	r := readFixture(t, "shapes/Shapes.td")
	with := r.dump(t)
	r["Renamed"] = r[inferInterface]
	r["Renamed"]["!name"] = "Renamed"
	delete(r, inferInterface)
	text, _ := json.Marshal(r)
	if err := json.Unmarshal(bytes.ReplaceAll(text, []byte(`"`+inferInterface+`"`), []byte(`"Renamed"`)), &r); err != nil {
		t.Fatal(err)
	}
	without := r.dump(t)
	for i, dumps := range [][]*tblgenjson.Dump{{with}, {with, without}, {without, with}} {
		d, err := Load(dumps, "")
		if err != nil {
			t.Fatal(err)
		}
		op := d.Ops[slices.IndexFunc(d.Ops, func(op *Op) bool { return op.Mnemonic == "element" })]
		if op.Infers != (len(dumps) == 1) {
			t.Errorf("case %d: it infers: %t", i, op.Infers)
		}
	}
}

func TestBuiltType(t *testing.T) {
	for call, want := range map[string]string{
		"$_builder.getIntegerType(7, /*isSigned=*/true)":                     "si7",
		"$_builder.getType<::mlir::Float8E4M3FNType>()":                      "f8E4M3FN",
		"::mlir::VectorType::get({2, 3} ,$_builder.getType<BFloat16Type>())": "vector<2x3xbf16>",
		"::mlir::RankedTensorType::get({}, $_builder.getI1Type())":           "tensor<i1>",
		"::mlir::ComplexType::get($_builder.getF32Type())":                   "complex<f32>",
		"$_builder.getType<::toy::IndexType>()":                              "",
		"::mlir::VectorType::get({2}, makeIt())":                             "",
	} {
		if got := builtType(cpp.Parse(call)); got != want {
			t.Errorf("%s gives %q, want %q", call, got, want)
		}
	}
}
