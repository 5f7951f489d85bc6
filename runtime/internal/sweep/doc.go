// Package sweep has the tests that run every op through the default lowering, and
// every library name through the JIT. They run a sample, unless MLIRGO_SWEEP is set, as by "make sweep".
package sweep
