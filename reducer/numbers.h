/* The numbers and sizes that passes try in place of others. */
#pragma once

#include "core/base/list.h"
#include "core/lang/type.h"

/* Simpler values to try for a number, simplest first. `thorough` adds the steps that close in on a threshold. */
HashList numbers_simpler(Arena *arena, Scalar scalar, uint64_t bits, bool thorough);
/* A value as near as the other type has one. */
uint64_t number_converted(Scalar from, Scalar to, uint64_t bits);
/* Sizes to try in turn, as the forms of an edit: 1, 2, 3, 4, 6, 8, 12 and so on. */
size_t size_for_form(unsigned form);
unsigned forms_below(size_t size);
