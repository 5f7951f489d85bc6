package makefunc

import "reflect"

// An assigner hands out registers, and then the stack, as Go's compiler does.
type assigner struct {
	ints, floats, stack uintptr
}

// A leaf is a part of a value that fits in one register.
type leaf struct {
	offset, size       uintptr
	isFloat, isPointer bool
}

// assign returns the place of the next value, and those of the pointers in it.
func (a *assigner) assign(t reflect.Type) (place Place, pointers []uintptr) {
	leaves, fits := split(t, 0)
	next := *a
	for _, l := range leaves {
		register := next.ints
		if l.isFloat {
			register = intRegisters + next.floats
			next.floats++
		} else {
			next.ints++
		}
		place = append(place, piece{l.offset, register * wordSize, l.size})
		if l.isPointer {
			pointers = append(pointers, register*wordSize)
		}
	}
	if fits && next.ints <= intRegisters && next.floats <= floatRegisters {
		*a = next
		return place, pointers
	}
	start := alignUp(a.stack, uintptr(t.Align()))
	a.stack, pointers = start+t.Size(), nil
	for _, l := range leaves {
		if l.isPointer {
			pointers = append(pointers, start+l.offset)
		}
	}
	return Place{{0, start, t.Size()}}, pointers
}

// split returns the leaves of a type, and whether it may go in registers.
func split(t reflect.Type, offset uintptr) (leaves []leaf, fits bool) {
	add := func(part reflect.Type, at uintptr) {
		inner, innerFits := split(part, offset+at)
		leaves, fits = append(leaves, inner...), fits && innerFits
	}
	word := func(i uintptr, isPointer bool) leaf { return leaf{offset + i*wordSize, wordSize, false, isPointer} }
	switch size := t.Size(); t.Kind() {
	case reflect.Float32, reflect.Float64:
		return []leaf{{offset, size, true, false}}, true
	case reflect.Complex64, reflect.Complex128:
		return []leaf{{offset, size / 2, true, false}, {offset + size/2, size / 2, true, false}}, true
	case reflect.Pointer, reflect.UnsafePointer:
		return []leaf{word(0, true)}, true
	case reflect.Slice:
		return []leaf{word(0, true), word(1, false), word(2, false)}, true
	case reflect.Interface:
		return []leaf{word(0, false), word(1, true)}, true
	case reflect.Array:
		fits = t.Len() == 1
		for i := range uintptr(t.Len()) {
			add(t.Elem(), i*t.Elem().Size())
		}
	case reflect.Struct:
		fits = true
		for field := range t.Fields() {
			add(field.Type, field.Offset)
		}
	default:
		return []leaf{{offset, size, false, false}}, true
	}
	return leaves, fits
}

func alignUp(n, to uintptr) uintptr { return (n + to - 1) / to * to }
