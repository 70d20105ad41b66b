/* Numbers as case files spell them, for the readers and the writer. */
#pragma once

#include "core/case/case.h"

/* Reads one element, to bits as scalar_load() gives them. The error does not say where the word stood. */
Status number_parse(const char *word, Scalar scalar, uint64_t *bits, Error *error);
/* The nearest value of any type, half included; integers wrap. */
uint64_t number_from_integer(Scalar scalar, int64_t value);
bool number_less(Scalar scalar, uint64_t a, uint64_t b);
/* The fill that `random(seed)` stands for: any integer, or reals from -1 to 1. */
RandomFill random_fill_default(Scalar scalar, uint64_t seed);
