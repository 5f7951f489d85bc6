package native

import "fmt"

const leanProgram = `this program was linked with "mlir-go-gen env --lean"`

// ExtensionCure says what to do about an op that is added to an upstream dialect.
const ExtensionCure = `if your project adds it to a dialect of MLIR's, link its C++ with "mlir-go-gen env --lib PATH --register FUNCTION", ` +
	"or give the op a dialect of its own"

// taken has the upstream names that the user's dialects have. It changes only in init.
var taken []string

// NoteTaken adds to those.
func NoteTaken(dialect string) { taken = append(taken, dialect) }

// NoSuchDialect says why MLIR lacks a dialect whose package is imported.
func NoSuchDialect(name string) string {
	if IsLean() {
		return fmt.Sprintf("dialect %q is left out: %s, and its package did not link it; regenerate that package, or link without --lean", name, leanProgram)
	}
	return fmt.Sprintf("the linked MLIR %d has no dialect %q%s", Version, name, WhyLeftOut())
}

// NoSuchPass says why MLIR lacks a pass.
func NoSuchPass(name string) string {
	if IsLean() {
		return fmt.Sprintf("the pass or pipeline %q is left out, if MLIR has it: %s, which links only the core passes", name, leanProgram)
	}
	return fmt.Sprintf("MLIR %d has no pass or pipeline %q", Version, name)
}

// WhyLeftOut returns what to add to a complaint about an unknown dialect, or "".
func WhyLeftOut() string {
	if len(taken) > 0 {
		return fmt.Sprintf(" (this program has its own dialects %q, which leaves out MLIR's of those names, and all that load them)", taken)
	}
	if IsLean() {
		return " (" + leanProgram + ", which leaves out each dialect whose package it does not import)"
	}
	return ""
}
