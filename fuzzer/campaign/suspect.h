/* A failure that no finding explains, copied out of the batch in which it happened so that it can wait its turn. */
#pragma once

#include "fuzzer/report/triage.h"

enum { SKETCH_WORDS = 64 };

/* A set of features, each as one bit of a fixed number. */
typedef struct {
    uint64_t words[SKETCH_WORDS];
} Sketch;

/* Another trial of the batch, as text: the trees of whole batches would take too much memory. */
typedef struct {
    const char *source; /* NULL for the suspect itself */
    size_t program;     /* the first companion that shares its program */
} Companion;

typedef struct Known Known;

typedef struct {
    Arena arena; /* the suspect lives in it */
    size_t device;
    Failure failure; /* its company is itself alone */
    LIST(Companion) company;
    const char *source; /* what the next run gets, if this one has no time */
    size_t size;
    Sketch sketch;

    double likeness;     /* 0 to 1: to the nearest case that has been reduced */
    uint64_t generation; /* of the findings that it has been held against */
    bool covered;        /* a finding has its device, verdict and signature */
    bool taken;          /* by a thread */
    bool postponed;      /* to the next run */
    Known *refines;      /* the unreduced finding whose case this is, or NULL */
} Suspect;

Suspect *suspect_new(size_t device, const Failure *failure, const Limits *limits);
void suspect_free(Suspect *suspect);
/* For Triage.company, with a suspect as the context: reads its company back, which takes about a second. */
TrialList suspect_company(void *context, Arena *arena, const Limits *limits);
/* Whether the two have one device, verdict and signature. */
bool suspects_alike(const Suspect *a, const Suspect *b);
/* 0 to 1: the share of their features that both have. */
double sketch_likeness(const Sketch *a, const Sketch *b);

/* A stored case, checked with a trace. False if it is no longer read or admitted. */
bool trial_from_source(Arena *arena, const char *source, const Limits *limits, Trial *out);
