/* afl-fuzz passes a custom mutator no arguments, so the choice of mutations comes through the environment. */
#pragma once

#include "generators/generator.h"

#define AFL_ONLY_VARIABLE "CLDIVERGE_ONLY"
#define AFL_WITHOUT_VARIABLE "CLDIVERGE_WITHOUT"

/* A generator with no corpus, for the names in those variables, which are separated by commas. */
Status afl_generator(Generator **out, Error *error);
/* The mutator may not print, so those who can say what is wrong with the names. */
Status afl_check_choice(Error *error);
