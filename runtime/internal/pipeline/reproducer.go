package pipeline

import (
	"fmt"
	"strings"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
)

// Reproducer returns a file that --run-reproducer takes: IR, and the pipeline to run on it.
func Reproducer(ir, pipeline string, verifyEach bool) string {
	return fmt.Sprintf(`%s

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: %s,
      disable_threading: true,
      verify_each: %t
    }
  }
#-}
`, strings.TrimRight(ir, "\n"), mlirtext.Quote(pipeline), verifyEach)
}
