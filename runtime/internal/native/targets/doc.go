// Package targets links all of LLVM's code generators. The JIT needs only this machine's.
package targets
