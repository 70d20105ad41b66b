/* One guess at how to launch a kernel: a choice for each of a few questions, where 0 is the likeliest answer. */
#pragma once

#include "core/case/case.h"

/* After these comes one question for each parameter. */
enum { QUESTION_GROUP_SIZE, QUESTION_GROUP_COUNT, QUESTION_OFFSET, QUESTION_PARAMETERS };

typedef struct {
    const Function *kernel;
    unsigned dimensions;
    bool is_task;             /* it never asks who it is, so it is meant for one work-item */
    LIST(size_t) group_sides; /* likeliest first */
} Signature;

typedef struct {
    unsigned *choices;
    size_t *least_bytes; /* for each parameter, what the checker has asked for */
} Guess;

Signature signature_read(Arena *arena, const Program *program, const Function *kernel);
size_t signature_questions(const Signature *signature);
unsigned signature_choices(const Signature *signature, size_t question);

/* Adds the launch, and buffers of its own, to the case. */
void guess_apply(Arena *arena, const Signature *signature, Guess guess, Case *c);
