package jit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/native/engine"
)

// This file writes the functions between a frame and compiled code, in the llvm dialect.

// A part is one value of a lowered signature, and where it lies in the frame.
type part struct {
	element string  // as it is printed inside another type
	shape   []int64 // of a vector
	size    int     // of an element
	offset  int
}

// parts returns what convert-func-to-llvm makes of p. It spreads out the descriptor of an argument.
func (p *parameter) parts(isArgument bool) (parts []part) {
	fields := []string{"i64", "ptr"}
	switch p.kind {
	case plain:
		return []part{{p.element.lowered, p.shape, p.elementSize, p.at * wordSize}}
	case ranked:
		if fields = []string{"ptr", "ptr", "i64"}; isArgument {
			fields = append(fields, slices.Repeat([]string{"i64"}, 2*len(p.shape))...)
		} else if len(p.shape) > 0 {
			fields = append(fields, slices.Repeat([]string{fmt.Sprintf("array<%d x i64>", len(p.shape))}, 2)...)
		}
	}
	if !isArgument {
		fields = []string{structOf(fields)}
	}
	for i, field := range fields {
		parts = append(parts, part{element: field, offset: (p.at + i) * wordSize})
	}
	return parts
}

func structOf(fields []string) string { return "struct<(" + strings.Join(fields, ", ") + ")>" }

// String returns the type as it is printed inside another. A vector of several dimensions is arrays of rows.
func (p part) String() string {
	switch len(p.shape) {
	case 0:
		return p.element
	case 1:
		return fmt.Sprintf("vector<%dx%s>", p.shape[0], p.element)
	}
	return fmt.Sprintf("array<%d x %s>", p.shape[0], p.row(0))
}

func (p part) row(i int) part {
	stride := p.size
	for _, size := range p.shape[1:] {
		stride *= int(size)
	}
	return part{p.element, p.shape[1:], p.size, p.offset + i*stride}
}

// inMemory returns the type as Go stores it.
func (p part) inMemory() part {
	if p.element == "i1" {
		p.element = "i8"
	}
	return p
}

// spelled returns a type as it is written on its own.
func spelled(t any) string {
	text := fmt.Sprint(t)
	if text == "ptr" || strings.HasPrefix(text, "struct<") || strings.HasPrefix(text, "array<") {
		return "!llvm." + text
	}
	return text
}

func partsOf(list []parameter, areArguments bool) (parts []part, types []string) {
	for i := range list {
		parts = append(parts, list[i].parts(areArguments)...)
	}
	for _, p := range parts {
		types = append(types, p.String())
	}
	return parts, types
}

// resultType returns the one type that holds all results, or "".
func (f *function) resultType() string {
	_, types := partsOf(f.results, false)
	if len(types) > 1 {
		return structOf(types)
	}
	return strings.Join(types, "")
}

// loweredType returns the type that convert-func-to-llvm gives the function by default.
func (f *function) loweredType() string {
	_, inputs := partsOf(f.inputs, true)
	return fmt.Sprintf("!llvm.func<%s (%s)>", cmp.Or(f.resultType(), "void"), strings.Join(inputs, ", "))
}

// A body writes the ops of a function that has a %frame.
type body struct {
	*strings.Builder
	values int
}

func (b *body) value(format string, args ...any) string {
	b.values++
	name := fmt.Sprintf("%%v%d", b.values)
	fmt.Fprintf(b, "%s = %s\n", name, fmt.Sprintf(format, args...))
	return name
}

func (b *body) address(p part) string {
	return b.value("llvm.getelementptr %%frame[%d] : (!llvm.ptr) -> !llvm.ptr, i8", p.offset)
}

func (b *body) load(p part) string {
	if len(p.shape) > 1 {
		rows := make([]part, p.shape[0])
		for i := range rows {
			rows[i] = p.row(i)
		}
		return b.loadAll(spelled(p), rows)
	}
	v := b.value("llvm.load %s {alignment = 1} : !llvm.ptr -> %s", b.address(p), spelled(p.inMemory()))
	if p.element == "i1" {
		return b.value("llvm.trunc %s : %s to %s", v, p.inMemory(), p)
	}
	return v
}

func (b *body) loadAll(aggregate string, parts []part) string {
	v := b.value("llvm.mlir.undef : %s", aggregate)
	for i, p := range parts {
		v = b.value("llvm.insertvalue %s, %s[%d] : %s", b.load(p), v, i, aggregate)
	}
	return v
}

func (b *body) store(v string, p part) {
	if len(p.shape) > 1 {
		for i := range int(p.shape[0]) {
			b.store(b.value("llvm.extractvalue %s[%d] : %s", v, i, spelled(p)), p.row(i))
		}
		return
	}
	if p.element == "i1" {
		v = b.value("llvm.zext %s : %s to %s", v, p, p.inMemory())
	}
	fmt.Fprintf(b, "llvm.store %s, %s {alignment = 1} : %s, !llvm.ptr\n", v, b.address(p), spelled(p.inMemory()))
}

// writeEntry writes the function that calls f with a frame.
func (f *function) writeEntry(text *strings.Builder) {
	inputs, types := partsOf(f.inputs, true)
	results, _ := partsOf(f.results, false)
	for i := range types {
		types[i] = spelled(types[i])
	}
	callee, result := f.convention+" "+symbolRef(f.symbol), spelled(f.resultType())
	signature := fmt.Sprintf("(%s) -> (%s)", strings.Join(types, ", "), result)
	fmt.Fprintf(text, "llvm.func %s%s\nllvm.func %s(%%frame: !llvm.ptr) {\n", callee, signature, symbolRef(f.entryName()))
	b := &body{Builder: text}
	var args []string
	for _, p := range inputs {
		args = append(args, b.load(p))
	}
	switch call := fmt.Sprintf("llvm.call %s(%s) : %s", callee, strings.Join(args, ", "), signature); len(results) {
	case 0:
		fmt.Fprintln(b, call)
	case 1:
		b.store(b.value("%s", call), results[0])
	default:
		all := b.value("%s", call)
		for i, p := range results {
			b.store(b.value("llvm.extractvalue %s[%d] : %s", all, i, result), p)
		}
	}
	text.WriteString("llvm.return\n}\n")
}

// writeExit defines f as a function that calls Go with a frame.
func (f *function) writeExit(text *strings.Builder, callback engine.Callback) {
	inputs, _ := partsOf(f.inputs, true)
	results, _ := partsOf(f.results, false)
	var args []string
	for i, p := range inputs {
		args = append(args, fmt.Sprintf("%%a%d: %s", i, spelled(p)))
	}
	result := spelled(f.resultType())
	fmt.Fprintf(text, `llvm.func internal %s %s(%s) -> (%s) {
		%%words = llvm.mlir.constant(%d : i64) : i64
		%%frame = llvm.alloca %%words x i64 {alignment = 8} : (i64) -> !llvm.ptr
		%%callback = llvm.mlir.constant(%d : i64) : i64
		%%address = llvm.mlir.constant(%d : i64) : i64
		%%go = llvm.inttoptr %%address : i64 to !llvm.ptr
	`, f.convention, symbolRef(f.symbol), strings.Join(args, ", "), result, f.words, callback, engine.CallbackAddress())
	b := &body{Builder: text}
	for i, p := range inputs {
		b.store(fmt.Sprint("%a", i), p)
	}
	text.WriteString("llvm.call %go(%callback, %frame) : !llvm.ptr, (i64, !llvm.ptr) -> ()\n")
	switch len(results) {
	case 0:
		text.WriteString("llvm.return\n}\n")
	case 1:
		fmt.Fprintf(text, "llvm.return %s : %s\n}\n", b.load(results[0]), result)
	default:
		fmt.Fprintf(text, "llvm.return %s : %s\n}\n", b.loadAll(result, results), result)
	}
}
