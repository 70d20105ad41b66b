/* Prints a folder's findings, and the summary of a run. What matters most comes last, where the eye lands. */
#include "core/base/file.h"
#include "fuzzer/cli/campaign.h"
#include "fuzzer/pages/overview.h"
#include "fuzzer/store/store.h"

#include <inttypes.h>
#include <stdio.h>

static void print_finding(Arena *arena, const FindingRecord *finding, int id_width) {
    Text line = {.arena = arena};
    text_format(&line, "%-13s  %-10s  %-*s %6" PRIu64 "  %s", overview_status(finding),
                class_name(finding->evidence.class), id_width, finding->id, finding->hits,
                overview_title(arena, finding));
    bool is_fixed = finding->state == FINDING_FIXED;
    const char *note = is_fixed ? overview_fix(arena, finding) : overview_lead(arena, finding);
    StringList others = finding_also_fails(arena, finding);
    if (*note) text_format(&line, " (%s)", note);
    if (others.count)
        text_format(&line, " (%s fails on %s)", is_fixed ? "still" : "also", strings_join(arena, others, ", "));
    if (finding_is_disputed(finding)) text_add(&line, " (disputed)");
    if (finding->evidence.doubt && !is_fixed) text_format(&line, " (doubt: %s)", finding->evidence.doubt);
    if (*finding->link) text_format(&line, " %s", finding->link);
    puts(printable(arena, text_string(&line)));
}

void cli_print_findings(const Invocation *invocation, const char *folder, FindingRecords findings) {
    static const Group apart[SECTION_COUNT] = {[SECTION_DOUBTED] = GROUP_DOUBTED, [SECTION_ORACLE] = GROUP_ORACLE};
    if (invocation->json) {
        for (size_t i = 0; i < findings.count; i++)
            cli_print_json(finding_json(invocation->arena, findings.at[i], folder));
        return;
    }
    if (findings.count == 0) {
        puts("No findings.");
        return;
    }
    int id_width = 0;
    for (size_t i = 0; i < findings.count; i++) id_width = cli_wider(id_width, findings.at[i]->id);
    printf("%-13s  %-10s  %-*s %6s  %s\n", "status", "class", id_width, "id", "hits", "title");
    Section last = SECTION_OPEN;
    for (size_t i = 0; i < findings.count; i++) {
        Section section = finding_section(findings.at[i]);
        if (section != last && apart[section]) printf("\n%s\n", overview_group_title(apart[section]));
        if (section != last && !apart[section] && apart[last]) putchar('\n');
        last = section;
        print_finding(invocation->arena, findings.at[i], id_width);
    }
}

/* In two columns, since there are a hundred or so. */
static void print_mutations(Arena *arena, MutationRecords all) {
    MutationRecords used = {0};
    int width = cli_wider(0, "mutation");
    for (size_t i = 0; i < all.count; i++) {
        if (all.at[i].tried == 0 && all.at[i].found == 0) continue;
        list_push(arena, &used, all.at[i]);
        width = cli_wider(width, all.at[i].name);
    }
    if (used.count == 0) return;
    mutation_records_sort(used);
    size_t rows = (used.count + 1) / 2;
    const char *heading = string_format(arena, "%-*s %7s %8s %5s", width, "mutation", "tried", "admitted", "found");
    printf("%s%s%s\n", heading, used.count > 1 ? "    " : "", used.count > 1 ? heading : "");
    for (size_t row = 0; row < rows; row++) {
        for (size_t i = row; i < used.count; i += rows)
            printf("%s%-*s %7" PRIu64 " %8" PRIu64 " %5" PRIu64, i == row ? "" : "    ", width, used.at[i].name,
                   used.at[i].tried, used.at[i].admitted, used.at[i].found);
        putchar('\n');
    }
    putchar('\n');
}

static void print_targets(Arena *arena, const RunRecord *run) {
    int width = cli_wider(0, "device");
    for (size_t i = 0; i < run->targets.count; i++) width = cli_wider(width, run->targets.at[i].name);
    printf("%-*s", width, "device");
    for (unsigned v = 0; v < VERDICT_COUNT; v++) printf(" %*s", cli_wider(7, verdict_name(v)), verdict_name(v));
    printf(" %8s\n", "CPU s");
    for (size_t i = 0; i < run->targets.count; i++) {
        const TargetRecord *target = &run->targets.at[i];
        printf("%-*s", width, printable(arena, target->name));
        for (unsigned v = 0; v < VERDICT_COUNT; v++)
            printf(" %*" PRIu64, cli_wider(7, verdict_name(v)), target->verdicts[v]);
        printf(" %8.1f%s\n", target->cpu_seconds, target->is_oracle ? "  oracle" : "");
    }
    putchar('\n');
}

static void print_figures(Arena *arena, const RunRecord *run) {
    printf("Cases:    %" PRIu64 " in %s, on %" PRIu64 " input sets; median %" PRIu64 " lines; seed %" PRIu64 "\n",
           run->cases, record_duration(arena, run->seconds), run->input_sets, run->median_lines, run->seed);
    printf("Corpus:   %" PRIu64 " cases, %" PRIu64 " features\n", run->corpus, run->features);
    double cpu = run->driver_cpu_seconds + run->own_cpu_seconds, busy = run->fuzzing_seconds + run->triage_seconds;
    printf("CPU:      %.1f s, %.0f%% in drivers and %.0f%% in cldiverge; %.0f%% of the time went to failures\n", cpu,
           100 * run_driver_share(run), 100 - 100 * run_driver_share(run),
           busy > 0 ? 100 * run->triage_seconds / busy : 0);
    printf("Failures: %" PRIu64 " (%" PRIu64 " known, %" PRIu64 " unconfirmed, %" PRIu64
           " left for the next run, %" PRIu64 " dropped); %" PRIu64 " cases disputed\n",
           run->failures, run->explained, run->unconfirmed, run->queued, run->dropped, run->disputed);
}

void cli_print_summary(const Invocation *invocation, const char *folder, const CampaignResult *result) {
    Arena *arena = invocation->arena;
    RunRecord run = result->run;
    if (invocation->json) {
        json_t *summary = run_json(arena, &run);
        json_object_del(summary, "samples");
        cli_print_json(summary);
        return;
    }
    print_mutations(arena, run.mutations);
    print_targets(arena, &run);
    print_figures(arena, &run);
    Overview overview = overview_of(arena, result->findings, (RunRecords){.at = &run, .count = 1});
    StringList warnings = overview_warnings(&overview);
    for (size_t i = 0; i < warnings.count; i++) puts(printable(arena, warnings.at[i]));
    StringList changes = overview_changes(&overview);
    for (size_t i = 0; i < changes.count; i++) puts(printable(arena, changes.at[i]));
    putchar('\n');
    cli_print_findings(invocation, folder, result->findings);
    if (result->findings.count == 0) return;
    printf("\nFindings: %s. Reports are in %s, and the overview is %s.\n", overview_headline(&overview),
           printable(arena, path_join(arena, folder, "findings/")),
           printable(arena, path_join(arena, folder, "index.html")));
}
