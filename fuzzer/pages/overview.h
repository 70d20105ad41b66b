/* What all the pages tell, and the ways of putting foreign text into them. */
#pragma once

#include "fuzzer/store/records.h"

/* The lists in which findings are shown, in this order. */
typedef enum {
    GROUP_NEW,
    GROUP_JUST_FIXED,
    GROUP_STILL_FAILING,
    GROUP_DOUBTED,
    GROUP_KNOWN,
    GROUP_ORACLE,
    GROUP_FIXED_EARLIER,
    GROUP_COUNT
} Group;

/* Something that several findings which still fail share, and that may mean one fix for all. */
typedef struct {
    const char *what; /* "need the pass InstCombine on intel" */
    FindingRecords findings;
} Overlap;

typedef struct {
    Arena *arena;
    FindingRecords findings;
    RunRecords nights;      /* the runs, with the shards of one night added up */
    const RunRecord *last;  /* never NULL; it has no targets if nothing has run */
    MutationRecords yields; /* over all runs, the most fruitful first */
    StringList targets;     /* of the last night, then any others that a finding names */
    FindingRecords groups[GROUP_COUNT];
    LIST(Overlap) overlaps; /* the most telling first */
} Overview;

Overview overview_of(Arena *arena, FindingRecords findings, RunRecords runs);
/* "2 new, 1 fixed, 7 still failing". */
const char *overview_headline(const Overview *overview);
/* What is wrong with the last night, one sentence each. */
StringList overview_warnings(const Overview *overview);
/* Which drivers have changed since the night before, one sentence each. */
StringList overview_changes(const Overview *overview);
/* The last night's figures, as pairs of a label and a value. */
StringList overview_figures(const Overview *overview);
/* Its state in words, or "known" if it fails and is marked. */
const char *overview_status(const FindingRecord *finding);
const char *overview_group_title(Group group);
/* It says so if the case is not reduced. */
const char *overview_title(Arena *arena, const FindingRecord *finding);
/* Where to look first: "first pass InstCombine", "cured by -cl-opt-disable", or "". */
const char *overview_lead(Arena *arena, const FindingRecord *finding);
/* "fixed in 7.2 on 2031-03-09". */
const char *overview_fix(Arena *arena, const FindingRecord *finding);

/* For HTML and XML, in text and in quoted attributes. */
const char *escape_markup(Arena *arena, const char *text);
/* The link as a URL that is safe to follow, or NULL if it is not of http or https. */
const char *escape_link(Arena *arena, const char *link);
/* For one segment of a URL's path. */
const char *escape_segment(Arena *arena, const char *name);

const char *page_html(const Overview *overview);
const char *page_markdown(const Overview *overview);
const char *page_junit(const Overview *overview);
/* Each finding of index.html, in its list, and the filters above them. */
void page_add_findings(Text *page, const Overview *overview);
/* The figures of index.html, as inline SVG. */
void page_add_plots(Text *page, const Overview *overview);
