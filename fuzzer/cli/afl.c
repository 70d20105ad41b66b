/* cldiverge afl: the main job under the real afl-fuzz, with our mutator and harness. */
#include "fuzzer/cli/afl.h"

#include "core/base/file.h"
#include "core/case/flags.h"
#include "fuzzer/afl/choice.h"
#include "fuzzer/cli/campaign.h"
#include "fuzzer/target/flags.h"
#include "fuzzer/target/resources.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The harness finds a driver's hangs itself, by CPU time. afl-fuzz's limit is on the clock, and only a last resort: it
 * allows for a worker's start, a build and a launch on each device, on a busy machine. */
enum { USUAL_PATIENCE_SECONDS = 20, PATIENCES_A_DEVICE = 6, MOST_SECONDS = 86400 };

typedef struct {
    const char *output;
    double seconds;
    StringList only, without;
    bool collect;
} Settings;

/* The value that the words after "--" give one of afl-fuzz's flags, or NULL. */
static const char *passed_value(StringList words, const char *flag) {
    for (size_t i = 0; i < words.count; i++) {
        if (!string_starts_with(words.at[i], flag)) continue;
        return words.at[i][2] ? words.at[i] + 2 : i + 1 < words.count ? words.at[i + 1] : "";
    }
    return NULL;
}

/* What afl-fuzz will call its own folder. */
static const char *instance_name(const Invocation *invocation) {
    const char *name = passed_value(invocation->passed_on, "-M");
    if (!name) name = passed_value(invocation->passed_on, "-S");
    return name ? string_slice(invocation->arena, name, strcspn(name, ":/")) : "default";
}

static const char *counts_path(const Invocation *invocation, const char *output) {
    return string_format(invocation->arena, "%s/%s/harness.json", output, instance_name(invocation));
}

/* afl-fuzz takes one flat folder, and moves its files away from their includes. */
static Status copy_inputs(Arena *arena, CaseList inputs, const char *folder, Error *error) {
    TRY(folder_remove(folder, error));
    TRY(folder_make(folder, error));
    for (size_t i = 0; i < inputs.count; i++) {
        Case c = *inputs.at[i];
        c.origin = NULL; /* so that the mutator takes it for a seed */
        TRY(case_save(string_format(arena, "%s/%03zu-%s", folder, i, path_name(c.path)), &c, error));
    }
    return STATUS_OK;
}

static Status prepare_mutator(Arena *arena, const Settings *settings, Error *error) {
    if (settings->only.count) setenv(AFL_ONLY_VARIABLE, strings_join(arena, settings->only, ","), 1);
    if (settings->without.count) setenv(AFL_WITHOUT_VARIABLE, strings_join(arena, settings->without, ","), 1);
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

static Status add_harness(const Invocation *invocation, const char *output, StringList *words, Error *error) {
    Arena *arena = invocation->arena;
    const char *harness = NULL;
    TRY(resource_program(arena, "cldiverge-harness", &harness, error));
    add_flag(arena, words, "--", harness);
    flags_spell(arena, target_flags, &invocation->targets, &(TargetChoice){0}, words);
    flags_spell(arena, runner_flags, &invocation->runner, &(RunnerOptions){0}, words);
    flags_spell(arena, case_flags, &invocation->read, &(ReadOptions){.limits = DEFAULT_LIMITS}, words);
    add_flag(arena, words, "--counts", counts_path(invocation, output));
    list_push(arena, words, "@@");
    return STATUS_OK;
}

static Status command_line(const Invocation *invocation, CaseList cases, StringList *words, Error *error) {
    Arena *arena = invocation->arena;
    const Settings *settings = invocation->settings;
    TargetList targets;
    const char *inputs = string_format(arena, "%s/.inputs-%s", settings->output, instance_name(invocation));
    TRY(prepare_mutator(arena, settings, error));
    TRY(targets_choose(arena, &invocation->targets, &targets, error));
    TRY(copy_inputs(arena, cases, inputs, error));

    list_push(arena, words, "afl-fuzz");
    add_flag(arena, words, "-i", inputs);
    add_flag(arena, words, "-o", settings->output);
    double timeout = fmax(invocation->runner.timeout, USUAL_PATIENCE_SECONDS);
    double limit = fmin((double)targets.count * PATIENCES_A_DEVICE * timeout, MOST_SECONDS);
    if (!passed_value(invocation->passed_on, "-t"))
        add_flag(arena, words, "-t", string_format(arena, "%.0f", limit * 1000));
    if (settings->seconds > 0) add_flag(arena, words, "-V", string_format(arena, "%.0f", ceil(settings->seconds)));
    for (size_t i = 0; i < invocation->passed_on.count; i++) list_push(arena, words, invocation->passed_on.at[i]);
    return add_harness(invocation, settings->output, words, error);
}

static ExitStatus run(const Invocation *invocation) {
    const Settings *settings = invocation->settings;
    if (settings->collect) return afl_collect(invocation, settings->output);
    CaseList inputs = {0};
    ExitStatus loaded = cli_load_inputs(invocation, &inputs);
    if (loaded != EXIT_CLEAN) return loaded;
    StringList words = {0};
    Error error;
    if (command_line(invocation, inputs, &words, &error) != STATUS_OK) return cli_error("%s", error.text);
    if (afl_run(invocation->arena, words, &error) == STATUS_OK) return afl_collect(invocation, settings->output);
    if (!file_exists(counts_path(invocation, settings->output))) return cli_error("%s", error.text);
    return cli_error("%s\nWhat it found is kept: run this command again with --collect.", error.text);
}

static const Flag flags[] = {
    {"output", 'o', FLAG_STRING, offsetof(Settings, output), "DIR",
     "for afl-fuzz and the findings; a run there resumes", true},
    {"time", 0, FLAG_DURATION, offsetof(Settings, seconds), "TIME",
     "stop afl-fuzz after this long; reducing comes after", false},
    {"only", 0, FLAG_NAMES, offsetof(Settings, only), "NAME,...", "use only these mutations or families", false},
    {"without", 0, FLAG_NAMES, offsetof(Settings, without), "NAME,...", "leave these out", false},
    {"collect", 0, FLAG_SWITCH, offsetof(Settings, collect), NULL, "only make findings of what afl-fuzz left in DIR",
     false},
    {0},
};

const Command command_afl = {
    .name = "afl",
    .operands = "[CASE|DIR...]",
    .summary = "fuzz under afl-fuzz, which gets the words after --, and make findings of its crashes",
    .most_operands = SIZE_MAX,
    .takes = TAKES_TARGETS | TAKES_CASES,
    .passes_on = true,
    .flags = flags,
    .settings_size = sizeof(Settings),
    .run = run,
};
