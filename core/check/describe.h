/* The checker's answer as a user gets it. */
#pragma once

#include "core/base/exit_status.h"
#include "core/check/check.h"

/* Says in plain words why a case is not admitted, with the source line. */
const char *check_describe_problem(Arena *arena, const Case *c, const Check *check);
/* With a guessed launch, what is undefined may be the guess's fault. */
CheckVerdict check_user_verdict(const Case *c, const Check *check);
ExitStatus check_exit_status(const Case *c, const Check *check);
