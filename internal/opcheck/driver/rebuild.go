package main

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A rebuilder copies IR by reading each op's getters and calling its builder.
type rebuilder struct {
	catalog  catalog
	bindings map[reflect.Type]*binding
	seen     opNames // in the last module

	// These map the IR being copied to the copy.
	values       map[mlir.Value]mlir.Value
	blocks       map[mlir.Block]mlir.Block
	placeholders map[mlir.Value]bool // the originals whose copies are not yet the real ones
}

func newRebuilder(all catalog) *rebuilder {
	return &rebuilder{catalog: all, bindings: map[reflect.Type]*binding{}}
}

// opNames has the ops that went through their builders, those that have none,
// and those that needed the option ResultTypes.
type opNames struct{ Typed, Untyped, Overridden map[string]bool }

func newOpNames() opNames { return opNames{map[string]bool{}, map[string]bool{}, map[string]bool{}} }

// check rebuilds a module, and returns an error if the copy prints differently.
func (r *rebuilder) check(m *mlir.Module) error {
	r.values, r.blocks, r.placeholders = map[mlir.Value]mlir.Value{}, map[mlir.Block]mlir.Block{}, map[mlir.Value]bool{}
	r.seen = newOpNames()
	holder := m.Context().NewModule()
	defer holder.Close()
	var root mlir.Operation
	if err := try(func() { root = r.copyOp(mlir.NewBuilder(holder.Body()), m.Operation()) }); err != nil {
		return err
	}
	root.Detach()
	defer root.Erase()
	// The plain print is the easier one to read, so it goes first.
	for _, opts := range []mlir.PrintOpts{{Generic: true, LocalScope: true}, {Generic: true, DebugInfo: true}} {
		if err := firstDifference(m.Operation().Text(opts), root.Text(opts)); err != nil {
			return err
		}
	}
	return nil
}

func (r *rebuilder) copyOp(b *mlir.Builder, from mlir.Operation) mlir.Operation {
	b = b.At(from.Location())
	var to mlir.Operation
	if err := try(func() { to = r.create(b, from) }); err != nil {
		panic(fault{fmt.Errorf("'%s' at %v: %w", from.Name(), from.Location(), err)})
	}
	for name, value := range from.DiscardableAttributes() {
		to.SetDiscardableAttribute(name, value)
	}
	for i := range from.NumResults() {
		r.define(from.Result(i), to.Result(i))
	}

	// All blocks come before any op, since one may branch ahead.
	view := from.View()
	regions := slices.Collect(from.Regions())
	if op := r.bindingOf(view); op != nil {
		regions = gather[mlir.Region](op, view, mlir.MemberRegion)
	}
	for i, region := range regions {
		for block := range region.Blocks() {
			r.blocks[block] = to.Region(i).AddBlock()
			for arg := range block.Arguments() {
				r.define(arg, r.blocks[block].AddArgument(arg.Type(), arg.Location()))
			}
		}
		for block := range region.Blocks() {
			for inner := range block.Operations() {
				r.copyOp(b.In(r.blocks[block]), inner)
			}
		}
	}
	return to
}

// bindingOf returns nil for an op that has no generated package.
func (r *rebuilder) bindingOf(view mlir.OpView) *binding {
	t := reflect.TypeOf(view)
	if r.bindings[t] == nil && r.catalog[t] != nil {
		schema, _ := view.Operation().Schema()
		r.bindings[t] = bind(r.catalog[t], slices.Collect(schema.Members()))
	}
	return r.bindings[t]
}

// create copies an op without the content of its regions.
func (r *rebuilder) create(b *mlir.Builder, from mlir.Operation) mlir.Operation {
	view := from.View()
	op := r.bindingOf(view)
	if op == nil {
		r.seen.Untyped[from.Name()] = true
		return r.createUntyped(b, from)
	}
	r.seen.Typed[from.Name()] = true
	inputs := map[int]any{}
	for member := range op.members {
		if value, present := op.get(view, member); present {
			inputs[member] = r.input(b, op.members[member], value.Interface())
		}
	}
	var to mlir.Operation
	build := func() {
		to = op.call(op.long, b, func(member int) any { return inputs[member] })[0].Interface().(mlir.OpView).Operation()
	}
	if !op.takes(allResults) {
		build()
		return to
	}
	// An op may have more exact result types than inference gives it.
	want := typesOf(gather[mlir.Value](op, view, mlir.MemberResult))
	if try(build) == nil {
		if slices.Equal(typesOf(slices.Collect(to.Results())), want) {
			return to
		}
		to.Erase()
	}
	r.seen.Overridden[from.Name()] = true
	inputs[allResults] = want
	build()
	return to
}

// input turns what a getter returns into what the builder takes.
func (r *rebuilder) input(b *mlir.Builder, m mlir.Member, got any) any {
	value := func(v mlir.Value) mlir.Value { return r.use(b, v) }
	switch got := got.(type) {
	case mlir.Value:
		if m.Kind == mlir.MemberResult {
			return got.Type()
		}
		return value(got)
	case []mlir.Value:
		if m.Kind == mlir.MemberResult {
			return typesOf(got)
		}
		return mapped(got, value)
	case [][]mlir.Value:
		return mapped(got, func(group []mlir.Value) []mlir.Value { return mapped(group, value) })
	case mlir.Block:
		return r.block(got)
	case []mlir.Block:
		return mapped(got, r.block)
	case []mlir.Region:
		return len(got)
	}
	return got
}

func (r *rebuilder) createUntyped(b *mlir.Builder, from mlir.Operation) mlir.Operation {
	state := mlir.OperationState{
		Operands:    mapped(slices.Collect(from.Operands()), func(v mlir.Value) mlir.Value { return r.use(b, v) }),
		ResultTypes: typesOf(slices.Collect(from.Results())),
		Successors:  mapped(slices.Collect(from.Successors()), r.block),
		NumRegions:  from.NumRegions(),
	}
	if b.Context().IsRegistered(from.Name()) {
		for name, value := range from.Attributes() {
			state.Attributes = append(state.Attributes, mlir.NamedAttribute{Name: name, Value: value})
		}
		return b.Create(from.Name(), state)
	}
	// Only a clone has the <{...}> of an unregistered op.
	to := b.Insert(from.Clone())
	for name := range from.DiscardableAttributes() {
		// MLIR's clone lets this overwrite an entry there of the same name.
		value, _ := from.Attribute(name)
		to.SetAttribute(name, value)
	}
	to.SetOperands(state.Operands...)
	for i, block := range state.Successors {
		to.SetSuccessor(i, block)
	}
	discard := b.Create(from.Name(), mlir.OperationState{NumRegions: 1})
	for region := range to.Regions() {
		discard.Region(0).TakeBody(region)
	}
	discard.Erase()
	return to
}

func (r *rebuilder) block(from mlir.Block) mlir.Block { return r.blocks[from] }

// use returns the copy of a value, or a placeholder if it is defined further on.
func (r *rebuilder) use(b *mlir.Builder, from mlir.Value) mlir.Value {
	if _, known := r.values[from]; !known {
		state := mlir.OperationState{ResultTypes: []mlir.Type{from.Type()}}
		r.values[from], r.placeholders[from] = b.Create("builtin.unrealized_conversion_cast", state).Result(0), true
	}
	return r.values[from]
}

func (r *rebuilder) define(from, to mlir.Value) {
	if r.placeholders[from] {
		placeholder, _ := r.values[from].DefiningOp()
		placeholder.ReplaceAllUsesWith(to)
		placeholder.Erase()
	}
	r.values[from] = to
}

// gather returns what the getters of all members of one kind return, in one list.
func gather[T any](op *binding, view mlir.OpView, kind mlir.MemberKind) (all []T) {
	for i, m := range op.members {
		if m.Kind != kind {
			continue
		}
		if value, present := op.get(view, i); present {
			all = append(all, flatten[T](value.Interface())...)
		}
	}
	return all
}

// flatten returns the elements of nil, a T, a []T or a [][]T.
func flatten[T any](value any) []T {
	switch value := value.(type) {
	case nil:
		return nil
	case []T:
		return value
	case [][]T:
		return slices.Concat(value...)
	}
	return []T{value.(T)}
}

// mapped never returns nil.
func mapped[From, To any](list []From, f func(From) To) []To {
	result := make([]To, len(list))
	for i, element := range list {
		result[i] = f(element)
	}
	return result
}

func typesOf(values []mlir.Value) []mlir.Type { return mapped(values, mlir.Value.Type) }
