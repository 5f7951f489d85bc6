package tblgenjson_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

func read(text string) (*tblgenjson.Dump, error) {
	return tblgenjson.Read("d.json", strings.NewReader(text))
}

func kindsJSON(t testing.TB) string {
	text, err := os.ReadFile("testdata/kinds.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// plain returns what the accessors find in v, as ordinary Go data.
func plain(v tblgenjson.Value) any {
	var found []any
	if n, ok := v.AsInt(); ok {
		found = append(found, n)
	}
	if s, ok := v.AsString(); ok {
		found = append(found, s)
	}
	if list, ok := v.AsList(); ok {
		elements := []any{}
		for _, e := range list {
			elements = append(elements, plain(e))
		}
		found = append(found, elements)
	}
	if r, ok := v.AsRecord(); ok {
		found = append(found, r.Name())
	}
	if dag, ok := v.AsDag(); ok {
		parts := []any{plain(dag.Operator), dag.Name}
		for _, arg := range dag.Args {
			parts = append(parts, plain(arg.Value), arg.Name)
		}
		found = append(found, parts)
	}
	if name, ok := v.AsVar(); ok {
		found = append(found, name)
	}
	if name, index, ok := v.AsVarBit(); ok {
		found = append(found, name, index)
	}
	return fmt.Sprint(v.Kind(), found)
}

func TestValueKinds(t *testing.T) {
	dump := mlirtest.Dump(t, "testdata/kinds.td")
	for _, c := range []struct{ record, field, want, printed string }{
		{"Kinds", "absent", "missing []", "<missing>"},
		{"Absent", "flag", "missing []", "<missing>"},
		{"Kinds", "unset", "unset []", "?"},
		{"Kinds", "least", fmt.Sprintf("int [%d]", int64(math.MinInt64)), "-9223372036854775808"},
		{"Kinds", "most", fmt.Sprintf("int [%d]", int64(math.MaxInt64)), "9223372036854775807"},
		{"Kinds", "flag", "int [1]", "1"},
		{"Kinds", "six", "list [[int [0] int [1] int [1]]]", "[0, 1, 1]"},
		{"Kinds", "text", "string [tab\t quote\" backslash\\ é 𝛑]", `"tab\t quote\" backslash\\ é 𝛑"`},
		{"Kinds", "block", "string [ a\nb ]", `" a\nb "`},
		{"Kinds", "nested", "list [[list [[int [1] int [2]]] list [[]] list [[int [3]]]]]", "[[1, 2], [], [3]]"},
		{"Kinds", "self", "def [Kinds]", "Kinds"},
		{"Kinds", "tree", "dag [[def [ins] op int [1] first dag [[def [ins]  string [inner] ]]  unset [] last]]", `(ins:$op 1:$first, (ins "inner"), ?:$last)`},
		{"Unresolved", "variable", "var [unknown]", "unknown"},
		{"Unresolved", "whole", "list [[varbit [operand 0] varbit [operand 1]]]", "[operand{0}, operand{1}]"},
		{"Unresolved", "sum", "complex []", "!add(unknown, 1)"},
	} {
		v := dump.Record(c.record).Field(c.field)
		if got := plain(v); got != c.want || v.String() != c.printed {
			t.Errorf("%s.%s = %q, printed %q; want %q, printed %q", c.record, c.field, got, v, c.want, c.printed)
		}
	}
}

func TestRecords(t *testing.T) {
	dump := mlirtest.Dump(t, "testdata/kinds.td")
	kinds := dump.Record("Kinds")
	boxed, _ := kinds.Field("boxed").AsRecord()
	if kinds.Anonymous() || !boxed.Anonymous() || boxed.Dump() != dump {
		t.Errorf("anonymous: Kinds %v, its box %v", kinds.Anonymous(), boxed.Anonymous())
	}
	if got := kinds.Superclasses(); !slices.Equal(got, []string{"Base", "Middle"}) || !kinds.IsA("Base") || kinds.IsA("Boxed") {
		t.Errorf("superclasses = %v", got)
	}
	if got := dump.DerivedFrom("Boxed"); len(got) != 1 || got[0] != boxed {
		t.Errorf("derived from Boxed: %v", got)
	}
}

// describe returns everything that a dump says.
func describe(dump *tblgenjson.Dump) []any {
	var all []any
	for r := range dump.Records() {
		all = append(all, r.Name(), r.Anonymous(), r.Superclasses(), r.Locs())
		for name, v := range r.Fields() {
			all = append(all, name, plain(v), v.String())
		}
	}
	return all
}

func toUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

// reversed returns JSON with the keys of every object in reverse order.
func reversed(text []byte) string {
	var object map[string]json.RawMessage
	if text[0] != '{' || json.Unmarshal(text, &object) != nil {
		return string(text)
	}
	var members []string
	for key, value := range object {
		members = append(members, fmt.Sprintf("%q : %s", key, reversed(value)))
	}
	slices.Sort(members)
	slices.Reverse(members)
	return "{" + strings.Join(members, " ,") + "}"
}

func TestSpellingsOfOneDump(t *testing.T) {
	text := kindsJSON(t)
	var indented bytes.Buffer
	if err := json.Indent(&indented, []byte(text), " ", "\t"); err != nil {
		t.Fatal(err)
	}
	crlf := strings.ReplaceAll(indented.String(), "\n", "\r\n")
	original, err := read(text)
	if err != nil {
		t.Fatal(err)
	}
	for name, spelling := range map[string]string{
		"indented":         indented.String(),
		"CRLF":             crlf,
		"reordered":        reversed([]byte(text)),
		"escaped":          strings.NewReplacer("é", `\u00e9`, "𝛑", `\ud835\uded1`, `"kind"`, `"\u006bind"`, "Kinds", `\u004Binds`).Replace(text),
		"BOM":              "\ufeff" + text,
		"UTF-16LE":         toUTF16("\ufeff"+crlf, binary.LittleEndian),
		"UTF-16BE":         toUTF16("\ufeff"+crlf, binary.BigEndian),
		"UTF-16LE, no BOM": toUTF16(text, binary.LittleEndian),
		"UTF-16BE, no BOM": toUTF16(text, binary.BigEndian),
	} {
		if dump, err := read(spelling); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got, want := describe(dump), describe(original); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\ngot  %v\nwant %v", name, got, want)
		}
	}
}

// withField returns a dump whose one record has one field.
func withField(value string) string {
	return `{"!tablegen_json_version":1,"R":{"f":` + value + `,"!locs":["R.td:3"]}}`
}

var badDumps = []struct{ text, want string }{
	{"", "d.json: the dump is empty; make the dump with"},
	{"\ufeff \r\n", "the dump is empty"},
	{"------------- Classes -----------------\n", "text output"},
	{"// Toy\ninclude \"mlir/IR/OpBase.td\"\n", "TableGen source"},
	{"module {}", "not a JSON dump"},
	{"\x1f\x8b\x08\xff", "not UTF-8 or UTF-16"},
	{"[1]", "not a TableGen dump"},
	{`{"name": "x", "private": true}`, "not a TableGen dump"},
	{`{"!tablegen_json_version":2}`, "format version 2"},
	{"{\n  \"a\": x}", "d.json:2:8: invalid JSON: found 'x', expected a value"},
	{withField("1") + withField("1"), "more text follows"},
	{withField("[1,]"), "expected a value"},
	{withField(`"\x"`), "escape sequence"},
	{withField("\"a\nb\""), "end of the string"},
	{withField("01"), "expected ',' or '}'"},
	{withField("1.5"), "d.json: R.td:3: record R: field f holds 1.5, which is not a 64-bit integer"},
	{withField("9223372036854775808"), "not a 64-bit integer"},
	{withField("true"), "not a 64-bit integer"},
	{withField(`{"kind":"set"}`), `unknown kind "set"`},
	{withField(`{"kind":"def"}`), "malformed def"},
	{withField(`{"kind":"def","def":"Gone"}`), `R.td:3: record R: field f refers to "Gone"`},
	{withField(`{"kind":"def","def":"Gone","def":"R"}`), `two "def" keys`},
	{withField(`{"kind":"dag","args":[]}`), "malformed dag"},
	{withField(`{"kind":"dag","operator":1,"args":[[1]]}`), "dag argument"},
	{withField(`{"kind":"varbit","var":"v"}`), "malformed varbit"},
	{withField(`1,"f":2`), "field f is defined twice"},
	{withField(`1},"R":{"f":2`), "record R is defined twice"},
	{withField(`1,"!superclasses":[1]`), "not a list of strings"},
	{`{"!tablegen_json_version":1,"R":[]}`, "record R is not a JSON object"},
	{withField(strings.Repeat("[", 1<<20)), "deeper than the limit of 1000"},
}

func TestBadDumps(t *testing.T) {
	for _, c := range badDumps {
		if _, err := read(c.text); err == nil || !strings.HasPrefix(err.Error(), "d.json:") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.80q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestAllRecordErrorsAreReported(t *testing.T) {
	_, err := read(withField(`1.5},"S":{"g":true`))
	if message := fmt.Sprint(err); !strings.Contains(message, "record R: field f") || !strings.Contains(message, "record S: field g") {
		t.Error(message)
	}
}

func TestEveryCutIsReported(t *testing.T) {
	text := strings.TrimSpace(kindsJSON(t))
	for name, text := range map[string]string{"UTF-8": text, "UTF-16": toUTF16("\ufeff"+text, binary.LittleEndian)} {
		for end := 4; end < len(text); end++ {
			if _, err := read(text[:end]); !strings.Contains(fmt.Sprint(err), "cut off") {
				t.Fatalf("%s cut at %d: %v", name, end, err)
			}
		}
	}
}

func TestSizeLimit(t *testing.T) {
	f, err := os.Create(filepath.Join(t.TempDir(), "huge.json"))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	if err := f.Truncate(256<<20 + 1); err != nil {
		t.Fatal(err)
	}
	if _, err := tblgenjson.ReadFile(f.Name()); !strings.Contains(fmt.Sprint(err), "huge.json: larger than the limit of 256 MiB") {
		t.Error(err)
	}
}

// FuzzRead checks that nothing panics, that the scanner agrees with
// encoding/json on what is JSON, and that the two read the same strings.
func FuzzRead(f *testing.F) {
	f.Add(kindsJSON(f))
	for _, c := range badDumps {
		f.Add(c.text[:min(len(c.text), 2000)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		dump, err := read(text)
		if err != nil {
			if strings.Contains(err.Error(), ": invalid JSON: found") && !strings.Contains(err.Error(), "is damaged") && json.Valid([]byte(text)) {
				t.Fatalf("refused valid JSON: %v", err)
			}
			return
		}
		describe(dump)
		if text[0] != '{' || text[1] == 0 {
			return // perhaps in an encoding that encoding/json lacks
		}
		var records map[string]json.RawMessage
		if err := json.Unmarshal([]byte(text), &records); err != nil {
			t.Fatalf("accepted invalid JSON: %v", err)
		}
		for r := range dump.Records() {
			var fields map[string]any
			if json.Unmarshal(records[r.Name()], &fields) != nil {
				continue // a number beyond float64, under a key that is skipped
			}
			for name, v := range r.Fields() {
				if got, ok := v.AsString(); ok && got != fields[name] {
					t.Fatalf("%s.%s = %q, want %q", r.Name(), name, got, fields[name])
				}
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	text := mlirtest.DumpJSON(b, filepath.Join(mlirtest.Install(b).IncludeDir(), "mlir/Dialect/SPIRV/IR/SPIRVOps.td"))
	for name, decode := range map[string]func() error{
		"tblgenjson":    func() error { _, err := read(text); return err },
		"encoding-json": func() error { return json.Unmarshal([]byte(text), new(any)) },
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				if err := decode(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
