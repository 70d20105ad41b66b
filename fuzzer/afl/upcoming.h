/* afl-fuzz hands the harness one input at a time, and a driver builds many cases in one program several times as fast.
 * So the mutator makes a parent's mutants in advance and announces them here. The harness runs them together when it
 * gets the first, and has the answers ready for the rest. */
#pragma once

#include "core/base/text.h"

/* For the mutator, before afl-fuzz starts the harness: a file in memory, which the harness inherits. -1 if there can be
 * none; the functions below then do nothing. */
int upcoming_create(void);
void upcoming_announce(int file, StringList inputs);

/* For the harness: the mutator's file, or -1. */
int upcoming_attach(void);
/* The announced inputs, if `input` is among them. They are given only once. */
StringList upcoming_take(Arena *arena, int file, Bytes input);
