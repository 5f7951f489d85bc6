package pipeline

import (
	"fmt"
	"slices"
	"strings"
)

// A Known is a Go pass that text can name.
type Known struct {
	*Func
	Anchor string // the only op that it runs on, or ""
}

// KnownIn lists the Go passes in p. One inside a Nest runs only on that op.
func KnownIn(p Pass) ([]Known, error) { return appendKnown(nil, p.steps, "") }

func appendKnown(known []Known, steps []Step, anchor string) (_ []Known, err error) {
	for _, s := range steps {
		same := slices.IndexFunc(known, func(k Known) bool { return k.Name == s.Name })
		switch {
		case s.Fault != nil:
			return nil, s.Fault
		case s.Nests && s.Name == AnyOp:
			known, err = appendKnown(known, s.Inner, "")
		case s.Nests:
			known, err = appendKnown(known, s.Inner, s.Name)
		case s.Func == nil:
			err = fmt.Errorf("%q is no Go pass; MLIR's own are known already", s.Name)
		case same >= 0 && known[same] != Known{s.Func, anchor}:
			err = fmt.Errorf("two Go passes have the name %q", s.Name)
		case same < 0:
			known, err = append(known, Known{s.Func, anchor}), CheckName("pass", s.Name)
		}
		if err != nil {
			return nil, err
		}
	}
	return known, nil
}

// Resolve makes Go passes of the steps that have a known name.
func Resolve(steps []Step, known []Known) {
	for i := range steps {
		s := &steps[i]
		if s.Nests {
			Resolve(s.Inner, known)
		} else if k := slices.IndexFunc(known, func(k Known) bool { return k.Name == s.Name }); k >= 0 {
			s.Func, s.Anchor = known[k].Func, known[k].Anchor
			s.Run, s.Fault = s.Func.Bind(strings.TrimSuffix(strings.TrimPrefix(s.Options, "{"), "}"))
		}
	}
}
