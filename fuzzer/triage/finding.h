/* A finding is one cause of failures on one driver. Nothing here runs a case. */
#pragma once

#include "fuzzer/target/runner.h"
#include "fuzzer/triage/evidence.h"

/* Another reduced case that was taken for the same bug. It is kept because that may be wrong, which a fix will show. */
typedef struct {
    const char *target, *signature, *source;
    Verdict verdict;
    uint64_t program; /* as in Evidence */
} RelatedCase;
typedef LIST(RelatedCase) RelatedCases;

typedef struct {
    const char *id;     /* "pocl7-wrong-result-3fa2c1d0" */
    const char *target; /* its name */
    Verdict verdict;
    const char *signature; /* of its outcome */
    const char *title;
    const Case *c; /* with `expect` lines; a known finding needs none */
    bool reduced;
    unsigned failures, runs; /* when it was last repeated */
    Evidence evidence;
    RelatedCases related;
} Finding;
typedef LIST(Finding) FindingList;

/* Whether the driver's own words or frames tell the cause. Otherwise the shape of the case has to. */
bool signature_tells_cause(Verdict verdict, const char *signature);
/* The same for its words alone. One bug can crash with several backtraces. */
bool signature_quotes_driver(Verdict verdict, const char *signature);
/* Equal, or backtraces that share a frame. */
bool signatures_alike(const char *a, const char *b);
/* Whether two findings have one cause, as far as their evidence shows. A known one never stands for a failure on
 * another device that its own case does not fail on, since that would hide a bug of a newer version under a fixed one.
 */
bool finding_same(const Finding *known, const Finding *fresh);
/* Whether the finding is known to show on the target, or on the one that it is a variant of, in any way. */
bool finding_shows_on(const Finding *finding, const Target *target);
/* Whether it shows there with this outcome's verdict and a like signature, and so may explain it. */
bool finding_covers(const Finding *finding, const Target *target, const Outcome *outcome);
/* The same, and the signature tells the cause: the finding explains that failure with no more ado. */
bool finding_owns(const Finding *finding, const Target *target, const Outcome *outcome);
/* For sorting: what a maintainer would fix first comes first, and doubted findings come last. 0 for equals. */
int finding_compare(const Finding *a, const Finding *b);
/* Gives a finding that has only its verdict, signature, case and `reduced` the evidence that needs no device. */
void finding_rebuild_evidence(Arena *arena, Limits limits, Finding *finding);

/* Whether two targets fail one case in the same way. Their own words for it may differ. */
bool outcomes_fail_alike(const Outcome *a, const Outcome *b);
/* Wrong code gives a wrong result, a crash or a hang when it runs, and which of them is often chance. */
bool outcome_may_be_miscompile(const Outcome *outcome);
