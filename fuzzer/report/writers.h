/* The files of a report, as text. None of these runs anything. */
#pragma once

#include "fuzzer/report/facts.h"

/* `no_piglit` says why there is no piglit.cl; NULL if there is one. */
const char *markdown_report(Arena *arena, const Facts *facts, const char *no_piglit);
const char *repro_program(Arena *arena, const Facts *facts);
/* NULL, with the reason, for a case that piglit's format cannot hold. */
const char *piglit_test(Arena *arena, const Facts *facts, const char **why_not);
