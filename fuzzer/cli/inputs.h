/* Reading a user's own file to judge it, and telling the user what to do next. */
#pragma once

#include "fuzzer/cli/command.h"

/* More lenient than for a case that is to be fuzzed or reported. */
CheckOptions cli_own_check_options(const Invocation *invocation);
/* For a bare kernel it infers the launches, and shows them on stderr. */
Status cli_load_own(const Invocation *invocation, Arena *arena, const char *path, Case **out, Inference *inference,
                    Error *error);
/* Sets `launch_guessed`, `hazards` and `left_out`. */
void cli_add_inference(Arena *arena, json_t *row, const Inference *inference);
/* "cldiverge COMMAND PATH WORDS...", quoted for a shell, with the flags that say how to read the file. */
const char *cli_command_line(const Invocation *invocation, Arena *arena, const char *command, const char *path,
                             StringList words);
/* The flags that choose this target again, with the same oracle and runner. */
StringList cli_target_words(const Invocation *invocation, Arena *arena, const Target *target);
