/* The checker for tests. */
#include "tests/support/support.h"

Check test_check(const Case *c) {
    Check check;
    check_case(test_arena(), c, &(CheckOptions){.limits = DEFAULT_LIMITS, .trace = true}, &check);
    return check;
}
