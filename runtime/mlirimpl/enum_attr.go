package mlirimpl

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// The C API knows no dialect's enum attributes, so they are made by parsing and
// read by printing, once for each value in a context.

// NewEnumAttr returns the dialect attribute that holds an enum's value.
func NewEnumAttr(ctx *mlir.Context, storage *Storage, value uint64) AttributeBase {
	n, err := enumAttr((*core.Context)(ctx), storage, value)
	if err != nil {
		core.Fail("cannot make an attribute of dialect %q: %v", storage.Dialect, err)
	}
	return core.Wrap[AttributeBase](n)
}

// EnumOf returns the value that a dialect attribute holds.
func EnumOf(attr AttributeBase, storage *Storage) uint64 {
	n := core.AttrNode(attr)
	n.Ptr()
	value, ok := recallInt(n, storage)
	if !ok {
		value, ok = enumIn(n, storage)
	}
	if !ok {
		core.Fail("%s holds no case of %s", n.Excerpt(), storage.Enum.Name)
	}
	return value
}

func enumAttr(c *core.Context, storage *Storage, value uint64) (*core.Node, error) {
	c.Ptr()
	key := core.MemoKey{Table: storage, Value: value}
	if n := c.Recall(key); n != nil {
		return n, nil
	}
	found, ok := words(storage.Enum, value)
	if !ok {
		return nil, fmt.Errorf("%d is not a case of %s", value, storage.Enum.Name)
	}
	text := fmt.Sprintf("%d : %s", value, storage.Type)
	if storage.Dialect != "" {
		if len(found) == 0 {
			found = []string{""}
		}
		for i, word := range found {
			found[i] = keywordOrString(word)
		}
		text = "#" + storage.Dialect + "<" + storage.Prefix + strings.Join(found, storage.Enum.Separator) + storage.Suffix + ">"
	}
	n, err := tableAttr(c, storage, text)
	if err != nil {
		return nil, err
	}
	return c.Remember(key, n), nil
}

func keywordOrString(word string) string {
	for i, r := range word {
		letter := r == '_' || r <= unicode.MaxASCII && unicode.IsLetter(r)
		if !letter && (i == 0 || !strings.ContainsRune("0123456789$.", r)) {
			return core.Quote(word)
		}
	}
	if word == "" {
		return `""`
	}
	return word
}

// enumIn reads the value of a dialect attribute from its text, which has
// whatever spacing it was parsed with if its dialect is not linked.
func enumIn(n *core.Node, storage *Storage) (uint64, bool) {
	text, ok := strings.CutPrefix(n.String(), "#"+storage.Dialect)
	if !ok || text == "" {
		return 0, false
	}
	if text[0] == '<' {
		text = strings.TrimSuffix(text, ">")
	} else if text[0] != '.' {
		return 0, false
	}
	text = strings.TrimSpace(text[1:])
	for _, c := range []byte(strings.ReplaceAll(storage.Prefix, " ", "")) {
		if text, ok = strings.CutPrefix(text, string(c)); !ok {
			return 0, false
		}
		text = strings.TrimSpace(text)
	}
	suffix := strings.ReplaceAll(storage.Suffix, " ", "")
	for i := len(suffix) - 1; i >= 0; i-- {
		if text, ok = strings.CutSuffix(text, suffix[i:i+1]); !ok {
			return 0, false
		}
		text = strings.TrimSpace(text)
	}
	// A case that is no keyword is in quotes, alone or with the other bits.
	for _, c := range storage.Enum.Cases {
		if text == core.Quote(c.Text) {
			return rememberInt(n, storage, c.Value), true
		}
	}
	value, err := ParseEnum(storage.Enum, strings.ReplaceAll(text, `"`, ""))
	if err != nil {
		return 0, false
	}
	return rememberInt(n, storage, value), true
}

// An intMemo is what a node was last read as.
type intMemo struct {
	storage *Storage
	value   uint64
}

func recallInt(n *core.Node, storage *Storage) (uint64, bool) {
	memo, ok := n.Memo.(*intMemo)
	if !ok {
		return 0, false
	}
	last := memo.storage
	return memo.value, last.Enum == storage.Enum && last.Type == storage.Type && last.Prefix == storage.Prefix
}

func rememberInt(n *core.Node, storage *Storage, value uint64) uint64 {
	if memo, ok := n.Memo.(*intMemo); ok {
		*memo = intMemo{storage, value}
	} else {
		n.Memo = &intMemo{storage, value}
	}
	return value
}
