/* summary.md: the night on one screen, for a CI job's summary or a mail. */
#include "fuzzer/pages/overview.h"
#include "fuzzer/report/quote.h"

#include <inttypes.h>

static void add_finding(Text *page, const FindingRecord *finding) {
    Arena *arena = page->arena;
    const char *link = escape_link(arena, finding->link), *emphasis = finding_is_news(finding) ? "**" : "";
    const char *status = finding->state == FINDING_FIXED ? overview_fix(arena, finding) : overview_status(finding);
    const char *note = finding->evidence.doubt ? finding->evidence.doubt : overview_lead(arena, finding);
    text_format(page, "| %s%s%s", emphasis, quote_markdown(arena, status), emphasis);
    if (link) text_format(page, " ([tracker](%s))", link);
    text_format(page, " | %s | [%s](findings/%s/%s)%s | %s | %" PRIu64 " | %s | %s",
                class_name(finding->evidence.class), quote_markdown(arena, overview_title(arena, finding)),
                escape_segment(arena, finding->id), finding->reported ? "report.md" : "case.cl",
                finding_is_disputed(finding) ? " (disputed)" : "", quote_markdown(arena, note), finding->hits,
                quote_markdown(arena, strings_join(arena, finding_also_fails(arena, finding), ", ")),
                quote_markdown(arena, finding->first_version));
    if (!string_equal(finding->first_version, finding->last_version))
        text_format(page, " to %s", quote_markdown(arena, finding->last_version));
    text_add(page, " |\n");
}

static void add_findings(Text *page, const Overview *overview) {
    for (unsigned group = 0; group < GROUP_COUNT; group++) {
        FindingRecords findings = overview->groups[group];
        if (findings.count == 0) continue;
        text_format(page,
                    "\n## %s\n\n| Status | Class | Finding | Note | Hits | Also fails on | Failing versions |\n"
                    "|---|---|---|---|--:|---|---|\n",
                    overview_group_title(group));
        for (size_t i = 0; i < findings.count; i++) add_finding(page, findings.at[i]);
    }
}

static void add_targets(Text *page, const RunRecord *night) {
    text_add(page, "\n## Targets\n\n| Target | Version |");
    for (unsigned v = 0; v < VERDICT_COUNT; v++) text_format(page, " %s |", verdict_name(v));
    text_add(page, "\n|---|---|");
    for (unsigned v = 0; v < VERDICT_COUNT; v++) text_add(page, "--:|");
    for (size_t i = 0; i < night->targets.count; i++) {
        const TargetRecord *target = &night->targets.at[i];
        text_format(page, "\n| %s%s | %s |", quote_markdown(page->arena, target->name),
                    target->is_oracle ? " (oracle)" : "", quote_markdown(page->arena, target->version));
        for (unsigned v = 0; v < VERDICT_COUNT; v++) text_format(page, " %" PRIu64 " |", target->verdicts[v]);
    }
    text_add(page, "\n");
}

const char *page_markdown(const Overview *overview) {
    Text page = {.arena = overview->arena};
    text_format(&page, "# cldiverge: %s\n\n", overview_headline(overview));
    StringList warnings = overview_warnings(overview), figures = overview_figures(overview);
    StringList changes = overview_changes(overview);
    for (size_t i = 0; i < changes.count; i++) list_push(page.arena, &warnings, changes.at[i]);
    for (size_t i = 0; i < warnings.count; i++)
        text_format(&page, "> %s\n\n", quote_markdown(page.arena, warnings.at[i]));
    for (size_t i = 0; i < figures.count; i += 2) text_format(&page, "- %s: %s\n", figures.at[i], figures.at[i + 1]);
    add_findings(&page, overview);
    add_targets(&page, overview->last);
    return text_string(&page);
}
