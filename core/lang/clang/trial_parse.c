/* libclang cannot be stopped, and it dies of a full stack. So text that might exhaust it is first parsed in a child
 * process, which can be: a macro bomb, a tower of operators or the #include of a pipe then costs a few seconds. */
#include "core/lang/clang/unit.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 20, IDLE_POLLS = 150 };

typedef enum { ENDED_WELL, ENDED_DEAD, ENDED_TOO_COSTLY, ENDED_BLOCKED } Ending;

typedef struct {
    Status status;
    char text[PIPE_BUF - sizeof(Status)]; /* so that one write() carries it whole */
} Outcome;

typedef struct {
    const Source *source;
    Error error;
} TrialParse;

static Status open_unit(void *context) {
    TrialParse *trial = context;
    Arena arena = {0};
    Unit unit = {0};
    return unit_open(&arena, trial->source, &unit, &trial->error);
}

static _Noreturn void be_child(const Source *source, int pipe) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    TrialParse trial = {.source = source};
    Outcome outcome = {.status = arena_try(open_unit, &trial, &trial.error)};
    snprintf(outcome.text, sizeof outcome.text, "%.*s", (int)sizeof outcome.text - 1, trial.error.text);
    _exit(write(pipe, &outcome, sizeof outcome) != sizeof outcome);
}

static double cpu_seconds(pid_t pid) {
    clockid_t clock = 0;
    struct timespec time = {0};
    if (clock_getcpuclockid(pid, &clock) == 0) clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double resident_bytes(pid_t pid) {
    char text[128] = "";
    snprintf(text, sizeof text, "/proc/%d/statm", pid);
    FILE *file = fopen(text, "re");
    if (!file) return 0;
    char *second = NULL;
    bool has_text = fgets(text, sizeof text, file) != NULL;
    fclose(file);
    return has_text && strtod(text, &second) > 0 ? strtod(second, NULL) * (double)sysconf(_SC_PAGESIZE) : 0;
}

/* The allowance is several times what an ordinary program at the limit takes. */
static Ending watch_child(pid_t pid, int pipe, const Limits *limits, Outcome *outcome) {
    double millions = (double)limits->expansion / 1e6;
    double most_seconds = 1 + 1.5 * millions,
           most_bytes = resident_bytes(getpid()) + (128 + 256 * millions) * (1 << 20);
    double used = 0;
    for (unsigned idle = 0; idle < IDLE_POLLS;) {
        if (poll(&(struct pollfd){.fd = pipe, .events = POLLIN}, 1, POLL_MILLISECONDS) > 0)
            return read(pipe, outcome, sizeof *outcome) == sizeof *outcome ? ENDED_WELL : ENDED_DEAD;
        double now = cpu_seconds(pid);
        if (now > most_seconds || resident_bytes(pid) > most_bytes) return ENDED_TOO_COSTLY;
        idle = now > used ? 0 : idle + 1;
        used = now;
    }
    return ENDED_BLOCKED;
}

Status unit_trial_parse(const Source *source, Error *error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return fail_errno(error, "%s: cannot make a pipe", source->path);
    pid_t pid = unit_fork();
    if (pid == 0) be_child(source, ends[1]);
    Status started = pid < 0 ? fail_errno(error, "%s: cannot start a process to read it", source->path) : STATUS_OK;
    close(ends[1]);
    Outcome outcome = {0};
    Ending ending = pid < 0 ? ENDED_DEAD : watch_child(pid, ends[0], &source->limits, &outcome);
    close(ends[0]);
    TRY(started);
    if (ending == ENDED_TOO_COSTLY || ending == ENDED_BLOCKED) kill(pid, SIGKILL);
    while (waitpid(pid, NULL, 0) < 0 && errno == EINTR) {
    }

    if (ending == ENDED_DEAD)
        return fail(error, STATUS_LIMIT, "%s: Clang ran out of stack or memory: the code is nested or expands too far",
                    source->path);
    if (ending == ENDED_TOO_COSTLY)
        return fail(error, STATUS_LIMIT,
                    "%s: with macros, #include and designators expanded it is too large to read; see --max-expansion",
                    source->path);
    if (ending == ENDED_BLOCKED)
        return fail(error, STATUS_INVALID, "%s: reading it blocks: it includes something that is not a plain file",
                    source->path);
    if (outcome.status == STATUS_UNSUPPORTED) return STATUS_OK; /* the real parse finds it again, with its line */
    return outcome.status == STATUS_OK ? STATUS_OK : fail(error, outcome.status, "%s", outcome.text);
}
