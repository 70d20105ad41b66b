/* afl-fuzz keeps a trimmed entry only if its map is unchanged, and each try costs it a compilation on every device.
 * The checker can tell which deletions keep the features, so they are all made here and offered as one candidate. */
#include "fuzzer/afl/mutator/trim.h"

#include "core/base/map.h"
#include "core/lang/build.h"
#include "core/lang/query.h"
#include "generators/engine/step.h"
#include "generators/generator.h"

enum { MOST_TRIES = 60, MOST_EFFORT = 4 * STEP_BUDGET };

static bool has_features(Arena *arena, const Case *c, const Check *check, const Map *wanted) {
    HashList features = case_features(arena, c, check);
    for (size_t i = 0; i < features.count; i++)
        if (!map_find(wanted, features.at[i])) return false;
    return features.count == wanted->count;
}

/* NULL unless the case stays admitted, with the same features and as much output. */
static Case *without(Arena *arena, const Case *c, size_t id, const Check *original, const Map *features) {
    Case *smaller = case_derive(arena, c);
    node_replace(smaller->program->nodes.at[id], NULL);
    if (case_resolve(arena, smaller, NULL) != STATUS_OK) return NULL;
    Check check = step_check(arena, smaller, original->steps + 1);
    if (check.verdict != CHECK_DEFINED || case_bytes_written(smaller, &check) < case_bytes_written(c, original))
        return NULL;
    return has_features(arena, smaller, &check, features) ? smaller : NULL;
}

Case *trim_case(Arena *arena, const Case *c, const Check *check) {
    HashList list = case_features(arena, c, check);
    Map features = {0};
    for (size_t i = 0; i < list.count; i++) map_add(arena, &features, list.at[i]);

    Case *best = NULL;
    uint64_t tries = 0;
    /* From the end, so that a deletion leaves the ids that are still to come as they are. */
    for (size_t id = c->program->nodes.count; id-- > 1 && tries < MOST_TRIES && tries * check->steps < MOST_EFFORT;) {
        const Case *current = best ? best : c;
        if (id >= current->program->nodes.count || !node_is_statement(current->program->nodes.at[id])) continue;
        tries++;
        Arena scratch = {0};
        const Case *smaller = without(&scratch, current, id, check, &features);
        if (smaller) best = case_clone(arena, smaller);
        arena_free(&scratch);
    }
    if (best) best->origin = c->origin;
    return best;
}
