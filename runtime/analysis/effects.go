package analysis

import (
	"slices"
	"strconv"

	"github.com/mlirgo/mlirgo/runtime/internal/native/queries"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// EffectKind is what an [Effect] does.
type EffectKind int

// The kinds of effect.
const (
	Allocates EffectKind = queries.Allocate
	Frees     EffectKind = queries.Free
	Reads     EffectKind = queries.Read
	Writes    EffectKind = queries.Write
)

// String returns the kind's name in lower case.
func (k EffectKind) String() string {
	if k < Allocates || k > Writes {
		return "EffectKind(" + strconv.Itoa(int(k)) + ")"
	}
	return [...]string{Allocates: "allocates", Frees: "frees", Reads: "reads", Writes: "writes"}[k]
}

// Effect is one thing that an op does to memory.
type Effect struct {
	Kind EffectKind
	// Value or Symbol stands for the memory, which others may alias. If both are zero, it may be any of the resource.
	Value  mlir.Value
	Symbol mlir.SymbolRefAttr
	// Resource is MLIR's name for the kind of memory, which is mostly "<Default>".
	Resource string
	// Stage orders the effects of one op: lower ones happen first.
	Stage int
	// Full says that the effect is on every part of the memory.
	Full bool
}

// Effects returns what op does to memory, with what the ops in it do if it has
// [RecursiveMemoryEffects]. known is false if op may do anything, as a call may.
func Effects(op mlir.Operation) (effects []Effect, known bool) {
	s := aboutInterface(op)
	lists := s.lists(queries.EffectsOf(s.ctx.Native(), s.op))
	if lists == nil {
		return nil, false
	}
	for e := range slices.Chunk(lists[0], 7) {
		effects = append(effects, Effect{EffectKind(e[0]), s.value(e[1]), s.symbol(e[2]), queries.Text(e[3], e[4]), int(e[5]), e[6] != 0})
	}
	return effects, true
}

// IsSpeculatable reports whether op can run where it otherwise would not, without
// undefined behavior or an endless loop. It may still have effects.
func IsSpeculatable(op mlir.Operation) bool { return hasQuality(op, queries.Speculatable) }

// IsPure reports whether op is speculatable and has no effect, so that it may move
// to wherever its operands are. Many terminators are pure.
func IsPure(op mlir.Operation) bool { return hasQuality(op, queries.Pure) }

// IsDead reports whether op is unused, and erasing it would change nothing. No terminator or symbol is.
func IsDead(op mlir.Operation) bool { return hasQuality(op, queries.Dead) }

func hasQuality(op mlir.Operation, quality int) bool {
	s := aboutInterface(op)
	return s.truth(queries.HasQuality(s.ctx.Native(), s.op, quality))
}
