package mlirtext

import "strconv"

// Locations are read from their text because the C API takes them apart only from MLIR 21 on.

// A FileRange is a position in a file, or a range that starts there.
type FileRange struct {
	File                             string
	Line, Column, EndLine, EndColumn int
}

// FileRange consumes a file location such as "a.toy":3:7 to :9, if one comes next.
func (s *Scanner) FileRange() (r FileRange, ok bool) {
	ahead := *s
	file := ahead.Next()
	if !IsString(file) || !ahead.Take(":") || !IsNumber(ahead.Peek()) {
		return r, false
	}
	*s = ahead
	number := func() int {
		n, _ := strconv.Atoi(s.Next())
		return n
	}
	r.File, _ = Unquote(file)
	if r.Line = number(); s.Take(":") {
		r.Column = number()
	}
	r.EndLine, r.EndColumn = r.Line, r.Column
	if s.Take("to") {
		if s.Peek() != ":" {
			r.EndLine = number()
		}
		s.Take(":")
		r.EndColumn = number()
	}
	return r, true
}

// FirstFile returns the first file location inside a printed location.
func FirstFile(location string) (FileRange, bool) {
	for s := NewScanner(location); s.Peek() != ""; s.Next() {
		if r, ok := s.FileRange(); ok {
			return r, true
		}
	}
	return FileRange{}, false
}

// FirstName returns the first name inside a printed location that has no file.
func FirstName(location string) (string, bool) {
	for s := NewScanner(location); s.Peek() != ""; {
		if s.Peek() == "<" { // the metadata of a fused location
			s.Item()
		} else if token := s.Next(); IsString(token) {
			return Unquote(token)
		}
	}
	return "", false
}
