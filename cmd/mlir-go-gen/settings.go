package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
)

// settingNames are the flags that a file may hold: those of which a project needs many.
var settingNames = []string{"format", "rename", "import", "handle"}

// A settingsFile is a flag that sets other flags, from a file that has one on each line.
type settingsFile struct{ cmd *cobra.Command }

func (settingsFile) String() string { return "" }
func (settingsFile) Type() string   { return "FILE" }

func (s settingsFile) Set(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return errors.Unwrap(err)
	}
	text := strings.TrimPrefix(string(data), "\ufeff")
	if strings.ContainsRune(text, 0) {
		return errors.New("it is not text in UTF-8")
	}
	var errs []error
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		if err := s.setLine(line); err != nil {
			errs = append(errs, fmt.Errorf("%s:%d: %w", path, i+1, err))
		}
	}
	return errors.Join(errs...)
}

func (s settingsFile) setLine(line string) error {
	line = strings.TrimPrefix(line, "--")
	end := strings.IndexFunc(line, func(r rune) bool { return r == '=' || unicode.IsSpace(r) })
	if end < 0 || !slices.Contains(settingNames, line[:end]) {
		return fmt.Errorf("a line must be one of %s, then a space and that flag's value", strings.Join(settingNames, ", "))
	}
	flag := s.cmd.Flags().Lookup(line[:end])
	if flag == nil {
		return fmt.Errorf("%s takes no --%s", s.cmd.Name(), line[:end])
	}
	return flag.Value.Set(strings.TrimSpace(line[end+1:]))
}
