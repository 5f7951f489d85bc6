// The whole C++ side of the tally dialect.

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/CAPI/Registration.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/OpImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

#include "gen-dialect-decls.inc"
#define GET_TYPEDEF_CLASSES
#include "gen-typedef-decls.inc"
#define GET_OP_CLASSES
#include "gen-op-decls.inc"

#include "gen-dialect-defs.inc"
#define GET_TYPEDEF_CLASSES
#include "gen-typedef-defs.inc"
#define GET_OP_CLASSES
#include "gen-op-defs.inc"

void tally::TallyDialect::initialize() {
  addTypes<CounterType>();
  addOperations<StartOp, ScopeOp, EndOp>();
}

llvm::LogicalResult tally::StartOp::verify() {
  if (getFrom() > getCounter().getType().getLimit())
    return emitOpError("starts beyond its limit");
  return llvm::success();
}

extern "C" {
MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(Tally, tally);
}
MLIR_DEFINE_CAPI_DIALECT_REGISTRATION(Tally, tally, tally::TallyDialect)
