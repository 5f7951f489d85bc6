package hook

import (
	"go/token"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/folder"
)

// nearest returns the name of an absent hook that a function's name is a slip away from, or "".
func (f *Finder) nearest(written *folder.Function) string {
	receiver, name, isMethod := strings.Cut(written.Name, ".")
	if !isMethod {
		receiver, name = "", receiver
	}
	for _, h := range f.hooks {
		// An exported function may be for other packages, so only a need makes it suspect.
		if h.Found || token.IsExported(name) && h.Optional {
			continue
		}
		var candidates []string
		if h.Receiver() == receiver {
			candidates = []string{h.Name}
		} else if !isMethod && strings.HasPrefix(strings.ToLower(name), strings.ToLower(h.Name[:2])) {
			candidates = slices.Concat(sharedNames(h))
		}
		for _, candidate := range candidates {
			if strings.EqualFold(name, candidate) || !token.IsExported(name) && distance(name, candidate) <= 1+len(candidate)/12 {
				return strings.TrimPrefix(receiver+"."+candidate, ".")
			}
		}
	}
	return ""
}

// distance counts the letters to add, drop, change or swap with a neighbour to turn a into b.
func distance(a, b string) int {
	cost := make([][]int, len(a)+1)
	for i := range cost {
		cost[i] = make([]int, len(b)+1)
		for j := range cost[i] {
			switch {
			case i == 0 || j == 0:
				cost[i][j] = i + j
			case a[i-1] == b[j-1]:
				cost[i][j] = cost[i-1][j-1]
			default:
				cost[i][j] = 1 + min(cost[i-1][j], cost[i][j-1], cost[i-1][j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					cost[i][j] = min(cost[i][j], 1+cost[i-2][j-2])
				}
			}
		}
	}
	return cost[len(a)][len(b)]
}
