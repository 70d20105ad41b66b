/* summary.md: the night on one screen, for a CI job's summary or a mail. */
#include "fuzzer/pages/overview.h"
#include "fuzzer/report/quote.h"

#include <inttypes.h>

static void add_findings(Text *page, const Overview *overview) {
    Arena *arena = page->arena;
    if (overview->findings.count == 0) return;
    text_add(page,
             "\n## Findings\n\n| Status | Finding | Hits | Also fails on | Driver versions |\n|---|---|--:|---|---|\n");
    for (size_t i = 0; i < overview->findings.count; i++) {
        const FindingRecord *finding = overview->findings.at[i];
        const char *link = escape_link(arena, finding->link), *emphasis = finding_is_news(finding) ? "**" : "";
        text_format(page, "| %s%s%s", emphasis, overview_status(finding), emphasis);
        if (link) text_format(page, " ([tracker](%s))", link);
        text_format(page, " | [%s](findings/%s/%s)%s | %" PRIu64 " | %s | %s", quote_markdown(arena, finding->title),
                    escape_segment(arena, finding->id), finding->reported ? "report.md" : "case.cl",
                    finding->disputed ? " (disputed)" : "", finding->hits,
                    quote_markdown(arena, strings_join(arena, finding_also_fails(arena, finding), ", ")),
                    quote_markdown(arena, finding->first_version));
        if (!string_equal(finding->first_version, finding->last_version))
            text_format(page, " to %s", quote_markdown(arena, finding->last_version));
        text_add(page, " |\n");
    }
}

static void add_devices(Text *page, const RunRecord *night) {
    text_add(page, "\n## Devices\n\n| Device | Version |");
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
    for (size_t i = 0; i < warnings.count; i++)
        text_format(&page, "> %s\n\n", quote_markdown(page.arena, warnings.at[i]));
    for (size_t i = 0; i < figures.count; i += 2) text_format(&page, "- %s: %s\n", figures.at[i], figures.at[i + 1]);
    add_findings(&page, overview);
    add_devices(&page, overview->last);
    return text_string(&page);
}
