/* The table of mutations, built from mutations.def. */
#include "generators/mutation.h"

#define MUTATION(name) extern const Mutation mutation_##name;
#include "generators/mutations.def"
#undef MUTATION

const Mutation *const mutations[] = {
#define MUTATION(name) &mutation_##name,
#include "generators/mutations.def"
#undef MUTATION
};

const size_t mutation_count = COUNT_OF(mutations);

const NodeTrace *edit_trace(const Edit *edit, const Node *node) {
    static const NodeTrace unseen = {0};
    return node->id ? &edit->check->trace[node->id] : &unseen;
}
