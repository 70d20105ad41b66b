/* Reads a worker's answer as a verdict, with a signature that every occurrence of the same failure shares. */
#pragma once

#include "fuzzer/target/connection.h"
#include "fuzzer/target/runner.h"

/* What ends each file-scope name of the n-th program in a batch, before n. Signatures drop it. */
#define BATCH_SUFFIX "_cdv"

/* Ok or a failure; results are not looked at. `names` are those that the program itself declares. */
Outcome signature_judge(Arena *arena, const Answer *answer, Stage stage, StringList names);
/* The same for the build of a compiler that is a command. */
Outcome signature_judge_compiler(Arena *arena, const Answer *answer, StringList names);
/* Of a MESSAGE_END: "SIGSEGV", "exit status 1". */
const char *signature_ending(Arena *arena, const Answer *answer);
/* One line of a driver's, without addresses, numbers, folders and the program's own names. */
const char *signature_normalise(Arena *arena, const char *line, StringList names);
