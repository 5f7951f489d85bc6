package main

import (
	"strings"
	"testing"
)

func TestFaultyLinesAreRefused(t *testing.T) {
	for line, want := range map[string]string{
		"mlirF(op Op)":                      "expected a policy",
		"quiet mlirF(op)":                   "must be ctx, or a name and a type",
		"quiet mlirF(op Op) bool fast":      `no option "fast"`,
		"emits mlirF(op Op) alone":          "has no context",
		"guard mlirF(name string) noescape": "only a quiet call",
		"asks mlirF(name string) ok":        "cannot be lent Go memory",
		"asks mlirF(op Op) Op":              "returns ok or bool",
		"emits mlirF(op Op) string":         "can return a string",
	} {
		if _, err := generate("package .\n" + line); err == nil || !strings.HasPrefix(err.Error(), "calls.txt:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

func TestTwoFunctionsOfOneNameAreRefused(t *testing.T) {
	_, err := generate("package .\nquiet mlirgoF(op Op)\npackage other\nquiet mlirgoF(t Type)")
	if err == nil || !strings.HasPrefix(err.Error(), "calls.txt:4: mlirgoF is listed twice") {
		t.Errorf("got %v", err)
	}
}
