/* Code with sub-group functions whose result is the same on every device. The size of a sub-group and who is in it are
 * the device's choice, so each lane's value is read from a table by its lane number. Any lane can then work out what a
 * call must give, and only the number of wrong answers reaches an output:
 *
 *     uint got = sub_group_reduce_add(in[lane & 63]), want = 0;
 *     for (uint l = 0; l < size; l++) want += in[l & 63];
 *     wrong += got != want; */
#pragma once

#include "generators/kit/statement.h"

typedef struct {
    Var *wrong;
    Var *counter;   /* of the innermost loop whose trips differ between sub-groups, or NULL */
    Feature beyond; /* the one extension to use, since a device that lacks any skips the case; or FEATURE_SUB_GROUPS */
} Probes;

/* Opens a kit for sub-group code. It may first enlarge the kernel's groups, or ask for a sub-group size. */
Kit probes_open(Edit *edit, Node *site, Probes *probes);
bool probes_close(Kit *kit, const Probes *probes);
/* Emits one call and its check. All of a sub-group must come here together. */
void probe_emit(Kit *kit, const Probes *probes);

Node *sub_group_query(Kit *kit, Builtin builtin);
/* Gives the kit's kernel intel_reqd_sub_group_size now and then, and its launches a local size. */
void sub_group_prepare(Kit *kit);
