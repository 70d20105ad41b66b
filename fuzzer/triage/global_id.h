/* The global id is the one id that a driver derives, and most have code of their own to keep it or to follow it. A
 * failure that ends when the kernel derives it instead lies in that code, whatever the kernel's shape. */
#pragma once

#include "fuzzer/target/runner.h"

/* Replaces the trial with one that has the same results and a trace, and that computes its global ids from the group's
 * and the local ones. False, with nothing changed, if it asks for none, or has groups of uneven size. */
bool global_id_write_out(Arena *arena, Limits limits, Trial *trial);
