package folder

import (
	"slices"
	"strings"
)

// Has reports whether something that is not generated has that name, in any case.
func (f *Folder) Has(name string) bool {
	return slices.ContainsFunc(f.others, func(other string) bool { return strings.EqualFold(other, name) })
}
