/* cldiverge afl: fuzzes under the real afl-fuzz, and makes findings of what it saves. */
#include "core/base/file.h"
#include "fuzzer/afl/launch.h"
#include "fuzzer/cli/campaign.h"
#include "fuzzer/store/store.h"

#include <stdio.h>

typedef struct {
    const char *output;
    double seconds;
    StringList only, without;
    bool collect;
} Settings;

/* A file that is no case, as a hand-started afl-fuzz may save, is left out. */
static ExitStatus collect(const Invocation *invocation, TargetList targets) {
    Arena *arena = invocation->arena;
    const Settings *settings = invocation->settings;
    AflResults results;
    Error error;
    if (afl_collect(arena, settings->output, targets, &invocation->read.limits, &results, &error) != STATUS_OK)
        return cli_error("%s", error.text);

    CampaignOptions options = {.kind = CAMPAIGN_JUDGE, .folder = settings->output, .corpus_files = results.corpus};
    for (size_t i = 0; i < results.to_run.count; i++) {
        Case *c;
        if (case_load(arena, results.to_run.at[i], &invocation->read, &c, NULL) != STATUS_OK) continue;
        if (c->program && c->launches.count > 0) list_push(arena, &options.inputs, c);
    }
    ExitStatus status = cli_fuzz(invocation, &options, 0);
    if (status == EXIT_USAGE || cli_interrupted()) return status;
    if (afl_mark_collected(arena, settings->output, &results, &error) != STATUS_OK) return cli_error("%s", error.text);
    return status;
}

static ExitStatus fuzz(const Invocation *invocation, CaseList inputs, TargetList targets) {
    Arena *arena = invocation->arena;
    const Settings *settings = invocation->settings;
    AflOptions options = {.folder = settings->output,
                          .inputs = inputs.at,
                          .input_count = inputs.count,
                          .seconds = settings->seconds,
                          .only = settings->only,
                          .without = settings->without,
                          .passed_on = invocation->passed_on,
                          .choice = &invocation->targets,
                          .target_count = targets.count,
                          .runner = &invocation->runner,
                          .read = &invocation->read};
    AflInstance instance = afl_instance(arena, &options);
    Error error;
    if (afl_claim(arena, instance, &error) != STATUS_OK || store_prepare(settings->output, &error) != STATUS_OK)
        return cli_error("%s", error.text);
    if (afl_launch(arena, &options, &error) == STATUS_OK) return collect(invocation, targets);
    if (!file_exists(afl_counts_path(arena, instance))) return cli_error("%s", error.text);
    return cli_error("%s\nWhat it found is kept: run this command again with --collect.", error.text);
}

static ExitStatus run(const Invocation *invocation) {
    const Settings *settings = invocation->settings;
    CaseList inputs = {0};
    ExitStatus loaded = settings->collect ? EXIT_CLEAN : cli_load_inputs(invocation, &inputs);
    if (loaded != EXIT_CLEAN) return loaded;
    TargetList targets;
    Error error;
    const char *notice;
    if (targets_choose_for_fuzzing(invocation->arena, &invocation->targets, &targets, &notice, &error) != STATUS_OK)
        return cli_error("%s", error.text);
    if (notice && !settings->collect) (void)fprintf(stderr, "%s\n", printable(invocation->arena, notice));
    return settings->collect ? collect(invocation, targets) : fuzz(invocation, inputs, targets);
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
