package gen_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/gen"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

// TestDamagedRecords gives fields the values of other fields, which makes wrong
// kinds, wrong classes and cycles. Each run must end in Go code, or in an error
// that names the input: not in a panic, a hang or code that does not parse.
func TestDamagedRecords(t *testing.T) {
	dump := mlirtest.DumpJSON(t, mlirtest.Install(t).IncludeDir()+"/mlir/Dialect/Ptr/IR/PtrOps.td")
	var records map[string]json.RawMessage
	if err := json.Unmarshal([]byte(dump), &records); err != nil {
		t.Fatal(err)
	}
	delete(records, "!instanceof")
	fields := map[string]map[string]json.RawMessage{}
	type site struct{ record, field string }
	var sites []site
	for _, name := range slices.Sorted(maps.Keys(records)) {
		var record map[string]json.RawMessage
		if json.Unmarshal(records[name], &record) != nil {
			continue // the format's version
		}
		fields[name] = record
		for _, field := range slices.Sorted(maps.Keys(record)) {
			if field[0] != '!' {
				sites = append(sites, site{name, field})
			}
		}
	}

	const runs = 96
	refused := 0
	for seed := range uint64(runs) {
		random := rand.New(rand.NewPCG(seed, 0))
		damaged := maps.Clone(records)
		for range 1 << (seed % 8) {
			to, from := sites[random.IntN(len(sites))], sites[random.IntN(len(sites))]
			record := maps.Clone(fields[to.record])
			record[to.field] = fields[from.record][from.field]
			if random.IntN(4) == 0 {
				record[to.field] = json.RawMessage(`{"kind":"def","def":"` + to.record + `"}`)
			}
			damaged[to.record], _ = json.Marshal(record)
		}
		text, _ := json.Marshal(damaged)
		_, err := gen.Generate(t.Context(), gen.Config{Out: "absent", Link: gen.LinkNone, Stdin: bytes.NewReader(text)}, "-")
		if err == nil {
			continue
		}
		refused++
		if !strings.HasPrefix(err.Error(), "<stdin>") {
			t.Errorf("seed %d: %.300v", seed, err)
		}
	}
	if refused == 0 || refused == runs {
		t.Errorf("%d of %d runs were refused, so either the errors or the printers went untested", refused, runs)
	}
}
