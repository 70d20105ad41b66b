/* A failure that no finding explains, copied out of the batch in which it happened so that it can wait its turn. */
#pragma once

#include "fuzzer/triage/triage.h"

enum { SKETCH_WORDS = 64 };

/* A set of features, each as one bit of a fixed number. */
typedef struct {
    uint64_t words[SKETCH_WORDS];
} Sketch;

typedef struct Known Known;

typedef struct {
    Arena arena; /* the suspect lives in it */
    size_t target;
    Packed c;
    Outcome outcome;    /* its verdict, stage, signature and detail alone */
    Packed batch_mates; /* the text of each case in its batch */
    const char *source; /* what the next run gets, if this one has no time */
    size_t size;        /* in nodes */
    size_t bytes;       /* of memory, once it is unpacked and checked */
    Sketch sketch;

    double likeness;     /* 0 to 1: to the nearest case that has been reduced */
    uint64_t generation; /* of the findings that it has been held against */
    bool covered;        /* a finding has its device, verdict and signature */
    bool taken;          /* by a thread */
    bool postponed;      /* to the next run */
    Known *refines;      /* the unreduced finding whose case this is, or NULL */
} Suspect;

/* The failure's check has a trace. */
Suspect *suspect_new(size_t target, const Failure *failure);
void suspect_free(Suspect *suspect);
/* Its failure, but for the results and the company. */
Failure suspect_failure(Arena *arena, const Suspect *suspect, const Limits *limits);
/* The next run is to start from this smaller case. */
void suspect_set_source(Suspect *suspect, const Case *c);
/* For Triage.company, with a suspect as the context: reads its company back, which takes about a second. */
TrialList suspect_company(void *context, Arena *arena, const Limits *limits);
/* Whether the two have one device, verdict and signature. */
bool suspects_alike(const Suspect *a, const Suspect *b);
/* 0 to 1: the share of their features that both have. */
double sketch_likeness(const Sketch *a, const Sketch *b);
