/* index.html: one page that loads nothing and runs nothing, and whose policy forbids both. */
#include "core/base/version.h"
#include "fuzzer/pages/overview.h"

#include <inttypes.h>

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
    "h1 { font-size: 24px } h2 { font-size: 17px; margin: 28px 0 8px }\n"
    "h1 span, dt, th, figcaption, footer, .faint, .skipped, .known { color: var(--faint) }\n"
    "a { color: var(--accent); text-decoration: none } a:hover { text-decoration: underline }\n"
    "dl { display: flex; flex-wrap: wrap; gap: 8px 28px } dt { font-size: 12px } dd { margin: 0; font-size: 16px }\n"
    ".warning { border-left: 4px solid var(--warn); background: var(--shade); padding: 8px 12px }\n"
    ".scroll { overflow-x: auto } table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums "
    "}\n"
    "th, td { text-align: left; padding: 4px 14px 4px 0; border-bottom: 1px solid var(--line); white-space: nowrap }\n"
    "th { font-weight: 500 } .n { text-align: right } td.wraps { white-space: normal; min-width: 18em }\n"
    "li, p, td.wraps { overflow-wrap: anywhere }\n"
    ".news, .fails { color: var(--bad) } .news, .own { font-weight: 600 } .fixed, .ok { color: var(--good) }\n"
    ".open { color: var(--warn) }\n"
    ".plots { display: grid; grid-template-columns: repeat(auto-fit, minmax(300px, 1fr)); gap: 12px 24px }\n"
    "figure { margin: 0 } svg text { font-size: 11px; fill: var(--faint) } .grid { stroke: var(--line) }\n"
    "polyline { fill: none; stroke: var(--accent); stroke-width: 2 } rect { fill: var(--accent) }\n"
    ".change { border-left: 4px solid var(--accent); background: var(--shade); padding: 8px 12px }\n"
    "fieldset { border: 0; padding: 0; margin: 6px 0; display: flex; flex-wrap: wrap; gap: 4px 6px }\n"
    "legend { float: left; width: 4em; color: var(--faint); padding: 2px 0 }\n"
    "label { border: 1px solid var(--line); border-radius: 12px; padding: 1px 10px; cursor: pointer }\n"
    "label input { position: absolute; opacity: 0 } label:has(:focus-visible) { outline: 2px solid var(--accent) }\n"
    "label:has(:checked) { background: var(--ink); color: var(--paper) } label small { opacity: .7 }\n"
    "summary { cursor: pointer } .list > summary { margin: 22px 0 6px } .list > summary h2 { display: inline }\n"
    "h2 small { font-weight: 400; font-size: 14px; color: var(--faint) }\n"
    ".finding { border-top: 1px solid var(--line) } .finding[open] { padding-bottom: 10px }\n"
    ".finding > summary { display: grid; grid-template-columns: 6.8em minmax(0, 5fr) minmax(0, 2.2fr) 4.6em;\n"
    "  gap: 0 14px; padding: 5px 0; overflow-wrap: anywhere } .finding > summary:hover { background: var(--shade) }\n"
    "@media (max-width: 700px) { .finding > summary { grid-template-columns: 6.8em 1fr }\n"
    "  .finding .lead { grid-column: 2 } .finding > summary .n { display: none } }\n"
    ".miscompile { white-space: nowrap; color: var(--bad); font-weight: 600 } .crash, .hang { color: var(--warn) }\n"
    ".lead { color: var(--faint); font-size: 13px } .finding p { margin: 4px 0 } article { scroll-margin: 4em }\n"
    ".overlaps { margin: 0; padding-left: 18px }\n"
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
    StringList changes = overview_changes(overview);
    for (size_t i = 0; i < changes.count; i++) text_format(page, "<p class=change>%s</p>\n", safe(page, changes.at[i]));
    text_add(page, "<dl>");
    for (size_t i = 0; i < figures.count; i += 2)
        text_format(page, "<div><dt>%s</dt><dd>%s</dd></div>", figures.at[i], figures.at[i + 1]);
    text_add(page, "</dl>\n");
}

static void add_targets(Text *page, const RunRecord *night) {
    text_add(page, "<h2>Targets in the last run</h2>\n<div class=scroll><table id=devices>\n<tr><th>Target<th>Version");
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

static void add_mutations(Text *page, MutationRecords yields) {
    text_add(page,
             "<details class=list><summary><h2>Yield of each mutation, over all runs</h2></summary>\n"
             "<div class=scroll><table id=mutations>\n"
             "<tr><th>Mutation<th class=n>Tried<th class=n>Admitted<th class=n>With new features<th class=n>Found\n");
    for (size_t i = 0; i < yields.count; i++) {
        const MutationRecord *yield = &yields.at[i];
        if (yield->tried == 0 && yield->found == 0) continue;
        text_format(page,
                    "<tr><td>%s<td class=n>%" PRIu64 "<td class=n>%" PRIu64 "<td class=n>%" PRIu64
                    "<td class=n>%" PRIu64 "\n",
                    safe(page, yield->name), yield->tried, yield->admitted, yield->new_features, yield->found);
    }
    text_add(page, "</table></div></details>\n");
}

const char *page_html(const Overview *overview) {
    Text page = {.arena = overview->arena};
    text_add(&page, head);
    add_heading(&page, overview);
    page_add_findings(&page, overview);
    add_targets(&page, overview->last);
    text_add(&page, "<h2>Progress</h2>\n");
    page_add_plots(&page, overview);
    add_mutations(&page, overview->yields);
    text_add(&page, "<footer>cldiverge " CLDIVERGE_VERSION ". Times are UTC.</footer>\n</html>\n");
    return text_string(&page);
}
