/* Sums runs into nights, and words what the pages have in common. */
#include "fuzzer/pages/overview.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static void add_device(Arena *arena, RunRecord *night, const TargetRecord *target) {
    for (size_t i = 0; i < night->targets.count; i++) {
        TargetRecord *sum = &night->targets.at[i];
        if (!string_equal(sum->name, target->name)) continue;
        for (size_t v = 0; v < VERDICT_COUNT; v++) sum->verdicts[v] += target->verdicts[v];
        sum->missed += target->missed;
        sum->cpu_seconds += target->cpu_seconds;
        if (!sum->set_aside) sum->set_aside = target->set_aside;
        return;
    }
    list_push(arena, &night->targets, *target);
}

/* The samples stay those of the first shard, and the night ends as badly as its worst shard. */
static void add_shard(Arena *arena, RunRecord *night, const RunRecord *run) {
    night->seconds = fmax(night->seconds, run->seconds);
    night->cases += run->cases;
    night->input_sets += run->input_sets;
    night->failures += run->failures;
    night->explained += run->explained;
    night->unconfirmed += run->unconfirmed;
    night->disputed += run->disputed;
    night->queued += run->queued;
    night->unreplayed += run->unreplayed;
    night->driver_cpu_seconds += run->driver_cpu_seconds;
    night->own_cpu_seconds += run->own_cpu_seconds;
    if (run->features > night->features) night->features = run->features;
    if (run->findings > night->findings) night->findings = run->findings;
    if (night->ending != RUN_FAILED && run->ending != RUN_FINISHED) night->ending = run->ending;
    if (!night->error) night->error = run->error;
    for (size_t i = 0; i < run->targets.count; i++) add_device(arena, night, &run->targets.at[i]);
}

/* A night is a row of runs that are different shards of one stream. */
static RunRecords nights_of(Arena *arena, RunRecords runs) {
    RunRecords nights = {0};
    size_t first = 0;
    for (size_t i = 0; i < runs.count; i++) {
        bool joins = i > 0;
        for (size_t other = first; other < i; other++)
            joins &= runs.at[other].shards == runs.at[i].shards && runs.at[other].shard != runs.at[i].shard;
        if (joins) {
            add_shard(arena, &nights.at[nights.count - 1], &runs.at[i]);
        } else {
            list_push(arena, &nights, runs.at[i]);
            first = i;
        }
    }
    return nights;
}

static void add_name(Arena *arena, StringList *names, const char *name) {
    if (!strings_contain(*names, name)) list_push(arena, names, name);
}

Overview overview_of(Arena *arena, FindingRecords findings, RunRecords runs) {
    static const RunRecord no_run = {.id = ""};
    Overview overview = {.arena = arena, .findings = findings, .yields = mutation_totals(arena, runs)};
    mutation_records_sort(overview.yields);
    overview.nights = nights_of(arena, runs);
    overview.last = runs.count ? &overview.nights.at[overview.nights.count - 1] : &no_run;
    for (size_t i = 0; i < overview.last->targets.count; i++)
        add_name(arena, &overview.targets, overview.last->targets.at[i].name);
    for (size_t i = 0; i < findings.count; i++) add_name(arena, &overview.targets, findings.at[i]->target);
    return overview;
}

const char *overview_status(const FindingRecord *finding) {
    return finding->known && finding->state != FINDING_FIXED ? "known" : finding_state_words(finding->state);
}

const char *overview_headline(const Overview *overview) {
    static const char *const labels[] = {"new", "back again", "fixed", "still failing", "known", "fixed earlier"};
    StringList parts = {0};
    for (size_t l = 0; l < COUNT_OF(labels); l++) {
        size_t count = 0;
        for (size_t i = 0; i < overview->findings.count; i++) {
            const FindingRecord *finding = overview->findings.at[i];
            bool earlier = finding->state == FINDING_FIXED && finding->changed < overview->last->started;
            count += string_equal(labels[l], earlier ? "fixed earlier" : overview_status(finding));
        }
        if (count) list_push(overview->arena, &parts, string_format(overview->arena, "%zu %s", count, labels[l]));
    }
    return parts.count ? strings_join(overview->arena, parts, ", ") : "no findings";
}

StringList overview_warnings(const Overview *overview) {
    Arena *arena = overview->arena;
    const RunRecord *night = overview->last;
    StringList warnings = {0};
    if (night->error) list_push(arena, &warnings, string_format(arena, "The run failed: %s.", night->error));
    if (night->ending == RUN_UNFINISHED) list_push(arena, &warnings, "The run is still going, or it was killed.");
    if (night->ending == RUN_INTERRUPTED) list_push(arena, &warnings, "The run was interrupted.");
    for (size_t i = 0; i < night->targets.count; i++) {
        const TargetRecord *target = &night->targets.at[i];
        if (target->set_aside)
            list_push(arena, &warnings, string_format(arena, "%s was set aside: %s.", target->name, target->set_aside));
        else if (target->missed)
            list_push(arena, &warnings,
                      string_format(arena, "%s hung or was slow, and missed %" PRIu64 " cases.", target->name,
                                    target->missed));
    }
    if (night->unreplayed)
        list_push(arena, &warnings,
                  string_format(arena, "Findings that could not be replayed, and keep their state: %" PRIu64 ".",
                                night->unreplayed));
    return warnings;
}

StringList overview_figures(const Overview *overview) {
    Arena *arena = overview->arena;
    const RunRecord *night = overview->last;
    const char *figures[][2] = {
        {"Started", string_format(arena, "%s UTC", record_time(arena, night->started, false))},
        {"Ran for", record_duration(arena, night->seconds)},
        {"Cases", string_format(arena, "%" PRIu64, night->cases)},
        {"Median size", string_format(arena, "%" PRIu64 " lines", night->median_lines)},
        {"CPU in drivers", string_format(arena, "%.0f%%", 100 * run_driver_share(night))},
        {"Failures", string_format(arena, "%" PRIu64, night->failures)},
        {"Left for the next run", string_format(arena, "%" PRIu64, night->queued)},
        {"Unconfirmed", string_format(arena, "%" PRIu64, night->unconfirmed)},
        {"Disputed", string_format(arena, "%" PRIu64, night->disputed)},
    };
    StringList flat = {0};
    for (size_t i = 0; i < 2 * COUNT_OF(figures); i++) list_push(arena, &flat, figures[i / 2][i % 2]);
    return flat;
}
