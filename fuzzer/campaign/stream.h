/* The campaign's cases, an epoch at a time. Before an epoch is made the generator learns from a fixed earlier one, and
 * from none after it. So targets work on several epochs at once, and the cases still do not depend on their pace. */
#pragma once

#include "fuzzer/campaign/campaign.h"
#include "fuzzer/campaign/novelty.h"
#include "fuzzer/campaign/pool.h"

enum { EPOCH_CASES = 32, MAX_EPOCH_LAG = 12 };
/* An epoch ends early once it has this much, which takes a user's large inputs. */
enum { EPOCH_BYTES = 24 << 20 };

/* A case on its way through the targets. */
typedef struct {
    const Feedback *feedback;
    bool is_input;
    Arena trial_arena;
    TrialList trials; /* one for each set of input data; none once every target is done with them */
    size_t lines;

    TargetSet waiting, running;
    TargetSet deferred;        /* variants that get it once their base has passed it */
    TargetSet ran;             /* those that gave a verdict */
    FailureKey *failures;      /* for each target */
    uint32_t agreed, differed; /* a bit for each trial: some target ran it and gave the checker's result, or another */
    bool settled;              /* no target is waited for, and it has been counted */
} Slot;

typedef struct {
    Arena arena; /* the epoch lives in it */
    LIST(Slot) slots;
    size_t bytes;                   /* of memory for the buffers of its trials */
    uint64_t duplicates, oversized; /* cases that were left out */
    uint64_t next_case;             /* the stream's, after this epoch */
    unsigned jobs;                  /* in flight */
    bool retired;                   /* its slots no longer change */
} Epoch;

/* One thread uses it at a time. */
typedef struct {
    Arena arena;
    const CampaignOptions *options;
    Generator *generator;
    Novelty novelty;
    uint32_t *recent; /* the high halves of programs' hashes, placed by the low ones */
    size_t next_input, next_corpus_file;
    bool inputs_first;
    Arrivals arrivals; /* of a feed; `next_input` and `next_corpus_file` then count these */
    uint64_t seed, next_case;
    uint64_t epochs, cases; /* made so far */
    unsigned barren_epochs;
} Stream;

/* `generator` has the seed to use. The stream is to be closed even if this fails. */
Status stream_open(Stream *stream, const CampaignOptions *options, const GeneratorOptions *generator, Error *error);
/* Fills the corpus, and goes on from where the runs before left the stream. */
Status stream_resume(Stream *stream, RunRecords runs, Error *error);
void stream_close(Stream *stream);

bool stream_has_more(const Stream *stream);
/* No mutation gives a new case any more. */
bool stream_is_barren(const Stream *stream);
/* How many of the newest epochs may be unlearned when the next is made. */
size_t stream_lead(const Stream *stream);
/* Cut short if `stopping` says so. */
Epoch *stream_make(Stream *stream, bool (*stopping)(void));
/* Epochs are given in order. */
void stream_learn(Stream *stream, const Epoch *epoch);
/* They are most of an epoch's memory, and learning does not need them. */
void slot_drop_trials(Slot *slot);
void epoch_free(Epoch *epoch);
