/* What all the pages tell, and the ways of putting foreign text into them. */
#pragma once

#include "fuzzer/store/records.h"

typedef struct {
    Arena *arena;
    FindingRecords findings;
    RunRecords nights;      /* the runs, with the shards of one night added up */
    const RunRecord *last;  /* never NULL; it has no devices if nothing has run */
    MutationRecords yields; /* over all runs, the most fruitful first */
    StringList targets;     /* of the last night, then any others that a finding names */
} Overview;

Overview overview_of(Arena *arena, FindingRecords findings, RunRecords runs);
/* "2 new, 1 fixed, 7 still failing". */
const char *overview_headline(const Overview *overview);
/* What is wrong with the last night, one sentence each. */
StringList overview_warnings(const Overview *overview);
/* The last night's figures, as pairs of a label and a value. */
StringList overview_figures(const Overview *overview);
/* Its state in words, or "known" if it fails and is marked. */
const char *overview_status(const FindingRecord *finding);

/* For HTML and XML, in text and in quoted attributes. */
const char *escape_markup(Arena *arena, const char *text);
/* The link as a URL that is safe to follow, or NULL if it is not of http or https. */
const char *escape_link(Arena *arena, const char *link);
/* For one segment of a URL's path. */
const char *escape_segment(Arena *arena, const char *name);

const char *page_html(const Overview *overview);
const char *page_markdown(const Overview *overview);
const char *page_junit(const Overview *overview);
/* The figures of index.html, as inline SVG. */
void page_add_plots(Text *page, const Overview *overview);
