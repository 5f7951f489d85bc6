package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
)

// measureGrowth holds each kind of editing call to linear growth. That would be
// ten times the time, and quadratic a hundred; the limit allows for the larger IR outgrowing the caches.
func measureGrowth(l *lab) (figures []figure, err error) {
	const size, limit = 4000, 20
	command, err := l.built("growth", `go build -o "$out" ./internal/bench/growth`, "")()
	if err != nil {
		return nil, err
	}
	report, err := output(exec.Command(command[0], fmt.Sprint(size)))
	for lines := json.NewDecoder(bytes.NewReader(report)); err == nil && lines.More(); {
		var kind struct {
			Name         string
			Small, Large float64
		}
		err = lines.Decode(&kind)
		figures = append(figures, figure{
			work:     "Ten times the IR: " + kind.Name,
			ours:     fmt.Sprintf("%.0f ms", kind.Large/1e6),
			baseline: fmt.Sprintf("a tenth: %.3g ms", kind.Small/1e6),
		}.atMost(kind.Large/kind.Small, limit))
	}
	return figures, err
}
