package host

import (
	"fmt"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/host/lent"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/models"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// ask answers a method of an op's interface by its hook.
func (j job) ask() {
	switch m, o := j.model(), op(j.op); j.Kind {
	case models.Speculatable:
		j.answer(m.speculatable(o))
	case models.IsDeclaration:
		j.answer(m.isDeclaration(o))
	case models.CanDiscard:
		j.answer(m.canDiscardOnUseEmpty(o))
	case models.CanInline:
		j.answer(m.canInline(o))
	case models.Effects:
		j.effects()
	case models.Signature:
		signature := core.OptionalType(m.signature(o))
		if signature == nil || signature.Context() != j.ctx {
			panic(nonsense(m.signature, "the signature is zero or of another Context"))
		}
		j.Answer = signature.Ptr()
	case models.Successor:
		j.successor()
	case models.ResultNames:
		j.names(m.asmResultNames, m.asmResultNames(o), o.NumResults())
	case models.ArgumentNames:
		region := mlir.Region(j.ctx.Region(native.Region(j.A)))
		j.names(m.asmArgumentNames, m.asmArgumentNames(o, region), region.Block(0).NumArguments())
	default:
		panic(fmt.Sprint("unknown job ", j.Kind))
	}
}

func (j job) effects() {
	var words []uintptr
	hook := j.model().memoryEffects
	for _, effect := range hook(op(j.op)) {
		name, on := lent.PartsOf(lent.Effect(effect))
		kind, ok := effectKinds[name]
		var value native.Value
		switch {
		case !ok:
			panic(nonsense(hook, "the hook returned a zero Effect"))
		case on.IsZero():
		case !on.Live() || mlir.Value(on).Context() != (*mlir.Context)(j.ctx):
			panic(nonsense(hook, "the hook returned an effect on a value that is stale or of another Context"))
		default:
			value = on.PtrIn(j.ctx)
		}
		words = append(words, uintptr(kind), uintptr(value))
	}
	j.SetOut(words)
	j.answer(true)
}

func (j job) successor() {
	hook := j.model().successorFor
	block := hook(op(j.op), j.constants())
	if block == (mlir.Block{}) {
		return
	}
	for successor := range op(j.op).Successors() {
		if block.IsValid() && block.Context() == successor.Context() && core.Block(block).PtrIn(j.ctx) == core.Block(successor).PtrIn(j.ctx) {
			j.Answer = uintptr(core.Block(block).PtrIn(j.ctx))
			return
		}
	}
	panic(nonsense(hook, "the hook returned a block that is no successor of the op"))
}

// names gives the first values their names. "" leaves one to the printer.
func (j job) names(hook any, names []string, count int) {
	if len(names) > count {
		panic(nonsense(hook, "the hook returned %d names for %d values", len(names), count))
	}
	words := make([]uintptr, len(names))
	for i, name := range names {
		if name != "" {
			words[i] = uintptr(j.ctx.Identifier(name))
		}
	}
	j.SetOut(words)
}

func (j job) alias(n *core.Node) {
	if name := modelOf(n).asmAlias(n); name != "" {
		j.Answer = uintptr(j.ctx.Identifier(name))
	}
}
