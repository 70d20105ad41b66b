/* What each fault of faults.def does. */
#include "tests/driver/faulty.h"

#include <assert.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { MANY_TRIPS = 2000, FLOOD_BYTES = 16 << 20, BITE_BYTES = 16 << 20, MOST_DESCRIPTORS = 64 };

/* Each crash has a function of its own, as a real driver's would. */
#define CRASH_SITE(name)                                                                                               \
    void name(void);                                                                                                   \
    __attribute__((noinline)) void name(void) {                                                                        \
        static const char *volatile *volatile nowhere;                                                                 \
        *nowhere = #name; /* NOLINT(clang-analyzer-core.NullDereference) */                                            \
    }
CRASH_SITE(faulty_probe_hardware)
CRASH_SITE(faulty_lower_loop)
CRASH_SITE(faulty_link_kernels)
CRASH_SITE(faulty_rebind_constants)
CRASH_SITE(faulty_reset_watchdog)
CRASH_SITE(faulty_schedule_multiply)

static unsigned builds, leftovers, launches;

static const Kernel *first_struck(Fault fault, const Kernels *kernels) {
    for (size_t i = 0; i < kernels->count; i++)
        if (fault_strikes(fault, &kernels->at[i])) return &kernels->at[i];
    return NULL;
}

static bool has_unstruck(Fault fault, const Kernels *kernels) {
    for (size_t i = 0; i < kernels->count; i++)
        if (!fault_strikes(fault, &kernels->at[i])) return true;
    return false;
}

bool faults_at_start(void) {
    if (fault_is_on(FAULT_DIE_AT_START)) faulty_probe_hardware();
    return access(setting("FAULTY_GONE", ""), F_OK) != 0;
}

cl_int faults_at_build(Kernels *kernels) {
    builds++;
    if (first_struck(FAULT_BUILD_CRASH, kernels)) faulty_lower_loop();
    bool mixed = first_struck(FAULT_NEIGHBOUR_BUILD, kernels) && has_unstruck(FAULT_NEIGHBOUR_BUILD, kernels);
    assert(!mixed && "kernels of one module must synchronise alike");
    for (size_t i = 0; i < kernels->count; i++) {
        const Kernel *kernel = &kernels->at[i];
        size_t used = strlen(kernels->log);
        if (fault_strikes(FAULT_REFUSE, kernel))
            snprintf(kernels->log + used, sizeof kernels->log - used,
                     "error: cannot structure the control flow of '%s' at %p\n", kernel->scanned.name,
                     (const void *)kernel);
    }
    return kernels->log[0] ? CL_BUILD_PROGRAM_FAILURE : CL_SUCCESS;
}

void faults_at_kernel_creation(const Kernels *kernels) {
    if (first_struck(FAULT_INNOCENT, kernels)) faulty_link_kernels();
}

static void flood(void) {
    static char line[1 << 16];
    memset(line, 'x', sizeof line);
    line[sizeof line - 1] = '\n';
    for (size_t i = 0; i < FLOOD_BYTES / sizeof line; i++) fwrite(line, 1, sizeof line, i % 2 ? stdout : stderr);
}

static void eat_memory(void) {
    static char *volatile bite;
    while ((bite = malloc(BITE_BYTES))) {
        memset(bite, 1, BITE_BYTES);
        usleep(10000);
    }
}

/* To pipes and sockets only: no file should suffer for a test. */
static void write_garbage(void) {
    static const char garbage[] = "CLD\1\377\376 not a frame \0\1\2\3";
    struct stat status;
    signal(SIGPIPE, SIG_IGN);
    for (int fd = 0; fd < MOST_DESCRIPTORS; fd++)
        if (fstat(fd, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode)))
            (void)!write(fd, garbage, sizeof garbage);
}

static void vanish(void) {
    close(creat(setting("FAULTY_GONE", ""), 0600));
    raise(SIGKILL);
}

static void dawdle(void) {
    for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC;) continue;
}

static void dawdle_once(void) {
    static bool done;
    if (!done) dawdle();
    done = true;
}

static void misbehave(const Kernel *kernel) {
    if (fault_strikes(FAULT_SLOW, kernel)) dawdle_once();
    if (fault_strikes(FAULT_CRAWL, kernel)) dawdle();
    if (fault_strikes(FAULT_FATAL_MESSAGE, kernel))
        fprintf(stderr, "FATAL ERROR in process %d: no register for kernel %s\n", getpid(), kernel->scanned.name);
    if (fault_strikes(FAULT_EXIT, kernel)) exit(3);
    if (fault_strikes(FAULT_FLOOD, kernel)) flood();
    if (fault_strikes(FAULT_EAT_MEMORY, kernel)) eat_memory();
    if (fault_strikes(FAULT_GARBAGE, kernel)) write_garbage();
    if (fault_strikes(FAULT_VANISH, kernel)) vanish();
    while (fault_strikes(FAULT_ENDLESS_FLOOD, kernel)) flood();
    while (fault_strikes(FAULT_DEADLOCK, kernel)) pause();
    while (fault_strikes(FAULT_VLOAD_HISTOGRAM, kernel)) continue;
}

static bool gives_wrong_byte(const Kernels *kernels, const Kernel *kernel) {
    return fault_strikes(FAULT_GROUP_ID_INDEX, kernel) || (fault_strikes(FAULT_FIRST_PROGRAM, kernel) && builds == 1) ||
           (fault_strikes(FAULT_NEIGHBOUR, kernel) && has_unstruck(FAULT_NEIGHBOUR, kernels)) || leftovers >= 3;
}

cl_int faults_before_launch(Kernels *kernels, Enqueued *launch) {
    const Kernel *kernel = launch->kernel;
    if (kernels->poisoned) faulty_rebind_constants();
    if (fault_strikes(FAULT_SECOND_LAUNCH, kernel) && ++launches == 2) faulty_reset_watchdog();
    if (fault_strikes(FAULT_PEELED_LOOP, kernel) && scan_peeled_trips(launch) >= MANY_TRIPS) faulty_reset_watchdog();
    if (fault_strikes(FAULT_STACKED, kernel)) faulty_schedule_multiply();
    misbehave(kernel);
    if (fault_strikes(FAULT_API_ERROR, kernel)) return CL_INVALID_OPERATION;
    if (fault_strikes(FAULT_SMALL_GROUPS, kernel) && launch->local && launch->local[0] > 1)
        return CL_INVALID_WORK_GROUP_SIZE;
    if (fault_strikes(FAULT_OUT_OF_RESOURCES, kernel)) return CL_OUT_OF_RESOURCES;
    if (gives_wrong_byte(kernels, kernel) || fault_strikes(FAULT_NARROW_STORE, kernel))
        for (size_t i = 0; i < MOST_ARGUMENTS; i++) launch->before[i] = scan_buffer(launch, i);
    return CL_SUCCESS;
}

static bool is_unlucky(void) {
    uint32_t dice = 0;
    return getrandom(&dice, sizeof dice, 0) > 0 && dice % 100 < strtoul(setting("FAULTY_CHANCE", "50"), NULL, 10);
}

/* Spoils one byte that the launch changed: puts back the first, or inverts the last. False if it changed none. */
static bool spoil(const Enqueued *launch, size_t argument, bool put_back) {
    const Snapshot *before = &launch->before[argument];
    if (!before->bytes) return false;
    Snapshot after = scan_buffer(launch, argument);
    bool found = false;
    for (size_t n = 0; n < after.size && !found; n++) {
        size_t i = put_back ? n : after.size - 1 - n;
        found = after.bytes[i] != before->bytes[i];
        uint8_t byte = put_back ? before->bytes[i] : (uint8_t)~after.bytes[i];
        if (found) real.clEnqueueWriteBuffer(launch->queue, after.buffer, CL_TRUE, i, 1, &byte, 0, NULL, NULL);
    }
    free(after.bytes);
    return found;
}

void faults_after_launch(Kernels *kernels, Enqueued *launch) {
    kernels->poisoned = fault_strikes(FAULT_CONSTANT_ARGUMENT, launch->kernel);
    kernels->failed = fault_strikes(FAULT_FAILED_EVENT, launch->kernel);
    bool wrong = gives_wrong_byte(kernels, launch->kernel);
    leftovers += fault_strikes(FAULT_LEFTOVER, launch->kernel);
    bool due = wrong || (fault_strikes(FAULT_NARROW_STORE, launch->kernel) && is_unlucky());
    for (size_t i = 0; i < MOST_ARGUMENTS; i++) {
        if (due && spoil(launch, i, !wrong)) due = false;
        free(launch->before[i].bytes);
    }
}
