#include "fuzzer/afl/launch.h"

#include "core/case/flags.h"
#include "fuzzer/afl/choice.h"
#include "fuzzer/target/flags.h"
#include "fuzzer/target/resources.h"

#include <glib.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* The harness finds a driver's hangs itself, by CPU time. afl-fuzz's limit is on the clock, and only a last resort: it
 * allows for a worker's start and a batch with a hang in it on each target, on a busy machine. */
enum { LEAST_TIMEOUT_SECONDS = 20, TIMEOUTS_A_TARGET = 6, MOST_SECONDS = 86400 };

/* The user's own settings of these win. */
static const char *const environment[] = {
    "AFL_AUTORESUME",
    "AFL_CUSTOM_MUTATOR_ONLY",               /* changing bytes almost never gives a valid kernel */
    "AFL_FAST_CAL",                          /* reruns come from the harness's memory anyway */
    "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES", /* the harness reports crashes without dumping core */
    "AFL_NO_AFFINITY",                       /* the drivers' threads would share one core */
    "AFL_SKIP_CPUFREQ",
};

/* The command line */

/* The value that the user's words give one of afl-fuzz's flags, or NULL. */
static const char *passed_value(StringList words, const char *flag) {
    for (size_t i = 0; i < words.count; i++) {
        if (!string_starts_with(words.at[i], flag)) continue;
        return words.at[i][2] ? words.at[i] + 2 : i + 1 < words.count ? words.at[i + 1] : "";
    }
    return NULL;
}

AflInstance afl_instance(Arena *arena, const AflOptions *options) {
    const char *name = passed_value(options->passed_on, "-M");
    if (!name) name = passed_value(options->passed_on, "-S");
    return (AflInstance){options->folder, name ? string_slice(arena, name, strcspn(name, ":/")) : "default"};
}

static Status set_environment(Arena *arena, const AflOptions *options, Error *error) {
    for (size_t i = 0; i < COUNT_OF(environment); i++) setenv(environment[i], "1", 0);
    if (options->only.count) setenv(AFL_ONLY_VARIABLE, strings_join(arena, options->only, ","), 1);
    if (options->without.count) setenv(AFL_WITHOUT_VARIABLE, strings_join(arena, options->without, ","), 1);
    TRY(afl_check_choice(error));
    const char *library = NULL;
    TRY(resource_program(arena, "cldiverge-mutator.so", &library, error));
    setenv("AFL_CUSTOM_MUTATOR_LIBRARY", library, 1);
    return STATUS_OK;
}

static void add_flag(Arena *arena, StringList *words, const char *flag, const char *value) {
    list_push(arena, words, flag);
    list_push(arena, words, value);
}

static void add_afl_flags(Arena *arena, const AflOptions *options, const char *inputs, StringList *words) {
    add_flag(arena, words, "-i", inputs);
    add_flag(arena, words, "-o", options->folder);
    double timeout = fmax(options->runner->timeout, LEAST_TIMEOUT_SECONDS);
    double limit = fmin((double)options->target_count * TIMEOUTS_A_TARGET * timeout, MOST_SECONDS);
    if (!passed_value(options->passed_on, "-t"))
        add_flag(arena, words, "-t", string_format(arena, "%.0f", limit * 1000));
    if (options->seconds > 0) add_flag(arena, words, "-V", string_format(arena, "%.0f", ceil(options->seconds)));
    for (size_t i = 0; i < options->passed_on.count; i++) list_push(arena, words, options->passed_on.at[i]);
}

static Status add_harness(Arena *arena, const AflOptions *options, StringList *words, Error *error) {
    const char *harness = NULL;
    TRY(resource_program(arena, "cldiverge-harness", &harness, error));
    add_flag(arena, words, "--", harness);
    flags_spell(arena, target_flags, options->choice, &(TargetChoice){0}, words);
    flags_spell(arena, runner_flags, options->runner, &(RunnerOptions){0}, words);
    flags_spell(arena, case_flags, options->read, &(ReadOptions){.limits = DEFAULT_LIMITS}, words);
    add_flag(arena, words, "--counts", afl_counts_path(arena, afl_instance(arena, options)));
    list_push(arena, words, "@@");
    return STATUS_OK;
}

/* The process */

/* The parent may be gone before the signal is asked for. */
static void end_with_parent(void *parent) {
    if (prctl(PR_SET_PDEATHSIG, SIGTERM) != 0 || getppid() != *(const pid_t *)parent) _exit(EXIT_FAILURE);
}

Status afl_start(Arena *arena, const AflOptions *options, pid_t *out, Error *error) {
    const char *inputs = NULL;
    TRY(set_environment(arena, options, error));
    TRY(afl_add_inputs(arena, afl_instance(arena, options), options->inputs, options->input_count, &inputs, error));
    StringList words = {0};
    list_push(arena, &words, "afl-fuzz");
    add_afl_flags(arena, options, inputs, &words);
    TRY(add_harness(arena, options, &words, error));
    list_push(arena, &words, NULL);

    (void)fflush(NULL);
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CHILD_INHERITS_STDIN;
    if (g_spawn_async(NULL, (char **)words.at, NULL, flags, end_with_parent, &(pid_t){getpid()}, out, NULL))
        return STATUS_OK;
    return fail(error, STATUS_SYSTEM, "cannot start afl-fuzz; install AFL++ (`apt install afl++`)");
}

Status afl_poll(pid_t *pid, Error *error) {
    int status = 0;
    if (!*pid || waitpid(*pid, &status, WNOHANG) == 0) return STATUS_OK;
    *pid = 0;
    if (WIFSIGNALED(status)) return fail(error, STATUS_SYSTEM, "afl-fuzz was ended by signal %d", WTERMSIG(status));
    return WEXITSTATUS(status) ? fail(error, STATUS_SYSTEM, "afl-fuzz failed; its reason is above") : STATUS_OK;
}
