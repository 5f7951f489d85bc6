package mlirtext

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestSkippingChangesNoDepth(t *testing.T) {
	pieces := strings.Fields(`( ( ) [ ] { } < > , : = + - -> mod ceildiv loc loc( "a(" %a-b %0 x a.mod #a #a= !t #llvm.di_x // @f 1 d0`)
	pieces = append(pieces, " ", " ", " ", "\n")
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var text strings.Builder
		for range random.IntN(30) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		m := measurer{Scanner: NewScanner(text.String()), bracket: bracket{level: Level}}
		for token := m.Next(); token != ""; token = m.Next() {
			m.take(token)
			m.previous = token
		}
		if got, err := Measure(text.String()); got != m.deepest || err != nil {
			t.Fatalf("%q is %d deep token by token, but measures %d, %v", &text, m.deepest, got, err)
		}
	}
}
