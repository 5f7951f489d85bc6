package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"
)

// quietTime is how long a run may take without showing progress.
const quietTime = 500 * time.Millisecond

// A statusLine shows the current step of a long run, on a terminal only.
// It uses no escape sequences, which not every console understands.
type statusLine struct {
	terminal io.Writer
	from     time.Time
	width    int // of the text on the line
}

func newStatusLine(f *os.File) *statusLine {
	s := &statusLine{terminal: io.Discard, from: time.Now().Add(quietTime)}
	if info, err := f.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
		s.terminal = f
	}
	return s
}

func (s *statusLine) show(step string) {
	if time.Now().Before(s.from) {
		return
	}
	text := fmt.Sprintf("mlir-go-gen: %.60s", step)
	fmt.Fprintf(s.terminal, "\r%-*s", s.width, text)
	s.width = len(text)
}

func (s *statusLine) clear() {
	if s.width > 0 {
		fmt.Fprint(s.terminal, "\r"+strings.Repeat(" ", s.width)+"\r")
	}
}
