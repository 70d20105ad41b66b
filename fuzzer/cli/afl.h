/* The two halves of `cldiverge afl`: running afl-fuzz, and making findings of what it leaves. */
#pragma once

#include "fuzzer/cli/command.h"

/* Runs afl-fuzz with these words, its name first, and passes on SIGINT and SIGTERM. An error if it fails. */
Status afl_run(Arena *arena, StringList words, Error *error);
/* Takes every instance's crashes, hangs and queue into the folder's findings and corpus, each file once. */
ExitStatus afl_collect(const Invocation *invocation, const char *folder);
