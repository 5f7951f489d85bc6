package mlirtest

import (
	"os"
	"testing"
)

// SkipOutsideCI skips a test that this machine cannot run. In CI, where every test must run, it fails it.
func SkipOutsideCI(t testing.TB, format string, args ...any) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf(format, args...)
	}
	t.Skipf(format, args...)
}
