/* Compilers that are run as commands: compile-only targets, and the translator of the SPIR-V route.
 *
 * A command is split into words as a shell would split it, but no shell runs it, so nothing in it is expanded. A word
 * && separates programs that run in turn. */
#pragma once

#include "fuzzer/target/target.h"

/* A target for a user's command, yet to be probed. `flag` is for the error. */
Status compiler_from_command(Arena *arena, const char *flag, const char *name, const char *command, Target **out,
                             Error *error);
/* The same for the newest Clang that is installed, as a compiler to SPIR-V. */
Status compiler_default_translator(Arena *arena, Target **out, Error *error);
/* Fills in what a driver would say of its device. */
void compiler_describe(Arena *arena, Target *target);

/* With {options} filled in; {in} and {out} are left to the worker. */
StringList compiler_words(Arena *arena, const char *command, const char *options);
StringList compiler_programs(Arena *arena, const char *command);
