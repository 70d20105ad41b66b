/* cldiverge replay: tries a campaign's findings on today's drivers. */
#include "fuzzer/cli/campaign.h"

typedef struct {
    uint64_t jobs;
} Settings;

static const Flag flags[] = {
    {"jobs", 'j', FLAG_NUMBER, offsetof(Settings, jobs), "N",
     "how many things to do at once (default: one for each core)", false},
    {0},
};

/* A finding that was not replayed says nothing about today's drivers. */
static bool any_fails(const CampaignResult *result) {
    for (size_t i = 0; i < result->findings.count; i++) {
        const FindingRecord *finding = result->findings.at[i];
        if (finding->last_seen >= result->run.started && !finding->known && !finding->of_oracle) return true;
    }
    return result->other_failures > 0;
}

static ExitStatus run(const Invocation *invocation) {
    const Settings *settings = invocation->settings;
    CampaignOptions options = {.kind = CAMPAIGN_REPLAY, .folder = invocation->operands.at[0]};
    CampaignResult result;
    Error error;
    if (cli_run_campaign(invocation, &options, settings->jobs, &result, &error) != STATUS_OK)
        return cli_error("%s", error.text);

    cli_print_findings(invocation, options.folder, result.findings);
    if (result.run.ending == RUN_INTERRUPTED) return cli_error("interrupted before the replay was done");
    if (result.run.error) return cli_error("%s", result.run.error);
    for (size_t i = 0; i < result.findings.count; i++) {
        const FindingRecord *finding = result.findings.at[i];
        if (finding->checked < result.run.started)
            cli_error("%s was not replayed on %s, and keeps its state", finding->id, finding->target);
    }
    return any_fails(&result) ? EXIT_FINDING : EXIT_CLEAN;
}

const Command command_replay = {
    .name = "replay",
    .operands = "DIR",
    .summary = "run a campaign's findings on today's drivers, and say which are fixed",
    .least_operands = 1,
    .most_operands = 1,
    .takes = TAKES_JSON | TAKES_TARGETS | TAKES_CASES,
    .flags = flags,
    .settings_size = sizeof(Settings),
    .run = run,
};
