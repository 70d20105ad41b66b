/* Switches one build option on or off. Only cases with equal options share a batch, so the list is short. */
#include "generators/site.h"

static bool apply(Edit *edit, Node *site) {
    (void)site;
    static const char *const options[] = {"-cl-opt-disable", "-cl-opt-disable", "-cl-opt-disable",
                                          "-cl-opt-disable", "-cl-mad-enable",  "-cl-denorms-are-zero"};
    const char *option = RNG_PICK(edit->rng, options);
    StringList old = string_split(edit->arena, edit->c->options, " \t");
    StringList kept = {0};
    for (size_t i = 0; i < old.count; i++)
        if (!string_equal(old.at[i], option)) list_push(edit->arena, &kept, old.at[i]);
    if (kept.count == old.count) list_push(edit->arena, &kept, option);
    edit->c->options = strings_join(edit->arena, kept, " ");
    return true;
}

const Mutation mutation_host_options = {
    .name = "host-options",
    .summary = "Adds or removes a build option, such as -cl-opt-disable",
    .weight = 3,
    .applies = site_is_kernel,
    .apply = apply,
};
