#ifndef MLIRGO_PYTHON

#include "machine.h"

#include <memory>

#include <llvm/Config/llvm-config.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Target/TargetMachine.h>

namespace {

std::unique_ptr<llvm::MCSubtargetInfo> describe(LLVMTargetRef target, const char *triple) {
#if LLVM_VERSION_MAJOR >= 22
  const llvm::Triple name(triple);
#else
  const llvm::StringRef name(triple);
#endif
  return std::unique_ptr<llvm::MCSubtargetInfo>(reinterpret_cast<const llvm::Target *>(target)->createMCSubtargetInfo(name, "", ""));
}

} // namespace

bool mlirgoKnowsCPU(LLVMTargetRef target, const char *triple, const char *cpu) {
  auto info = describe(target, triple);
  return info && info->isCPUStringValid(cpu);
}

bool mlirgoKnowsFeature(LLVMTargetRef target, const char *triple, const char *name, size_t length) {
  if (auto info = describe(target, triple))
    for (const auto &feature : info->getAllProcessorFeatures())
      if (llvm::StringRef(name, length) == feature.Key)
        return true;
  return false;
}

void mlirgoSetMachineOptions(LLVMTargetMachineRef machine, bool forJIT) {
  auto *own = reinterpret_cast<llvm::TargetMachine *>(machine);
  own->Options.UseInitArray = true;
  own->Options.EmulatedTLS = forJIT || own->getTargetTriple().hasDefaultEmulatedTLS();
}

#endif
