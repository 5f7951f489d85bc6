//go:build !python && !secondcopy

package capsule_test

import (
	"testing"

	"github.com/mlirgo/mlirgo/runtime/capsule"
)

func TestWithoutPython(t *testing.T) {
	wantError(t, capsule.Start("/no/such/python"), "cannot start /no/such/python")
	wantError(t, capsule.Start("true"), "it is not Python")
	_, err := capsule.Import("sys")
	wantError(t, err, "call capsule.Start first")
}
