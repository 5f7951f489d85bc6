package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

func TestTheManualShowsWhatHappens(t *testing.T) {
	read := func(file string) string {
		text, err := os.ReadFile(mlirtest.Path(t, file))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	printed := mlirtest.Stdout(t, main)
	if strings.Count(printed, "toy.transpose %") != 1 || !strings.Contains(printed, "cannot turn [2 3] into [2 3]") {
		t.Errorf("want one transpose left, and the verifier's complaint:\n%s", printed)
	}
	actual := printed + read("examples/dialect/toy/Toy.td")
	for _, page := range []string{"README.md", "docs/own-dialect.md"} {
		blocks := regexp.MustCompile("(?s)```(?:tablegen|mlir|text)\n([^`]*(?:`[^`]+)*)```").FindAllStringSubmatch(read(page), -1)
		shown := 0
		for _, block := range blocks {
			if strings.Contains(block[1], "transpose") {
				if shown++; !strings.Contains(actual, block[1]) {
					t.Errorf("%s shows what the example neither holds nor prints:\n%s", page, block[1])
				}
			}
		}
		if shown == 0 {
			t.Errorf("%s does not show the example", page)
		}
	}
}
