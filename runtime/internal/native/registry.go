package native

import "fmt"

const leanProgram = `this program was linked with "mlir-go-gen env --lean"`

// NoSuchDialect says why MLIR lacks a dialect whose package is imported.
func NoSuchDialect(name string) string {
	if IsLean() {
		return fmt.Sprintf("dialect %q is left out: %s, and its package did not link it; regenerate that package, or link without --lean", name, leanProgram)
	}
	return fmt.Sprintf("the linked MLIR %d has no dialect %q", Version, name)
}

// NoSuchPass says why MLIR lacks a pass.
func NoSuchPass(name string) string {
	if IsLean() {
		return fmt.Sprintf("the pass or pipeline %q is left out, if MLIR has it: %s, which links only the core passes", name, leanProgram)
	}
	return fmt.Sprintf("MLIR %d has no pass or pipeline %q", Version, name)
}

// WhyLeftOut returns what to add to a complaint about an unknown dialect, which is "" unless the program is lean.
func WhyLeftOut() string {
	if IsLean() {
		return " (" + leanProgram + ", which leaves out each dialect whose package it does not import)"
	}
	return ""
}
