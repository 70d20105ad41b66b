/* What `reduce`, `explain` and `report` share. */
#pragma once

#include "fuzzer/cli/command.h"
#include "fuzzer/triage/triage.h"

/* A triage of the first -d, whose runner the caller closes. If `with_others`, it is held against every other target
 * that is safe to run on. From now on an interrupt only stops the runs. */
Status cli_open_triage(const Invocation *invocation, bool with_others, Triage *out, Error *error);
/* As cli_load_defined() for the first operand, with a trace. A case that is not comparable, but that the first -d fails
 * to build, is taken too, as a dormant one. */
ExitStatus cli_load_failing(const Invocation *invocation, const char *refusal, Case **out, Check *traced);
