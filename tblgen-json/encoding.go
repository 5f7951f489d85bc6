package tblgenjson

import (
	"fmt"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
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
		text = fromUTF16(text, unicode.LittleEndian)
	case text[:2] == "\xfe\xff", text[0] == 0 && text[1] != 0:
		text = fromUTF16(text, unicode.BigEndian)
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
func fromUTF16(text string, order unicode.Endianness) string {
	// The decoder replaces what is malformed, and so never fails.
	decoded, _ := unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().String(text[:len(text)&^1])
	return decoded
}
