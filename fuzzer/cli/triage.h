/* What `reduce`, `explain` and `report` share. */
#pragma once

#include "fuzzer/cli/command.h"
#include "fuzzer/triage/triage.h"

/* A triage of the first -d, whose runner the caller closes. If `with_others`, it is held against every other target
 * that is safe to run on. From now on an interrupt only stops the runs. */
Status cli_open_triage(const Invocation *invocation, bool with_others, Triage *out, Error *error);
