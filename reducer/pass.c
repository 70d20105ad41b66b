/* Asks each pass for its reductions. */
#include "reducer/pass.h"

#include "core/base/random.h"
#include "reducer/influence.h"
#include "reducer/size.h"

#include <math.h>

static const Pass *const passes[] = {
#define PASS(name) &pass_##name,
#include "reducer/passes.def"
#undef PASS
};

static uint64_t reduction_key(const Reduction *reduction) {
    uint64_t key = hash_mix(hash_string(reduction->pass->name), reduction->choice);
    key = hash_mix(key, reduction->node ? reduction->node->line : 0);
    key = hash_mix(key, reduction->launch ? reduction->launch->line : 0);
    return hash_mix(key, reduction->name ? hash_string(reduction->name) : 0);
}

void listing_add(Listing *listing, Reduction reduction) {
    reduction.pass = listing->pass;
    reduction.key = reduction_key(&reduction);
    /* Only one of two with the same key would ever be refuted, and the search would not end. */
    if (!map_add(listing->arena, &listing->keys, reduction.key)) return;
    if (reduction.forms == 0) reduction.forms = 1;
    if (reduction.gain == 0) reduction.gain = reduction.node ? size_of_node(reduction.node) : 1;
    list_push(listing->arena, &listing->reductions, reduction);
}

double listing_chance(const Listing *listing, uint64_t size, double needed) {
    double share = fmin(1, (double)size / (double)listing->program_size);
    return fmax(0.02, 0.96 * pow(1 - share, needed));
}

ReductionList reductions_list(Arena *arena, const Case *c, const Check *check, Symptom symptom) {
    Listing listing = {.arena = arena,
                       .c = c,
                       .check = check,
                       .symptom = symptom,
                       .program_size = size_of_program(c->program).code,
                       .matters = influence_find(arena, c->program)};
    NodeList nodes = c->program->nodes;
    for (size_t p = 0; p < COUNT_OF(passes); p++) {
        listing.pass = passes[p];
        if (listing.pass->list) listing.pass->list(&listing);
        for (size_t id = 1; listing.pass->list_at && id < nodes.count; id++)
            listing.pass->list_at(&listing, nodes.at[id]);
    }
    return listing.reductions;
}
