package host

import (
	"github.com/mlirgo/mlirgo/runtime/dialect"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/host/lent"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/models"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func (j job) constants() dialect.Constants {
	return dialect.Constants(lent.NewConstants(j.op, j.List()))
}

// fold answers with no results for an op that the hook has changed in place.
func (j job) fold() {
	m := j.model()
	var folded []dialect.Folded
	if m.foldMany != nil {
		folded = m.foldMany(op(j.op), j.constants())
	} else if one := m.foldOne(op(j.op), j.constants()); one != nil {
		folded = []dialect.Folded{one}
	}
	changed := j.ctx.ChangedOp()
	if len(folded) == 0 && !changed && !m.constantLike {
		return
	}
	err := j.giveFolded(folded)
	if err == nil && changed {
		err = j.checkChanged()
	}
	if err != nil {
		j.fail(nonsense(m.row.Fold, "%v", err))
		return
	}
	j.answer(changed || j.HasOut())
}

func (j job) checkChanged() error {
	if err := core.VerifyFor("the folder has changed its op", j.op); err != nil {
		return err
	}
	return j.countRewrite(j.Op)
}

func (j job) giveFolded(folded []dialect.Folded) error {
	n, constantLike := j.ctx.Native(), j.model().constantLike
	if count := core.Results.Len(j.op); len(folded) != count && (len(folded) > 0 || constantLike) {
		return diag.Errorf("the folder gave %d results, but the op has %d", len(folded), count)
	}
	var few [4]uintptr
	words := few[:0]
	for i, result := range folded {
		switch result := result.(type) {
		case mlir.Attribute:
			attr := core.OptionalAttr(result)
			if attr == nil || attr.Context() != j.ctx {
				return diag.Errorf("the folder gave result #%d an attribute that is zero or of another Context", i)
			}
			words = append(words, attr.Ptr())
		case mlir.Value:
			if !result.IsValid() || result.Context() != (*mlir.Context)(j.ctx) || constantLike {
				return diag.Errorf("the folder gave result #%d a value that is zero, stale or of another Context, or no attribute for a constant", i)
			}
			value, own := core.Value(result).PtrIn(j.ctx), core.Results.At(j.op, i).PtrIn(j.ctx)
			switch {
			case value == own && len(folded) == 1: // how C++ says that it folded in place
				return nil
			case n.ValueGetType(value) != n.ValueGetType(own):
				return diag.Errorf("the folder gave result #%d a value of type %v, but it has the type %v", i, result.Type(), op(j.op).Result(i).Type())
			case !models.MayUse(n, j.Op, value):
				return diag.Errorf("the folder gave result #%d a value that is not defined before the op", i)
			}
			words = append(words, uintptr(value)|1)
		default:
			return diag.Errorf("the folder gave result #%d a %T, which is no mlir.Value or mlir.Attribute", i, result)
		}
	}
	j.SetOut(words)
	return nil
}

// build has a hook make a constant or a cast, in a module that MLIR then takes it out of.
func (j job) build() {
	c, t := j.ctx, j.ctx.Type(native.Type(j.B)).Wrapper().(mlir.Type)
	module := op(j.op)
	body := module.Region(0).Block(0)
	b := (*mlir.Builder)(core.Builder{}.At(core.Location(module.Location())).Moved(core.Block(body), core.Op{}))
	var hook any
	var made mlir.Value
	if j.Kind == models.Constant {
		hook, made = j.host.materializeConstant, j.host.materializeConstant(b, attribute(c, native.Attr(j.A)), t)
	} else {
		hook, made = j.host.castForCall, j.host.castForCall(b, mlir.Value(c.Value(native.Value(j.A))), t)
	}
	if made == (mlir.Value{}) {
		return
	}
	n := c.Native()
	only := n.BlockGetFirstOperation(core.Block(body).PtrIn(c))
	switch {
	case only == 0 || n.OperationGetNextInBlock(only) != 0 || core.Results.Len(c.Op(only)) != 1 || mlir.Value(core.Result(c.Op(only), 0)) != made:
		j.fail(nonsense(hook, "the hook must build exactly one op with its builder, and return that op's only result"))
	case !sameType(made.Type(), t):
		j.fail(nonsense(hook, "the hook was asked for a value of type %v, but built one of type %v", t, made.Type()))
	case j.Kind == models.Constant && !models.IsConstant(n, only):
		j.fail(nonsense(hook, "the hook built '%s', which lacks the trait ConstantLike", op(c.Op(only)).Name()))
	default:
		j.Answer = uintptr(only)
	}
}
