/* Reports where the server crashed, as library and offset, which stay the same from run to run. */
#include "fuzzer/worker/worker.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <ucontext.h>
#include <unistd.h>

enum { MOST_FRAMES = 40, HANDLER_FRAMES = 2, LONGEST_SYMBOL = 1000 };

/* Not SIGFPE: POCL needs its own handler to survive an integer division by zero. */
static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGABRT, SIGTRAP};

static const char *kernel_folder;

static void send_frame(int signal_number, void *address) {
    Message message = {.kind = MESSAGE_FRAME, .frame = {.signal = (uint64_t)signal_number}};
    Dl_info place;
    if (dladdr(address, &place) && place.dli_fname && !strstr(place.dli_fname, kernel_folder)) {
        const char *slash = strrchr(place.dli_fname, '/');
        message.frame.library = slash ? slash + 1 : place.dli_fname;
        message.frame.offset = (uintptr_t)address - (uintptr_t)place.dli_fbase;
        if (place.dli_sname && strlen(place.dli_sname) < LONGEST_SYMBOL) message.frame.symbol = place.dli_sname;
    }
    channel_send(REPLIES_FD, &message);
}

static void *faulting_instruction(const ucontext_t *context) {
    void *address = NULL;
#if defined(__x86_64__)
    memcpy((void *)&address, &context->uc_mcontext.gregs[REG_RIP], sizeof address);
#elif defined(__aarch64__)
    memcpy((void *)&address, &context->uc_mcontext.pc, sizeof address);
#else
    (void)context;
#endif
    return address;
}

static void on_fatal_signal(int signal_number, siginfo_t *info, void *context) {
    (void)info;
    /* Work-items crash on several threads at once; the first one speaks. */
    static atomic_flag reporting = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&reporting))
        for (;;) pause();

    /* Unwinding through generated code can itself crash, so the first frame goes out before it. */
    void *first = faulting_instruction(context), *frames[MOST_FRAMES];
    if (first) send_frame(signal_number, first);
    int count = backtrace(frames, MOST_FRAMES);
    for (int i = HANDLER_FRAMES + (first != NULL); i < count; i++) send_frame(signal_number, frames[i]);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

void crash_watch(const char *scratch) {
    static char stack[1 << 17];
    if (!kernel_folder) {
        kernel_folder = strrchr(scratch, '/');
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
        void *frame;
        backtrace(&frame, 1); /* loads the unwinder now, while that is safe */
    }
    struct sigaction action = {.sa_sigaction = on_fatal_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < sizeof fatal_signals / sizeof *fatal_signals; i++)
        sigaction(fatal_signals[i], &action, NULL);
}
