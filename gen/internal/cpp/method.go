package cpp

import (
	"slices"
	"strings"
)

// These look into the body of a class, which is beyond the parser, by its tokens.

// after returns the tokens that follow each place where code has a function's name and "(".
func after(code, function string) (rests [][]token) {
	if !strings.Contains(code, function) {
		return nil
	}
	tokens := scan(code, len(code))
	for i, t := range tokens[:max(len(tokens)-1, 0)] {
		named := t.text == function || strings.HasSuffix(t.text, "::"+function)
		// A declaration has a type before the name, and a call has an operator or "return".
		if named && i > 0 && tokens[i+1].text == "(" && endsType(tokens[i-1].text) {
			rests = append(rests, tokens[i+2:])
		}
	}
	return rests
}

func endsType(text string) bool {
	return text != "return" && isName(text) || text == ">" || text == "*" || text == "&"
}

// Declares reports whether code declares or defines a function.
func Declares(code, function string) bool { return len(after(code, function)) > 0 }

// Returned returns what a function without parameters returns, if code defines
// it by that one statement, and otherwise nil.
func Returned(code, function string) *Expr {
	for _, rest := range after(code, function) {
		p := parser{source: code, tokens: slices.Clip(rest[:min(len(rest), maxTokens)])}
		p.expect(")")
		p.accept("const")
		p.expect("{", "return")
		e := p.expression()
		if p.expect(";", "}"); !p.failed {
			return e
		}
	}
	return nil
}
