// All of this package's C++ is one unit, since reading MLIR's headers takes most of the time.

#include "tool.h"

#if MLIRGO_HAS_CXX

#include "../fiber.h"
#include "../guard.h"
#include "../registry.h"

#include <deque>

#include <llvm/Support/SourceMgr.h>
#include <mlir-c/RegisterEverything.h>
#include <mlir/Bytecode/BytecodeWriter.h>
#include <mlir/Debug/Counter.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Pass/PassInstrumentation.h>
#include <mlir/Pass/PassManager.h>
#include <mlir/Support/Timing.h>
#include <mlir/Tools/ParseUtilities.h>
#include <mlir/Tools/mlir-opt/MlirOptMain.h>

using namespace mlir;

namespace {

StringRef text(MlirStringRef s) { return {s.data, s.length}; }
MlirStringRef lend(StringRef s) { return {s.data(), s.size()}; }
MLIRContext *unwrap(MlirContext context) { return static_cast<MLIRContext *>(context.ptr); }
Operation *unwrap(MlirOperation op) { return static_cast<Operation *>(op.ptr); }
Location unwrap(MlirLocation at) { return Location::getFromOpaquePointer(at.ptr); }

// CallbackStream writes to an MlirStringCallback.
class CallbackStream final : public raw_ostream {
  MlirStringCallback callback;
  void *to;
  uint64_t written = 0;

  void write_impl(const char *data, size_t size) override {
    callback({data, size}, to);
    written += size;
  }
  uint64_t current_pos() const override { return written; }

public:
  CallbackStream(MlirStringCallback write, void *userData) : callback(write), to(userData) {}
  ~CallbackStream() override { flush(); }
};

} // namespace

// Each part uses those before it.
// clang-format off
#include "passes.hpp"
#include "flags.hpp"
#include "parts.hpp"
// clang-format on

#endif
