package cpp

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

// The C++ compiler says whether each value is right.
func TestFoldAgreesWithTheCompiler(t *testing.T) {
	source := "#include <cfloat>\n#include <climits>\n#include <cstdint>\n#include <limits>\n" +
		"constexpr double Infinity = std::numeric_limits<double>::infinity();\n"
	for _, code := range []string{
		"1 << 4", "1 << 31", "1L << 40 >> 3", "-1u", "~0u", "~0ULL >> 1", "-7 / 2", "-7 % 2", "-7 / 2u", "-7L / 2u", "010 + 0x10 * 2",
		"-0xFFFFFFFF", "-4294967295", "6 & 3 | 8 ^ 1", "(1 + 2) * 3", "(unsigned)-1 + 1L", "uint8_t(300) << 1", "int64_t{5}",
		"static_cast<int16_t>(70000)", "static_cast<unsigned long>(-1)", "int(2.9)", "1 / 3", "1.0 / 3", "1.f / 3", "0.1f", "1e-5",
		"std::numeric_limits<int64_t>::max()", "std::numeric_limits<int8_t>::min()", "std::numeric_limits<unsigned>::max() - 1",
		"std::numeric_limits<float>::lowest()", "std::numeric_limits<double>::min()", "-std::numeric_limits<float>::infinity()",
		"INT64_MIN + 1", "UINT32_MAX", "SIZE_MAX", "INT_MAX", "FLT_EPSILON",
	} {
		value := Fold(Parse(code))
		if !value.Is(Number) {
			t.Errorf("%s is not folded", code)
			continue
		}
		literal := value.Text
		if !strings.ContainsAny(literal, ".eI") {
			literal += ".0L" // which holds every 64-bit integer
		}
		source += fmt.Sprintf("static_assert((long double)(%s) == %s, %[1]q);\n", code, literal)
	}
	compiler := exec.Command("g++", "-std=c++20", "-fsyntax-only", "-w", "-x", "c++", "-")
	compiler.Stdin = strings.NewReader(source)
	mlirtest.Output(t, compiler)
}

func TestFoldKeepsWhatIsNoConstant(t *testing.T) {
	for code, want := range map[string]string{
		"1 / 0": "(/ 1 0)", "1 << 32": "(<< 1 32)", "1.5 % 2": "(% 1.5 2)", "size_max": "size_max", "f<int>(1 + 1)": `(f["int"] 2)`,
		"::llvm::ArrayRef<int64_t>{3, 2 * 2}": "(3 4)", "SmallVector<int>(3)": `(SmallVector["int"] 3)`, `StringRef("x")`: `"x"`,
	} {
		if got := tree(Fold(Parse(code))); got != want {
			t.Errorf("%s is folded to %s, want %s", code, got, want)
		}
	}
}
