/* The search for one kernel's launch. It is bounded by counts and steps, never by time, so it repeats. */
#pragma once

#include "core/base/map.h"
#include "core/check/check.h"
#include "core/check/infer/guess.h"

/* A guess, and what the checker made of it. */
typedef struct {
    Guess guess;
    CheckVerdict verdict;
    Problem problem; /* without its message */
    uint64_t steps;
    /* If defined: */
    size_t nodes_run;
    bool changes_memory;
    bool is_idle;      /* it stored nothing, and some of its code never ran */
    bool single_phase; /* a loop with a barrier ran, but never made a second trip */
} Attempt;

typedef struct {
    Arena *arena;
    const Case *bare;
    Program *program; /* only the kernel and what it uses, so that an attempt costs the same in a file of any size */
    Signature signature;
    CheckOptions options;
    uint64_t steps;
    size_t largest_buffer;
    Attempt best; /* the likeliest guess, unless another is defined and worthwhile */
    LIST(Attempt) attempts;
    Map lines_run; /* by any attempt that was defined */
} Search;

Search search_launch(Arena *arena, const Case *bare, const Function *kernel, const CheckOptions *options);
/* Checks one more guess, whose memory grows for as long as the checker finds an access past its end. */
Attempt search_try(Search *search, Guess guess);
/* A launch under which the kernel does next to nothing is defined too, but would only hide its faults. */
bool search_is_worthwhile(const Search *search, const Attempt *attempt);
bool problems_are_alike(const Problem *a, const Problem *b);
