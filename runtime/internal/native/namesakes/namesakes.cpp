#include "namesakes.h"

#if MLIRGO_HAS_CXX

#include "../registry.h"

#include <mutex>
#include <set>

#include <mlir/IR/DialectRegistry.h>
#include <mlir/IR/MLIRContext.h>
#include <mlir/Pass/PassManager.h>

using namespace mlir;

namespace {

// A registry has no way to remove anything. An explicit instantiation may name private members.
auto &dialectsOf(DialectRegistry &);
auto &extensionsOf(DialectRegistry &);
template <auto dialects, auto extensions> struct Opener {
  friend auto &dialectsOf(DialectRegistry &registry) { return registry.*dialects; }
  friend auto &extensionsOf(DialectRegistry &registry) { return registry.*extensions; }
};
template struct Opener<&DialectRegistry::registry, &DialectRegistry::extensions>;

DialectRegistry &unwrap(MlirDialectRegistry registry) { return *static_cast<DialectRegistry *>(registry.ptr); }

// Dialects load others by their C++ class, and MLIR ends the process if two of one name meet.
// Only loading a dialect tells what it needs, so each is first tried in a context of its own.
class Trials {
  std::mutex mutex;
  std::set<std::string, std::less<>> taken, harmless, refused;
  const DialectRegistry &all = unwrap(mlirgoRegistryOfMLIR());
  std::optional<MLIRContext> context; // has all the harmless, since an extension may wait for several

public:
  void take(StringRef name) {
    std::lock_guard lock(mutex);
    taken.emplace(name);
    harmless.clear();
    context.reset();
  }

  bool isTaken(StringRef name) {
    std::lock_guard lock(mutex);
    return taken.count(name);
  }

  bool allows(StringRef name) {
    std::lock_guard lock(mutex);
    if (harmless.count(name) || refused.count(name))
      return harmless.count(name);
    if (!context) {
      context.emplace(all, MLIRContext::Threading::DISABLED);
      for (const std::string &earlier : harmless)
        context->getOrLoadDialect(earlier);
    }
    context->getOrLoadDialect(name);
    bool clashes = llvm::any_of(taken, [&](const std::string &other) { return context->getLoadedDialect(other); });
    (clashes ? refused : harmless).emplace(name);
    if (clashes)
      context.reset();
    return !clashes;
  }

  // isMLIRs tells upstream's dialect from the one that has taken its name.
  bool isMLIRs(const std::string &name, TypeID id) const {
    auto &dialects = dialectsOf(const_cast<DialectRegistry &>(all));
    auto found = dialects.find(name);
    return found != dialects.end() && found->second.first == id;
  }
};

Trials &trials() {
  static auto *const trials = new Trials;
  return *trials;
}

void leaveOutTaken(DialectRegistry &registry) {
  auto isTaken = [](StringRef name) { return trials().isTaken(name); };
  // An extension goes by name, and would take the user's dialect for upstream's.
  extensionsOf(registry).remove_if([&](auto &entry) { return llvm::any_of(entry.second->getRequiredDialects(), isTaken); });
  auto &dialects = dialectsOf(registry);
  for (auto entry = dialects.begin(); entry != dialects.end();) {
    DialectAllocatorFunction &allocate = entry->second.second;
    allocate = [name = entry->first, load = allocate](MLIRContext *context) { return trials().allows(name) ? load(context) : nullptr; };
    entry = isTaken(entry->first) ? dialects.erase(entry) : std::next(entry);
  }
}

} // namespace

void mlirgoTakeName(MlirStringRef name) { trials().take({name.data, name.length}); }

MlirDialectRegistry mlirgoRegistryWithoutTaken(void) {
  MlirDialectRegistry registry = mlirgoRegistryOfMLIR();
  leaveOutTaken(unwrap(registry));
  mlirgoRegisterProject(registry);
  return registry;
}

void mlirgoRegisterWithoutTaken(MlirContext context, void (*add)(MlirContext)) {
  MLIRContext scratch(MLIRContext::Threading::DISABLED);
  add({&scratch});
  DialectRegistry added;
  scratch.getDialectRegistry().appendTo(added);
  leaveOutTaken(added);
  static_cast<MLIRContext *>(context.ptr)->appendDialectRegistry(added);
}

void mlirgoMissingForPasses(uintptr_t manager, MlirStringCallback write, void *to) {
  DialectRegistry needed;
  reinterpret_cast<PassManager *>(manager)->getDependentDialects(needed);
  for (auto &[name, entry] : dialectsOf(needed))
    if (trials().isMLIRs(name, entry.first) && !trials().allows(name))
      return write({name.data(), name.size()}, to);
}

#endif
