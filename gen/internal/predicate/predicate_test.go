package predicate

import (
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

func leaf(code string) *ods.Pred { return &ods.Pred{Expr: code} }

func check(p *ods.Pred) string {
	return NewCompiler(new(ods.Dialect)).Check(new(ods.Op), &ods.Member{Constraint: ods.Constraint{Pred: p}})
}

func TestWhatIsNotUnderstoodRefutesNothing(t *testing.T) {
	for _, code := range []string{
		"", "(", "$_self.", `"`, "::llvm::isa<>($_self)", "::llvm::isa<::mlir::IndexType>($_self", "[](", "!", "1 +",
		"::llvm::isa<::mlir::IndexType>($_self) junk",
		"::llvm::isa<::mlir::IndexType, ::other::Type>($_self)",
		"::llvm::isa<::other::IntegerType>($_self)",
		"!special($_self)",
		"$_self.isF32() || special($_self)",
		"!($_self.isF32() && special($_self)) || true",
		"::llvm::cast<::other::Grid>($_self).getRank() == 2",
		"$_self.isInteger(width)",
		"static_cast<int8_t>($_self.getRank()) == 2",
		// Within a lambda, "_" is its parameter and no longer $_self.
		"::llvm::all_of($_self.getShape(), [](auto size) { return size == $_self.getRank(); })",
		strings.Repeat("(", 1000) + "$_self.isF32()" + strings.Repeat(")", 1000),
		strings.Repeat("$_self.isF32() && ", 10000) + "true",
	} {
		if got := check(leaf(code)); got != "" {
			t.Errorf("%.80s compiles to %s, want no check", code, got)
		}
	}
}

func TestChecks(t *testing.T) {
	for code, want := range map[string]string{
		"$_self.isF32() /* or */ || $_self.isSignedInteger(8)": "(isa _ f32 si8)",
		"special($_self) && $_self.isIndex()":                  "(isa _ index)",
		"!(special($_self) || $_self.isIndex())":               "(not (or ? (isa _ index)))",
		"$_self.getRank() >= 2 && $_self.getDimSize(0) < 0x10": "(and (not (less (rank _) 2)) (less (at (shape _) 0) 16))",
		`$_self.getValue() == "a (b)"`:                         `(eq "a (b)" (value _))`,
		`$_self.getValue() != "1"`:                             `(not (eq "1" (value _)))`,
		"llvm::is_contained({-1, 4u}, $_self.getInt())":        "(or (eq (value _) -1) (eq (value _) 4))",
		"false": "(or)",
	} {
		if got := check(leaf(code)); got != want {
			t.Errorf("%s compiles to %s, want %s", code, got, want)
		}
	}
}

func TestExponentialPredicatesEnd(t *testing.T) {
	shared, doubled := leaf("$_self.isF32()"), leaf("$_self.isF32()")
	for range 200 {
		shared = &ods.Pred{Kind: ods.PredOr, Children: []*ods.Pred{shared, shared}}
		doubled = &ods.Pred{Kind: ods.PredSubst, Pattern: "$_self", Replacement: "f($_self, $_self)", Children: []*ods.Pred{doubled}}
	}
	for _, p := range []*ods.Pred{shared, doubled} {
		if got := check(p); got != "" {
			t.Errorf("got %s, want no check for a predicate past the limit", got)
		}
	}
}
