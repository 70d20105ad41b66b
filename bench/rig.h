/* What the checker's benchmarks set up alike. */
#pragma once

#include "fuzzer/target/runner.h"
#include "generators/generator.h"

/* A generator whose corpus is the .cl files of a folder. */
Status rig_generator(Arena *arena, const char *folder, uint64_t seed, Generator **out, Error *error);
/* For the device that `-d NAME` would give. */
Status rig_runner(Arena *arena, const char *name, Runner **out, Error *error);
/* Its race and uninitialised-value checks, in all workers started from now on. */
void rig_turn_on_oclgrind_checks(void);
