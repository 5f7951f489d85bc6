#include "parts.h"

#if MLIRGO_HAS_CXX

#include <mlir/IR/Attributes.h>
#include <mlir/IR/Types.h>

using mlir::Attribute;
using mlir::Type;

#if MLIRGO_MLIR_VERSION == 22

#include <mlir/Dialect/LLVMIR/LLVMAttrs.h>

// MLIR rebuilds a variable or a label through a builder that reads its name, and crashes if it has none.
static Attribute replaceInUnnamed(Attribute whole, llvm::ArrayRef<Attribute> parts) {
  using namespace mlir::LLVM;
  using llvm::cast;
  auto file = [&](DIFileAttr old) { return old ? cast<DIFileAttr>(parts[1]) : old; };
  if (auto label = llvm::dyn_cast<DILabelAttr>(whole); label && !label.getName())
    return DILabelAttr::get(whole.getContext(), cast<DIScopeAttr>(parts[0]), {}, file(label.getFile()), label.getLine());
  if (auto variable = llvm::dyn_cast<DILocalVariableAttr>(whole); variable && !variable.getName())
    return DILocalVariableAttr::get(whole.getContext(), cast<DIScopeAttr>(parts[0]), {}, file(variable.getFile()), variable.getLine(),
                                    variable.getArg(), variable.getAlignInBits(),
                                    variable.getType() ? cast<DITypeAttr>(parts.back()) : DITypeAttr(), variable.getFlags());
  return {};
}

#else

// Later versions may give these other parameters, and must still compile.
static Attribute replaceInUnnamed(Attribute, llvm::ArrayRef<Attribute>) { return {}; }

#endif

void mlirgoAttributeParts(MlirAttribute attr, MlirStringCallback write, void *to) {
  auto writePart = [&](Attribute part) {
    const MlirAttribute wrapped{part.getAsOpaquePointer()};
    write(BYTES_OF(wrapped), to);
  };
  Attribute::getFromOpaquePointer(attr.ptr).walkImmediateSubElements(writePart, [](Type) {});
}

MlirAttribute mlirgoReplaceParts(MlirAttribute attr, intptr_t count, const MlirAttribute *parts) {
  const Attribute whole = Attribute::getFromOpaquePointer(attr.ptr);
  llvm::SmallVector<Attribute> attrs;
  for (intptr_t i = 0; i < count; i++)
    attrs.push_back(Attribute::getFromOpaquePointer(parts[i].ptr));
  if (const Attribute replaced = replaceInUnnamed(whole, attrs))
    return {replaced.getAsOpaquePointer()};
  llvm::SmallVector<Type> types;
  whole.walkImmediateSubElements([](Attribute) {}, [&](Type type) { types.push_back(type); });
  return {whole.replaceImmediateSubElements(attrs, types).getAsOpaquePointer()};
}

#endif
