/* The harness under an AFL++ tool: many inputs, one set of workers. */
#pragma once

#include "fuzzer/afl/harness/execute.h"

/* Serves the tool until it goes away. Each input is read from `path`, or from standard input if that is NULL.
 * `counts_path`, if not NULL, is kept up to date with how many inputs there were, as one JSON object. */
Status session_serve(const Executor *executor, const char *path, const char *counts_path, int upcoming, Error *error);
/* Reads one input. One that is too large comes back empty. */
Status session_read_input(Arena *arena, const Executor *executor, const char *path, Bytes *out, Error *error);
