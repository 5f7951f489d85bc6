package tblgenjson

import (
	"encoding/binary"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

var errTooLarge = fmt.Errorf("larger than the limit of %d MiB; dump each dialect's .td file on its own", maxSize>>20)

// readText returns all of r as UTF-8, without a byte order mark.
func readText(r io.Reader) (string, error) {
	var b strings.Builder
	if f, ok := r.(fs.File); ok {
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
			if info.Size() > maxSize {
				return "", errTooLarge
			}
			b.Grow(int(info.Size()))
		}
	}
	if _, err := io.Copy(&b, io.LimitReader(r, maxSize+1)); err != nil {
		return "", err
	}
	if b.Len() > maxSize {
		return "", errTooLarge
	}
	text := b.String()
	// JSON starts with an ASCII character, so a zero byte gives away UTF-16
	// that has no mark.
	switch {
	case len(text) < 2:
	case text[:2] == "\xff\xfe", text[0] != 0 && text[1] == 0:
		text = fromUTF16(text, binary.LittleEndian)
	case text[:2] == "\xfe\xff", text[0] == 0 && text[1] != 0:
		text = fromUTF16(text, binary.BigEndian)
	}
	text = strings.TrimPrefix(text, "\ufeff")
	// A dump that is cut off within a character is the parser's to report.
	if !utf8.ValidString(strings.TrimRight(text, string(utf8.RuneError))) {
		return "", fmt.Errorf("not UTF-8 or UTF-16 text; %s", remedy)
	}
	return text, nil
}

// fromUTF16 ignores an odd last byte, which only a cut-off file has: the parser
// reports that with more context.
func fromUTF16(text string, order binary.ByteOrder) string {
	data := []byte(text)
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	var b strings.Builder
	b.Grow(len(units))
	for i := 0; i < len(units); i++ {
		r := rune(units[i])
		if utf16.IsSurrogate(r) && i+1 < len(units) {
			if pair := utf16.DecodeRune(r, rune(units[i+1])); pair != utf8.RuneError {
				r = pair
				i++
			}
		}
		b.WriteRune(r)
	}
	return b.String()
}
