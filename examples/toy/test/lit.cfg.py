"""The lit suite of toy and toy-opt, which must be on the PATH. "make test-lit" runs it."""

import lit.formats

# lit defines these before it runs this file.
config = globals()["config"]
params: dict[str, str] = globals()["lit_config"].params

config.name = "toy"
config.suffixes = [".mlir", ".test", ".toy"]
config.test_format = lit.formats.ShTest()
config.test_exec_root = params.get("output")
