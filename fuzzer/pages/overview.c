/* Sums runs into nights, and words what the pages have in common. */
#include "fuzzer/pages/overview.h"

#include "fuzzer/triage/shape.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static void add_target(Arena *arena, RunRecord *night, const TargetRecord *target) {
    for (size_t i = 0; i < night->targets.count; i++) {
        TargetRecord *sum = &night->targets.at[i];
        if (!string_equal(sum->name, target->name)) continue;
        for (size_t v = 0; v < VERDICT_COUNT; v++) sum->verdicts[v] += target->verdicts[v];
        sum->missed += target->missed;
        sum->cpu_seconds += target->cpu_seconds;
        if (!sum->previous_version) sum->previous_version = target->previous_version;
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
    for (size_t i = 0; i < run->targets.count; i++) add_target(arena, night, &run->targets.at[i]);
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

static Group group_of(const FindingRecord *finding, const RunRecord *night) {
    switch (finding_section(finding)) {
    case SECTION_DOUBTED: return GROUP_DOUBTED;
    case SECTION_KNOWN: return GROUP_KNOWN;
    case SECTION_ORACLE: return GROUP_ORACLE;
    case SECTION_FIXED: return finding->changed < night->started ? GROUP_FIXED_EARLIER : GROUP_JUST_FIXED;
    default: return finding_is_news(finding) ? GROUP_NEW : GROUP_STILL_FAILING;
    }
}

static void share(Overview *overview, const char *what, FindingRecord *finding) {
    size_t i = 0;
    while (i < overview->overlaps.count && !string_equal(overview->overlaps.at[i].what, what)) i++;
    if (i == overview->overlaps.count) list_push(overview->arena, &overview->overlaps, (Overlap){.what = what});
    list_push(overview->arena, &overview->overlaps.at[i].findings, finding);
}

/* Every miscompile has -cl-opt-disable in common with most others, and every case an operator. */
static void find_overlaps(Overview *overview, FindingRecords failing) {
    Arena *arena = overview->arena;
    for (size_t i = 0; i < failing.count; i++) {
        FindingRecord *finding = failing.at[i];
        const Evidence *evidence = &finding->evidence;
        if (evidence->first_pass)
            share(overview, string_format(arena, "need the pass %s on %s", evidence->first_pass, finding->target),
                  finding);
        for (size_t c = 0; c < evidence->cured_by.count; c++)
            if (!string_equal(evidence->cured_by.at[c], OPTION_UNOPTIMISED))
                share(overview, string_format(arena, "pass with %s on %s", evidence->cured_by.at[c], finding->target),
                      finding);
    }
    for (size_t i = 0; i < failing.count; i++) {
        StringList shape = failing.at[i]->evidence.shape;
        for (size_t t = 0; t < shape.count && failing.at[i]->reduced; t++)
            if (trait_kind(shape.at[t]) <= TRAIT_ORDER)
                share(overview, string_format(arena, "have %s on %s", trait_words(shape.at[t]), failing.at[i]->target),
                      failing.at[i]);
    }
    for (size_t i = overview->overlaps.count; i-- > 0;)
        if (overview->overlaps.at[i].findings.count < 2) list_remove(&overview->overlaps, i);
}

Overview overview_of(Arena *arena, FindingRecords findings, RunRecords runs) {
    static const RunRecord no_run = {.id = ""};
    Overview overview = {.arena = arena, .findings = findings, .yields = mutation_totals(arena, runs)};
    mutation_records_sort(overview.yields);
    overview.nights = nights_of(arena, runs);
    overview.last = runs.count ? &overview.nights.at[overview.nights.count - 1] : &no_run;
    for (size_t i = 0; i < overview.last->targets.count; i++)
        add_name(arena, &overview.targets, overview.last->targets.at[i].name);
    FindingRecords failing = {0};
    for (size_t i = 0; i < findings.count; i++) {
        FindingRecord *finding = findings.at[i];
        add_name(arena, &overview.targets, finding->target);
        list_push(arena, &overview.groups[group_of(finding, overview.last)], finding);
        if (finding->state != FINDING_FIXED && !finding->of_oracle) list_push(arena, &failing, finding);
    }
    find_overlaps(&overview, failing);
    return overview;
}

const char *overview_status(const FindingRecord *finding) {
    return finding->known && finding->state != FINDING_FIXED ? "known" : finding_state_words(finding->state);
}

const char *overview_group_title(Group group) {
    static const char *const titles[GROUP_COUNT] = {
        [GROUP_NEW] = "New since the run before", [GROUP_JUST_FIXED] = "Fixed since the run before",
        [GROUP_STILL_FAILING] = "Still failing",  [GROUP_DOUBTED] = "Doubted: a maintainer may decline these",
        [GROUP_KNOWN] = "Marked as known",        [GROUP_ORACLE] = "In the oracle, which was not under test",
        [GROUP_FIXED_EARLIER] = "Fixed earlier",
    };
    return titles[group];
}

const char *overview_title(Arena *arena, const FindingRecord *finding) {
    if (finding->reduced || strstr(finding->title, "not yet reduced")) return finding->title;
    return string_format(arena, "%s (not yet reduced)", finding->title);
}

const char *overview_lead(Arena *arena, const FindingRecord *finding) {
    const Evidence *evidence = &finding->evidence;
    if (evidence->first_pass) return string_format(arena, "first pass %s", evidence->first_pass);
    if (evidence->cured_by.count == 0) return "";
    return string_format(arena, "cured by %s", strings_join(arena, evidence->cured_by, " or "));
}

const char *overview_fix(Arena *arena, const FindingRecord *finding) {
    return string_format(arena, "fixed%s%s on %.10s", *finding->fixed_version ? " in " : "", finding->fixed_version,
                         record_time(arena, finding->changed, false));
}

static const char *headline_label(const Overview *overview, const FindingRecord *finding) {
    Group group = group_of(finding, overview->last);
    return group == GROUP_FIXED_EARLIER ? "fixed earlier"
           : group == GROUP_ORACLE      ? "in the oracle"
                                        : overview_status(finding);
}

const char *overview_headline(const Overview *overview) {
    static const char *const labels[] = {"new",   "back again",    "fixed",        "still failing",
                                         "known", "in the oracle", "fixed earlier"};
    Arena *arena = overview->arena;
    StringList parts = {0};
    for (size_t l = 0; l < COUNT_OF(labels); l++) {
        size_t count = 0, doubted = 0;
        for (size_t i = 0; i < overview->findings.count; i++) {
            const FindingRecord *finding = overview->findings.at[i];
            if (!string_equal(labels[l], headline_label(overview, finding))) continue;
            count++;
            doubted += finding_is_news(finding) && finding->evidence.doubt;
        }
        const char *remark = doubted ? string_format(arena, " (%zu doubted)", doubted) : "";
        if (count) list_push(arena, &parts, string_format(arena, "%zu %s%s", count, labels[l], remark));
    }
    return parts.count ? strings_join(arena, parts, ", ") : "no findings";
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

StringList overview_changes(const Overview *overview) {
    StringList changes = {0};
    for (size_t i = 0; i < overview->last->targets.count; i++) {
        const TargetRecord *target = &overview->last->targets.at[i];
        if (target->previous_version)
            list_push(overview->arena, &changes,
                      string_format(overview->arena, "%s has changed from version %s to %s.", target->name,
                                    target->previous_version, target->version));
    }
    return changes;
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
