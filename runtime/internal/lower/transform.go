package lower

import (
	"fmt"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Much of MLIR's lowering is patterns that no pass applies. The transform dialect reaches them.

// patterns returns a step that applies sets of patterns to each function.
func patterns(sets ...string) string {
	return "transform.apply_patterns to %functions {\ntransform.apply_patterns." +
		strings.Join(sets, "\ntransform.apply_patterns.") + "\n} : !transform.any_op\n"
}

// onEach returns a step that runs another on each op of a name. That one calls it %op, of the type !op<>.
func onEach(name, step string) string {
	return strings.NewReplacer("%op", "%"+name, "!op<>", fmt.Sprintf("!transform.op<%q>", name)).Replace(
		fmt.Sprintf("%%op = transform.structured.match ops{[%q]} in %%root : (!transform.any_op) -> !op<>\n%s\n", name, step))
}

// transform runs the steps of a script on a module. Some may be empty.
func transform(module mlir.Operation, steps ...string) error {
	const name = "mlirgo_lowering"
	script := strings.Join(steps, "")
	if script == "" {
		return nil
	}
	// The interpreter looks for its script in the module.
	err := Append(module, fmt.Sprintf(`module { module @%s attributes {transform.with_named_sequence} {
		transform.named_sequence @%[1]s(%%root: !transform.any_op {transform.readonly}) {
		%%functions = transform.structured.match ops{["func.func", "llvm.func"]} in %%root : (!transform.any_op) -> !transform.any_op
		%s transform.yield }}}`, name, script))
	if err != nil {
		return err
	}
	err = runPasses(module, "transform-interpreter{disable-expensive-checks entry-point="+name+"}")
	if holder, ok := module.LookupSymbol(name); ok {
		holder.Erase()
	}
	return err
}
