package names

import "testing"

func TestSpellings(t *testing.T) {
	for _, test := range []struct {
		spell func(string) string
		want  map[string]string
	}{
		{PackageName, map[string]string{
			"arm_sme": "armsme", "func": "funcops", "complex": "complexops", "math": "mathops", "builtin": "builtinops",
			"main": "mainops", "My-Dialect": "mydialect", "3d": "x3d", "..": "x",
		}},
		{FileStem, map[string]string{"arm_sme": "arm_sme", "../A.b": "a_b", "_": "x"}},
		{Camel, map[string]string{"op_bundle_sizes": "OpBundleSizes", "volatile_": "Volatile_", "inA": "InA", "_1": "X1", "é": "X_"}},
		{caseSuffix, map[string]string{"slt": "Slt", "not_atomic": "NotAtomic", "NON_TRANSPOSE": "NON_TRANSPOSE", "V_1_0": "V_1_0", "and_": "And_"}},
		{Unexported, map[string]string{"AddIOp": "addIOp", "GPUFunc": "gpuFunc", "ID": "id", "X2d": "x2d"}},
	} {
		for name, want := range test.want {
			if got := test.spell(name); got != want {
				t.Errorf("%q gives %q, want %q", name, got, want)
			}
		}
	}
}
