/* A campaign: replay what the folder knows, then compare a stream of cases on every target, and turn the failures
 * into findings. loop.c is the place to start reading. */
#pragma once

#include "fuzzer/campaign/observer.h"
#include "generators/generator.h"

typedef LIST(const Case *) CaseList;

typedef enum {
    CAMPAIGN_FUZZ,
    CAMPAIGN_JUDGE,  /* run what a feed brings, and mutate nothing */
    CAMPAIGN_REPLAY, /* only the known findings */
} CampaignKind;

/* All that another fuzzer has saved so far, as paths. The lists only grow. */
typedef struct {
    StringList to_run;
    StringList for_corpus;
    bool is_complete;
} Arrivals;

typedef struct {
    /* Called a few times a second, until the arrivals are complete. An error stops the campaign. */
    Status (*poll)(void *context, Arrivals *arrivals, Error *error);
    void *context;
} Feed;

typedef struct {
    CampaignKind kind;
    const char *folder;
    TargetList targets; /* the oracle first */
    RunnerOptions runner;
    ReadOptions read;

    CaseList inputs;         /* admitted cases: they run first, and stay in the corpus */
    StringList corpus_files; /* they join the corpus for as long as they earn their place */
    Feed feed;               /* for CAMPAIGN_JUDGE, which outlasts `seconds` until it has run all that arrives */
    GeneratorOptions generator;
    bool seed_given; /* else the folder's last seed is used, or a random one */

    double seconds; /* 0 for no limit */
    uint64_t cases; /* 0 for no limit */
    unsigned jobs;
    bool lazy_oracle, no_reduce;
    const char *keep_cases; /* a folder that gets every case, or NULL */
    Observer observer;
} CampaignOptions;

typedef struct {
    bool started; /* the rest is filled in, whatever the status */
    RunRecord run;
    FindingRecords findings;
    size_t other_failures; /* findings' cases that failed in a way that no finding has */
} CampaignResult;

/* An error means that the campaign could not start, or could not keep its folder. If the targets let it down, only
 * the run's ending says so. */
Status campaign_run(Arena *arena, const CampaignOptions *options, CampaignResult *out, Error *error);
