// All of this package's C++ is one unit, since reading MLIR's headers takes most of the time.

#include "models.h"

#if MLIRGO_HAS_CXX

#include "../asm/steps.h"
#include "../fiber.h"
#include "../generation.h"
#include "../guard.h"

#include <atomic>
#include <bitset>
#include <mutex>

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/ThreadPool.h>
#include <mlir/Bytecode/BytecodeOpInterface.h>
#include <mlir/Dialect/Traits.h>
#include <mlir/IR/DialectImplementation.h>
#include <mlir/IR/PatternMatch.h>
#include <mlir/IR/RegionKindInterface.h>
#include <mlir/Interfaces/CastInterfaces.h>
#include <mlir/Interfaces/ControlFlowInterfaces.h>
#include <mlir/Interfaces/FunctionInterfaces.h>
#include <mlir/Interfaces/InferTypeOpInterface.h>
#include <mlir/Interfaces/SideEffectInterfaces.h>
#include <mlir/Transforms/InliningUtils.h>

extern "C" void mlirgoDoJob(uintptr_t job); // in Go

namespace {

using namespace mlir;

// Each part uses those before it.
// clang-format off
#include "jobs.hpp"
#include "keys.hpp"
#include "model.hpp"
#include "properties.hpp"
#include "script.hpp"
#include "trail.hpp"
#include "op.hpp"
#include "traits.hpp"
#include "symbols.hpp"
#include "interfaces.hpp"
#include "infer.hpp"
#include "nodes.hpp"
#include "dialect.hpp"
// clang-format on

} // namespace

#include "exports.hpp"

#endif
