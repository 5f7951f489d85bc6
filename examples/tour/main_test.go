package main

import (
	"os"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

// output.txt is what main.py prints, which "make test-python" checks.
func TestPrintsWhatPythonDoes(t *testing.T) {
	want, err := os.ReadFile("output.txt")
	if err != nil {
		t.Fatal(err)
	}
	if got := mlirtest.Stdout(t, main); got != string(want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
