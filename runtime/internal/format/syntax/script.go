package syntax

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// HasScripts reports whether an op has neither regions nor hooks for its syntax. Then
// the steps that print it follow from its types, its slots and its number of
// successors alone, and those that parse it from what earlier steps have put out.
func HasScripts(row *table.OpInfo) bool {
	hooked := func(hooks table.SyntaxHooks) bool { return hooks.Parse != nil || hooks.Print != nil }
	s := row.Syntax
	return s != nil && len(row.Regions) == 0 && !hooked(s.Text.Hooks) && !slices.ContainsFunc(s.Text.Directives, hooked) &&
		!slices.ContainsFunc(s.Members, func(m table.MemberSyntax) bool { return hooked(m.Hooks) || m.TypeOf != nil })
}

// Script returns the steps that [Syntax.PrintOp] would take, with an index for each
// operand and successor, or "" if that would fail. models/script.hpp has the layout.
func (s *Syntax) Script(row *table.OpInfo, op native.Op) string {
	p := s.printers.push()
	defer func() { s.printers.depth-- }()
	p.start(s)
	err := core.Attempt(func() {
		p.describe(row, op)
		for _, list := range [][]uintptr{p.lists[operandList], p.lists[successorList]} {
			for i := range list {
				list[i] = uintptr(i)
			}
		}
		p.byFormat()
		p.end()
	})
	if err != nil {
		return ""
	}
	counts := binary.NativeEndian.AppendUint32(binary.NativeEndian.AppendUint32(nil, uint32(len(p.steps))), uint32(len(p.words)))
	return string(slices.Concat(counts, bytesOf(p.steps), bytesOf(p.words), p.bytes))
}

func bytesOf[T any](list []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(list))), len(list)*int(unsafe.Sizeof(list[0])))
}
