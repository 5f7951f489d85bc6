package format

import (
	"fmt"
	"strings"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// The C API knows no dialect's enum attributes, so they are made by parsing and
// read by printing, once for each value in a context.

// EnumAttr returns the attribute that holds an enum's value.
func EnumAttr(c *core.Context, storage *table.Storage, value uint64) (*core.Node, error) {
	c.Native()
	key := core.MemoKey{Table: storage, Value: value}
	if n := c.Recall(key); n != nil {
		return n, nil
	}
	found, ok := table.EnumWords(storage.Enum, value)
	if !ok {
		return nil, fmt.Errorf("%d is not a case of %s", value, storage.Enum.Name)
	}
	text := fmt.Sprintf("%d : %s", value, storage.Type)
	if storage.Dialect != "" {
		if len(found) == 0 {
			found = []string{""}
		}
		for i, word := range found {
			found[i] = mlirtext.KeywordOrString(word)
		}
		text = "#" + storage.Dialect + "<" + storage.Prefix + strings.Join(found, storage.Enum.Separator) + storage.Suffix + ">"
	}
	n, err := TableAttr(c, storage, text)
	if err != nil {
		return nil, err
	}
	return c.Remember(key, n), nil
}

// EnumIn returns the value that a dialect attribute holds. It reads the text,
// which has whatever spacing it was parsed with if its dialect is not linked.
func EnumIn(n *core.Node, storage *table.Storage) (uint64, bool) {
	if value, ok := RecallInt(n, storage); ok {
		return value, true
	}
	whole := mlirtext.NewScanner(n.String())
	if !strings.HasPrefix(whole.Peek(), "#") {
		return 0, false
	}
	dialect, body := whole.Symbol()
	if dialect != storage.Dialect || whole.Peek() != "" {
		return 0, false
	}
	// A prefix that ends in a letter runs into the first case.
	body, joined := strings.CutPrefix(strings.TrimSpace(body), storage.Prefix)
	s := mlirtext.NewScanner(body)
	if !joined {
		s.Expect(storage.Prefix)
	}
	suffix := mlirtext.NewScanner(storage.Suffix)
	var cases strings.Builder
	for s.Peek() != suffix.Peek() && s.Peek() != "" {
		// A case that is no keyword may be in quotes, alone or with the other bits.
		token := s.Next()
		if unquoted, ok := mlirtext.Unquote(token); ok {
			token = unquoted
		}
		cases.WriteString(token)
	}
	s.Expect(storage.Suffix)
	value, err := table.ParseEnum(storage.Enum, cases.String())
	if err != nil || s.Err() != nil || s.Peek() != "" {
		return 0, false
	}
	return RememberInt(n, storage, value), true
}

// An intMemo is what a node was last read as.
type intMemo struct {
	storage *table.Storage
	value   uint64
}

// RecallInt returns what [RememberInt] stored for a node under a like storage.
func RecallInt(n *core.Node, storage *table.Storage) (uint64, bool) {
	memo, ok := n.Memo.(*intMemo)
	if !ok {
		return 0, false
	}
	last := memo.storage
	return memo.value, last.Enum == storage.Enum && last.Type == storage.Type && last.Prefix == storage.Prefix
}

// RememberInt stores the number that a node was read as, and returns it.
func RememberInt(n *core.Node, storage *table.Storage, value uint64) uint64 {
	if memo, ok := n.Memo.(*intMemo); ok {
		*memo = intMemo{storage, value}
	} else {
		n.Memo = &intMemo{storage, value}
	}
	return value
}

// IsCase reports whether an attribute holds a case of the enum that storage describes.
func IsCase(attr *core.Node, storage *table.Storage) bool {
	value, ok := RecallInt(attr, storage)
	if !ok && storage.Dialect != "" {
		value, ok = EnumIn(attr, storage)
	} else if number, isNumber := attr.Wrapper().(mlir.IntegerAttr); !ok && isNumber {
		if ok = core.TypeNode(number.Type()) == TableType(attr.Context(), storage.Type); ok {
			value = number.Uint64()
		}
	}
	if ok {
		_, ok = table.EnumWords(storage.Enum, value)
	}
	return ok
}
