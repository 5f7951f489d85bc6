package tblgenjson

// This file takes apart JSON that the scanner has already accepted, and so
// checks nothing.

import (
	"encoding/json"
	"iter"
	"strings"
)

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isSpace(c byte) bool { return c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t') }

// unquote returns the content of a JSON string, sharing its memory if it can.
func unquote(quoted string) string {
	if strings.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	var s string
	_ = json.Unmarshal([]byte(quoted), &s) // cannot fail on what the scanner accepts
	return s
}

// stringEnd returns the offset just after the string that starts at text[i].
func stringEnd(text string, i int) int {
	for i++; text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i + 1
}

// valueEnd returns the offset just after the value that starts at text[i],
// which lies inside an array or object.
func valueEnd(text string, i int) int {
	for depth := 0; ; {
		switch c := text[i]; c {
		case '"':
			i = stringEnd(text, i)
			continue
		case '[', '{':
			depth++
		case ']', '}':
			if depth == 0 {
				return i
			}
			depth--
		case ',', ':', ' ', '\n', '\r', '\t':
			if depth == 0 {
				return i
			}
		}
		i++
	}
}

// elements yields the text of each element of an array, or of each key and
// value of an object in turn.
func elements(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 1; i < len(text)-1; {
			if c := text[i]; c == ',' || c == ':' || isSpace(c) {
				i++
				continue
			}
			end := valueEnd(text, i)
			if !yield(text[i:end]) {
				return
			}
			i = end
		}
	}
}

// members yields each key of an object with the text of its value.
func members(text string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		key := ""
		for element := range elements(text) {
			if key == "" {
				key = element
				continue
			}
			if !yield(unquote(key), element) {
				return
			}
			key = ""
		}
	}
}

// stringList returns the elements of an array of strings.
func stringList(text string) []string {
	var list []string
	for element := range elements(text) {
		list = append(list, unquote(element))
	}
	return list
}
