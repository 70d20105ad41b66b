/* index.html: one page that loads nothing and runs nothing, and whose policy forbids both. */
#include "core/base/version.h"
#include "fuzzer/pages/overview.h"

#include <inttypes.h>

enum { LONGEST_SOURCE_LINE = 200 };

static const char head[] =
    "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
    "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
    "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
    "<style>\n"
    ":root { color-scheme: light dark; --ink: #1c2128; --faint: #59636e; --line: #d8dee4; --paper: #fff;\n"
    "  --shade: #f5f7f9; --bad: #b4232c; --warn: #8a5a00; --good: #1a7337; --accent: #0b62c4 }\n"
    "@media (prefers-color-scheme: dark) { :root { --ink: #e2e8ee; --faint: #9aa5b1; --line: #343c46;\n"
    "  --paper: #12161c; --shade: #1b212a; --bad: #ff8a85; --warn: #e0b050; --good: #5fcf7c; --accent: #6cb0ff } }\n"
    "body { font: 14px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper);\n"
    "  max-width: 1120px; margin: 0 auto; padding: 8px 20px 40px }\n"
    "h1 { font-size: 24px } h2 { font-size: 17px; margin: 28px 0 8px } h3 { font-size: 15px; margin: 0 0 4px }\n"
    "h1 span, dt, th, figcaption, footer, .faint, .skipped, .known { color: var(--faint) }\n"
    "a { color: var(--accent); text-decoration: none } a:hover { text-decoration: underline }\n"
    "dl { display: flex; flex-wrap: wrap; gap: 8px 28px } dt { font-size: 12px } dd { margin: 0; font-size: 16px }\n"
    ".warning { border-left: 4px solid var(--warn); background: var(--shade); padding: 8px 12px }\n"
    ".scroll { overflow-x: auto } table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums "
    "}\n"
    "th, td { text-align: left; padding: 4px 14px 4px 0; border-bottom: 1px solid var(--line); white-space: nowrap }\n"
    "th { font-weight: 500 } .n { text-align: right } td.wraps { white-space: normal; min-width: 18em }\n"
    "h3, p, td.wraps { overflow-wrap: anywhere }\n"
    ".news, .fails { color: var(--bad) } .news, .own { font-weight: 600 } .fixed, .ok { color: var(--good) }\n"
    ".open { color: var(--warn) }\n"
    ".plots { display: grid; grid-template-columns: repeat(auto-fit, minmax(300px, 1fr)); gap: 12px 24px }\n"
    "figure { margin: 0 } svg text { font-size: 11px; fill: var(--faint) } .grid { stroke: var(--line) }\n"
    "polyline { fill: none; stroke: var(--accent); stroke-width: 2 } rect { fill: var(--accent) }\n"
    "article { border-top: 1px solid var(--line); padding: 14px 0 } article p { margin: 4px 0 }\n"
    ".evidence { display: flex; flex-wrap: wrap; gap: 0 20px; align-items: flex-start }\n"
    ".evidence table { width: auto; margin-top: 8px }\n"
    "pre { flex: 1 1 560px; min-width: 0; background: var(--shade); padding: 10px 12px; margin: 8px 0;\n"
    "  overflow: auto; max-height: 32em; font: 12.5px/1.4 ui-monospace, monospace }\n"
    "footer { margin-top: 28px }\n"
    "</style>\n";

static const char *safe(Text *page, const char *text) {
    return escape_markup(page->arena, text);
}

static void add_heading(Text *page, const Overview *overview) {
    const char *headline = overview_headline(overview);
    text_format(page, "<title>cldiverge: %s</title>\n<h1><span>cldiverge:</span> %s</h1>\n", headline, headline);
    StringList warnings = overview_warnings(overview), figures = overview_figures(overview);
    for (size_t i = 0; i < warnings.count; i++)
        text_format(page, "<p class=warning>%s</p>\n", safe(page, warnings.at[i]));
    text_add(page, "<dl>");
    for (size_t i = 0; i < figures.count; i += 2)
        text_format(page, "<div><dt>%s</dt><dd>%s</dd></div>", figures.at[i], figures.at[i + 1]);
    text_add(page, "</dl>\n");
}

static const char *status_class(const FindingRecord *finding) {
    if (finding->state == FINDING_FIXED) return "fixed";
    return finding->known ? "known" : finding_is_news(finding) ? "news" : "open";
}

static void add_verdict(Text *page, const FindingRecord *finding, const char *target) {
    const TargetVerdict *on = finding_verdict_on(finding, target);
    if (!on) {
        text_add(page, "<td class=faint>not run");
        return;
    }
    text_format(page, "<td class='%s%s'>%s", verdict_is_failure(on->verdict) ? "fails" : verdict_name(on->verdict),
                string_equal(target, finding->target) ? " own" : "", verdict_name(on->verdict));
}

static void add_finding_table(Text *page, const Overview *overview) {
    if (overview->findings.count == 0) return;
    text_add(page, "<h2>Findings by device</h2>\n<div class=scroll><table id=findings>\n<tr><th>Status<th>Finding");
    for (size_t d = 0; d < overview->targets.count; d++)
        text_format(page, "<th>%s", safe(page, overview->targets.at[d]));
    text_add(page, "<th class=n>Hits\n");
    for (size_t i = 0; i < overview->findings.count; i++) {
        const FindingRecord *finding = overview->findings.at[i];
        text_format(page, "<tr><td class=%s>%s<td class=wraps><a href='#%s'>%s</a>%s", status_class(finding),
                    overview_status(finding), escape_segment(page->arena, finding->id), safe(page, finding->title),
                    finding->disputed ? " <span class=open>disputed</span>" : "");
        for (size_t d = 0; d < overview->targets.count; d++) add_verdict(page, finding, overview->targets.at[d]);
        text_format(page, "<td class=n>%" PRIu64 "\n", finding->hits);
    }
    text_add(page, "</table></div>\n");
}

static void add_devices(Text *page, const RunRecord *night) {
    text_add(page, "<h2>Devices in the last run</h2>\n<div class=scroll><table id=devices>\n<tr><th>Device<th>Version");
    for (unsigned v = 0; v < VERDICT_COUNT; v++) text_format(page, "<th class=n>%s", verdict_name(v));
    text_add(page, "<th class=n>CPU\n");
    for (size_t i = 0; i < night->targets.count; i++) {
        const TargetRecord *target = &night->targets.at[i];
        text_format(page, "<tr><td>%s%s%s<td class=wraps>%s", safe(page, target->name),
                    target->is_oracle ? " <span class=faint>oracle</span>" : "",
                    target->set_aside ? " <span class=fails>set aside</span>" : "", safe(page, target->version));
        for (unsigned v = 0; v < VERDICT_COUNT; v++)
            text_format(page, "<td class='n%s'>%" PRIu64,
                        !target->verdicts[v]    ? " faint"
                        : verdict_is_failure(v) ? " fails"
                                                : "",
                        target->verdicts[v]);
        text_format(page, "<td class=n>%s\n", record_duration(page->arena, target->cpu_seconds));
    }
    text_add(page, "</table></div>\n");
}

static void add_history(Text *page, const FindingRecord *finding) {
    Arena *arena = page->arena;
    text_format(page, "<p><span class=%s>%s</span>", status_class(finding), overview_status(finding));
    const char *link = escape_link(arena, finding->link);
    if (link)
        text_format(page, " (<a href='%s'>%s</a>)", safe(page, link), safe(page, finding->link));
    else if (*finding->link)
        text_format(page, " (%s)", safe(page, finding->link));
    text_format(page, ". First seen %s with %s, last seen %s with %s.", record_time(arena, finding->first_seen, false),
                safe(page, finding->first_version), record_time(arena, finding->last_seen, false),
                safe(page, finding->last_version));
    if (finding->runs) text_format(page, " Failed %u of %u runs.", finding->failures, finding->runs);
    if (!finding->reduced) text_add(page, " Not fully reduced.");
    if (finding->disputed) text_add(page, " No device agrees with the checker: look for a checker bug first.");
    text_add(page, "</p>\n");
}

static void add_files(Text *page, const FindingRecord *finding) {
    static const char *const files[] = {"case.cl", "report.md", "repro.c"};
    text_format(page, "<p class=faint>%s", safe(page, finding->id));
    for (size_t i = 0; i < (finding->reported ? COUNT_OF(files) : 1); i++)
        text_format(page, " &middot; <a href='findings/%s/%s'>%s</a>", escape_segment(page->arena, finding->id),
                    files[i], files[i]);
    text_add(page, "</p>\n");
}

/* Lines of data can run to thousands of values. */
static void add_source(Text *page, const char *source) {
    StringList lines = string_split(page->arena, source, "\n");
    text_add(page, "<pre>");
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.at[i];
        if (string_starts_with(line, "//@ origin ")) continue;
        if (string_starts_with(line, "//@") && string_bytes(line).size > LONGEST_SOURCE_LINE)
            line = string_format(page->arena, "%.*s ...", LONGEST_SOURCE_LINE, line);
        text_format(page, "%s\n", safe(page, line));
    }
    text_add(page, "</pre>");
}

static void add_wrong_values(Text *page, const FindingRecord *finding) {
    if (finding->wrong.count == 0) return;
    text_add(page, "<table><tr><th>Element<th class=n>Expected<th class=n>Actual");
    for (size_t i = 0; i < finding->wrong.count; i++) {
        WrongValue value = finding->wrong.at[i];
        text_format(page, "<tr><td>%s<td class=n>%s<td class='n fails'>%s", safe(page, value.element),
                    safe(page, value.expected), safe(page, value.actual));
    }
    if (finding->wrong_total > finding->wrong.count)
        text_format(page, "<tr><td colspan=3 class=faint>and %" PRIu64 " more",
                    finding->wrong_total - finding->wrong.count);
    text_add(page, "</table>");
}

static void add_finding(Text *page, const FindingRecord *finding) {
    text_format(page, "<article id='%s'><h3>%s</h3>\n", safe(page, finding->id), safe(page, finding->title));
    add_files(page, finding);
    add_history(page, finding);
    if (finding->wrong.count == 0 && *finding->detail) text_format(page, "<p>%s</p>\n", safe(page, finding->detail));
    if (*finding->signature) text_format(page, "<p><code>%s</code></p>\n", safe(page, finding->signature));
    text_add(page, "<div class=evidence>");
    add_source(page, finding->source);
    add_wrong_values(page, finding);
    text_add(page, "</div></article>\n");
}

static void add_mutations(Text *page, MutationRecords yields) {
    text_add(page,
             "<h2>Yield of each mutation, over all runs</h2>\n<div class=scroll><table id=mutations>\n"
             "<tr><th>Mutation<th class=n>Tried<th class=n>Admitted<th class=n>With new features<th class=n>Found\n");
    for (size_t i = 0; i < yields.count; i++) {
        const MutationRecord *yield = &yields.at[i];
        if (yield->tried == 0 && yield->found == 0) continue;
        text_format(page,
                    "<tr><td>%s<td class=n>%" PRIu64 "<td class=n>%" PRIu64 "<td class=n>%" PRIu64
                    "<td class=n>%" PRIu64 "\n",
                    safe(page, yield->name), yield->tried, yield->admitted, yield->new_features, yield->found);
    }
    text_add(page, "</table></div>\n");
}

const char *page_html(const Overview *overview) {
    Text page = {.arena = overview->arena};
    text_add(&page, head);
    add_heading(&page, overview);
    add_finding_table(&page, overview);
    text_add(&page, "<h2>Progress</h2>\n");
    page_add_plots(&page, overview);
    add_devices(&page, overview->last);
    if (overview->findings.count > 0) text_add(&page, "<h2>Reduced cases</h2>\n");
    for (size_t i = 0; i < overview->findings.count; i++) add_finding(&page, overview->findings.at[i]);
    add_mutations(&page, overview->yields);
    text_add(&page, "<footer>cldiverge " CLDIVERGE_VERSION ". Times are UTC.</footer>\n</html>\n");
    return text_string(&page);
}
