/* Random nested statements. The kit tracks whether control is convergent: a branch or a loop keeps it so when its
 * condition is uniform, or has a known outcome. Barriers, uniform variables and jumps out of a loop that may hold
 * barriers all depend on that. */
#include "generators/kit/statement.h"

enum {
    MOST_RUNS = 12000,
    MOST_TRIPS = 4,
    /* Some compilers copy the rest of the kernel for each barrier under a condition. */
    MOST_BARRIERS = 6,
    MOST_WAITING_GUESTS = 3,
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

bool kit_convergent_nest_site(const Edit *edit, const Node *site) {
    return edit_trace(edit, site)->convergent && kit_nest_site(edit, site);
}

Mix kit_mix(Kit *kit, bool synchronises) {
    Mix mix = {.weight = {[FORM_ASSIGN] = 6,
                          [FORM_STORE] = 2,
                          [FORM_BRANCH] = 6,
                          [FORM_LOOP] = 8,
                          [FORM_SWITCH] = 1,
                          [FORM_JUMP] = 4,
                          [FORM_RETURN] = synchronises ? 3 : 1,
                          [FORM_GOTO] = 1,
                          [FORM_BARRIER] = 4,
                          [FORM_EXCHANGE] = 3}};
    for (Form form = FORM_STORE; form < FORM_GUEST; form++) {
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
    if (rng_one_in(kit->rng, 4)) kit_variable(kit, type_uint, UNIFORM);
    if (rng_one_in(kit->rng, 3)) {
        const Type *element = state_type(kit);
        kit_variable(kit, type_array(kit->arena, element, 2 + rng_below(kit->rng, 4)), MAY_VARY);
    }
    if (rng_one_in(kit->rng, 2)) kit_variable(kit, state_type(kit), MAY_VARY);
    kit_variable(kit, type_uint, MAY_VARY);
}

static bool is_assignable(const KitValue *value, const void *kit) {
    return value->writable && (!value->uniform || ((const Kit *)kit)->control.convergent);
}

void kit_assignment(Kit *kit) {
    Arena *arena = kit->arena;
    unsigned depth = (unsigned)rng_below(kit->rng, 3);
    const KitValue *target = kit_pick_value(kit, is_assignable, kit);
    if (!target) {
        kit_sink(kit, kit_expression(kit, type_uint, MAY_VARY, depth));
        return;
    }
    Uniformity uniformity = target->uniform ? UNIFORM : MAY_VARY;
    /* With the target among its own operands, as in `v ^= v`, what it held so far is easily lost. */
    kit->excluded = rng_one_in(kit->rng, 8) ? NULL : target->var;
    Node *place = kit_access(kit, target->var, uniformity);
    if (place->type->lanes > 1 && rng_one_in(kit->rng, 3))
        place = kit_swizzle(kit, place, 1 + (unsigned)rng_below(kit->rng, 2));
    const Type *type = place->type;
    Node *value = kit_expression(kit, type, uniformity, depth);
    kit->excluded = NULL;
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
    kit_sink(kit, kit_expression(kit, type_uint, MAY_VARY, 1));
}

static Node *block_of(Kit *kit, const Mix *mix, unsigned size, bool stays_convergent) {
    KitScope scope = kit_enter(kit);
    kit->control.convergent &= stays_convergent;
    kit_statements(kit, mix, size);
    return kit_leave(kit, scope);
}

static bool synchronises(const Mix *mix) {
    return mix->weight[FORM_BARRIER] || mix->weight[FORM_EXCHANGE] || mix->guest.needs_convergence;
}

static Uniformity pick_spread(Kit *kit, const Mix *mix) {
    bool wants_barriers = kit->control.convergent && synchronises(mix);
    return rng_below(kit->rng, 6) < (wants_barriers ? 4U : 2U) ? UNIFORM : MAY_VARY;
}

static void branch(Kit *kit, const Mix *mix, unsigned size) {
    Truth truth = pick_spread(kit, mix) == UNIFORM ? TRUTH_UNIFORM : TRUTH_DIVERGENT;
    if (rng_one_in(kit->rng, 6)) truth = TRUTH_ALWAYS;
    Node *cond = kit_condition(kit, truth);
    unsigned other = size > 1 && rng_one_in(kit->rng, 2) ? 1 + (unsigned)rng_below(kit->rng, size / 2) : 0;
    Node *then = block_of(kit, mix, size - other, truth != TRUTH_DIVERGENT);
    Node *otherwise = other ? block_of(kit, mix, other, truth != TRUTH_DIVERGENT) : NULL;
    kit_emit(kit, node_if(kit->arena, cond, then, otherwise));
}

KitLoop kit_loop_begin(Kit *kit, Node *bound, uint64_t most, Uniformity uniformity) {
    const Type *types[] = {type_uint, type_uint, type_uint, type_int, type_int, type_size_t};
    const Type *type = RNG_PICK(kit->rng, types);
    if (kit->rich && most < INT8_MAX && rng_one_in(kit->rng, 3)) type = type_scalar(kit_integer_scalar(kit->rng));
    KitLoop loop = {.scope = kit_enter(kit), .counter = var_new(kit->arena, "i", type, SPACE_PRIVATE), .bound = bound};
    KitControl *control = &kit->control;
    control->convergent &= uniformity == UNIFORM;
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
    Uniformity uniformity = pick_spread(kit, mix);
    uint64_t most = rng_one_in(kit->rng, 5) ? 2 * MOST_TRIPS : MOST_TRIPS;
    KitLoop loop = kit_loop_begin(kit, kit_small(kit, most, uniformity), most, uniformity);
    /* Without barriers in it, a loop may as well let work-items leave one by one. */
    if (!synchronises(mix) || rng_one_in(kit->rng, 6)) kit->control.convergent = kit->control.loop_uniform = false;
    kit_statements(kit, mix, size);
    kit_loop_end(kit, loop);
}

static void cases(Kit *kit, const Mix *mix, unsigned size) {
    Arena *arena = kit->arena;
    Uniformity uniformity = pick_spread(kit, mix);
    Node *selector = kit_small(kit, 4, uniformity);
    unsigned arms = 2 + (unsigned)rng_below(kit->rng, 3);
    size_t fallback = rng_below(kit->rng, arms + 1), first = rng_below(kit->rng, 2);
    NodeList items = {0};
    for (unsigned i = 0; i < arms; i++) {
        list_push(arena, &items, i == fallback ? node_new(arena, NODE_DEFAULT) : node_case(arena, first + i));
        list_push(arena, &items, block_of(kit, mix, size / arms, uniformity == UNIFORM));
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
    bool uniform = pick_spread(kit, mix) == UNIFORM;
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
    if (form == FORM_GUEST && mix->guest.needs_convergence &&
        (!control->convergent || kit->guests >= MOST_WAITING_GUESTS))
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
        case FORM_GUEST:
            kit->guests++;
            mix->guest.emit(kit, mix->guest.context);
            break;
        default: kit_assignment(kit); break;
        }
    }
    /* A block that changes nothing would be optimised away, or go wrong unseen. */
    if (!has_effect) kit_assignment(kit);
}

void kit_nest_around(Kit *kit, Guest guest) {
    Mix mix = kit_mix(kit, kit->control.convergent && rng_one_in(kit->rng, 3));
    mix.guest = guest;
    mix.weight[FORM_GUEST] = 14;
    kit_variable(kit, type_uint, MAY_VARY);
    kit_statements(kit, &mix, 2 + (unsigned)rng_below(kit->rng, 7));
    if (!kit->guests) guest.emit(kit, guest.context);
}

void kit_filler(Kit *kit) {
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

/* Barriers, and exchanges through shared memory. An exchange alternates two phases with a barrier between them:
 * each work-item writes its own element, then any may read any element of its group. */

void kit_barrier(Kit *kit, unsigned fences) {
    const unsigned usual[] = {FENCE_LOCAL, FENCE_LOCAL, FENCE_GLOBAL, FENCE_LOCAL | FENCE_GLOBAL};
    if (!fences || rng_one_in(kit->rng, 6)) fences |= RNG_PICK(kit->rng, usual);
    kit_member_bound(kit); /* a barrier is about groups, so their size must be known */
    kit_emit(kit, node_barrier(kit->arena, fences));
    kit->barriers++;
}

typedef struct {
    Var *memory;
    unsigned fence;
    Var *own;        /* this work-item's index */
    uint64_t extent; /* the group's size along the line that peers are on, if it is spelled as a number; else 0 */
    bool in_rows;    /* `own` counts from the start of the group's row, which need not be 0 */
} Tile;

static bool has_one_group_width(Kit *kit, uint64_t width) {
    const Case *c = kit->edit->c;
    for (size_t i = 0; i < c->launches.count; i++)
        if (!c->launches.at[i].driver_picks_local && c->launches.at[i].local[0] != width) return false;
    return true;
}

static Tile add_tile(Kit *kit, const Type *type) {
    Tile tile = {.fence = rng_one_in(kit->rng, 5) ? FENCE_GLOBAL : FENCE_LOCAL};
    Node *own = tile.fence == FENCE_LOCAL ? kit_member(kit) : kit_item(kit);
    tile.in_rows = !node_is_builtin(own, BUILTIN_get_local_id);
    tile.memory = tile.fence == FENCE_LOCAL
                      ? kit_local_memory(kit, "tile", type, kit_member_bound(kit))
                      : kit_buffer(kit, "shared", type, kit_item_bound(kit), SPACE_GLOBAL, 0).pointer;
    const Type *index_types[] = {type_int, type_uint, type_size_t};
    tile.own = kit_let(kit, "own", node_coerce(kit->arena, RNG_PICK(kit->rng, index_types), own), MAY_VARY);
    kit_query(kit, BUILTIN_get_local_size, 0, &tile.extent);
    if (rng_one_in(kit->rng, 2) || !has_one_group_width(kit, tile.extent)) tile.extent = 0;
    return tile;
}

static Node *column(Kit *kit, const Tile *tile) {
    return tile->in_rows ? node_work_item(kit->arena, BUILTIN_get_local_id, 0) : node_var(kit->arena, tile->own);
}

static Node *peer_column(Kit *kit, const Tile *tile) {
    Arena *arena = kit->arena;
    Node *width = tile->extent ? node_int(arena, (int)tile->extent) : node_work_item(arena, BUILTIN_get_local_size, 0);
    Node *own = column(kit, tile);
    switch (rng_below(kit->rng, 8)) {
    case 0: return node_int(arena, 0);
    case 1: return node_binary(arena, OP_DIV, own, node_int(arena, 2));
    case 2: return node_binary(arena, OP_REM, kit_small(kit, 15, MAY_VARY), width);
    case 3:
    case 4:
    case 5: return node_binary(arena, OP_SUB, node_binary(arena, OP_SUB, width, node_int(arena, 1)), own);
    default: {
        Node *distance = node_int(arena, 1 + (int)rng_below(kit->rng, 3));
        return node_binary(arena, OP_REM, node_binary(arena, OP_ADD, own, distance), width);
    }
    }
}

static Node *peer_element(Kit *kit, const Tile *tile) {
    Arena *arena = kit->arena;
    Node *index = peer_column(kit, tile);
    if (tile->in_rows)
        index = node_binary(arena, OP_ADD, node_binary(arena, OP_SUB, node_var(arena, tile->own), column(kit, tile)),
                            index);
    return node_index(arena, node_var(arena, tile->memory), index);
}

static Node *own_element(Kit *kit, const Tile *tile) {
    return node_index(kit->arena, node_var(kit->arena, tile->memory), node_var(kit->arena, tile->own));
}

static void publish(Kit *kit, const Tile *tile, Node *value) {
    Node *store = node_assign(kit->arena, OP_NONE, own_element(kit, tile), value);
    kit_emit(kit, store);
    if (rng_one_in(kit->rng, 5)) { /* some work-items think again */
        Node *cond = kit_condition(kit, TRUTH_DIVERGENT), *other = kit_operand(kit, value->type, MAY_VARY);
        kit_emit(kit, node_if(kit->arena, cond, node_assign(kit->arena, OP_NONE, own_element(kit, tile), other), NULL));
    }
    kit_barrier(kit, tile->fence);
}

void kit_exchange(Kit *kit, const Type *type) {
    Arena *arena = kit->arena;
    Tile tile = add_tile(kit, type);
    Node *first = kit_input(kit, type, MAY_VARY, kit_exact_range(type));
    if (rng_one_in(kit->rng, 2)) first = kit_operate(kit, OP_ADD, first, kit_operand(kit, type, MAY_VARY));
    publish(kit, &tile, first);
    while (rng_one_in(kit->rng, 3)) {
        Node *held = node_var(arena, kit_let(kit, "held", peer_element(kit, &tile), MAY_VARY));
        kit_barrier(kit, tile.fence);
        if (rng_one_in(kit->rng, 2)) held = kit_operate(kit, OP_ADD, held, kit_operand(kit, type, MAY_VARY));
        publish(kit, &tile, held);
    }
    Node *last = rng_one_in(kit->rng, 6) ? own_element(kit, &tile) : peer_element(kit, &tile);
    bool holds = rng_one_in(kit->rng, 3);
    if (holds)
        last = node_var(arena, kit_let(kit, "held", last, MAY_VARY));
    else
        kit_consume(kit, last);
    /* The next time round, writes must wait for these reads. */
    if (holds || kit->control.repeats) kit_barrier(kit, tile.fence);
    if (holds) kit_consume(kit, last);
}
