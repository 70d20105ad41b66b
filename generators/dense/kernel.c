/* Any case  =>  one kernel of dense code, with a work-item for each input. The driver then compiles nothing else, and
 * a CPU's compiler vectorises the code across work-items. */
#include "generators/dense/dataflow.h"

#include "generators/site.h"

static bool apply(Edit *edit, Node *site) {
    (void)site;
    Arena *arena = edit->arena;
    Rng *rng = edit->rng;
    Case *c = edit->c;
    c->program = NEW(arena, Program);
    c->buffers.count = c->launches.count = c->commands.count = 0;
    Function *kernel = function_add(arena, c->program, "dense", type_void);
    kernel->is_kernel = true;
    list_push(arena, &c->launches,
              (Launch){.kernel = kernel->name, .dimensions = 1, .global = {1, 1, 1}, .local = {1, 1, 1}});

    DenseStyle style = {.operations = {[OPERATION_OPERATOR] = 12, [OPERATION_FUNCTION] = 5}};
    if (rng_one_in(rng, 2)) style.operations[OPERATION_IDIOM] = 6;
    if (rng_one_in(rng, 2)) style.branches = 10;
    if (rng_one_in(rng, 3)) style.loops = 8;

    /* With a group for each input every value is uniform, and compilers have other code for those. */
    bool uniform = rng_one_in(rng, 4);
    Kit kit = {.edit = edit, .arena = arena, .rng = rng, .function = kernel};
    Node *id = node_work_item(arena, uniform ? BUILTIN_get_group_id : BUILTIN_get_global_id, 0);
    Launch *launch = &c->launches.at[0];
    launch->global[0] = 0;
    if (!dense_emit(&kit, &style, kit_let(&kit, "row", id, MAY_VARY), &launch->global[0])) return false;
    if (!uniform) launch->local[0] = 32;
    kernel->body->items = kit.code;
    return true;
}

const Mutation mutation_dense_kernel = {
    .name = "dense-kernel",
    .summary = "Replaces the case by one kernel of dense integer code, with a work-item for each input",
    .weight = 60,
    .stands_alone = true,
    .applies = site_is_kernel,
    .apply = apply,
};
