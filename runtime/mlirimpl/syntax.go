package mlirimpl

import "github.com/mlirgo/mlirgo/runtime/internal/table"

// The tables that say how a dialect without C++ is parsed and printed.
type (
	// OpSyntax is the custom form of an op.
	OpSyntax = table.OpSyntax
	// DefSyntax is the text of a type or attribute.
	DefSyntax = table.DefSyntax
	// SyntaxText is the format or the hooks of either.
	SyntaxText = table.Text
	// SyntaxHooks are the functions that parse and print one thing.
	SyntaxHooks = table.SyntaxHooks
	// MemberSyntax says how a member of an op, or its type, is spelled.
	MemberSyntax = table.MemberSyntax
	// ValueSyntax says how a value is spelled.
	ValueSyntax = table.ValueSyntax
)

// The values of a ValueSyntax's Spelling, which is otherwise a type or attribute in full.
const (
	SpellStripped     = table.SpellStripped
	SpellDense        = table.SpellDense
	SpellTypeAttr     = table.SpellTypeAttr
	SpellSymbolName   = table.SpellSymbolName
	SpellNumber       = table.SpellNumber
	SpellString       = table.SpellString
	SpellAffineMap    = table.SpellAffineMap
	SpellEnumWord     = table.SpellEnumWord
	SpellEnumWords    = table.SpellEnumWords
	SpellEnumKeywords = table.SpellEnumKeywords
	SpellList         = table.SpellList
	SpellNamed        = table.SpellNamed
	SpellUnit         = table.SpellUnit
	SpellOrNone       = table.SpellOrNone
	SpellSomeOrNone   = table.SpellSomeOrNone
	SpellText         = table.SpellText
)
