/* for (i = 0; i < n; i++) S(a[i] >> k)
 *     =>  for (i = 0; i < n - 1; i += 2) { uint2 v = vload2(0, a + i) >> k; S(v.x); S(v.y) }  and the remainder.
 * The result stays the same unless one trip stores what the next one loads. */
#include "generators/loop/counted.h"

enum { MOST_NEW_NODES = 400 };

static bool is_counter(const Node *node, const Counted *counted) {
    return node->kind == NODE_VAR && node->var == counted->counter;
}

/* The counter, or the counter plus something that stays the same. */
static bool is_consecutive(const Node *index, const Counted *counted) {
    if (index->kind != NODE_BINARY || index->op != OP_ADD) return is_counter(index, counted);
    return (is_consecutive(index->left, counted) && loop_keeps_value(counted->loop, index->right)) ||
           (is_consecutive(index->right, counted) && loop_keeps_value(counted->loop, index->left));
}

static bool is_stored_each_trip(const Node *site, const Node *loop) {
    return site_is_store(site->parent) && site->parent->left == site && site->parent->parent == loop->body;
}

/* The site is the access, a[i]. */
static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    if (site->kind != NODE_INDEX || !site_is_access(site) || site->type->kind != TYPE_SCALAR) return false;
    const Node *loop = node_enclosing_loop(site);
    Counted counted;
    if (!loop || !node_is_within(site, loop->body) || !counted_match(loop, &counted) || counted.stride != 1)
        return false;
    if (node_qualifiers(site) & QUAL_VOLATILE || site->left->kind != NODE_VAR) return false;
    const Node *declaration = site->left->var->declaration;
    if (declaration && node_is_within(declaration, loop)) return false;
    return (node_is_read(site) || is_stored_each_trip(site, loop)) && is_consecutive(site->right, &counted) &&
           2 * node_count(loop->body) <= MOST_NEW_NODES && counted_is_regular(&counted);
}

/* Whether the operation above `value` can be done on all lanes at once. */
static bool parent_widens(const Node *value, const Node *loop) {
    const Node *parent = value->parent;
    if (!node_is_expression(parent) || !type_equal(parent->type, value->type) || !node_is_read(parent)) return false;
    if (parent->kind == NODE_REINTERPRET) return true;
    return parent->kind == NODE_BINARY && parent->op >= OP_ADD && parent->op <= OP_SHR && parent->left == value &&
           loop_keeps_value(loop, parent->right);
}

static bool has_id(const Node *node, const void *id) {
    return node->id == *(const uint32_t *)id;
}

/* Appends the body once for each lane, with that lane of `vector` in the place of `replaced`. */
static void append_lanes(Arena *arena, Node *wide, const Counted *counted, const Node *replaced, Var *vector) {
    for (unsigned lane = 0; lane < vector->type->lanes; lane++) {
        Node *body = counted_body_at(arena, counted, site_plus(arena, node_var(arena, counted->counter), lane));
        node_replace(node_find(body, has_id, &replaced->id), node_lane(arena, node_var(arena, vector), lane));
        block_append_flat(arena, wide, body);
    }
}

static unsigned pick_lanes(Edit *edit, const Node *loop) {
    static const unsigned counts[] = {2, 3, 4, 4, 4, 4, 8, 16};
    unsigned lanes = RNG_PICK(edit->rng, counts);
    while (lanes > 2 && (lanes > loop_trips(edit, loop) || lanes * node_count(loop->body) > MOST_NEW_NODES))
        lanes = lanes == 3 ? 2 : lanes / 2;
    return lanes;
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    Counted counted = counted_loop(node_enclosing_loop(site));
    unsigned lanes = pick_lanes(edit, counted.loop);
    Var *vector = var_new(arena, "lanes", type_vector(site->type->scalar, lanes), SPACE_PRIVATE);
    Node *address = node_binary(arena, OP_ADD, node_clone(arena, site->left), node_clone(arena, site->right));
    bool loads = node_is_read(site);
    Node *value = loads ? node_vload(arena, BUILTIN_vload, lanes, node_int(arena, 0), address) : NULL;
    const Node *replaced = site;
    while (loads && parent_widens(replaced, counted.loop)) {
        replaced = replaced->parent;
        if (replaced->kind == NODE_REINTERPRET) continue;
        value =
            node_binary(arena, replaced->op, value, node_coerce(arena, site->type, node_clone(arena, replaced->right)));
    }

    Node *wide = counted_add_wide_loop(edit, &counted, lanes);
    block_append_flat(arena, wide, node_declare(arena, vector, value));
    append_lanes(arena, wide, &counted, replaced, vector);
    if (loads) return true;
    NodeList arguments = NODES(arena, node_var(arena, vector), node_int(arena, 0), address);
    block_append_flat(arena, wide, node_builtin(arena, BUILTIN_vstore, arguments));
    return true;
}

const Mutation mutation_loop_vectorise = {
    .name = "loop-vectorise",
    .summary = "Widens a loop's loads or stores with vloadn or vstoren, with a loop for the remainder",
    .weight = 40,
    .applies = applies,
    .apply = apply,
};
