// MLIR knows a trait by its name as the compiler spells it, and two compilers differ:
//   clang  mlir::OpTrait::IsTerminator<Empty>
//   GCC    mlir::OpTrait::IsTerminator<mlir::TypeID::get<mlir::OpTrait::IsTerminator>()::Empty>
// So a dialect from one would silently have no traits for an MLIR from the other. This file stands
// in front of the function that turns names into TypeIDs, and respells them as the library does.

#define _GNU_SOURCE // for memmem, asprintf and RTLD_NEXT
#include "mlirgo.h"

#if defined(MLIRGO_ARCHIVES) || defined(MLIRGO_BUILT_BY_CLANG) || defined(MLIRGO_BUILT_BY_GCC)

#include <dlfcn.h>
#include <pthread.h>
#include <search.h>
#include <stdio.h>

// This is mlir::detail::FallbackTypeIDResolver::registerImplicitTypeID(llvm::StringRef).
#define SYMBOL "_ZN4mlir6detail22FallbackTypeIDResolver22registerImplicitTypeIDEN4llvm9StringRefE"
typedef MlirTypeID Resolver(MlirStringRef name);

#ifdef MLIRGO_ARCHIVES // which are linked with --wrap
Resolver mlirgoResolveTypeID __asm__("__wrap_" SYMBOL);
Resolver mlirgoLibraryResolver __asm__("__real_" SYMBOL);
static Resolver *libraryResolver(void) { return mlirgoLibraryResolver; }
#else // the program's definition wins over that of a shared library
__attribute__((visibility("default"))) Resolver mlirgoResolveTypeID __asm__(SYMBOL);
static Resolver *libraryResolver(void) {
  static Resolver *_Atomic next;
  if (!next)
    next = (Resolver *)dlsym(RTLD_NEXT, SYMBOL);
  return next;
}
#endif

static bool endsWith(MlirStringRef text, const char *suffix) {
  size_t n = strlen(suffix);
  return text.length >= n && memcmp(text.data + text.length - n, suffix, n) == 0;
}

// respelt returns a new string with the library's spelling, or null if name has it or is not a trait's.
static char *respelt(MlirStringRef name) {
  char *text = NULL;
#ifdef MLIRGO_BUILT_BY_GCC
  static const char end[] = "<Empty>";
  int length = (int)(name.length - strlen(end));
  if (!endsWith(name, end) || asprintf(&text, "%.*s<mlir::TypeID::get<%.*s>()::Empty>", length, name.data, length, name.data) < 0)
    return NULL;
#else
  static const char argument[] = "<mlir::TypeID::get<";
  const char *start = endsWith(name, ">()::Empty>") ? memmem(name.data, name.length, argument, strlen(argument)) : NULL;
  if (!start || asprintf(&text, "%.*s<Empty>", (int)(start - name.data), name.data) < 0)
    return NULL;
#endif
  return text;
}

static int compare(const void *a, const void *b) { return strcmp(a, b); }

// kept returns the one lasting copy of text, which it takes over. MLIR does not copy names.
static const char *kept(char *text) {
  static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  static void *all;
  pthread_mutex_lock(&mutex);
  char **entry = tsearch(text, &all, compare);
  char *first = entry ? *entry : text;
  pthread_mutex_unlock(&mutex);
  if (first != text)
    free(text);
  return first;
}

MlirTypeID mlirgoResolveTypeID(MlirStringRef name) {
  char *text = respelt(name);
  if (text) {
    name.length = strlen(text);
    name.data = kept(text);
  }
  return libraryResolver()(name);
}

#endif
