/* Starts afl-fuzz on our own terminal, and sees to it that it does not outlive us. */
#include "fuzzer/cli/afl.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_NOT_STARTED = 127 };

/* The user's own settings of these win. */
static const char *const environment[] = {
    "AFL_AUTORESUME",
    "AFL_CUSTOM_MUTATOR_ONLY",               /* changing bytes almost never gives a valid kernel */
    "AFL_FAST_CAL",                          /* reruns come from the harness's memory anyway */
    "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES", /* the harness reports crashes without dumping core */
    "AFL_NO_AFFINITY",                       /* the drivers' threads would share one core */
    "AFL_SKIP_CPUFREQ",
};

static atomic_int running; /* afl-fuzz's process id, or 0 */

/* afl-fuzz stops in good order on SIGINT, and what it found is then still collected. */
static void pass_on(int number) {
    (void)number;
    pid_t pid = atomic_load(&running);
    if (pid > 0) kill(pid, SIGINT);
}

static void handle_interrupts(void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

Status afl_run(Arena *arena, StringList words, Error *error) {
    for (size_t i = 0; i < COUNT_OF(environment); i++) setenv(environment[i], "1", 0);
    list_push(arena, &words, NULL);
    (void)fflush(NULL);
    pid_t self = getpid(), pid = fork();
    if (pid < 0) return fail_errno(error, "cannot start %s", words.at[0]);
    if (pid == 0) {
        if (prctl(PR_SET_PDEATHSIG, SIGTERM) == 0 && getppid() == self) execvp(words.at[0], (char *const *)words.at);
        _exit(EXIT_NOT_STARTED);
    }
    atomic_store(&running, pid);
    handle_interrupts(pass_on);
    int status = 0;
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR) continue;
    atomic_store(&running, 0);
    handle_interrupts(SIG_DFL);

    if (WIFSIGNALED(status))
        return fail(error, STATUS_SYSTEM, "%s was ended by signal %d", words.at[0], WTERMSIG(status));
    if (WEXITSTATUS(status) == EXIT_NOT_STARTED)
        return fail(error, STATUS_SYSTEM, "cannot start %s; install AFL++ (`apt install afl++`)", words.at[0]);
    if (WEXITSTATUS(status)) return fail(error, STATUS_SYSTEM, "%s failed; its reason is above", words.at[0]);
    return STATUS_OK;
}
