/* The checker's answer as a user gets it. */
#pragma once

#include "core/base/exit_status.h"
#include "core/check/infer.h"

/* Says in plain words why a case is not admitted, with the source line. */
const char *check_describe_problem(Arena *arena, const Case *c, const Check *check);
/* Its two parts: whole lines that show the problem, and a sentence on who is at fault. */
const char *check_describe_diagnostic(Arena *arena, const Case *c, const Check *check);
const char *check_conclusion(const Case *c, const Check *check);
/* With a guessed launch, what is undefined may be the guess's fault. */
CheckVerdict check_user_verdict(const Case *c, const Check *check);
ExitStatus check_exit_status(const Case *c, const Check *check);
/* Whether a defined case writes elements, and none has a bounded right answer. Agreement then shows nothing. */
bool check_compares_nothing(const Check *check);
/* What a user should know of a defined case: a race that was let pass, a mistake that changes no result, and elements
 * that cannot be compared. Each is a printable line that starts with the case's path. */
StringList check_describe_warnings(Arena *arena, const Case *c, const Check *check);

/* The hazards and the kernels that were left out, in printable lines; "" if there are none. `c` is the case that was
 * inferred, whose own problem is told by check_describe_problem(). */
const char *inference_describe(Arena *arena, const Case *c, const Inference *inference);
/* The //@ lines of a hazard's launch. */
const char *hazard_launch(Arena *arena, const Hazard *hazard);
/* What a command should exit with at least: a file with a hazard, or with a kernel that nobody judged, is not clean. */
ExitStatus inference_exit_status(const Inference *inference);
