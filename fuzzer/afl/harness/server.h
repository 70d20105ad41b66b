/* The target's end of AFL++'s fork server protocol. */
#pragma once

#include "core/base/status.h"

#include <stdbool.h>
#include <stddef.h>

/* Whether an AFL++ tool started this process and waits to be greeted. */
bool server_is_wanted(void);

/* Answers requests until the tool goes away. `session` runs in a child process, which is replaced only if it is
 * killed, as on a timeout. If it returns, so does this. */
Status server_run(size_t map_size, void (*session)(void *context, int channel), void *context, Error *error);

/* For the session: waits until the next input is ready, and says what became of it. */
bool server_await_input(int channel);
void server_report(int channel, bool crashed);
