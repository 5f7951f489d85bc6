package analysis

import (
	"strings"
	"sync"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/queries"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Trait is the full C++ name of a trait's template. Any such name works, also one of another project.
type Trait string

// The traits that passes ask about most, under their names in ODS.
const (
	AffineScope              Trait = "mlir::OpTrait::AffineScope"
	AutomaticAllocationScope Trait = "mlir::OpTrait::AutomaticAllocationScope"
	Commutative              Trait = "mlir::OpTrait::IsCommutative"
	ConstantLike             Trait = "mlir::OpTrait::ConstantLike"
	Elementwise              Trait = "mlir::OpTrait::Elementwise"
	IsolatedFromAbove        Trait = "mlir::OpTrait::IsIsolatedFromAbove"
	RecursiveMemoryEffects   Trait = "mlir::OpTrait::HasRecursiveMemoryEffects"
	ReturnLike               Trait = "mlir::OpTrait::ReturnLike"
	SymbolTable              Trait = "mlir::OpTrait::SymbolTable"
	Terminator               Trait = "mlir::OpTrait::IsTerminator"
)

// HasTrait reports whether op has a trait.
func HasTrait(op mlir.Operation, trait Trait) bool {
	s := about(op)
	ids := s.identities(string(trait), string(Terminator))
	return queries.HasTrait(s.ctx.Native(), s.op, ids.byClang) || queries.HasTrait(s.ctx.Native(), s.op, ids.byGCC)
}

// Implements reports whether op has the interface of a full C++ name, such as
// "mlir::LoopLikeOpInterface". Unlike [mlir.Schema], it sees those that C++ attaches later.
func Implements(op mlir.Operation, name string) bool {
	s := about(op)
	return queries.HasInterface(s.ctx.Native(), s.op, s.identities(name, "mlir::LoopLikeOpInterface").class)
}

// identities are what MLIR may know a C++ name by. Compilers differ in how they spell a trait.
type identities struct{ class, byClang, byGCC native.TypeID }

// identitiesByName serves all contexts, as TypeIDs do.
var identitiesByName sync.Map

func (s subject) identities(name, example string) identities {
	if known, ok := identitiesByName.Load(name); ok {
		return known.(identities)
	}
	// No op would have it, and nothing would say why.
	if !strings.Contains(strings.TrimPrefix(name, "::"), "::") {
		diag.Fail("%q is no full C++ name, such as %q", name, example)
	}
	n, class := s.ctx.Native(), strings.TrimPrefix(name, "::")
	ids := identities{
		class:   queries.IdentityOf(n, class),
		byClang: queries.IdentityOf(n, class+"<Empty>"),
		byGCC:   queries.IdentityOf(n, class+"<mlir::TypeID::get<"+class+">()::Empty>"),
	}
	identitiesByName.Store(name, ids)
	return ids
}
