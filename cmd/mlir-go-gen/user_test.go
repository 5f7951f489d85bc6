package main

// These tests do what a user does, in modules outside the repository.

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

func wantAll(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("the output lacks %q:\n%s", want, got)
		}
	}
}

func TestLinkHandle(t *testing.T) {
	t.Parallel()
	m := mlirtest.NewModule(t)
	m.Copy(mlirtest.Path(t, "testdata/user/handle"))
	mlirtest.BuildTally(m)

	m.Go("generate", "./...")
	wantAll(t, m.Go("run", "."),
		"parsed: 3 !tally.counter<10>",
		"tally.start at 5 : !tally.counter<10>",
		"refused:", "main.go", "starts beyond its limit",
		"ends with: tally.end")
	m.Lint()
}

func TestImportsBetweenPackages(t *testing.T) {
	t.Parallel()
	m := mlirtest.NewModule(t)
	m.Copy(mlirtest.Path(t, "testdata/user/imports"))
	m.Go("generate", "./...")
	wantAll(t, mlirtest.Opt(t, m.Go("run", "."), "--allow-unregistered-dialect"),
		`%0 = "base.blank"() : () -> !base.canvas<3>`,
		`"ext.paint"(%0)`, "#base.size<4>", "#base<color green>", "#arith.fastmath<nnan>")
	m.Lint()
}

// TestInstall fetches the module as a user would, from a git repository and
// from a proxy's zip file, both of which it makes.
func TestInstall(t *testing.T) {
	t.Parallel()
	release := module.Version{Path: mlirtest.ModulePath, Version: "v0.0.1"}
	host := mlirtest.NewBareModule(t)
	publish(t, host, release)

	// Dependencies come from the real module cache, which must not learn of
	// this release.
	host.Go("-C", mlirtest.Path(t, "."), "mod", "download")
	downloads := "file://" + filepath.Join(strings.TrimSpace(host.Go("env", "GOMODCACHE")), "cache/download")
	modCache := t.TempDir()

	for name, env := range map[string][]string{
		"git": {
			"GOPROXY=" + downloads, "GONOPROXY=" + release.Path, "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
			"GIT_CONFIG_KEY_0=url.file://" + host.Path("clone") + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + release.Path,
		},
		"zip": {"GOPROXY=file://" + host.Path("proxy") + "," + downloads, "GONOPROXY=none"},
	} {
		t.Run(name, func(t *testing.T) {
			m := mlirtest.NewBareModule(t)
			m.Env = append(append(m.Env, env...), "GOMODCACHE="+modCache, "GOSUMDB=off")
			defer m.Go("clean", "-modcache")
			m.Copy(mlirtest.Path(t, "testdata/user/installed"))

			m.Go("get", "-tool", release.Path+"/cmd/mlir-go-gen@"+release.Version)
			m.Go("generate", "./...")
			wantAll(t, mlirtest.Opt(t, m.Go("run", "."), "--allow-unregistered-dialect"),
				`%0 = "toy.constant"()`, "1.500000e+00", `"toy.print"(%0) : (f64) -> ()`)
			wantAll(t, m.Generate("--version"), release.Version)
		})
	}
}

// TestOldRuntime builds code that asks for a level that the runtime lacks.
func TestOldRuntime(t *testing.T) {
	t.Parallel()
	m := mlirtest.NewModule(t)
	m.Copy(mlirtest.Path(t, "testdata/user/installed"))
	m.Go("generate", "./...")
	m.Lint()
	const file = "toy/toy_ops_gen.go"
	m.Write(file, regexp.MustCompile(`(mlirimpl\.Upgrade\w+V)\d+`).ReplaceAllString(m.Read(file), "${1}999"))
	printed, err := m.Command("go", "build", "./toy").CombinedOutput()
	if err == nil {
		t.Error("the package compiled")
	}
	wantAll(t, string(printed), "undefined: mlirimpl.UpgradeMlirgoIfUndefinedV999")
}

// publish puts the working tree in host, as a module proxy under "proxy" and as
// a git repository under "clone".
func publish(t *testing.T, host *mlirtest.Module, release module.Version) {
	var archive strings.Builder
	if err := zip.CreateFromDir(&archive, release, mlirtest.Path(t, ".")); err != nil {
		t.Fatal(err)
	}
	files := "proxy/" + release.Path + "/@v/" + release.Version
	host.Write(files+".zip", archive.String())
	if err := zip.Unzip(host.Path("clone"), release, host.Path(files+".zip")); err != nil {
		t.Fatal(err)
	}
	// In a linked worktree this is a file, which would lead git to the real repository.
	if err := os.RemoveAll(host.Path("clone/.git")); err != nil {
		t.Fatal(err)
	}
	host.Write(files+".mod", host.Read("clone/go.mod"))
	host.Write(files+".info", fmt.Sprintf(`{"Version":%q}`, release.Version))

	host.Env = append(host.Env, "GIT_CONFIG_GLOBAL="+os.DevNull)
	for _, args := range []string{"init -q", "add -A -f", "commit -q -m release", "tag " + release.Version} {
		host.Run("git", strings.Fields("-C clone -c user.name=test -c user.email=test@example.com "+args)...)
	}
}

// unoptimized makes another target's standard library compile sooner.
const unoptimized = "-gcflags=all=-N -l -dwarf=false"

func TestGeneratorNeedsNoCgoOrMLIR(t *testing.T) {
	t.Parallel()
	const command = mlirtest.ModulePath + "/cmd/mlir-go-gen"
	m := mlirtest.NewModule(t)
	m.Env = append(m.Env, "CGO_ENABLED=0")
	if deps := m.Go("list", "-deps", command); strings.Contains(deps, mlirtest.ModulePath+"/runtime") {
		t.Errorf("the generator imports the runtime:\n%s", deps)
	}
	m.Go("build", "-o", "generator", command)
	m.Write("toy.json", mlirtest.DumpJSON(t, mlirtest.Path(t, "testdata/user/installed/toy/ToyOps.td")))
	generate := m.Command(m.Path("generator"), "--out", "toy", "toy.json")
	generate.Env = []string{"MLIRGO_LLVM=" + m.Path("absent")}
	mlirtest.Output(t, generate)
	wantAll(t, m.Read("toy/toy_ops_gen.go"), "func NewPrintOp(")

	for _, target := range [][]string{{"GOOS=darwin", "GOARCH=arm64"}, {"GOOS=windows", "GOARCH=amd64"}} {
		build := m.Command("go", "build", unoptimized, "-o", os.DevNull, command)
		build.Env = append(build.Env, target...)
		mlirtest.Output(t, build)
	}
}

func TestUnsupportedBuildsSayWhy(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ setting, want string }{{"GOOS=linux", "needs cgo"}, {"GOOS=darwin GOARCH=arm64", "only on Linux"}} {
		m := mlirtest.NewModule(t)
		m.Env = append(append(m.Env, "CGO_ENABLED=0"), strings.Fields(c.setting)...)
		args := []string{"build", mlirtest.ModulePath + "/runtime/...", mlirtest.ModulePath + "/dialects/arith"}
		if c.setting != "GOOS=linux" {
			args = slices.Insert(args, 1, unoptimized)
		}
		printed, err := m.Command("go", args...).CombinedOutput()
		if lines := strings.Split(strings.TrimSpace(string(printed)), "\n"); err == nil || len(lines) != 2 || !strings.Contains(lines[1], c.want) {
			t.Errorf("%s: got %v:\n%s", c.setting, err, printed)
		}
	}
}
