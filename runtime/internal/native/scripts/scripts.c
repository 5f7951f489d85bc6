#include "scripts.h"

#include <mlir-c/Dialect/IRDL.h>

MlirLogicalResult mlirgoInterpret(MlirOperation payload, MlirOperation entry, bool expensiveChecks) {
  MlirTransformOptions options = mlirTransformOptionsCreate();
  mlirTransformOptionsEnableExpensiveChecks(options, expensiveChecks);
  MlirLogicalResult result = mlirTransformApplyNamedSequence(payload, entry, mlirOperationGetParentOperation(entry), options);
  mlirTransformOptionsDestroy(options);
  return result;
}

#ifdef MLIRGO_PYTHON
// Python's library may lack it.
#pragma weak mlirLoadIRDLDialects
#define HAS_LOADER (mlirLoadIRDLDialects != NULL)
#else
#define HAS_LOADER true
#endif

bool mlirgoCanLoadIRDL(void) { return HAS_LOADER; }

MlirLogicalResult mlirgoLoadIRDL(MlirOperation module) { return mlirLoadIRDLDialects(mlirModuleFromOperation(module)); }
