// What the C++ twin of each fixture includes.
#ifndef MLIRGO_TWIN_H
#define MLIRGO_TWIN_H

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/TypeSwitch.h>
#include <mlir/Bytecode/BytecodeOpInterface.h>
#include <mlir/Dialect/Traits.h>
#include <mlir/IR/Builders.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/IR/DialectImplementation.h>
#include <mlir/IR/Matchers.h>
#include <mlir/IR/OpImplementation.h>
#include <mlir/IR/PatternMatch.h>
#include <mlir/IR/RegionKindInterface.h>
#include <mlir/Interfaces/CallInterfaces.h>
#include <mlir/Interfaces/CastInterfaces.h>
#include <mlir/Interfaces/ControlFlowInterfaces.h>
#include <mlir/Interfaces/FunctionImplementation.h>
#include <mlir/Interfaces/FunctionInterfaces.h>
#include <mlir/Interfaces/InferTypeOpInterface.h>
#include <mlir/Interfaces/SideEffectInterfaces.h>
#include <mlir/Interfaces/ViewLikeInterface.h>
#include <mlir/Transforms/InliningUtils.h>

// TWIN_MAIN hands a dialect to driver.c. A compiler other than the library's would
// silently disagree with it about traits, so the twin first makes sure that they agree.
#define TWIN_MAIN(Dialect)                                                                                                                 \
  extern "C" bool addTwin(void *address) {                                                                                                 \
    auto *context = static_cast<mlir::MLIRContext *>(address);                                                                             \
    mlir::DialectRegistry registry;                                                                                                        \
    registry.insert<Dialect>();                                                                                                            \
    context->appendDialectRegistry(registry);                                                                                              \
    mlir::OperationName module("builtin.module", context);                                                                                 \
    context->getOrLoadDialect("func");                                                                                                     \
    return module.hasTrait<mlir::OpTrait::IsIsolatedFromAbove>() && module.hasTrait<mlir::OpTrait::SymbolTable>() &&                       \
           mlir::OperationName("func.return", context).hasTrait<mlir::OpTrait::IsTerminator>();                                            \
  }

#endif
