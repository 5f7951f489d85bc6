//go:build soak && linux

package malformed

import (
	"bytes"
	"syscall"
	"testing"
)

// TestDamagedBytecode changes one byte at a time. MLIR's reader trusts some of
// the counts in its input, and then corrupts the heap, which nothing in
// its process can undo. This measures how often.
func TestDamagedBytecode(t *testing.T) {
	p := newPools()
	var whole bytes.Buffer
	if err := sample(p).WriteBytecode(&whole); err != nil {
		t.Fatal(err)
	}
	outcomes := sweep(t, numbered("byte", whole.Len()), func(i int, note func(outcome)) {
		const mostMemory = 6 << 30
		if err := syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: mostMemory, Max: mostMemory}); err != nil {
			panic(err)
		}
		p.seed(i)
		data := bytes.Clone(whole.Bytes())
		data[i] ^= byte(1 + p.IntN(255))
		m, err := p.ctx.ReadBytecode(bytes.NewReader(data))
		if err != nil {
			note("refused")
			return
		}
		examine(m.Operation(), note)
		m.Close()
	})
	if count := len(outcomes[died]); count > whole.Len()/50 {
		t.Errorf("%d of %d damaged files ended the process, want at most 2%%", count, whole.Len())
	}
}
