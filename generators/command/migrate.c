/* (anywhere)  =>  migrate a to_host */
#include "generators/command/list.h"

static bool apply(Edit *edit, Node *site) {
    (void)site;
    Rng *rng = edit->rng;
    size_t place = list_draw_place(edit);
    HostCommand migrate = list_new_command(edit, COMMAND_MIGRATE);
    migrate.to = rng_one_in(rng, 4) ? list_draw_image(edit, NULL) : list_draw_linear(edit, place, 1, true);
    if (rng_one_in(rng, 2)) migrate.flags |= HOST_TO_HOST;
    if (rng_one_in(rng, 6)) migrate.flags |= HOST_DISCARD;
    list_add(edit, &place, migrate);
    return list_mend_order(edit);
}

COMMAND_MUTATION(migrate, "migrate", 1, "Migrates a buffer or an image to the device or the host");
