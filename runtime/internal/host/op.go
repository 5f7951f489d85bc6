package host

import (
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/format/syntax"
	"github.com/mlirgo/mlirgo/runtime/internal/native/models"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/internal/verify"
)

// An opModel is all that the tables say of an op. This file derives what its C++ model needs.
type opModel struct {
	info *table.OpInfo
	row  *table.OpDefinition
	opHooks
	checks       []func(op) error // the hooks for its traits
	constantLike bool
	structure    []string // those of info that MLIR has no function for
}

func newOpModel(info *table.OpInfo, row *table.OpDefinition) opModel {
	m := opModel{info: info, row: row, opHooks: newOpHooks(row)}
	m.constantLike = m.has("ConstantLike")
	for _, check := range row.Checks {
		if check.Of == 0 {
			m.checks = append(m.checks, hookAs[func(op) error](check.Func))
		}
	}
	for _, entry := range info.Structure {
		if name, _, _ := strings.Cut(entry, " "); name == "HasParent" || strings.HasPrefix(name, "SingleBlock") {
			m.structure = append(m.structure, entry)
		}
	}
	return m
}

const traitPrefix = "mlir::OpTrait::"

func (m *opModel) has(trait string) bool { return slices.Contains(m.row.Traits, traitPrefix+trait) }

func (m *opModel) implements(name string) bool { return slices.Contains(m.info.Interfaces, name) }

func (m *opModel) infers() bool { return m.inferResultTypes != nil || m.row.Inferred != nil }

// jobs returns the set of those that Go wants for the op.
func (m *opModel) jobs() (jobs uint64) {
	for kind, wanted := range map[models.Kind]bool{
		models.Parse:         m.info.Syntax != nil,
		models.Print:         m.info.Syntax != nil,
		models.Script:        syntax.HasScripts(m.info),
		models.Verify:        m.verify != nil || m.checks != nil,
		models.VerifyRegions: m.verifyRegions != nil || m.inferResultTypes != nil,
		models.VerifySymbols: m.verifySymbolUses != nil,
		models.Fold:          m.row.Fold != nil,
		models.Effects:       m.memoryEffects != nil,
		models.Speculatable:  m.speculatable != nil,
		models.IsDeclaration: m.isDeclaration != nil,
		models.CanDiscard:    m.canDiscardOnUseEmpty != nil,
		models.CanInline:     m.canInline != nil,
		models.Signature:     m.signature != nil,
		models.Successor:     m.successorFor != nil,
		models.ResultNames:   m.asmResultNames != nil,
		models.ArgumentNames: m.asmArgumentNames != nil,
	} {
		if wanted {
			jobs |= kind.Bit()
		}
	}
	return jobs
}

func (m *opModel) flags() (flags int) {
	bound := slices.ContainsFunc(m.structure, func(entry string) bool { return strings.HasPrefix(entry, "HasParent") })
	ends := m.has("IsTerminator") && len(m.info.Results)+len(m.info.Regions) == 0
	passesAll := len(m.info.Operands) == 1 && m.info.Operands[0].Arity != table.Single
	// One that throws or traps has effects, or no such operands.
	looksLikeReturn := ends && len(m.info.Successors) == 0 && passesAll && (bound || slices.Contains(m.info.Traits, "NoMemoryEffect"))
	for flag, set := range map[int]bool{
		models.OptionalSymbol:  m.row.OptionalSymbol,
		models.DeclaredIfEmpty: m.row.DeclaredIfEmpty,
		models.OwnBodyCheck:    m.row.OwnBodyCheck || !m.knowsSignature(),
		models.BoundToParent:   bound,
		models.Returns:         m.has("ReturnLike") || looksLikeReturn,
		models.InfersFromKey:   m.inferResultTypes == nil,
		models.Jumps: ends && passesAll && !bound && slices.Equal(m.row.Forwarded, []int{0}) && m.info.Successors[0].Arity == table.Single &&
			len(m.info.Attrs)+len(m.info.Props) == 0,
	} {
		if set {
			flags |= flag
		}
	}
	return flags
}

// knowsSignature is false for a function whose hook is missing.
func (m *opModel) knowsSignature() bool {
	attr := table.FindMember(m.info.Attrs, "function_type")
	return m.signature != nil || attr != nil && strings.Contains(attr.Check, " function)")
}

// traits adds those that mlir-tblgen derives from the number of members.
func (m *opModel) traits() []string {
	traits := slices.Clone(m.row.Traits)
	for noun, members := range map[string][]table.Member{
		"Operand": m.info.Operands, "Result": m.info.Results, "Region": m.info.Regions, "Successor": m.info.Successors,
	} {
		switch variable := table.CountVariable(members); {
		case len(members) == 0:
			traits = append(traits, traitPrefix+"Zero"+noun+"s")
		case variable == len(members):
			traits = append(traits, traitPrefix+"Variadic"+noun+"s")
		case len(members) == 1:
			traits = append(traits, traitPrefix+"One"+noun)
		}
	}
	return traits
}

// interfaces lists those that MLIR is to see, each after its bases.
func (m *opModel) interfaces() (names []string) {
	function := m.implements("FunctionOpInterface")
	callable := function || m.implements("CallableOpInterface")
	call := m.row.Call != nil
	for _, entry := range []struct {
		name string
		has  bool
	}{
		{"SymbolOpInterface", function || m.implements("SymbolOpInterface")},
		{"ArgAndResultAttrsOpInterface", callable || call || m.implements("ArgAndResultAttrsOpInterface")},
		{"CallableOpInterface", callable},
		{"FunctionOpInterface", function},
		{"CallOpInterface", call},
		{"BranchOpInterface", len(m.row.Forwarded) > 0},
		{"InferTypeOpInterface", m.infers()},
		{"OpAsmOpInterface", m.row.ResultNames != nil || m.implements("OpAsmOpInterface")},
		{"MemoryEffectOpInterface", m.memoryEffects != nil || m.implements("MemoryEffectOpInterface")},
	} {
		if entry.has {
			names = append(names, entry.name)
		}
	}
	for _, name := range []string{"ConditionallySpeculatable", "SymbolUserOpInterface", "CastOpInterface", "RegionBranchTerminatorOpInterface", "RegionKindInterface"} {
		if m.implements(name) {
			names = append(names, name)
		}
	}
	return names
}

// graphs returns a bit for each region that is a graph. The last region's goes on for the variadic ones.
func (m *opModel) graphs() uint64 {
	if m.isGraphRegion == nil {
		return ^uint64(0)
	}
	var bits uint64
	for i := range 64 {
		if m.isGraphRegion(op{}, min(i, max(len(m.info.Regions)-1, 0))) {
			bits |= 1 << i
		}
	}
	return bits
}

// slotFlags describes an attribute member.
func (m *opModel) slotFlags(index int) (flags int) {
	attr := &m.info.Attrs[index]
	if attr.Arity == table.Single && !attr.Defaulted {
		flags |= models.SlotRequired
	}
	if m.constantLike && m.row.Fold == nil && (len(m.info.Attrs) == 1 || attr.Name == "value") {
		flags |= models.SlotConstant
	}
	hooked := slices.ContainsFunc(m.row.Checks, func(c table.Check) bool { return c.Of == table.RoleAttr && c.Member == index })
	if !hooked && !verify.ReadsValue(m.info, attr) {
		flags |= models.SlotByKind
	}
	return flags
}
