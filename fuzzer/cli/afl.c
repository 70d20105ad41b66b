/* cldiverge afl: fuzzes under the real afl-fuzz, and makes findings of what it saves, as it saves it. */
#include "core/base/clock.h"
#include "fuzzer/afl/launch.h"
#include "fuzzer/cli/campaign.h"
#include "fuzzer/store/store.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { COLLECT_SECONDS = 2, POLL_MICROSECONDS = 100000 };

typedef struct {
    const char *output;
    double seconds;
    StringList only, without;
    bool collect;
} Settings;

typedef struct {
    pid_t pid; /* of afl-fuzz, or 0 */
    AflCollector collector;
    AflResults results;
    double collected_at, deadline; /* by clock_now(); 0 for no deadline */
} AflFeed;

static Status poll_afl(AflFeed *feed, Error *error) {
    /* afl-fuzz leaves its first runs off its clock, and does not look at it during a batch. It must get to fuzz. */
    if (feed->pid && feed->deadline > 0 && clock_now() > feed->deadline && feed->results.corpus.count > 0) {
        kill(feed->pid, SIGINT);
        feed->deadline = 0;
    }
    Status status = afl_poll(&feed->pid, error);
    cli_set_foreground(feed->pid);
    if (status == STATUS_OK || !feed->collector.seen.count) return status;
    return fail(error, status, "%s\nWhat it found is kept: run this command again with --collect.", error->text);
}

static Status await_afl(AflFeed *feed, Error *error) {
    for (; feed->pid; usleep(POLL_MICROSECONDS)) TRY(poll_afl(feed, error));
    return STATUS_OK;
}

static Status bring_arrivals(void *context, Arrivals *arrivals, Error *error) {
    AflFeed *feed = context;
    TRY(poll_afl(feed, error));
    if (feed->pid && clock_now() < feed->collected_at + COLLECT_SECONDS) return STATUS_OK;
    Status status = afl_collect(&feed->collector, &feed->results, error);
    feed->collected_at = clock_now();
    *arrivals = (Arrivals){feed->results.to_run, feed->results.corpus, .is_complete = !feed->pid};
    /* A running afl-fuzz renames folders under our feet. */
    return feed->pid ? STATUS_OK : status;
}

static Status triage(const Invocation *invocation, TargetList targets, AflFeed *feed, CampaignResult *out,
                     Error *error) {
    const Settings *settings = invocation->settings;
    const char *folder = settings->output;
    TRY(afl_collector_open(invocation->arena, folder, targets, &invocation->read.limits, &feed->collector, error));
    if (!feed->pid) {
        TRY(afl_collect(&feed->collector, &feed->results, error));
        if (!feed->collector.seen.count) return fail(error, STATUS_INVALID, "%s holds no queue of afl-fuzz", folder);
    }
    CampaignOptions options = {
        .kind = CAMPAIGN_JUDGE, .folder = folder, .feed = {bring_arrivals, feed}, .seconds = settings->seconds};
    TRY(cli_run_campaign(invocation, &options, 0, out, error));
    return out->run.ending == RUN_FINISHED ? afl_mark_collected(&feed->collector, error) : STATUS_OK;
}

/* Of several instances in one folder, the first triages for all. The others try again when their afl-fuzz ends. */
static ExitStatus collect(const Invocation *invocation, TargetList targets, pid_t pid) {
    const Settings *settings = invocation->settings;
    AflFeed feed = {.pid = pid, .deadline = settings->seconds > 0 ? clock_now() + settings->seconds : 0};
    CampaignResult result = {0};
    Error error;
    cli_set_foreground(pid);
    cli_catch_interrupts();
    Status status = triage(invocation, targets, &feed, &result, &error);
    if (status == STATUS_BUSY && feed.pid) {
        status = await_afl(&feed, &error);
        if (status == STATUS_OK) status = triage(invocation, targets, &feed, &result, &error);
    }
    if (feed.pid) kill(feed.pid, SIGINT);
    (void)await_afl(&feed, &(Error){""});
    return cli_end_campaign(invocation, settings->output, &result, status, &error);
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
    Error error;
    pid_t pid = 0;
    if (afl_claim(arena, afl_instance(arena, &options), &error) != STATUS_OK ||
        store_prepare(settings->output, &error) != STATUS_OK || afl_start(arena, &options, &pid, &error) != STATUS_OK)
        return cli_error("%s", error.text);
    return collect(invocation, targets, pid);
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
    return settings->collect ? collect(invocation, targets, 0) : fuzz(invocation, inputs, targets);
}

static const Flag flags[] = {
    {"output", 'o', FLAG_STRING, offsetof(Settings, output), "DIR",
     "for afl-fuzz and the findings; a run there resumes", true},
    {"time", 0, FLAG_DURATION, offsetof(Settings, seconds), "TIME", "stop after this long", false},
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
