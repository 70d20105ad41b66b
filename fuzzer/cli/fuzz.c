/* cldiverge fuzz: the main job. */
#include "core/base/file.h"
#include "fuzzer/cli/campaign.h"
#include "fuzzer/target/resources.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_SECONDS = 600 };
#define NOT_GIVEN UINT64_MAX

typedef struct {
    const char *folder, *shard, *keep_cases;
    double seconds;
    uint64_t cases, seed, jobs;
    StringList only, without;
    bool lazy_oracle, no_reduce;
} Settings;

#define AT(member) offsetof(Settings, member)

static const Flag flags[] = {
    {"output", 'o', FLAG_STRING, AT(folder), "DIR", "the campaign's folder; an existing one is resumed", true},
    {"time", 0, FLAG_DURATION, AT(seconds), "TIME", "stop after 90s, 10m, 8h, ... (default 10m, or none with --cases)",
     false},
    {"cases", 0, FLAG_NUMBER, AT(cases), "N", "stop after so many cases, once their failures are reduced", false},
    {"seed", 0, FLAG_NUMBER, AT(seed), "N", "of the stream of cases (default: the folder's, or a random one)", false},
    {"jobs", 'j', FLAG_NUMBER, AT(jobs), "N", "how many things to do at once (default: one for each core)", false},
    {"shard", 0, FLAG_STRING, AT(shard), "I/N", "take part I, from 0, of a stream split N ways", false},
    {"only", 0, FLAG_NAMES, AT(only), "NAME,...", "use only these mutations or families", false},
    {"without", 0, FLAG_NAMES, AT(without), "NAME,...", "leave out these mutations or families", false},
    {"lazy-oracle", 0, FLAG_SWITCH, AT(lazy_oracle), NULL, "run POCL only where a device departs from the checker",
     false},
    {"no-reduce", 0, FLAG_SWITCH, AT(no_reduce), NULL, "only record failures; a later run reduces them", false},
    {"keep-cases", 0, FLAG_STRING, AT(keep_cases), "DIR", "also write every case into this folder", false},
    {0},
};

static Status read_shard(const char *text, GeneratorOptions *out, Error *error) {
    char *slash, *end = NULL;
    unsigned long shard = strtoul(text, &slash, 10), shards = *slash == '/' ? strtoul(slash + 1, &end, 10) : 0;
    if (text[strspn(text, "0123456789/")] || slash == text || !end || *end || shards == 0 || shards > UINT_MAX)
        return fail(error, STATUS_INVALID, "--shard needs I/N, such as 0/4, not '%s'", text);
    if (shard >= shards)
        return fail(error, STATUS_INVALID, "--shard %s: shards count from 0, so the last is %lu/%lu", text, shards - 1,
                    shards);
    out->shard = (unsigned)shard;
    out->shards = (unsigned)shards;
    return STATUS_OK;
}

static Status read_settings(const Settings *settings, CampaignOptions *out, Error *error) {
    bool counted = settings->cases != NOT_GIVEN;
    *out = (CampaignOptions){
        .folder = settings->folder,
        .generator = {.seed = settings->seed, .only = settings->only, .without = settings->without},
        .seed_given = settings->seed != NOT_GIVEN,
        .seconds = settings->seconds > 0 || counted ? settings->seconds : DEFAULT_SECONDS,
        .cases = counted ? settings->cases : 0,
        .lazy_oracle = settings->lazy_oracle,
        .no_reduce = settings->no_reduce,
        .keep_cases = settings->keep_cases,
    };
    if (settings->cases == 0) return fail(error, STATUS_INVALID, "--cases must be at least 1");
    return settings->shard ? read_shard(settings->shard, &out->generator, error) : STATUS_OK;
}

/* The top of corpus/, if that is installed: what is in corpus/regressions/ would only be found again. */
static Status find_shipped_corpus(Arena *arena, StringList *out, Error *error) {
    const char *folder;
    if (resource_folder(arena, "corpus", &folder, error) != STATUS_OK) return STATUS_OK;
    return folder_list(arena, folder, ".cl", false, out, error);
}

static ExitStatus run(const Invocation *invocation) {
    const Settings *settings = invocation->settings;
    CampaignOptions options;
    Error error;
    if (read_settings(settings, &options, &error) != STATUS_OK) return cli_error("%s", error.text);
    if (!invocation->operands.count &&
        find_shipped_corpus(invocation->arena, &options.corpus_files, &error) != STATUS_OK)
        return cli_error("%s", error.text);
    ExitStatus exit = cli_load_inputs(invocation, &options.inputs);
    if (exit != EXIT_CLEAN) return exit;
    CampaignResult result;
    Status status = cli_run_campaign(invocation, &options, settings->jobs, &result, &error);
    return cli_end_campaign(invocation, options.folder, &result, status, &error);
}

const Command command_fuzz = {
    .name = "fuzz",
    .operands = "[CASE|DIR...]",
    .summary = "mutate the seeds or your cases, compare the devices, and reduce what differs",
    .most_operands = SIZE_MAX,
    .takes = TAKES_JSON | TAKES_TARGETS | TAKES_CASES,
    .flags = flags,
    .defaults = &(Settings){.cases = NOT_GIVEN, .seed = NOT_GIVEN},
    .settings_size = sizeof(Settings),
    .run = run,
};
