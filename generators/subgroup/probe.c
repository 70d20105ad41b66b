#include "generators/subgroup/probe.h"

#include "generators/host/geometry.h"
#include "generators/kit/combine.h"

enum { BITS_A_WORD = 32 };

/* What one probe has to hand. Its variables are not offered to the kit, since their values depend on the device. */
typedef struct {
    Kit *kit;
    Arena *arena;
    const Probes *probes;
    Builtin builtin;
    const BuiltinInfo *info;
    const Type *type;
    Var *table;
    int cluster; /* of a clustered function; else 0 */
    Node *shift; /* the same throughout a sub-group, or NULL */
    Node *arm;   /* if only some lanes make the call: a uint with their bits, which repeats for larger sub-groups */
} Probe;

Node *sub_group_query(Kit *kit, Builtin builtin) {
    return node_builtin(kit->arena, builtin, (NodeList){0});
}

static Node *lane(const Probe *p) {
    return sub_group_query(p->kit, BUILTIN_get_sub_group_local_id);
}

static Node *size(const Probe *p) {
    return sub_group_query(p->kit, BUILTIN_get_sub_group_size);
}

static Var *declare(const Probe *p, const char *name, Node *init) {
    Var *var = var_new(p->arena, name, init->type, SPACE_PRIVATE);
    kit_emit(p->kit, node_declare(p->arena, var, init));
    return var;
}

static Node *call(const Probe *p, Node *first, Node *second) {
    return node_builtin(p->arena, p->builtin, NODES(p->arena, first, second));
}

static Node *value_of(const Probe *p, Node *lane_number) {
    if (p->shift) lane_number = node_binary(p->arena, OP_ADD, lane_number, node_clone(p->arena, p->shift));
    return node_index(p->arena, node_var(p->arena, p->table),
                      node_binary(p->arena, OP_AND, lane_number, node_int(p->arena, KIT_INPUT_ELEMENTS - 1)));
}

static Node *is_odd(const Probe *p, Node *value) {
    return node_binary(p->arena, OP_AND, value, node_int(p->arena, 1));
}

/* Whether that lane makes the call too. */
static Node *is_active(const Probe *p, Node *lane_number) {
    Node *position = node_binary(p->arena, OP_AND, lane_number, node_int(p->arena, BITS_A_WORD - 1));
    return is_odd(p, node_binary(p->arena, OP_SHR, node_clone(p->arena, p->arm), position));
}

/* `value` for a lane that makes the call, else `otherwise`. */
static Node *if_active(const Probe *p, Var *lane_number, Node *value, Node *otherwise) {
    if (!p->arm) return value;
    Node *cond = is_active(p, node_var(p->arena, lane_number));
    return node_coerce(p->arena, value->type, node_conditional(p->arena, cond, value, otherwise));
}

static void expect(const Probe *p, Node *got, Node *want) {
    Node *differs = node_binary(p->arena, OP_NE, got, want);
    kit_emit(p->kit, node_assign(p->arena, OP_ADD, node_var(p->arena, p->probes->wrong), differs));
}

/* want = neutral; for (l = first; l < end; l++) want = want op term; */
static Node *fold_lanes(const Probe *p, Combiner combiner, Var *l, Node *first, Node *end, Node *term) {
    Arena *arena = p->arena;
    Var *want = declare(p, "want", kit_neutral(p->kit, combiner, term->type));
    term = if_active(p, l, term, kit_neutral(p->kit, combiner, term->type));
    Node *step = kit_combine(p->kit, combiner, node_var(arena, want), term);
    kit_emit(p->kit, node_for(arena, node_declare(arena, l, first), node_binary(arena, OP_LT, node_var(arena, l), end),
                              node_unary(arena, OP_POST_INCREMENT, node_var(arena, l)),
                              node_assign(arena, OP_NONE, node_var(arena, want), step)));
    return node_var(arena, want);
}

/* The logical ones take any int as true, and may give any for it. */
static Node *term_of(const Probe *p, Node *lane_number) {
    Node *value = value_of(p, lane_number);
    if (!builtin_gives_truth(p->builtin)) return value;
    return node_binary(p->arena, OP_AND, value, node_int(p->arena, p->info->combiner == COMBINE_AND ? 14 : 2));
}

/* The call combines the lanes from `first` to before `end`. */
static void probe_range(const Probe *p, Node *cluster, Node *first, Node *end) {
    Arena *arena = p->arena;
    bool is_logical = builtin_gives_truth(p->builtin);
    Node *result = call(p, term_of(p, lane(p)), cluster);
    Var *got = declare(p, "got", is_logical ? kit_truth(p->kit, result) : result),
        *l = var_new(arena, "l", type_uint, SPACE_PRIVATE);
    Node *term = term_of(p, node_var(arena, l));
    Node *want = fold_lanes(p, p->info->combiner, l, first, end, is_logical ? kit_truth(p->kit, term) : term);
    expect(p, node_var(arena, got), is_logical ? kit_truth(p->kit, want) : want);
}

static void probe_scan(const Probe *p) {
    Node *end = p->info->group == GROUP_REDUCE ? size(p) : lane(p);
    if (p->info->group == GROUP_INCLUSIVE_SCAN) end = node_binary(p->arena, OP_ADD, end, node_int(p->arena, 1));
    probe_range(p, NULL, node_int(p->arena, 0), end);
}

static void probe_cluster(const Probe *p) {
    Node *first = node_binary(p->arena, OP_AND, lane(p), kit_uint(p->kit, (uint32_t)-p->cluster));
    Node *end = node_binary(p->arena, OP_ADD, node_clone(p->arena, first), node_int(p->arena, p->cluster));
    probe_range(p, node_int(p->arena, p->cluster), first, end);
}

static Node *first_active(const Probe *p) {
    if (!p->arm) return kit_uint(p->kit, 0);
    return node_builtin(p->arena, BUILTIN_ctz, NODES(p->arena, node_clone(p->arena, p->arm)));
}

/* A lane of the sub-group; the same for all of it, unless `varies`. */
static Node *some_lane(const Probe *p, bool varies) {
    Arena *arena = p->arena;
    size_t choice = rng_below(p->kit->rng, 4);
    Node *last = node_binary(arena, OP_SUB, size(p), node_int(arena, 1));
    if (choice == 0) return varies ? node_binary(arena, OP_SUB, last, lane(p)) : last;
    if (choice == 1) return varies ? node_binary(arena, OP_DIV, lane(p), node_int(arena, 2)) : kit_uint(p->kit, 0);
    Node *number = node_coerce(arena, type_uint, kit_small(p->kit, 15, UNIFORM));
    return node_binary(arena, OP_REM, varies ? node_binary(arena, OP_ADD, lane(p), number) : number, size(p));
}

/* The operand that makes a shuffle or a broadcast take from `source`. */
static Node *operand_for(const Probe *p, Node *source) {
    switch (p->builtin) {
    case BUILTIN_sub_group_broadcast_first: return NULL;
    case BUILTIN_intel_sub_group_shuffle_xor:
    case BUILTIN_sub_group_shuffle_xor: return node_binary(p->arena, OP_XOR, lane(p), source);
    case BUILTIN_sub_group_shuffle_up: return node_binary(p->arena, OP_SUB, lane(p), source);
    case BUILTIN_sub_group_shuffle_down: return node_binary(p->arena, OP_SUB, source, lane(p));
    default: return source;
    }
}

static void probe_move(const Probe *p) {
    Arena *arena = p->arena;
    Node *from = p->builtin == BUILTIN_sub_group_broadcast_first ? first_active(p)
                                                                 : some_lane(p, p->info->group == GROUP_PERMUTE);
    if (p->info->feature == FEATURE_SHUFFLE_RELATIVE)
        from =
            kit_combine(p->kit, p->builtin == BUILTIN_sub_group_shuffle_up ? COMBINE_MIN : COMBINE_MAX, from, lane(p));
    Var *source = declare(p, "source", from);
    if (p->arm && p->info->group == GROUP_PERMUTE) { /* after a ?: the lanes need not be together again */
        NodeList choice = NODES(arena, lane(p), node_var(arena, source), is_active(p, node_var(arena, source)));
        source = declare(p, "source", node_builtin(arena, BUILTIN_select, choice));
    }
    Var *got = declare(p, "got", call(p, value_of(p, lane(p)), operand_for(p, node_var(arena, source))));
    expect(p, node_var(arena, got), value_of(p, node_var(arena, source)));
}

static void probe_rotate(const Probe *p) {
    Arena *arena = p->arena;
    Node *span = p->cluster ? kit_uint(p->kit, (uint64_t)p->cluster) : size(p);
    Node *distance = node_binary(arena, OP_REM, node_coerce(arena, type_uint, kit_small(p->kit, 15, UNIFORM)),
                                 node_clone(arena, span));
    Var *delta = declare(p, "delta", distance);
    Node *cluster = p->cluster ? node_int(arena, p->cluster) : NULL;
    Var *got = declare(
        p, "got", node_builtin(arena, p->builtin, NODES(arena, value_of(p, lane(p)), node_var(arena, delta), cluster)));
    Node *start = node_binary(arena, OP_SUB, lane(p), node_binary(arena, OP_REM, lane(p), node_clone(arena, span)));
    Node *within = node_binary(arena, OP_REM, node_binary(arena, OP_ADD, lane(p), node_var(arena, delta)), span);
    expect(p, node_var(arena, got), value_of(p, node_binary(arena, OP_ADD, start, within)));
}

/* A vote on random bits would nearly always end the same way, so one lane decides it. */
static void probe_vote(const Probe *p) {
    Arena *arena = p->arena;
    if (p->builtin == BUILTIN_sub_group_elect) {
        expect(p, kit_truth(p->kit, call(p, NULL, NULL)), node_binary(arena, OP_EQ, lane(p), first_active(p)));
        return;
    }
    Var *odd_one = declare(p, "odd_one", node_coerce(arena, type_uint, kit_small(p->kit, 15, UNIFORM)));
    bool wants_all = p->info->combiner == COMBINE_AND, compares = p->builtin == BUILTIN_sub_group_non_uniform_all_equal;
    Node *ballot = node_binary(arena, wants_all ? OP_NE : OP_EQ, lane(p), node_var(arena, odd_one));
    if (rng_one_in(p->kit->rng, 2))
        ballot = node_binary(arena, OP_MUL, ballot, node_int(arena, (int)rng_between(p->kit->rng, 2, 256)));
    Node *want = node_binary(arena, wants_all ? OP_GE : OP_LT, node_var(arena, odd_one), size(p));
    want = if_active(p, odd_one, want, node_int(arena, wants_all));
    if (compares)
        want = node_binary(arena, OP_LOGICAL_OR, want, node_binary(arena, OP_EQ, size(p), node_int(arena, 1)));
    expect(p, node_var(arena, declare(p, "got", kit_truth(p->kit, call(p, ballot, NULL)))), want);
}

static Node *vote_of(const Probe *p, Node *lane_number) {
    return node_coerce(p->arena, type_uint, is_odd(p, value_of(p, lane_number)));
}

/* A ballot, and one of the ways to read its mask. */
static void probe_ballot(const Probe *p) {
    Arena *arena = p->arena;
    Node *vote = node_coerce(arena, type_int, vote_of(p, lane(p)));
    Node *mask = node_var(arena, declare(p, "mask", node_builtin(arena, BUILTIN_sub_group_ballot, NODES(arena, vote))));
    Var *l = var_new(arena, "l", type_uint, SPACE_PRIVATE);
    Node *end = size(p);
    switch (p->builtin) {
    case BUILTIN_sub_group_inverse_ballot:
        expect(p, kit_truth(p->kit, call(p, mask, NULL)), vote_of(p, lane(p)));
        return;
    case BUILTIN_sub_group_ballot_inclusive_scan: end = node_binary(arena, OP_ADD, lane(p), node_int(arena, 1)); break;
    case BUILTIN_sub_group_ballot_exclusive_scan: end = lane(p); break;
    case BUILTIN_sub_group_ballot_bit_count: break;
    default: {
        Var *source =
            declare(p, "source", node_binary(arena, OP_REM, some_lane(p, true), node_int(arena, BITS_A_WORD)));
        Node *bit = p->builtin == BUILTIN_sub_group_ballot
                        ? is_odd(p, node_binary(arena, OP_SHR, node_lane(arena, mask, 0), node_var(arena, source)))
                        : kit_truth(p->kit, call(p, mask, node_var(arena, source)));
        expect(p, bit, if_active(p, source, vote_of(p, node_var(arena, source)), node_int(arena, 0)));
        return;
    }
    }
    expect(p, call(p, mask, NULL),
           fold_lanes(p, COMBINE_ADD, l, node_int(arena, 0), end, vote_of(p, node_var(arena, l))));
}

/* The lowest or the highest lane of a ballot that one lane and all on one side of it have said yes to. */
static void probe_search(const Probe *p) {
    Arena *arena = p->arena;
    Var *edge = declare(p, "edge", some_lane(p, false));
    Op side = p->builtin == BUILTIN_sub_group_ballot_find_lsb ? OP_GE : OP_LE;
    Node *vote = node_binary(arena, side, lane(p), node_var(arena, edge));
    expect(p, call(p, node_builtin(arena, BUILTIN_sub_group_ballot, NODES(arena, vote)), NULL), node_var(arena, edge));
}

static void probe_lane_mask(const Probe *p, Op comparison) {
    Arena *arena = p->arena;
    Var *source = declare(p, "source", node_binary(arena, OP_REM, some_lane(p, true), node_int(arena, BITS_A_WORD)));
    Node *bit =
        is_odd(p, node_binary(arena, OP_SHR, node_lane(arena, call(p, NULL, NULL), 0), node_var(arena, source)));
    expect(p, bit, node_binary(arena, comparison, node_var(arena, source), lane(p)));
}

static void probe_mask(const Probe *p) {
    switch (p->builtin) {
    case BUILTIN_get_sub_group_eq_mask: probe_lane_mask(p, OP_EQ); break;
    case BUILTIN_get_sub_group_ge_mask: probe_lane_mask(p, OP_GE); break;
    case BUILTIN_get_sub_group_gt_mask: probe_lane_mask(p, OP_GT); break;
    case BUILTIN_get_sub_group_le_mask: probe_lane_mask(p, OP_LE); break;
    case BUILTIN_get_sub_group_lt_mask: probe_lane_mask(p, OP_LT); break;
    case BUILTIN_sub_group_ballot_find_lsb:
    case BUILTIN_sub_group_ballot_find_msb: probe_search(p); break;
    default: probe_ballot(p); break;
    }
}

static Node *is_last(const Probe *p) {
    Node *next =
        node_binary(p->arena, OP_ADD, sub_group_query(p->kit, BUILTIN_get_sub_group_id), node_int(p->arena, 1));
    return node_binary(p->arena, OP_EQ, next, sub_group_query(p->kit, BUILTIN_get_num_sub_groups));
}

static Node *members(const Probe *p) {
    return node_cast(p->arena, type_uint, kit_member_count(p->kit));
}

/* How many work-items the sub-groups before this one hold: all but the last are of one size. */
static Node *first_seat(const Probe *p) {
    Node *before = node_binary(p->arena, OP_MUL, sub_group_query(p->kit, BUILTIN_get_sub_group_id), size(p));
    return node_conditional(p->arena, is_last(p), node_binary(p->arena, OP_SUB, members(p), size(p)), before);
}

static void probe_barrier(const Probe *p) {
    Arena *arena = p->arena;
    Var *tile = kit_local_memory(p->kit, "tile", p->type, kit_member_bound(p->kit));
    Var *part = declare(p, "part", node_binary(arena, OP_ADD, node_var(arena, tile), first_seat(p)));
    kit_emit(p->kit,
             node_assign(arena, OP_NONE, node_index(arena, node_var(arena, part), lane(p)), value_of(p, lane(p))));
    kit_emit(p->kit, call(p, kit_uint(p->kit, FENCE_LOCAL), NULL));
    Var *source = declare(p, "source", some_lane(p, true));
    expect(p, node_index(arena, node_var(arena, part), node_var(arena, source)), value_of(p, node_var(arena, source)));
    kit_emit(p->kit, call(p, kit_uint(p->kit, FENCE_LOCAL), NULL));
}

static Node *law_of_sizes(const Probe *p) {
    Arena *arena = p->arena;
    Node *asked = call(p, NULL, NULL), *count = sub_group_query(p->kit, BUILTIN_get_num_sub_groups);
    switch (p->builtin) {
    case BUILTIN_get_sub_group_local_id: return node_binary(arena, OP_LT, asked, size(p));
    case BUILTIN_get_sub_group_id: return node_binary(arena, OP_LT, asked, count);
    case BUILTIN_get_max_sub_group_size: return node_binary(arena, OP_GE, asked, size(p));
    case BUILTIN_get_enqueued_num_sub_groups: return node_binary(arena, OP_EQ, asked, count);
    default: {
        Node *whole = node_binary(arena, OP_DIV, node_binary(arena, OP_SUB, members(p), node_int(arena, 1)), size(p));
        Node *fits = node_binary(arena, OP_EQ, node_binary(arena, OP_ADD, whole, node_int(arena, 1)), count);
        return node_binary(arena, OP_LOGICAL_OR, is_last(p), fits);
    }
    }
}

/* Intel's shuffles up and down take a second value, which the probes do not have. */
static bool is_probed(const BuiltinInfo *info) {
    return !string_equal(info->signature, "g:ggd");
}

static bool waits(const BuiltinInfo *info) {
    return is_probed(info) && info->peers >= PEERS_JOINS_GROUP;
}

static Node *pick_shift(Kit *kit, const Probes *probes) {
    size_t choice = rng_below(kit->rng, 4);
    if (probes->counter && choice > 0) return node_var(kit->arena, probes->counter);
    if (choice == 1) return sub_group_query(kit, BUILTIN_get_sub_group_id);
    return choice == 2 ? kit_small(kit, 15, UNIFORM) : NULL;
}

static void emit_probe(const Probe *p) {
    switch (p->info->group) {
    case GROUP_ID: expect(p, law_of_sizes(p), node_int(p->arena, 1)); break;
    case GROUP_SYNC: probe_barrier(p); break;
    case GROUP_MASK: probe_mask(p); break;
    case GROUP_VOTE: (p->info->feature == FEATURE_BALLOT ? probe_ballot : probe_vote)(p); break;
    case GROUP_BROADCAST:
    case GROUP_PERMUTE: (p->info->feature == FEATURE_ROTATE ? probe_rotate : probe_move)(p); break;
    default: (p->cluster ? probe_cluster : probe_scan)(p); break;
    }
}

/* Whether its probe still knows the answer if only some lanes make the call. */
static bool may_diverge(const Probe *p) {
    return p->info->peers == PEERS_JOINS_ACTIVE && p->info->feature != FEATURE_ROTATE &&
           p->builtin != BUILTIN_sub_group_non_uniform_broadcast &&
           p->builtin != BUILTIN_sub_group_non_uniform_all_equal;
}

/* if (arm >> lane & 1) { the probe } else { at times the same for the other lanes } */
static void emit_in_arms(Probe p) {
    static const uint32_t patterns[] = {0x55555555, 0xaaaaaaaa, 0xfffffffe, 0x0f0f0f0f, 0x00000006, 0x92492492};
    Kit *kit = p.kit;
    uint32_t bits =
        rng_one_in(kit->rng, 2) ? RNG_PICK(kit->rng, patterns) : (uint32_t)rng_between(kit->rng, 1, UINT32_MAX - 1);
    p.arm = rng_one_in(kit->rng, 2) ? kit_uint(kit, bits) : kit_argument(kit, type_uint, bits);
    Node *cond = is_active(&p, lane(&p)), *arms[2] = {0};
    for (size_t i = 0, count = 1 + rng_one_in(kit->rng, 3); i < count; i++) {
        KitScope scope = kit_enter(kit);
        emit_probe(&p);
        arms[i] = kit_leave(kit, scope);
        p.arm = node_unary(p.arena, OP_COMPLEMENT, node_clone(p.arena, p.arm));
    }
    kit_emit(kit, node_if(p.arena, cond, arms[0], arms[1]));
}

/* Clusters must divide the sub-group, and a rotation goes round one of the greatest size, a power of two. */
static Node *condition_for(const Probe *p) {
    Arena *arena = p->arena;
    if (p->cluster) return node_unary(arena, OP_NOT, node_binary(arena, OP_REM, size(p), node_int(arena, p->cluster)));
    if (p->info->feature != FEATURE_ROTATE) return NULL;
    Node *is_full = node_binary(arena, OP_EQ, size(p), sub_group_query(p->kit, BUILTIN_get_max_sub_group_size));
    Node *bits = node_builtin(arena, BUILTIN_popcount, NODES(arena, size(p)));
    return node_binary(arena, OP_LOGICAL_AND, is_full, node_binary(arena, OP_EQ, bits, node_int(arena, 1)));
}

void probe_emit(Kit *kit, const Probes *probes) {
    Probe p = {.kit = kit, .arena = kit->arena, .probes = probes, .type = type_int};
    Feature feature = rng_one_in(kit->rng, 4) ? FEATURE_SUB_GROUPS : probes->beyond;
    p.builtin = kit_pick_of_feature(kit, feature, rng_one_in(kit->rng, 2) ? waits : is_probed);
    p.info = builtin_info(p.builtin);
    if (p.info->group > GROUP_VOTE && p.info->scalars) p.type = kit_collective_type(kit, p.builtin);
    if (feature == FEATURE_CLUSTERED || p.builtin == BUILTIN_sub_group_clustered_rotate)
        p.cluster = 1 << rng_below(kit->rng, 4);
    p.table = kit_input_table(kit, p.type, kit_operand_range(p.type, p.info->combiner));
    p.shift = pick_shift(kit, probes);

    Node *cond = condition_for(&p);
    KitScope scope = cond ? kit_enter(kit) : (KitScope){0};
    if (may_diverge(&p) && rng_one_in(kit->rng, 2))
        emit_in_arms(p);
    else
        emit_probe(&p);
    if (cond) kit_emit(kit, node_if(kit->arena, cond, kit_leave(kit, scope), NULL));
}

static Feature pick_extension(Rng *rng) {
    static const Feature extensions[] = {
        FEATURE_VOTE,      FEATURE_BALLOT, FEATURE_SHUFFLE,          FEATURE_NON_UNIFORM, FEATURE_SHUFFLE_RELATIVE,
        FEATURE_CLUSTERED, FEATURE_ROTATE, FEATURE_INTEL_SUB_GROUPS, FEATURE_NON_UNIFORM, FEATURE_BALLOT};
    return rng_one_in(rng, 3) ? FEATURE_SUB_GROUPS : RNG_PICK(rng, extensions);
}

void sub_group_prepare(Kit *kit) {
    kit_member_bound(kit);
    if (kit->function->is_kernel && !kit->function->calls && rng_one_in(kit->rng, 4))
        kit->function->required_sub_group = 4U << rng_below(kit->rng, 3);
}

/* Most seeds have groups too small to hold a second sub-group. */
static void enlarge_groups(Edit *edit, Function *kernel) {
    enum { SMALL_GROUP = 9 };
    static const size_t widths[] = {8, 16, 16, 24, 32, 32, 12, 17};
    bool has_fixed_sizes = edit->check->needs.local_bytes || edit->check->needs.images;
    if (has_fixed_sizes || !geometry_is_fixed(edit, kernel->body)) return;
    Launch shape = geometry_of(edit, kernel);
    if (launch_group_size(&shape) > SMALL_GROUP) return;
    shape.local[0] = shape.dimensions > 1 ? widths[0] : RNG_PICK(edit->rng, widths);
    shape.global[0] = shape.local[0] * (1 + rng_below(edit->rng, 2));
    geometry_set(edit, kernel, &shape);
}

Kit probes_open(Edit *edit, Node *site, Probes *probes) {
    if (!rng_one_in(edit->rng, 4)) enlarge_groups(edit, site->function);
    Kit kit = kit_open(edit, site);
    sub_group_prepare(&kit);
    *probes =
        (Probes){.wrong = var_new(kit.arena, "wrong", type_uint, SPACE_PRIVATE), .beyond = pick_extension(kit.rng)};
    kit_emit(&kit, node_declare(kit.arena, probes->wrong, kit_uint(&kit, 0)));
    return kit;
}

bool probes_close(Kit *kit, const Probes *probes) {
    kit_sink(kit, node_var(kit->arena, probes->wrong));
    return kit_close_beside(kit);
}
