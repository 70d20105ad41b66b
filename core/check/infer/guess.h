/* One guess at how to launch a kernel: a choice for each of a few questions, where 0 is the likeliest answer. */
#pragma once

#include "core/case/case.h"
#include "core/check/infer/signature.h"

/* After these comes one question for each parameter. */
enum { QUESTION_GROUP_SIZE, QUESTION_GROUP_HEIGHT, QUESTION_GROUP_COUNT, QUESTION_OFFSET, QUESTION_PARAMETERS };

typedef struct {
    unsigned *choices;
    size_t *least_bytes; /* for each parameter, what the checker has asked for */
    bool ragged;         /* the bounds on the ids are no multiple of the group's size */
    bool longer;         /* what bounds a loop with a barrier is doubled */
    unsigned stretched;  /* bit d: dimension d has twice the groups */
} Guess;

size_t guess_questions(const Signature *signature);
unsigned guess_choices(const Signature *signature, size_t question);
/* Whether the parameter at this index is taken to be the size of the problem, and follows that of the launch. */
bool guess_is_bound(const Signature *signature, size_t index);

/* Adds the launch, and buffers of its own, to the case. */
void guess_apply(Arena *arena, const Signature *signature, const Guess *guess, Case *c);
