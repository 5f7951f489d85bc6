// The C API returns the dimensions of an op as a struct of dense arrays. These return its fields as an ArrayAttr, or null.
#ifndef MLIRGO_QUERIES_H
#define MLIRGO_QUERIES_H

#include "../mlirgo.h"

#if MLIRGO_MLIR_VERSION >= 21

#include <mlir-c/Dialect/Linalg.h>

static inline MlirAttribute mlirgoListOf(intptr_t count, const MlirAttribute *fields) {
  return fields[0].ptr ? mlirArrayAttrGet(mlirAttributeGetContext(fields[0]), count, fields) : fields[0];
}

static inline MlirAttribute mlirgoContractionDims(MlirOperation op) {
  MlirLinalgContractionDimensions d = mlirLinalgInferContractionDimensions(op);
  return mlirgoListOf(4, (MlirAttribute[]){d.batch, d.m, d.n, d.k});
}

static inline MlirAttribute mlirgoConvolutionDims(MlirOperation op) {
  MlirLinalgConvolutionDimensions d = mlirLinalgInferConvolutionDimensions(op);
  return mlirgoListOf(
      8, (MlirAttribute[]){d.batch, d.outputImage, d.outputChannel, d.filterLoop, d.inputChannel, d.depth, d.strides, d.dilations});
}

#endif

#endif
