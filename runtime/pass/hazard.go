package pass

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/pipeline"
)

// hazardsIn returns the passes of a printed pipeline that crash on unregistered ops. See [native.PassesThatNeedRegisteredOps].
func hazardsIn(text string) map[string]bool {
	hazards := native.PassesThatNeedRegisteredOps()
	words := strings.FieldsFunc(text, func(r rune) bool { return r < utf8.RuneSelf && !pipeline.IsNameByte(byte(r)) })
	maps.DeleteFunc(hazards, func(pass string, _ bool) bool { return !slices.Contains(words, pass) })
	return hazards
}

func (r *run) checkHazards(hazards map[string]bool, root native.Op) error {
	for _, pass := range slices.Sorted(maps.Keys(hazards)) {
		if op := r.Native().FindUnregistered(root, hazards[pass]); op != 0 {
			return diag.New(nil, cannotRun, r.Complaint(op, "is not registered with MLIR, and pass %q would crash on it: "+
				"lower the op in an earlier run, or generate its dialect with --link=go", pass))
		}
	}
	return nil
}
