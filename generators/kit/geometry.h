/* Where a work-item is, and how large the launches that reach the kit's function are. Asking about groups gives
 * a local size to each such launch that left it to the driver. */
#pragma once

#include "generators/kit/kit.h"

/* A size_t that no two work-items of a launch share, and a bound on it. */
Node *kit_item(Kit *kit);
size_t kit_item_bound(Kit *kit);
/* kit_item() spelled out, for use outside the kit's own code. */
Node *kit_item_in_full(Kit *kit);
/* A size_t that no two work-items of a group share, counted from 0, and a bound on it. */
Node *kit_member(Kit *kit);
size_t kit_member_bound(Kit *kit);
/* The number of work-items in a group. */
Node *kit_member_count(Kit *kit);
/* A size_t that no two groups share, and a bound on it. */
Node *kit_group(Kit *kit);
size_t kit_group_bound(Kit *kit);

/* A call of a work-item function, and the greatest value that it returns; `high` may be NULL. */
Node *kit_query(Kit *kit, Builtin builtin, unsigned dimension, uint64_t *high);
/* Any of them; mostly an id, if it may vary. */
Node *kit_id(Kit *kit, Uniformity uniformity, uint64_t *high);
