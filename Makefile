# Each verb installs what it needs, and says so first. To use an MLIR other
# than Debian's 22, set MLIRGO_LLVM to its prefix.

WITH_MLIR := scripts/with-mlir.sh

.PHONY: apidiff bench help demo test test-lit test-safety soak sweep test-python test-static test-versions twins corpus corpus-analysis corpus-syntax corpus-opt lint generate clean

help: ## List the verbs
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-14s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

demo: ## Generate a package from an upstream dialect, build IR with it, and run a small compiler
	@$(WITH_MLIR) scripts/demo.sh

test: ## Run the tests
	@scripts/install-gdb.sh
	$(WITH_MLIR) go test ./...
	@$(MAKE) --no-print-directory test-lit test-safety test-python

test-lit: ## Run the lit suite of examples/toy
	@$(WITH_MLIR) scripts/test-lit.sh

test-safety: ## Test misuse with freed memory overwritten, GOGC=1, -race and cgocheck2
	@$(WITH_MLIR) scripts/test-safety.sh

soak: ## Run the safety tests at full length: a million calls, and more
	@$(WITH_MLIR) scripts/soak.sh

sweep: ## Run every op through the default lowering, and every library name through the JIT
	@MLIRGO_SWEEP=1 $(WITH_MLIR) go test -count=1 -timeout 1h -v ./runtime/internal/sweep

test-python: ## Test Python interop, and the runtime on MLIR 19
	@$(WITH_MLIR) scripts/test-python.sh

test-static: ## Test static and lean programs, a build tree and a project's library
	@$(WITH_MLIR) go test -tags static -v -timeout 30m -bench Lean ./internal/linkage

test-versions: ## Test the runtime and the generator on MLIR 20 and 21; VERSIONS=22.1.0 tests a build by GCC
	@$(WITH_MLIR) scripts/test-versions.sh $(VERSIONS)

twins: ## Compare dialects written in Go with their C++ twins; UPDATE=1 records the answers
	@$(WITH_MLIR) go test ./internal/twins -count=1 -live $(if $(UPDATE),-update)

corpus: ## Rebuild the .mlir files under $MLIRGO_CORPUS through the typed getters and builders
	@$(WITH_MLIR) go run ./internal/opcheck "$${MLIRGO_CORPUS:?set MLIRGO_CORPUS to a folder of .mlir files}"

corpus-syntax: ## Generate upstream's dialects with --link=go, and compare their syntax on $MLIRGO_CORPUS
	@$(WITH_MLIR) go run ./internal/syntaxcheck "$${MLIRGO_CORPUS:?set MLIRGO_CORPUS to a folder of .mlir files}"

corpus-opt: ## Compare a tool made with opt.Main with mlir-opt, on the .mlir files under $MLIRGO_CORPUS
	@MLIRGO_CORPUS="$$(realpath "$${MLIRGO_CORPUS:?set MLIRGO_CORPUS to a folder of .mlir files}")" && export MLIRGO_CORPUS && \
		$(WITH_MLIR) go test -count=1 -timeout 1h -v -run Corpus ./runtime/opt

corpus-analysis: ## Compare effects, constants, dominance and more with C++ on the .mlir files under $MLIRGO_CORPUS
	@$(WITH_MLIR) go test ./internal/twins -count=1 -v -run OfACorpus -corpus "$$(realpath "$${MLIRGO_CORPUS:?set MLIRGO_CORPUS to a folder of .mlir files}")"

bench: ## Measure speed beside C, Python and mlir-tblgen; ROWS=... picks rows
	@$(WITH_MLIR) scripts/bench.sh $(if $(UPDATE),-page docs/performance.md) $(ROWS)

lint: ## Check the Go, C++, Python and shell code
	@$(WITH_MLIR) scripts/lint.sh

generate: ## Regenerate dialects/ from MLIR 22
	@$(WITH_MLIR) scripts/generate.sh

apidiff: ## Fail if the API breaks that of BASE=COMMIT
	@$(WITH_MLIR) scripts/apidiff.sh $(BASE)

clean: ## Remove what the other verbs built
	rm -rf bin build
