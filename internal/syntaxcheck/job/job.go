// Package job is what syntaxcheck tells the program that it builds.
package job

// Prefix starts the new name of each dialect.
const Prefix = "zz_"

// A Job is one comparison of a corpus.
type Job struct {
	Corpus   string
	Opt      string          // the path of mlir-opt
	Dialects []string        // by their own names
	Ops      map[string]bool // that have their syntax, likewise
}
