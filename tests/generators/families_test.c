/* What the families beyond the seeds' own promise: they are mostly admitted, and between them reach every construct
 * that they are there for. */
#include "core/lang/query.h"
#include "generators/engine/step.h"
#include "tests/support/support.h"

static bool is_of_the_seeds_families(const char *name) {
    static const char *const families[] = {"loop-", "index-", "space-", "width-", "host-"};
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (string_starts_with(name, families[i])) return true;
    return false;
}

/* Something for every mutation to hold on to: variables, a loop, a helper, and code that does not run. */
static const char parent_text[] = "//@ buffer out uint[8]\n"
                                  "//@ run k(out, uint(3)) global 8 local 4\n"
                                  "uint scale(uint x) { return x * 5 + 1; }\n"
                                  "kernel void k(global uint *out, uint n) {\n"
                                  "    uint id = get_global_id(0), sum = 0;\n"
                                  "    for (uint i = 0; i < n; i++) {\n"
                                  "        if (i > 9) sum = 7;\n"
                                  "        sum += scale(id + i);\n"
                                  "    }\n"
                                  "    out[id] = sum + n * 2;\n"
                                  "}\n";

static const Mutation *find(const char *name) {
    for (size_t i = 0; i < mutation_count; i++)
        if (string_equal(mutations[i]->name, name)) return mutations[i];
    fail_msg("no mutation is called %s", name);
}

/* Shows `visit` each node that ran in each admitted mutant, and returns how many mutants there were. */
static unsigned survey(const char *name, unsigned tries, void (*visit)(const Node *node, void *context),
                       void *context) {
    static CheckedCase parent;
    if (!parent.c) {
        Case *c = test_parse(parent_text);
        Check check = test_check(c);
        parent = checked_case_of(test_arena(), c, &check);
    }
    const Mutation *mutation = find(name);
    unsigned admitted = 0;
    for (unsigned i = 0; i < tries; i++) {
        Arena arena = {0};
        Step step;
        step_take(&arena, &parent, mutation, parent.c, &(Rng){i}, &step);
        if (step.outcome == STEP_INVALID) fail_msg("%s, seed %u: %s", name, i, step.why.text);
        admitted += step.outcome == STEP_ADMITTED;
        for (size_t id = 1; visit && step.outcome == STEP_ADMITTED && id < step.checked.c->program->nodes.count; id++)
            if (step.checked.check.trace[id].runs) visit(step.checked.c->program->nodes.at[id], context);
        arena_free(&arena);
    }
    return admitted;
}

static void every_mutation_is_valid_and_mostly_admitted(void **state) {
    (void)state;
    enum { TRIES = 40 };
    for (size_t i = 0; i < mutation_count; i++) {
        const char *name = mutations[i]->name;
        if (is_of_the_seeds_families(name) || mutations[i]->on_commands) continue; /* see tests/host */
        unsigned admitted = survey(name, TRIES, NULL, NULL);
        if (admitted < TRIES / 2) fail_msg("%s: %u of %d admitted", name, admitted, TRIES);
    }
}

static void note_builtin(const Node *node, void *seen) {
    if (node->kind == NODE_BUILTIN) ((bool *)seen)[node->builtin] = true;
}

static void every_builtin_with_a_fixed_result_is_called(void **state) {
    (void)state;
    const char *const callers[] = {"arith-integer", "arith-math",   "arith-split",  "arith-query",
                                   "type-load",     "type-swizzle", "sync-barrier", "sync-async",
                                   "atomic-own",    "image-read",   "image-write",  "printf-format"};
    bool seen[BUILTIN_COUNT] = {0};
    for (size_t i = 0; i < COUNT_OF(callers); i++)
        survey(callers[i], string_equal(callers[i], "arith-math") ? 1500 : 150, note_builtin, seen);
    for (Builtin builtin = 0; builtin < BUILTIN_COUNT; builtin++) {
        const BuiltinInfo *info = builtin_info(builtin);
        /* Extensions and what later versions add are only drawn now and then. */
        if (info->group == GROUP_NATIVE || info->feature != FEATURE_CL12) continue;
        if (!seen[builtin]) fail_msg("nothing calls %s", info->name);
    }
}

static void each_kind_of_collective_in_each_extension_is_called(void **state) {
    (void)state;
    bool seen[BUILTIN_COUNT] = {0};
    survey("collective-nest", 60, note_builtin, seen);
    survey("subgroup-call", 400, note_builtin, seen);
    for (Builtin builtin = 0; builtin < BUILTIN_COUNT; builtin++) {
        const BuiltinInfo *info = builtin_info(builtin);
        bool is_met = info->feature < FEATURE_COLLECTIVES;
        for (Builtin other = 0; other < BUILTIN_COUNT; other++)
            is_met |= seen[other] && builtin_info(other)->feature == info->feature &&
                      builtin_info(other)->group == info->group;
        if (!is_met) fail_msg("nothing like %s is called", info->name);
    }
}

typedef struct {
    unsigned kinds[NODE_KIND_COUNT];
    unsigned barriers_in_loops_in_branches, triple_loops;
} Shapes;

static void note_shape(const Node *node, void *context) {
    Shapes *shapes = context;
    shapes->kinds[node->kind]++;
    unsigned loops = 0, branches = 0;
    for (const Node *above = node; above; above = above->parent) {
        loops += node_is_loop(above);
        branches += above->kind == NODE_IF;
    }
    shapes->barriers_in_loops_in_branches += node_is_builtin(node, BUILTIN_barrier) && loops && branches;
    shapes->triple_loops += node_is_loop(node) && loops >= 3;
}

static void nests_run_every_kind_of_statement_and_deep_barriers(void **state) {
    (void)state;
    Shapes shapes = {0};
    survey("sync-nest", 200, note_shape, &shapes);
    for (NodeKind kind = NODE_BLOCK; kind < NODE_KIND_COUNT; kind++)
        if (!shapes.kinds[kind]) fail_msg("no %s ran", node_kind_name(kind));
    assert_true(shapes.barriers_in_loops_in_branches >= 20);
    assert_true(shapes.triple_loops >= 5);
}

static void the_shipped_corpus_is_defined_and_small(void **state) {
    (void)state;
    StringList paths = test_files("corpus", ".cl");
    size_t bytes = 0;
    for (size_t i = 0; i < paths.count; i++) {
        bytes += string_bytes(test_read(paths.at[i])).size;
        if (!string_starts_with(paths.at[i], "corpus/mutant-")) continue;
        Check check = test_check(test_load(paths.at[i]));
        if (check.verdict != CHECK_DEFINED) fail_msg("%s: %s", paths.at[i], check.problem.message);
    }
    assert_in_range(bytes, 1, 2000000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mutation_is_valid_and_mostly_admitted),
        cmocka_unit_test(every_builtin_with_a_fixed_result_is_called),
        cmocka_unit_test(each_kind_of_collective_in_each_extension_is_called),
        cmocka_unit_test(nests_run_every_kind_of_statement_and_deep_barriers),
        cmocka_unit_test(the_shipped_corpus_is_defined_and_small),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
