/* Our typing rules against Clang's: whatever program_resolve() accepts must compile, with the same types. */
#include "core/base/random.h"
#include "core/lang/build.h"
#include "core/lang/parse.h"
#include "core/lang/print.h"
#include "core/lang/query.h"
#include "tests/support/support.h"

#include <math.h>

static const char frame[] =
    "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
    "struct S { int i; float2 v; const int fixed; };\n"
    "kernel void f(global int *g, const global int *cg, local uint *lp, constant float *cp, global half *h) {\n"
    "    bool b; char c; uchar uc; short s; int i; uint u; long l; ulong ul; size_t z; float x; double d;\n"
    "    char4 c4; uchar4 uc4; short2 s2; int4 i4; uint4 u4; int3 i3; long2 l2; ulong2 ul2; int16 i16;\n"
    "    float4 x4; float3 x3; double2 d2; half y; half4 y4; float4 *pp; struct S r;\n"
    "}\n";

static Program *parse_as(unsigned language, const char *text) {
    Parsed parsed;
    Error error;
    Source source = {.path = "test.cl", .text = text, .language = language, .limits = DEFAULT_LIMITS};
    if (parse_source(test_arena(), &source, &parsed, &error) != STATUS_OK) fail_msg("%s", error.text);
    return parsed.program;
}

static Program *parse(const char *text) {
    return parse_as(120, text);
}

static const char *printed(const Program *program) {
    Text text = {.arena = test_arena()};
    print_program(&text, program, (PrintOptions){0});
    return text_string(&text);
}

static Node *any_literal(Arena *arena, Rng *rng, const Type *type) {
    static const int64_t integers[] = {0, 1, -1, 7, INT32_MIN, INT32_MAX, INT64_MIN, 0x123456789};
    static const double reals[] = {0.1, -0.0, 1e30, 1e-40, INFINITY, -INFINITY, NAN, 3};
    return type_is_floating(type) ? node_real(arena, type, RNG_PICK(rng, reals))
                                  : node_number(arena, type, RNG_PICK(rng, integers));
}

/* Blind to types, so that it probes both sides of each rule. */
static Node *any_expression(Arena *arena, Rng *rng, VarList vars, int depth) {
    Var *var = vars.at[rng_below(rng, vars.count)];
    if (depth == 0)
        return type_is_numeric(var->type) && rng_one_in(rng, 4) ? any_literal(arena, rng, var->type)
                                                                : node_var(arena, var);
    Node *a = any_expression(arena, rng, vars, (int)rng_below(rng, (size_t)depth));
    Node *b = any_expression(arena, rng, vars, (int)rng_below(rng, (size_t)depth));
    Node *c = rng_one_in(rng, 2) ? node_clone(arena, a) : any_expression(arena, rng, vars, 0);
    uint64_t choice = rng_next(rng);
    switch (rng_below(rng, 16)) {
    case 0: return node_unary(arena, (Op)(OP_PLUS + choice % (OP_COUNT - OP_PLUS)), a);
    case 1:
    case 2: return node_binary(arena, (Op)(OP_ADD + choice % OP_COMMA), a, b);
    case 3: return node_assign(arena, (Op)(choice % (OP_SHR + 1)), a, b);
    case 4: return node_conditional(arena, a, b, c);
    case 5: return choice % 2 ? node_address(arena, a) : node_deref(arena, a);
    case 6:
        return a->type->kind == TYPE_VECTOR
                   ? node_swizzle(arena, a, (uint8_t[]){choice % 4, choice / 4 % 4}, 1 + choice / 16 % 2)
                   : node_index(arena, a, b);
    case 7: return node_cast(arena, var->type, a);
    case 8: return node_convert(arena, var->type, choice % 2, (Rounding)(choice / 2 % 5), a);
    case 9: return node_reinterpret(arena, var->type, a);
    case 10: return node_vector(arena, var->type, NODES(arena, a, choice % 2 ? b : NULL));
    case 11: return node_vload(arena, choice % 2 ? BUILTIN_vload : BUILTIN_vload_half, 4, a, b);
    default:
        return node_builtin(arena, (Builtin)(choice % BUILTIN_COUNT),
                            NODES(arena, a, choice / 1000 % 3 ? c : NULL, choice / 1000 % 3 == 1 ? b : NULL));
    }
}

static void what_resolves_compiles_and_prints_the_same_again(void **state) {
    (void)state;
    const Program *empty = parse(frame);
    for (uint64_t seed = 0; seed < 40; seed++) {
        Rng rng = {seed};
        Program *program = program_clone(test_arena(), empty);
        Function *function = program_function(program, "f");
        while (function->body->items.count < 100) {
            Arena scratch = {0};
            Node *expression = any_expression(&scratch, &(Rng){rng.state}, program->vars, 3);
            bool valid = node_as_block(&scratch, expression)->type->kind != TYPE_INVALID;
            arena_free(&scratch);
            if (valid)
                block_insert(test_arena(), function->body, SIZE_MAX,
                             any_expression(test_arena(), &(Rng){rng.state}, program->vars, 3));
            rng.state = rng_next(&rng);
        }
        Error error;
        if (program_resolve(test_arena(), program, &error) != STATUS_OK) fail_msg("seed %d: %s", (int)seed, error.text);
        StringList first = string_split(test_arena(), printed(program), "\n");
        StringList second = string_split(test_arena(), printed(parse_as(program->language, printed(program))), "\n");
        assert_int_equal(first.count, second.count);
        for (size_t i = 0; i < first.count; i++) assert_string_equal(first.at[i], second.at[i]);
    }
}

static Node *first_of(const Program *program, NodeKind kind) {
    size_t id = 1;
    while (program->nodes.at[id]->kind != kind) id++;
    return program->nodes.at[id];
}

static void assert_refused(Program *program, const char *why) {
    Error error;
    assert_int_equal(program_resolve(test_arena(), program, &error), STATUS_INVALID);
    assert_contains(error.text, why);
}

static const char small[] = "int twice(int x) { return 2 * x; }\n"
                            "kernel void k(global int *out) {\n"
                            "    int sum = 0;\n"
                            "    for (int i = 0; i < 4; i++) { if (i) goto next; sum += twice(i); next: continue; }\n"
                            "    *out = sum;\n"
                            "}\n";

static void edits_that_break_a_program_are_refused(void **state) {
    (void)state;
    Arena *arena = test_arena();
    Program *program = parse(small);
    node_replace(first_of(program, NODE_DECLARE), NULL);
    assert_refused(program, "outside its scope");

    program = parse(small);
    node_replace(first_of(program, NODE_LABEL), NULL);
    assert_refused(program, "no single label");

    program = parse(small);
    node_insert_after(arena, first_of(program, NODE_FOR), node_new(arena, NODE_BREAK));
    assert_refused(program, "outside a loop");

    program = parse(small);
    node_insert_after(arena, first_of(program, NODE_FOR), first_of(program, NODE_FOR));
    assert_refused(program, "two places");

    program = parse(small);
    node_replace(first_of(program, NODE_LITERAL),
                 node_call(arena, program_function(program, "twice"), NODES(arena, node_int(arena, 1))));
    assert_refused(program, "recursive");

    program = parse(small);
    first_of(program, NODE_DECLARE)->var->space = SPACE_LOCAL;
    assert_refused(program, "__local");
}

static void a_cloned_loop_has_its_own_counter_and_label(void **state) {
    (void)state;
    Program *program = parse(small);
    Node *loop = first_of(program, NODE_FOR);
    block_insert(test_arena(), loop->body, 0, node_clone(test_arena(), loop));
    assert_int_equal(program_resolve(test_arena(), program, NULL), STATUS_OK);
    assert_contains(printed(program), "for (int i2 = 0; i2 < 4; i2++)");
    assert_contains(printed(program), "goto next2;");
    assert_string_equal(printed(parse(printed(program))), printed(program));
}

static void a_cloned_program_outlives_its_original(void **state) {
    (void)state;
    Arena first = {0};
    const Program *original = parse(frame);
    Program *copy = program_clone(test_arena(), program_clone(&first, original));
    arena_free(&first);
    assert_int_equal(program_resolve(test_arena(), copy, NULL), STATUS_OK);
    assert_string_equal(printed(copy), printed(original));
}

static void a_constant_nan_is_printed_without_the_macro(void **state) {
    (void)state;
    const char *text =
        printed(parse("constant float table[1] = {NAN}; kernel void k(global float *out) { *out = table[0] + NAN; }"));
    assert_contains(text, "{0.0f / 0.0f}");
    assert_contains(text, "table[0] + NAN");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_resolves_compiles_and_prints_the_same_again),
        cmocka_unit_test(edits_that_break_a_program_are_refused),
        cmocka_unit_test(a_cloned_loop_has_its_own_counter_and_label),
        cmocka_unit_test(a_cloned_program_outlives_its_original),
        cmocka_unit_test(a_constant_nan_is_printed_without_the_macro),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
