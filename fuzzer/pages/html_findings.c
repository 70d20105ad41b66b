/* The findings of index.html: a line each, which opens to show the evidence. The filters are radio buttons and style
 * rules, since the page runs no script. A finding's classes say which of them it passes: t0 for the first target. */
#include "fuzzer/pages/overview.h"

#include <inttypes.h>
#include <string.h>

enum {
    LONGEST_SOURCE_LINE = 200,
    MOST_SOURCE_LINES = 120,
    MOST_LINKS = 8,       /* to the findings of one overlap */
    MOST_OPEN_LINES = 25, /* of the doubted findings; a longer list starts closed */
    MOST_OPEN_OVERLAPS = 8,
};

static const char *safe(Text *page, const char *text) {
    return escape_markup(page->arena, text);
}

static bool shows_on(const FindingRecord *finding, const char *target) {
    const TargetVerdict *on = finding_verdict_on(finding, target);
    return string_equal(finding->target, target) || (on && on->alike);
}

/* Filters */

static void add_choice(Text *page, char filter, size_t number, const char *name, size_t count) {
    if (count == 0) return;
    text_format(page, "<label><input type=radio name=%c id=only-%c%zu>%s <small>%zu</small></label>", filter, filter,
                number, safe(page, name), count);
    text_format(page,
                "<style>body:has(#only-%1$c%2$zu:checked) :is(.finding:not(.%1$c%2$zu), .overlaps li:not(.%1$c%2$zu), "
                ".filtered:not(:has(.%1$c%2$zu)), .filtered h2 small) { display: none }</style>\n",
                filter, number);
}

static void add_filters(Text *page, const Overview *overview) {
    FindingRecords findings = overview->findings;
    text_add(page, "<fieldset><legend>Target</legend><label><input type=radio name=t checked>all</label>\n");
    for (size_t t = 0; t < overview->targets.count; t++) {
        size_t count = 0;
        for (size_t i = 0; i < findings.count; i++) count += shows_on(findings.at[i], overview->targets.at[t]);
        add_choice(page, 't', t, overview->targets.at[t], count);
    }
    text_add(page,
             "</fieldset>\n<fieldset><legend>Class</legend><label><input type=radio name=c checked>all</label>\n");
    for (FindingClass class = 0; class < CLASS_COUNT; class ++) {
        size_t count = 0;
        for (size_t i = 0; i < findings.count; i++) count += findings.at[i]->evidence.class == class;
        add_choice(page, 'c', class, class_name(class), count);
    }
    text_add(page, "</fieldset>\n");
}

/* The filters that any of the findings passes. */
static void add_filter_classes(Text *page, const Overview *overview, FindingRecord *const *findings, size_t count) {
    for (size_t t = 0; t < overview->targets.count; t++) {
        bool passes = false;
        for (size_t i = 0; i < count; i++) passes |= shows_on(findings[i], overview->targets.at[t]);
        if (passes) text_format(page, " t%zu", t);
    }
    unsigned classes = 0;
    for (size_t i = 0; i < count; i++) classes |= 1U << findings[i]->evidence.class;
    for (unsigned c = 0; c < CLASS_COUNT; c++)
        if (classes >> c & 1) text_format(page, " c%u", c);
}

/* What findings have in common */

static void add_links(Text *page, FindingRecords findings, const FindingRecord *except) {
    size_t shown = 0, others = findings.count - (except != NULL);
    for (size_t i = 0; i < findings.count && shown < MOST_LINKS; i++) {
        const FindingRecord *finding = findings.at[i];
        if (finding == except) continue;
        const char *dash = strrchr(finding->id, '-');
        text_format(page, "%s <a href='#%s' title='%s'>%s</a>", shown++ ? "," : "",
                    escape_segment(page->arena, finding->id), safe(page, finding->title),
                    safe(page, dash ? dash + 1 : finding->id));
    }
    if (shown < others) text_format(page, " and %zu more", others - shown);
}

static void add_overlaps(Text *page, const Overview *overview) {
    if (overview->overlaps.count == 0) return;
    text_format(page,
                "<details class='list filtered'%s><summary><h2>What findings have in common <small>%zu</small></h2>"
                "</summary><ul class=overlaps>\n",
                overview->overlaps.count <= MOST_OPEN_OVERLAPS ? " open" : "", overview->overlaps.count);
    for (size_t i = 0; i < overview->overlaps.count; i++) {
        const Overlap *overlap = &overview->overlaps.at[i];
        text_add(page, "<li class='");
        add_filter_classes(page, overview, overlap->findings.at, overlap->findings.count);
        text_format(page, "'>%zu %s:", overlap->findings.count, safe(page, overlap->what));
        add_links(page, overlap->findings, NULL);
        text_add(page, "\n");
    }
    text_add(page, "</ul></details>\n");
}

static void add_own_overlaps(Text *page, const Overview *overview, const FindingRecord *finding) {
    for (size_t i = 0; i < overview->overlaps.count; i++) {
        const Overlap *overlap = &overview->overlaps.at[i];
        for (size_t f = 0; f < overlap->findings.count; f++) {
            if (overlap->findings.at[f] != finding) continue;
            text_format(page, "<p>Others that %s:", safe(page, overlap->what));
            add_links(page, overlap->findings, finding);
            text_add(page, ".</p>\n");
        }
    }
}

/* One finding */

static void add_files(Text *page, const FindingRecord *finding) {
    static const char *const files[] = {"case.cl", "report.md", "repro.c"};
    text_format(page, "<p class=faint>%s", safe(page, finding->id));
    for (size_t i = 0; i < (finding->reported ? COUNT_OF(files) : 1); i++)
        text_format(page, " &middot; <a href='findings/%s/%s'>%s</a>", escape_segment(page->arena, finding->id),
                    files[i], files[i]);
    const char *link = escape_link(page->arena, finding->link);
    if (link)
        text_format(page, " &middot; <a href='%s'>%s</a>", safe(page, link), safe(page, finding->link));
    else if (*finding->link)
        text_format(page, " &middot; %s", safe(page, finding->link));
    text_add(page, "</p>\n");
}

static void add_evidence(Text *page, const FindingRecord *finding) {
    Arena *arena = page->arena;
    const Evidence *evidence = &finding->evidence;
    StringList sentences = evidence_sentences(arena, evidence);
    if (finding->settings.count)
        list_insert(arena, &sentences, 0,
                    string_format(arena, "It was found with %s.", strings_join(arena, finding->settings, " ")));
    if (finding->reduced && !evidence->explained && !finding->report_current && finding->state != FINDING_FIXED)
        list_push(arena, &sentences, "Its experiments are yet to be finished.");
    if (finding_is_disputed(finding))
        list_push(arena, &sentences, "No target agrees with the checker: look for a checker bug first.");
    if (sentences.count) text_format(page, "<p>%s</p>\n", safe(page, strings_join(arena, sentences, " ")));
    if (evidence->doubt) text_format(page, "<p class=warning>%s</p>\n", safe(page, evidence->doubt));
    if (finding->wrong.count == 0 && *finding->detail) text_format(page, "<p>%s</p>\n", safe(page, finding->detail));
    if (*finding->signature) text_format(page, "<p><code>%s</code></p>\n", safe(page, finding->signature));
}

static void add_verdicts(Text *page, const FindingRecord *finding) {
    if (finding->verdicts.count == 0) return;
    text_add(page, "<p>");
    for (size_t i = 0; i < finding->verdicts.count; i++) {
        TargetVerdict on = finding->verdicts.at[i];
        bool fails = verdict_is_failure(on.verdict), only_builds = on.verdict == VERDICT_OK && on.built_only;
        text_format(page, "%s%s: <span class=%s>%s%s</span>", i ? " &middot; " : "", safe(page, on.target),
                    on.alike      ? "fails"
                    : fails       ? "open"
                    : only_builds ? "faint"
                                  : verdict_name(on.verdict),
                    only_builds ? "builds" : verdict_name(on.verdict), fails && !on.alike ? " of another kind" : "");
    }
    text_add(page, "</p>\n");
}

static void add_history(Text *page, const FindingRecord *finding) {
    Arena *arena = page->arena;
    text_format(page, "<p class=faint>First seen %s with %s, last seen %s with %s.",
                record_time(arena, finding->first_seen, false), safe(page, finding->first_version),
                record_time(arena, finding->last_seen, false), safe(page, finding->last_version));
    if (finding->runs) text_format(page, " Failed %u of %u runs.", finding->failures, finding->runs);
    text_add(page, "</p>\n");
}

/* Lines of data can run to thousands of values. */
static void add_source(Text *page, const char *source) {
    StringList lines = string_split(page->arena, source, "\n");
    text_add(page, "<pre>");
    for (size_t i = 0; i < lines.count && i < MOST_SOURCE_LINES; i++) {
        const char *line = lines.at[i];
        if (string_starts_with(line, "//@ origin ")) continue;
        if (string_starts_with(line, "//@") && string_bytes(line).size > LONGEST_SOURCE_LINE)
            line = string_format(page->arena, "%.*s ...", LONGEST_SOURCE_LINE, line);
        text_format(page, "%s\n", safe(page, line));
    }
    text_add(page, lines.count > MOST_SOURCE_LINES ? "...</pre>" : "</pre>");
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

static void add_line(Text *page, const FindingRecord *finding, Group group) {
    Arena *arena = page->arena;
    const char *class = class_name(finding->evidence.class);
    text_format(page, "<summary><span class=%s>%s</span><span>%s", finding->state == FINDING_FIXED ? "faint" : class,
                class, safe(page, overview_title(arena, finding)));
    if (finding_is_news(finding) && (group != GROUP_NEW || finding->state != FINDING_NEW))
        text_format(page, " <span class=news>%s</span>", overview_status(finding));
    if (finding_is_disputed(finding) && finding->state != FINDING_FIXED)
        text_add(page, " <span class=open>disputed</span>");
    StringList others = finding_also_fails(arena, finding);
    if (others.count)
        text_format(page, " <span class=faint>also on %s</span>", safe(page, strings_join(arena, others, ", ")));

    if (finding->state == FINDING_FIXED)
        text_format(page, "</span><span class='lead fixed'>%s", safe(page, overview_fix(arena, finding)));
    else
        text_format(page, "</span><span class=lead>%s",
                    safe(page, group == GROUP_DOUBTED ? finding->evidence.doubt : overview_lead(arena, finding)));
    text_format(page, "</span><span class='n faint'>%" PRIu64 " hit%s</span></summary>\n", finding->hits,
                finding->hits == 1 ? "" : "s");
}

static void add_finding(Text *page, const Overview *overview, FindingRecord *finding, Group group) {
    text_add(page, "<details class='finding");
    add_filter_classes(page, overview, &finding, 1);
    text_add(page, "'>");
    add_line(page, finding, group);
    text_format(page, "<article id='%s'>", safe(page, finding->id));
    add_files(page, finding);
    add_evidence(page, finding);
    add_verdicts(page, finding);
    add_own_overlaps(page, overview, finding);
    add_history(page, finding);
    text_add(page, "<div class=evidence>");
    add_source(page, finding->source);
    add_wrong_values(page, finding);
    text_add(page, "</div></article></details>\n");
}

/* The lists */

/* "3 miscompile, 9 crash". */
static const char *tally(Arena *arena, FindingRecords findings) {
    size_t counts[CLASS_COUNT] = {0};
    StringList parts = {0};
    for (size_t i = 0; i < findings.count; i++) counts[findings.at[i]->evidence.class]++;
    for (unsigned c = 0; c < CLASS_COUNT; c++)
        if (counts[c]) list_push(arena, &parts, string_format(arena, "%zu %s", counts[c], class_name(c)));
    return strings_join(arena, parts, ", ");
}

static void add_group(Text *page, const Overview *overview, Group group) {
    FindingRecords findings = overview->groups[group];
    if (findings.count == 0) return;
    bool is_open = group <= GROUP_STILL_FAILING || (group == GROUP_DOUBTED && findings.count <= MOST_OPEN_LINES);
    text_format(page, "<details class='list filtered'%s><summary><h2>%s <small>%s</small></h2></summary>\n",
                is_open ? " open" : "", overview_group_title(group), tally(page->arena, findings));
    for (size_t i = 0; i < findings.count; i++) add_finding(page, overview, findings.at[i], group);
    text_add(page, "</details>\n");
}

void page_add_findings(Text *page, const Overview *overview) {
    if (overview->findings.count == 0) return;
    add_filters(page, overview);
    for (unsigned group = 0; group < GROUP_COUNT; group++) {
        add_group(page, overview, group);
        if (group == GROUP_JUST_FIXED) add_overlaps(page, overview);
    }
}
