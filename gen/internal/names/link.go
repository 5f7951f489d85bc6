package names

// A Link says what implements a dialect. Its values are those of the flag --link.
type Link string

// The ways to link.
const (
	LinkUpstream Link = "upstream"
	LinkHandle   Link = "handle"
	LinkGo       Link = "go"
	LinkNone     Link = "none"
)

// ChecksInGo reports whether there is no C++ to verify ops.
func (l Link) ChecksInGo() bool { return l == LinkNone || l == LinkGo }
