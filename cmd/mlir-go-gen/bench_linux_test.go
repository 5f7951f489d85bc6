package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

// A cost is what a series of commands took.
type cost struct {
	elapsed time.Duration
	peakMB  float64
}

// run adds a command's cost. Its peak memory is read by GNU time, since a
// child's own figure would include that of this process.
func (c *cost) run(b *testing.B, m *mlirtest.Module, args ...string) {
	timer, err := exec.LookPath("time")
	if err != nil {
		b.Fatal("install GNU time: ", err)
	}
	start := time.Now()
	m.Run(timer, append([]string{"-f", "%M", "-o", "peak"}, args...)...)
	c.elapsed += time.Since(start)
	kilobytes, err := strconv.ParseFloat(strings.TrimSpace(m.Read("peak")), 64)
	if err != nil {
		b.Fatal(err)
	}
	c.peakMB = max(c.peakMB, kilobytes/1024)
}

func withGenerator(b *testing.B) *mlirtest.Module {
	m := mlirtest.NewModule(b)
	m.Go("build", "-o", "generator", mlirtest.ModulePath+"/cmd/mlir-go-gen")
	return m
}

// BenchmarkAllDialects generates every upstream dialect from its dumps, one
// command after another, and compares that with mlir-tblgen's Python back ends.
func BenchmarkAllDialects(b *testing.B) {
	m := withGenerator(b)
	install, tblgen := mlirtest.Install(b), mlirtest.Tool(b, "mlir-tblgen")
	roots, err := install.Roots()
	if err != nil {
		b.Fatal(err)
	}
	dumps := map[string][]string{}
	for dialect, files := range roots {
		for i, file := range files {
			name := fmt.Sprint(dialect, i, ".json")
			m.Write(name, mlirtest.DumpJSON(b, file))
			dumps[dialect] = append(dumps[dialect], name)
		}
	}
	var ours cost
	var python time.Duration
	for b.Loop() {
		out := b.TempDir()
		for dialect, files := range roots {
			ours.run(b, m, append([]string{"./generator", "--dialect", dialect, "--out", filepath.Join(out, dialect)}, dumps[dialect]...)...)
			for _, file := range files {
				args := []string{"--bind-dialect", dialect, "-I", install.IncludeDir(), "-I", filepath.Dir(file), file, "-o", filepath.Join(out, "out.py")}
				start := time.Now()
				m.Run(tblgen, append(args, "--gen-python-op-bindings")...)
				// This one gives up on the enums of a few roots, which only shortens its time.
				_ = m.Command(tblgen, append(args, "--gen-python-enum-bindings")...).Run()
				python += time.Since(start)
			}
		}
	}
	b.ReportMetric(float64(ours.elapsed)/float64(b.N), "ns/op")
	b.ReportMetric(float64(ours.elapsed)/float64(python), "time/mlir-tblgen")
	b.ReportMetric(ours.peakMB, "peak-MB")
}

// BenchmarkTenTimesSPIRV compares the largest upstream dump with one that has
// ten copies of each of its records.
func BenchmarkTenTimesSPIRV(b *testing.B) {
	m := withGenerator(b)
	dump := mlirtest.DumpJSON(b, filepath.Join(mlirtest.Install(b).IncludeDir(), "mlir/Dialect/SPIRV/IR/SPIRVOps.td"))
	m.Write("one.json", dump)
	m.Write("ten.json", multiply(b, dump, 10))
	var one, ten cost
	for b.Loop() {
		one.run(b, m, "./generator", "--out", b.TempDir(), "one.json")
		ten.run(b, m, "./generator", "--out", b.TempDir(), "ten.json")
	}
	b.ReportMetric(float64(ten.elapsed)/float64(b.N), "ns/op")
	b.ReportMetric(float64(ten.elapsed)/float64(one.elapsed), "time/once")
	b.ReportMetric(ten.peakMB/one.peakMB, "memory/once")
	b.ReportMetric(ten.peakMB, "peak-MB")
}

// multiply copies each record of a dump. The copies of an op are new ops.
func multiply(b *testing.B, dump string, times int) string {
	decoder := json.NewDecoder(strings.NewReader(dump))
	decoder.UseNumber()
	var records map[string]any
	if err := decoder.Decode(&records); err != nil {
		b.Fatal(err)
	}
	for name, value := range maps.Clone(records) {
		for i := 1; i < times && name[0] != '!'; i++ {
			record := maps.Clone(value.(map[string]any))
			if mnemonic, ok := record["opName"].(string); ok {
				record["opName"] = fmt.Sprint(mnemonic, "Copy", i)
			}
			records[fmt.Sprint(name, "Copy", i)] = record
		}
	}
	text, err := json.Marshal(records)
	if err != nil {
		b.Fatal(err)
	}
	return string(text)
}
