/* Whether two failures of one compiler have one cause, by their shapes and experiments. To merge two bugs hides one of
 * them until the other is fixed, while a twin only costs its reader a minute, so the rules lean towards keeping
 * failures apart. docs/findings.md lists them. */
#pragma once

#include "fuzzer/triage/finding.h"

/* `fail_alike` says that they have one verdict and like signatures. */
bool causes_agree(const Finding *known, const Finding *fresh, bool fail_alike);
/* Whether that is the best that is known of its cause, and so stands in for its shape. See global_id.h. */
bool finding_lies_in_global_id(const Finding *finding);
