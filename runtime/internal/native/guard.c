#define _GNU_SOURCE // for RTLD_DEFAULT

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#include "guard.h"

// Any other TLS model may allocate on first use, which a signal handler must not.
static __thread __attribute__((tls_model("initial-exec"))) sigjmp_buf *armed;

static struct sigaction earlier[NSIG];

sigjmp_buf *mlirgoArm(sigjmp_buf *resume) {
  sigjmp_buf *outer = armed;
  armed = resume;
  return outer;
}

// glibc sets this before it aborts over a corrupt heap, perhaps with a lock held.
static void **libcComplaint;

static bool isRecoverable(int number, siginfo_t *info, ucontext_t *context) {
  if (sigismember(&context->uc_sigmask, SIGSEGV)) // it interrupts another handler
    return false;
  if (number == SIGABRT)
    return info->si_pid == getpid() && libcComplaint && !*libcComplaint;
  return info->si_code > 0; // not sent by kill
}

static void onFault(int number, siginfo_t *info, void *context) {
  sigjmp_buf *resume = armed;
  if (resume && isRecoverable(number, info, context)) {
    armed = NULL;
    pthread_sigmask(SIG_SETMASK, &((ucontext_t *)context)->uc_sigmask, NULL);
    siglongjmp(*resume, 1);
  }
  // All else is for Go, whose nil checks and crash reports work as ever.
  struct sigaction *next = &earlier[number];
  if (next->sa_handler == SIG_DFL || next->sa_handler == SIG_IGN) {
    sigaction(number, next, NULL);
    raise(number);
  } else if (next->sa_flags & SA_SIGINFO) {
    next->sa_sigaction(number, info, context);
  } else {
    next->sa_handler(number);
  }
}

void mlirgoInstallGuard(void) {
  static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
  libcComplaint = dlsym(RTLD_DEFAULT, "__abort_msg");
  // The flags and the mask are those that Go's own handler needs.
  struct sigaction action = {.sa_sigaction = onFault, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
  sigfillset(&action.sa_mask);
  for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
    sigaction(faults[i], NULL, &earlier[faults[i]]);
    sigaction(faults[i], &action, NULL);
  }
}
