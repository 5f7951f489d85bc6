package syntax

// This file keeps text whose syntax only C++ knows.

import (
	"strings"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/native/asm"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// keptText reads all that follows the mnemonic, which has just been read.
func (p *parser) keptText() string {
	start := p.at
	p.add(asm.ParseSpecEnd)
	end := p.word()
	switch opening := asm.ByteAt(start); {
	case end == 0 && opening != '<' && opening != '[' && opening != '(' && opening != '{':
		return " " + p.tokens(start+1) // it is stripped, and nothing says where it ends
	case end == 0:
		return p.tokens(start + 1)
	case start >= end:
		return ""
	case asm.ByteAt(start-1) <= ' ':
		return " " + p.tokens(end)
	}
	return p.tokens(end)
}

// tokens reads whole brackets until it has passed end, or with 0, up to a comma or a closing
// bracket. In the text that it returns, white space is one space, and aliases are spelled out.
func (p *parser) tokens(end uintptr) string {
	var text strings.Builder
	for depth := 0; ; {
		token := p.peek()
		closes := token == "" || strings.Contains(">)]}", token)
		if depth == 0 && (closes || end == 0 && token == "," || end != 0 && p.at >= end) {
			return text.String()
		}
		if text.Len() > 0 && asm.ByteAt(p.at-1) <= ' ' && keepsSpace(text.String()[text.Len()-1], token) {
			text.WriteByte(' ')
		}
		if closes {
			depth--
		} else if strings.Contains("<([{", token) {
			depth++
		}
		text.WriteString(p.anyToken(token))
	}
}

// keepsSpace is false just inside brackets and before a comma, so that a text means the same on several lines.
func keepsSpace(last byte, next string) bool {
	return last == '-' || !strings.ContainsRune("<([", rune(last)) && (len(next) != 1 || !strings.Contains(">)],", next))
}

// anyToken has MLIR take the next token, or the whole type or attribute that it starts, and returns that.
func (p *parser) anyToken(token string) string {
	start := p.at
	switch {
	case token == "":
		p.fail(start, "unexpected end of the text")
	case isPunctuation(token):
		p.expect(token)
		return token
	case token[0] == '!':
		p.add(asm.ParseType)
		return p.typ(p.word()).String()
	case token[0] == '#':
		p.add(asm.ParseAttribute)
		return p.attr(p.word()).String()
	case token[0] == '"':
		p.add(asm.ParseString)
	case token[0] == '@':
		p.add(asm.ParseSymbolName)
	case token[0] == '-':
		p.expect("-")
	case token[0] > '9' || token[0] < '0':
		p.add(asm.ParseAnyKeyword)
	case strings.HasPrefix(strings.TrimLeft(token, "0123456789"), "."):
		p.add(asm.ParseFloat)
	default:
		p.add(asm.ParseBigInteger)
	}
	// MLIR may cut the text elsewhere than the scanner does, as in "4x4".
	scanner := mlirtext.NewScanner(asm.Source(start, p.position()))
	return scanner.Span(func() {
		for scanner.Peek() != "" {
			scanner.Next()
		}
	})
}

// unknownDef fails, unless the dialect has types or attributes that ODS does not know.
// The mnemonic has just been read.
func (p *parser) unknownDef(d *table.Dialect, mnemonic string, isType bool) *core.Node {
	at, mnemonic := p.last.At, strings.Clone(mnemonic)
	if isType && !d.UnknownTypes {
		p.fail(at, "unknown type `%s` in dialect `%s`", mnemonic, d.Name)
	} else if !isType && !d.UnknownAttrs {
		p.fail(at, "unknown attribute `%s` in dialect `%s`", mnemonic, d.Name)
	}
	text := mnemonic + p.keptText()
	step := p.add(asm.ParseOpaque)
	step.A, step.Text = uintptr(p.selfType), p.text(d.Name+"."+text)
	if isType {
		step.Arg = 1
		return p.typ(p.word())
	}
	return p.attr(p.word())
}
