package core

import (
	"reflect"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// MemoKey names a node that is costly to make, such as one case of an enum.
type MemoKey struct {
	Table any // a pointer
	Value uint64
}

// A flatMemoKey hashes several times faster than a key with an interface in it.
type flatMemoKey struct {
	table unsafe.Pointer
	value uint64
}

type memo struct {
	key  flatMemoKey
	node *Node
}

func (k MemoKey) flat() flatMemoKey {
	return flatMemoKey{reflect.ValueOf(k.Table).UnsafePointer(), k.Value}
}

// Recall returns the node that Remember stored under key, or nil.
func (c *Context) Recall(key MemoKey) *Node {
	flat := key.flat()
	recent := &c.recentMemos[(uint64(uintptr(flat.table))>>4+flat.value)%uint64(len(c.recentMemos))]
	if recent.key != flat || recent.node == nil {
		*recent = memo{flat, c.memos[flat]}
	}
	return recent.node
}

// Remember stores n under a new key, and returns it.
func (c *Context) Remember(key MemoKey, n *Node) *Node { return put(&c.memos, key.flat(), n) }

type madeKey struct {
	format    *table.Format
	arguments string
}

// Made returns the node that NoteMade stored for encoded arguments, or nil.
func (c *Context) Made(f *table.Format, arguments []byte) *Node {
	return c.made[madeKey{f, string(arguments)}]
}

// NoteMade stores the node that a constructor made from encoded arguments, and returns it.
func (c *Context) NoteMade(f *table.Format, arguments []byte, n *Node) *Node {
	return put(&c.made, madeKey{f, string(arguments)}, n)
}
