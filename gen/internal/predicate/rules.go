package predicate

import (
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/cpp"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// Rule is a condition on a whole op, with the words that ODS has for it.
type Rule struct{ Check, Summary string }

// rules returns the op's predicate traits that Go could refute, and notes those that it cannot decide.
func (c *Compiler) rules(op *ods.Op, undecided map[*ods.PredTrait]bool) (rules []Rule) {
	for _, t := range op.Predicates {
		e := c.compile(t.Pred, env{namespace: op.Namespace, op: op})
		undecided[t] = !e.isDecided()
		if rule := (Rule{text(refutable(e, false)), t.Summary}); rule.Check != "" && !slices.Contains(rules, rule) {
			rules = append(rules, rule)
		}
	}
	return rules
}

// verified are the traits in namespace mlir::OpTrait whose verifiers the runtime has.
var verified = []string{
	"IsTerminator", "HasParent", "SingleBlock", "SingleBlockImplicitTerminator", "NoRegionArguments",
	"IsIsolatedFromAbove", "SymbolTable", "Elementwise",
	"SameTypeOperands", "SameOperandsAndResultType", "SameOperandsShape", "SameOperandsAndResultShape",
	"SameOperandsElementType", "SameOperandsAndResultElementType", "SameOperandsAndResultRank",
}

// Structure returns the op's traits and interfaces that MLIR verifies in C++ and
// the runtime in Go. Each is a name, followed by the ops that it takes.
func (c *Compiler) Structure(op *ods.Op) (traits []string) {
	for _, trait := range op.NativeTraits {
		e := cpp.Parse(trait)
		if !e.Is(cpp.Name) {
			continue
		}
		name, isCore := strings.CutPrefix(e.Text, "mlir::OpTrait::")
		if !isCore || !slices.Contains(verified, name) {
			continue
		}
		if names, ok := c.opNames(op.Namespace, e.Classes); ok {
			traits = append(traits, strings.Join(append([]string{name}, names...), " "))
		}
	}
	if slices.Contains(op.Interfaces, "SymbolOpInterface") {
		traits = append(traits, "SymbolOpInterface")
	}
	if slices.Contains(op.Interfaces, "FunctionOpInterface") && !op.VerifiesBody {
		traits = append(traits, "FunctionOpInterface")
	}
	slices.Sort(traits)
	return slices.Compact(traits)
}

// opNames returns the ops in a list of C++ classes, unless the dumps lack one.
func (c *Compiler) opNames(namespace string, classes []string) (names []string, ok bool) {
	for _, class := range classes {
		op := c.scope.Op(namespace, class)
		if op == nil || strings.Contains(op.Name(), " ") {
			return nil, false
		}
		names = append(names, op.Name())
	}
	return names, true
}
