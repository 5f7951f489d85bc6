package names

// A Link says what implements a dialect. Its values are those of the flag --link.
type Link string

// The ways to link.
const (
	LinkUpstream Link = "upstream"
	LinkHandle   Link = "handle"
	LinkNone     Link = "none"
)

// ChecksInGo reports whether there is no C++ to verify ops and infer their types.
func (l Link) ChecksInGo() bool { return l == LinkNone }
