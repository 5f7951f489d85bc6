// Callgen writes the wrappers and the link flags of the native packages from
// calls.txt, which describes its own syntax. It runs in the folder of that file.
package main

import (
	"fmt"
	"go/format"
	"log"
	"os"
	"path/filepath"
)

func main() {
	log.SetFlags(0)
	text, err := os.ReadFile(listName)
	if err != nil {
		log.Fatal(err)
	}
	files, err := generate(string(text))
	if err != nil {
		log.Fatal(err)
	}
	for name, source := range files {
		if err := os.WriteFile(name, source, 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns the files by their paths.
func generate(text string) (map[string][]byte, error) {
	l, err := parseList(text)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, p := range l.packages {
		sources := map[string]string{"link_gen.go": l.linkFile(p), "platform_gen.go": platformFile(p)}
		if len(p.calls) > 0 {
			sources["calls_gen.go"] = l.callsFile(p)
		}
		for name, source := range sources {
			name = filepath.Join(p.dir, name)
			if files[name], err = format.Source([]byte(source)); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return files, nil
}
