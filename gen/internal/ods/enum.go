package ods

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

// isEnum covers MLIR 19 and 20, which have no class EnumInfo.
func isEnum(rec *record) bool { return rec.IsA("EnumInfo") || rec.IsA("EnumAttrInfo") }

func (r *reader) enumKey(rec *record) string {
	return qualify(r.cpp(rec, "cppNamespace"), r.text(rec, "className"))
}

func (r *reader) readEnums(dumps []*tblgenjson.Dump) {
	for _, dump := range dumps {
		records := dump.DerivedFrom("EnumInfo")
		if len(records) == 0 {
			records = dump.DerivedFrom("EnumAttrInfo")
		}
		for _, rec := range records {
			e := r.enum(rec)
			if first := r.enums[e.CppName()]; first == nil {
				r.enums[e.CppName()] = e
				r.enumsNamed[e.Class] = append(r.enumsNamed[e.Class], e)
			} else if !slices.Equal(first.Cases, e.Cases) {
				r.failf(rec, "enum %s is also defined, with other cases, at %s", e.CppName(), first.Source)
			}
		}
	}
}

func (r *reader) enum(rec *record) *Enum {
	e := &Enum{
		Doc:       Doc{Summary: oneLine(r.text(rec, "summary"))},
		Source:    sourceOf(rec),
		Class:     r.name(rec, "className"),
		Namespace: r.cpp(rec, "cppNamespace"),
		Bits:      rec.IsA("BitEnumBase") || rec.IsA("BitEnumAttr"),
	}
	// The default description only lists the cases.
	if text := r.text(rec, "description"); !strings.HasPrefix(text, "Enum cases:") {
		e.Description = text
	}
	sized := rec
	if valueType := r.ref(rec, "valueType"); absent(rec.Field("bitwidth")) && valueType != nil {
		sized = valueType
	}
	width := r.integer(sized, "bitwidth")
	if width < 1 || width > 64 {
		r.failf(rec, "an enum must be 1 to 64 bits wide, not %d", width)
		width = 64
	}
	e.Width = int(width)
	if e.Bits {
		e.Separator = r.name(rec, "separator")
		e.PrimaryGroups = r.flag(rec, "printBitEnumPrimaryGroups")
		e.QuotedBits = absent(rec.Field("printBitEnumQuoted")) || r.flag(rec, "printBitEnumQuoted")
	}
	for _, c := range r.refs(rec, "enumerants") {
		one := EnumCase{
			Symbol: r.name(c, "symbol"),
			Text:   r.text(c, "str"),
			Value:  uint64(r.integer(c, "value")) & (^uint64(0) >> (64 - width)),
		}
		if e.PrimaryGroups && one.Value != 0 {
			isGroup := c.IsA("BitEnumCaseGroup") || c.IsA("BitEnumAttrCaseGroup")
			one.Group = isGroup && bits.OnesCount64(one.Value) == 1
			one.Plain = !isGroup && !c.IsA("BitEnumCaseBit") && !c.IsA("BitEnumAttrCaseBit")
		}
		e.Cases = append(e.Cases, one)
	}
	return e
}

// settleHomes gives each enum to the dialect of an attribute that wraps it,
// else to that of its namespace. Among several wrappers, the namespace decides,
// and then the dialect being loaded.
func (r *reader) settleHomes(loading string) {
	wrappers := map[*Enum][]string{}
	for _, def := range r.defs {
		if !def.IsType && len(def.Params) == 1 && slices.Contains(def.Params[0].Classes, "EnumParameter") {
			wrappers[def.Params[0].Enum] = append(wrappers[def.Params[0].Enum], def.Dialect)
		}
	}
	dialects := sortedKeys(r.namespaces)
	for _, e := range r.enums {
		for _, name := range dialects {
			namespace := r.namespaces[name]
			if namespace == "" || namespace == "mlir" || !within(e.Namespace, namespace) {
				continue
			}
			if best := r.namespaces[e.Home]; len(namespace) > len(best) || namespace == best && name == loading {
				e.Home = name
			}
		}
		switch candidates := wrappers[e]; {
		case len(candidates) == 0 || slices.Contains(candidates, e.Home):
		case slices.Contains(candidates, loading):
			e.Home = loading
		default:
			e.Home = slices.Min(candidates)
		}
	}
}

// Format returns the text that MLIR prints for a value of e, and whether it is
// one.
func (e *Enum) Format(value uint64) (string, bool) {
	cases := make([]mlirtext.EnumCase, len(e.Cases))
	for i, c := range e.Cases {
		cases[i] = mlirtext.EnumCase{Text: mlirtext.KeywordOrString(c.Text), Value: c.Value, Group: c.Group, Plain: c.Plain}
	}
	words, ok := mlirtext.EnumWords(cases, e.Bits, e.PrimaryGroups, value)
	return strings.Join(words, e.Separator), ok && len(words) > 0
}
