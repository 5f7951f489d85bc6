#include "attributes.h"

#define NAME_IF(test, name)                                                    \
  if (test)                                                                    \
  return mlirStringRefCreateFromCString(name)

MlirStringRef mlirgoBuiltinTypeName(MlirType type) {
#define CLASS(Name) NAME_IF(mlirTypeIsA##Name(type), #Name)
  CLASS(Integer);
  CLASS(Index);
  CLASS(Float);
  CLASS(None);
  CLASS(Complex);
  CLASS(Vector);
  CLASS(RankedTensor);
  CLASS(UnrankedTensor);
  CLASS(MemRef);
  CLASS(UnrankedMemRef);
  CLASS(Tuple);
  CLASS(Function);
#undef CLASS
  return mlirStringRefCreate("", 0);
}

MlirStringRef mlirgoBuiltinAttributeName(MlirAttribute attr) {
#define CLASS(Name) NAME_IF(mlirAttributeIsA##Name(attr), #Name)
  CLASS(Integer);
  CLASS(Float);
  CLASS(String);
  CLASS(SymbolRef);
  CLASS(Type);
  CLASS(Unit);
  CLASS(Array);
  CLASS(Dictionary);
  CLASS(DenseElements);
  CLASS(SparseElements);
  CLASS(DenseResourceElements);
  CLASS(AffineMap);
  CLASS(IntegerSet);
  CLASS(StridedLayout);
  CLASS(Location);
#undef CLASS
  NAME_IF(mlirTypeIDEqual(mlirAttributeGetTypeID(attr), mlirDenseArrayAttrGetTypeID()), "DenseArray");
  return mlirStringRefCreate("", 0);
}

int mlirgoAffineKind(MlirAffineExpr expr) {
  static bool (*const is[])(MlirAffineExpr) = {
      mlirAffineExprIsADim, mlirAffineExprIsASymbol, mlirAffineExprIsAConstant, mlirAffineExprIsAAdd,
      mlirAffineExprIsAMul, mlirAffineExprIsAMod, mlirAffineExprIsAFloorDiv};
  size_t kind = 0;
  while (kind < sizeof is / sizeof *is && !is[kind](expr))
    kind++;
  return kind;
}

// Each of MLIR's getters asserts the signedness of the type.
uint64_t mlirgoIntegerBits(MlirAttribute attr) {
  MlirType type = mlirAttributeGetType(attr);
  if (!mlirTypeIsAInteger(type))
    return mlirIntegerAttrGetValueInt(attr);
  unsigned width = mlirIntegerTypeGetWidth(type);
  if (width == 0)
    return 0;
  uint64_t bits = mlirIntegerTypeIsUnsigned(type) ? mlirIntegerAttrGetValueUInt(attr)
                  : mlirIntegerTypeIsSigned(type) ? (uint64_t)mlirIntegerAttrGetValueSInt(attr)
                                                  : (uint64_t)mlirIntegerAttrGetValueInt(attr);
  return bits & UINT64_MAX >> (64 - width);
}

void mlirgoDictionaryEntry(MlirAttribute dictionary, intptr_t index, MlirNamedAttribute *entry) {
  *entry = mlirDictionaryAttrGetElement(dictionary, index);
}

static MlirAttribute newBoolArray(MlirContext context, intptr_t count, const bool *values) {
  int *ints = mlirgoAllocate(count * sizeof *ints);
  for (intptr_t i = 0; i < count; i++)
    ints[i] = values[i];
  MlirAttribute array = mlirDenseBoolArrayGet(context, count, ints);
  free(ints);
  return array;
}

MlirAttribute mlirgoNewDenseArray(MlirContext context, int kind, intptr_t count, const void *data) {
  switch (kind) {
  case MLIRGO_ARRAY_BOOL: return newBoolArray(context, count, data);
  case MLIRGO_ARRAY_I8: return mlirDenseI8ArrayGet(context, count, data);
  case MLIRGO_ARRAY_I16: return mlirDenseI16ArrayGet(context, count, data);
  case MLIRGO_ARRAY_I32: return mlirDenseI32ArrayGet(context, count, data);
  case MLIRGO_ARRAY_I64: return mlirDenseI64ArrayGet(context, count, data);
  case MLIRGO_ARRAY_F32: return mlirDenseF32ArrayGet(context, count, data);
  default: return mlirDenseF64ArrayGet(context, count, data);
  }
}

int mlirgoDenseArrayKind(MlirAttribute array) {
  return mlirAttributeIsADenseI64Array(array)    ? MLIRGO_ARRAY_I64
         : mlirAttributeIsADenseI32Array(array)  ? MLIRGO_ARRAY_I32
         : mlirAttributeIsADenseBoolArray(array) ? MLIRGO_ARRAY_BOOL
         : mlirAttributeIsADenseI8Array(array)   ? MLIRGO_ARRAY_I8
         : mlirAttributeIsADenseI16Array(array)  ? MLIRGO_ARRAY_I16
         : mlirAttributeIsADenseF32Array(array)  ? MLIRGO_ARRAY_F32
         : mlirAttributeIsADenseF64Array(array)  ? MLIRGO_ARRAY_F64
                                                 : MLIRGO_ARRAY_OTHER;
}

void mlirgoCopyDenseArray(MlirAttribute array, intptr_t first, intptr_t count, void *to) {
  int kind = mlirgoDenseArrayKind(array);
  for (intptr_t i = 0; i < count; i++)
    switch (kind) {
    case MLIRGO_ARRAY_BOOL: ((bool *)to)[i] = mlirDenseBoolArrayGetElement(array, first + i); break;
    case MLIRGO_ARRAY_I8: ((int8_t *)to)[i] = mlirDenseI8ArrayGetElement(array, first + i); break;
    case MLIRGO_ARRAY_I16: ((int16_t *)to)[i] = mlirDenseI16ArrayGetElement(array, first + i); break;
    case MLIRGO_ARRAY_I32: ((int32_t *)to)[i] = mlirDenseI32ArrayGetElement(array, first + i); break;
    case MLIRGO_ARRAY_I64: ((int64_t *)to)[i] = mlirDenseI64ArrayGetElement(array, first + i); break;
    case MLIRGO_ARRAY_F32: ((float *)to)[i] = mlirDenseF32ArrayGetElement(array, first + i); break;
    case MLIRGO_ARRAY_F64: ((double *)to)[i] = mlirDenseF64ArrayGetElement(array, first + i); break;
    }
}

// The C API's own constructor would take four bytes for each, and MLIR a fifth.
MlirAttribute mlirgoNewDenseBools(MlirType type, intptr_t count, const bool *values) {
#if MLIRGO_MLIR_VERSION > 22 // which no longer packs them
  return mlirDenseElementsAttrRawBufferGet(type, count, values);
#else
  if (count > 0 && !memchr(values, !values[0], count))
    return mlirDenseElementsAttrSplatGet(type, mlirIntegerAttrGet(mlirShapedTypeGetElementType(type), values[0]));
  unsigned char *bits = calloc(count / 8 + 1, 1);
  if (!bits)
    return (MlirAttribute){0};
  for (intptr_t i = 0; i < count; i++)
    bits[i / 8] |= values[i] << i % 8;
  MlirAttribute dense = mlirDenseElementsAttrRawBufferGet(type, (count + 7) / 8, bits);
  free(bits);
  return dense;
#endif
}

MlirAttribute mlirgoNewDenseStrings(MlirType type, MlirStringRef joined, intptr_t count, const int64_t *lengths) {
  MlirStringRef *strings = malloc((count + 1) * sizeof *strings);
  if (!strings)
    return (MlirAttribute){0};
  const char *text = joined.length ? joined.data : "";
  for (intptr_t i = 0; i < count; text += lengths[i++])
    strings[i] = mlirStringRefCreate(text, lengths[i]);
  MlirAttribute dense = mlirDenseElementsAttrStringGet(type, count, strings);
  free(strings);
  return dense;
}

static void freeBlob(void *blob, const void *data, size_t size, size_t alignment) { free(blob); }

MlirAttribute mlirgoNewResource(MlirType type, MlirStringRef name, size_t size, const void *data, size_t alignment) {
  void *blob = malloc(size + 1);
  if (!blob)
    return (MlirAttribute){0};
  if (size > 0)
    memcpy(blob, data, size);
  return mlirUnmanagedDenseResourceElementsAttrGet(type, name, blob, size, alignment, false, freeBlob, blob);
}

bool mlirgoHoldsStrings(MlirAttribute dense) {
  return !mlirTypeIDEqual(mlirAttributeGetTypeID(dense), mlirDenseIntOrFPElementsAttrGetTypeID());
}

void mlirgoCopyDenseBytes(MlirAttribute dense, size_t size, void *to) {
  if (size > 0)
    memcpy(to, mlirDenseElementsAttrGetRawData(dense), size);
}

void mlirgoCopyDenseBools(MlirAttribute dense, intptr_t count, bool *to) {
  for (intptr_t i = 0; i < count; i++)
    to[i] = mlirDenseElementsAttrGetBoolValue(dense, i);
}

typedef struct {
  char *data;
  size_t length, capacity;
} Room;

static void fill(MlirStringRef part, void *userData) {
  Room *room = userData;
  if (part.length && room->length + part.length <= room->capacity)
    memcpy(room->data + room->length, part.data, part.length);
  room->length += part.length;
}

size_t mlirgoResourceBytecode(MlirAttribute resource, size_t capacity, char *to) {
  MlirModule module = mlirModuleCreateEmpty(mlirLocationUnknownGet(mlirAttributeGetContext(resource)));
  MlirOperation op = mlirModuleGetOperation(module);
  mlirOperationSetDiscardableAttributeByName(op, mlirStringRefCreateFromCString("builtin.data"), resource);
  Room room = {to, 0, capacity};
  mlirOperationWriteBytecode(op, fill, &room);
  mlirModuleDestroy(module);
  return room.length;
}
