/* The checker's answer as a user gets it. */
#pragma once

#include "core/base/exit_status.h"
#include "core/check/check.h"

/* Says in plain words why a case is not admitted, with the source line. */
const char *check_describe_problem(Arena *arena, const Case *c, const Check *check);
/* With a guessed launch, what is undefined may be the guess's fault. */
CheckVerdict check_user_verdict(const Case *c, const Check *check);
ExitStatus check_exit_status(const Case *c, const Check *check);
/* Whether a defined case writes elements, and none has a bounded right answer. Agreement then shows nothing. */
bool check_compares_nothing(const Check *check);
/* What a user should know of a defined case: a race that was let pass, a mistake that changes no result, and elements
 * that cannot be compared. Each is a printable line that starts with the case's path. */
StringList check_describe_warnings(Arena *arena, const Case *c, const Check *check);
