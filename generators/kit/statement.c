/* Random nested statements. The kit tracks whether control is convergent: a branch or a loop keeps it so when its
 * condition is uniform, or has a known outcome. Barriers, uniform variables and jumps out of a loop that may hold
 * barriers all depend on that. */
#include "generators/kit/statement.h"

enum {
    MOST_RUNS = 12000,
    MOST_TRIPS = 4,
    /* Some compilers copy the rest of the kernel for each barrier under a condition. */
    MOST_BARRIERS = 6,
    MOST_BRANCHES = 7
};

bool kit_nest_site(const Edit *edit, const Node *site) {
    if (!kit_site(edit, site)) return false;
    const NodeList *nodes = &edit->c->program->nodes;
    unsigned branches = 0;
    for (size_t id = 1; id < nodes->count; id++) {
        const Node *node = nodes->at[id];
        branches += node->function == site->function && (node_is_loop(node) || node->kind == NODE_IF);
    }
    return branches <= MOST_BRANCHES;
}

Mix kit_mix(Kit *kit, bool synchronises) {
    Mix mix = {{[FORM_ASSIGN] = 6,
                [FORM_STORE] = 2,
                [FORM_BRANCH] = 6,
                [FORM_LOOP] = 8,
                [FORM_SWITCH] = 1,
                [FORM_JUMP] = 4,
                [FORM_RETURN] = synchronises ? 3 : 1,
                [FORM_GOTO] = 1,
                [FORM_BARRIER] = 4,
                [FORM_EXCHANGE] = 3}};
    for (Form form = FORM_STORE; form < FORM_COUNT; form++) {
        const unsigned usual[] = {0, 1, 1, 1, 2}, rare[] = {0, 0, 0, 2};
        mix.weight[form] *= mix.weight[form] > 2 ? RNG_PICK(kit->rng, usual) : RNG_PICK(kit->rng, rare);
    }
    if (!synchronises) mix.weight[FORM_BARRIER] = mix.weight[FORM_EXCHANGE] = 0;
    if (synchronises && !mix.weight[FORM_EXCHANGE]) mix.weight[FORM_BARRIER] += 3;
    if (!mix.weight[FORM_LOOP]) mix.weight[FORM_BRANCH] += 4;
    return mix;
}

static const Type *state_type(Kit *kit) {
    return rng_one_in(kit->rng, kit->rich ? 2 : 8) ? kit_type(kit) : type_uint;
}

void kit_state(Kit *kit) {
    if (rng_one_in(kit->rng, 3)) kit_accumulator(kit);
    if (rng_one_in(kit->rng, 4)) kit_variable(kit, type_uint, SPREAD_UNIFORM);
    if (rng_one_in(kit->rng, 3)) {
        const Type *element = state_type(kit);
        kit_variable(kit, type_array(kit->arena, element, 2 + rng_below(kit->rng, 4)), SPREAD_ANY);
    }
    if (rng_one_in(kit->rng, 2)) kit_variable(kit, state_type(kit), SPREAD_ANY);
    kit_variable(kit, type_uint, SPREAD_ANY);
}

static bool is_assignable(const KitValue *value, const void *kit) {
    return value->writable && (!value->uniform || ((const Kit *)kit)->control.convergent);
}

void kit_assignment(Kit *kit) {
    Arena *arena = kit->arena;
    unsigned depth = (unsigned)rng_below(kit->rng, 3);
    const KitValue *target = kit_pick_value(kit, is_assignable, kit);
    if (!target) {
        kit_sink(kit, kit_expression(kit, type_uint, SPREAD_ANY, depth));
        return;
    }
    Spread spread = target->uniform ? SPREAD_UNIFORM : SPREAD_ANY;
    /* With the target among its own operands, as in `v ^= v`, what it held so far is easily lost. */
    kit->shunned = rng_one_in(kit->rng, 8) ? NULL : target->var;
    Node *place = kit_access(kit, target->var, spread);
    if (place->type->lanes > 1 && rng_one_in(kit->rng, 3))
        place = kit_swizzle(kit, place, 1 + (unsigned)rng_below(kit->rng, 2));
    const Type *type = place->type;
    Node *value = kit_expression(kit, type, spread, depth);
    kit->shunned = NULL;
    /* Mostly the old value stays in the new one, so that a wrong step shows at the end. */
    const Op ops[] = {OP_ADD, OP_ADD, OP_ADD, OP_ADD, OP_SUB, OP_ADD, OP_ADD, OP_XOR, OP_XOR, OP_NONE};
    Op op = RNG_PICK(kit->rng, ops);
    if (type_is_floating(type) && op == OP_XOR) op = OP_ADD;
    if ((op == OP_ADD || op == OP_SUB) && type_is_integer(type) && scalar_is_signed(type->scalar)) {
        value = kit_operate(kit, op, node_clone(arena, place), value);
        op = OP_NONE;
    } else if (op == OP_ADD && type_equal(type, type_uint) && rng_one_in(kit->rng, 3)) {
        Node *scaled = node_binary(arena, OP_MUL, node_clone(arena, place), kit_uint(kit, 3));
        value = node_binary(arena, OP_ADD, scaled, value);
        op = OP_NONE;
    }
    kit_emit(kit, node_assign(arena, op, place, value));
}

static void store(Kit *kit) {
    kit_sink(kit, kit_expression(kit, type_uint, SPREAD_ANY, 1));
}

static Node *block_of(Kit *kit, const Mix *mix, unsigned size, bool stays_convergent) {
    KitScope scope = kit_enter(kit);
    kit->control.convergent &= stays_convergent;
    kit_statements(kit, mix, size);
    return kit_leave(kit, scope);
}

static bool synchronises(const Mix *mix) {
    return mix->weight[FORM_BARRIER] || mix->weight[FORM_EXCHANGE];
}

static Spread pick_spread(Kit *kit, const Mix *mix) {
    bool wants_barriers = kit->control.convergent && synchronises(mix);
    return rng_below(kit->rng, 6) < (wants_barriers ? 4U : 2U) ? SPREAD_UNIFORM : SPREAD_ANY;
}

static void branch(Kit *kit, const Mix *mix, unsigned size) {
    Truth truth = pick_spread(kit, mix) == SPREAD_UNIFORM ? TRUTH_UNIFORM : TRUTH_DIVERGENT;
    if (rng_one_in(kit->rng, 6)) truth = TRUTH_ALWAYS;
    Node *cond = kit_condition(kit, truth);
    unsigned other = size > 1 && rng_one_in(kit->rng, 2) ? 1 + (unsigned)rng_below(kit->rng, size / 2) : 0;
    Node *then = block_of(kit, mix, size - other, truth != TRUTH_DIVERGENT);
    Node *otherwise = other ? block_of(kit, mix, other, truth != TRUTH_DIVERGENT) : NULL;
    kit_emit(kit, node_if(kit->arena, cond, then, otherwise));
}

KitLoop kit_loop_begin(Kit *kit, Node *bound, uint64_t most, Spread spread) {
    const Type *types[] = {type_uint, type_uint, type_uint, type_int, type_int, type_size_t};
    const Type *type = RNG_PICK(kit->rng, types);
    if (kit->rich && most < INT8_MAX && rng_one_in(kit->rng, 3)) type = type_scalar(kit_integer_scalar(kit->rng));
    KitLoop loop = {.scope = kit_enter(kit), .counter = var_new(kit->arena, "i", type, SPACE_PRIVATE), .bound = bound};
    KitControl *control = &kit->control;
    control->convergent &= spread == SPREAD_UNIFORM;
    control->repeats = control->in_loop = true;
    control->loop_uniform = control->convergent;
    control->runs *= most / 2 + 1;
    list_push(kit->arena, &kit->values,
              (KitValue){.var = loop.counter, .uniform = control->convergent, .bounded = true, .high = most});
    return loop;
}

/* Each spelling keeps the counter between 0 and the bound in the body, and lets `continue` reach the step. */
void kit_loop_end(Kit *kit, KitLoop loop) {
    Arena *arena = kit->arena;
    Node *body = kit_leave(kit, loop.scope), *counter = node_var(arena, loop.counter);
    Node *start = node_int(arena, 0), *step = node_unary(arena, OP_POST_INCREMENT, node_var(arena, loop.counter));
    size_t spelling = rng_below(kit->rng, 16);
    if (spelling < 2) {
        Node *down = node_unary(arena, OP_POST_DECREMENT, node_var(arena, loop.counter));
        Node *cond = node_binary(arena, OP_GT, counter, start);
        kit_emit(kit, node_for(arena, node_declare(arena, loop.counter, loop.bound), cond, down, body));
        return;
    }
    Node *declaration = node_declare(arena, loop.counter, start);
    if (spelling < 4) {
        kit_emit(kit, declaration);
        Node *next = node_unary(arena, spelling == 2 ? OP_POST_INCREMENT : OP_PRE_INCREMENT, counter);
        kit_emit(kit, node_loop(arena, spelling == 2 ? NODE_WHILE : NODE_DO,
                                node_binary(arena, OP_LT, next, loop.bound), body));
        return;
    }
    Node *cond = node_binary(arena, spelling == 4 ? OP_LE : OP_LT, counter, loop.bound);
    if (spelling == 5) step = node_assign(arena, OP_ADD, node_var(arena, loop.counter), node_int(arena, 2));
    if (spelling == 6) {
        cond->op = OP_GE;
        block_insert(arena, body, 0, node_if(arena, cond, node_new(arena, NODE_BREAK), NULL));
        cond = NULL;
    }
    kit_emit(kit, node_for(arena, declaration, cond, step, body));
}

static void counted_loop(Kit *kit, const Mix *mix, unsigned size) {
    Spread spread = pick_spread(kit, mix);
    uint64_t most = rng_one_in(kit->rng, 5) ? 2 * MOST_TRIPS : MOST_TRIPS;
    KitLoop loop = kit_loop_begin(kit, kit_small(kit, most, spread), most, spread);
    /* Without barriers in it, a loop may as well let work-items leave one by one. */
    if (!synchronises(mix) || rng_one_in(kit->rng, 6)) kit->control.convergent = kit->control.loop_uniform = false;
    kit_statements(kit, mix, size);
    kit_loop_end(kit, loop);
}

static void cases(Kit *kit, const Mix *mix, unsigned size) {
    Arena *arena = kit->arena;
    Spread spread = pick_spread(kit, mix);
    Node *selector = kit_small(kit, 4, spread);
    unsigned arms = 2 + (unsigned)rng_below(kit->rng, 3);
    size_t fallback = rng_below(kit->rng, arms + 1), first = rng_below(kit->rng, 2);
    NodeList items = {0};
    for (unsigned i = 0; i < arms; i++) {
        list_push(arena, &items, i == fallback ? node_new(arena, NODE_DEFAULT) : node_case(arena, first + i));
        list_push(arena, &items, block_of(kit, mix, size / arms, spread == SPREAD_UNIFORM));
        if (!rng_one_in(kit->rng, 4)) list_push(arena, &items, node_new(arena, NODE_BREAK));
    }
    kit_emit(kit, node_switch(arena, selector, node_block(arena, items)));
}

static void guarded(Kit *kit, Truth truth, Node *jump) {
    Node *cond = kit_condition(kit, truth);
    KitScope scope = kit_enter(kit);
    kit->control.convergent &= truth != TRUTH_DIVERGENT;
    if (rng_one_in(kit->rng, 4)) kit_assignment(kit);
    kit_emit(kit, jump);
    kit_emit(kit, node_if(kit->arena, cond, kit_leave(kit, scope), NULL));
}

static void loop_jump(Kit *kit) {
    Truth truth = rng_one_in(kit->rng, 2) ? TRUTH_UNIFORM : TRUTH_DIVERGENT;
    if (kit->control.loop_uniform) truth = kit->control.convergent ? TRUTH_UNIFORM : TRUTH_NEVER;
    if (rng_one_in(kit->rng, 5)) truth = TRUTH_NEVER;
    guarded(kit, truth, node_new(kit->arena, rng_one_in(kit->rng, 2) ? NODE_BREAK : NODE_CONTINUE));
}

Node *kit_return(Kit *kit) {
    const Type *result = kit->function->result;
    if (result->kind == TYPE_VOID) return node_return(kit->arena, NULL);
    Node *zero = node_zero(kit->arena, result);
    if (zero->kind != NODE_INIT_LIST) return node_return(kit->arena, zero);
    Var *nothing = var_new(kit->arena, "nothing", result, SPACE_PRIVATE);
    return node_block(kit->arena, NODES(kit->arena, node_declare(kit->arena, nothing, zero),
                                        node_return(kit->arena, node_var(kit->arena, nothing))));
}

/* A return that is taken skips the sinks, and whatever later groups or launches rely on; so most are not. */
static void early_return(Kit *kit) {
    bool may_leave = kit->function->is_kernel && kit->control.convergent && rng_one_in(kit->rng, 6);
    guarded(kit, may_leave ? TRUTH_UNIFORM : TRUTH_NEVER, kit_return(kit));
}

/* if (c) goto label; { ... } label: */
static void skip(Kit *kit, const Mix *mix, unsigned size) {
    const char *label = kit_label(kit);
    bool uniform = pick_spread(kit, mix) == SPREAD_UNIFORM;
    guarded(kit, uniform ? TRUTH_UNIFORM : TRUTH_DIVERGENT, node_label(kit->arena, NODE_GOTO, label));
    kit_emit(kit, block_of(kit, mix, size, uniform));
    kit_emit(kit, node_label(kit->arena, NODE_LABEL, label));
}

static bool nests(Form form) {
    return form == FORM_BRANCH || form == FORM_LOOP || form == FORM_SWITCH || form == FORM_GOTO;
}

static unsigned weight_here(const Kit *kit, const Mix *mix, Form form, unsigned size) {
    const KitControl *control = &kit->control;
    if (nests(form) && size < 2) return 0;
    if (form == FORM_LOOP && control->runs * MOST_TRIPS > MOST_RUNS) return 0;
    if (form == FORM_JUMP && !control->in_loop) return 0;
    if ((form == FORM_BARRIER || form == FORM_EXCHANGE) && (!control->convergent || kit->barriers >= MOST_BARRIERS))
        return 0;
    return mix->weight[form];
}

static Form pick_form(Kit *kit, const Mix *mix, unsigned size) {
    Form chosen = FORM_ASSIGN;
    unsigned total = 0;
    for (Form form = 0; form < FORM_COUNT; form++) {
        unsigned weight = weight_here(kit, mix, form, size);
        total += weight;
        if (weight && rng_below(kit->rng, total) < weight) chosen = form;
    }
    return chosen;
}

void kit_statements(Kit *kit, const Mix *mix, unsigned size) {
    bool has_effect = false;
    while (size > 0) {
        Form form = pick_form(kit, mix, size);
        unsigned inner = nests(form) ? 1 + (unsigned)rng_below(kit->rng, size - 1) : 0;
        size -= 1 + inner;
        has_effect |= form != FORM_JUMP && form != FORM_RETURN && form != FORM_BARRIER;
        switch (form) {
        case FORM_STORE: store(kit); break;
        case FORM_BRANCH: branch(kit, mix, inner); break;
        case FORM_LOOP: counted_loop(kit, mix, inner); break;
        case FORM_SWITCH: cases(kit, mix, inner); break;
        case FORM_JUMP: loop_jump(kit); break;
        case FORM_RETURN: early_return(kit); break;
        case FORM_GOTO: skip(kit, mix, inner); break;
        case FORM_BARRIER: kit_barrier(kit, 0); break;
        case FORM_EXCHANGE: kit_exchange(kit, state_type(kit)); break;
        default: kit_assignment(kit); break;
        }
    }
    /* A block that changes nothing would be optimised away, or go wrong unseen. */
    if (!has_effect) kit_assignment(kit);
}

void kit_interlude(Kit *kit) {
    size_t choice = rng_below(kit->rng, 4);
    if (choice == 0 && kit->control.convergent) kit_barrier(kit, 0);
    if (choice != 1) return;
    Mix mix = kit_mix(kit, rng_one_in(kit->rng, 2));
    kit_statements(kit, &mix, 2 + (unsigned)rng_below(kit->rng, 3));
}

Node *kit_dead_block(Kit *kit) {
    KitScope scope = kit_enter(kit);
    kit->control.convergent = true;
    Mix mix = kit_mix(kit, rng_one_in(kit->rng, 3));
    kit_statements(kit, &mix, 1 + (unsigned)rng_below(kit->rng, 5));
    return kit_leave(kit, scope);
}
