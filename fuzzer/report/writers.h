/* The files of a report, as text. None of these runs anything. */
#pragma once

#include "fuzzer/triage/facts.h"

/* `no_piglit` says why there is no piglit.cl; NULL if there is one. */
const char *markdown_report(Arena *arena, const Facts *facts, const char *no_piglit);
const char *repro_program(Arena *arena, const Facts *facts);
/* In place of the program, where facts_compiler() gives one. */
const char *repro_script(Arena *arena, const Facts *facts);
const char *bisect_script(Arena *arena, const Facts *facts);
/* NULL, with the reason, for a case that piglit's format cannot hold. */
const char *piglit_test(Arena *arena, const Facts *facts, const char **why_not);

/* With its paths shortened. */
const char *facts_title(Arena *arena, const Facts *facts);
/* The compiler that the report is about, if that is run as a command; NULL for a driver. */
const Target *facts_compiler(const Facts *facts);
/* The options that the target was sent. */
const char *facts_build_options(Arena *arena, const Facts *facts);
/* Whether a reproducer must look at this buffer: not if it is plainly an input that the device left alone. */
bool facts_is_output(const Facts *facts, size_t buffer);
/* The ending of the files that hold the code before and after the first pass; NULL if there are none. */
const char *facts_code_ending(const Facts *facts);
