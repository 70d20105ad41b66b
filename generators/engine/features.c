/* What a case exercises, as a set of hashes: executed constructs with their types and address spaces, alone, in
 * pairs and under the control flow around them; chains of operations that feed each other; and the shape of its
 * launches. Names play no part, and values hardly any. */
#include "generators/generator.h"

#include "core/base/map.h"
#include "core/case/command.h"
#include "core/lang/query.h"

typedef enum {
    OF_NODE,
    OF_PAIR,
    OF_CONTROL,
    OF_SEQUENCE,
    OF_LOOP,
    OF_PARAMETER,
    OF_LAUNCH,
    OF_CASE,
    OF_CHAIN,
    OF_COMMAND
} FeatureKind;

typedef struct {
    Arena *arena, scratch;
    const NodeTrace *trace;
    NodeList *sources; /* by variable id: the values that it was given */
    Map seen;
    HashList features;
} Collector;

static void add(Collector *collector, FeatureKind kind, uint64_t a, uint64_t b) {
    uint64_t feature = hash_mix(hash_mix(kind, a), b);
    if (map_add(&collector->scratch, &collector->seen, feature))
        list_push(collector->arena, &collector->features, feature);
}

/* 0, 1, 2, a few, tens, hundreds, thousands. */
static uint64_t magnitude(uint64_t count) {
    if (count <= 2) return count;
    return count <= 8 ? 3 : count < 100 ? 4 : count < 1000 ? 5 : 6;
}

static uint64_t type_key(const Type *type) {
    switch (type->kind) {
    case TYPE_SCALAR:
    case TYPE_VECTOR: return hash_mix(type->scalar, type->lanes);
    case TYPE_POINTER: return hash_mix(hash_mix(type->space, type->qualifiers), type_key(type->target));
    case TYPE_ARRAY: return hash_mix(TYPE_ARRAY, type->target->kind);
    case TYPE_RECORD: return hash_mix(hash_mix(TYPE_RECORD, type->record->is_union), type->record->packed);
    default: return type->kind;
    }
}

/* The construct, without its type or which built-in of a group it is. */
static uint64_t rough_key(const Node *node) {
    if (node->kind == NODE_BUILTIN) return hash_mix(NODE_BUILTIN, builtin_info(node->builtin)->group);
    if (node->kind == NODE_DECLARE) return hash_mix(hash_mix(NODE_DECLARE, node->var->space), node->var->type->kind);
    if (node->kind == NODE_ASSIGN) return hash_mix(NODE_ASSIGN, node_space(node->left));
    return hash_mix(node->kind, node_is_lvalue(node) ? node_space(node) : node->op);
}

static uint64_t exact_key(const Node *node) {
    uint64_t key = hash_mix(rough_key(node), node->op);
    if (node->kind == NODE_BUILTIN) return hash_mix(key, node->builtin);
    if (node->kind == NODE_CONVERT || node->kind == NODE_CAST)
        return hash_mix(hash_mix(key, node->saturate), node->operand->type->scalar);
    return key;
}

static const Node *enclosing_control(const Node *node) {
    const Node *above = node->parent;
    while (above && above->kind != NODE_IF && above->kind != NODE_SWITCH && !node_is_loop(above)) above = above->parent;
    return above;
}

static bool is_work_item_call(const Node *node, const void *context) {
    (void)context;
    return node->kind == NODE_BUILTIN && builtin_info(node->builtin)->group == GROUP_WORK_ITEM;
}

static void add_statement(Collector *collector, const Node *statement) {
    uint64_t context = hash_mix(collector->trace[statement->id].convergent, statement->function->is_kernel);
    const Node *control = enclosing_control(statement);
    for (int depth = 0; control && depth < 3; depth++, control = enclosing_control(control))
        context = hash_mix(context, control->kind == NODE_WHILE ? NODE_FOR : control->kind);
    add(collector, OF_CONTROL, rough_key(statement), context);
    size_t index = node_index_in_parent(statement);
    if (index > 0) add(collector, OF_SEQUENCE, rough_key(statement->parent->items.at[index - 1]), rough_key(statement));
}

static void add_loop(Collector *collector, const Node *loop) {
    const NodeTrace *body = &collector->trace[loop->body->id];
    uint64_t shape = hash_mix(loop->kind, magnitude(body->runs / collector->trace[loop->id].runs));
    add(collector, OF_LOOP, shape, hash_mix(body->convergent, node_synchronises(loop->body)));
    if (!loop->cond) return;
    add(collector, OF_LOOP, shape, hash_mix(rough_key(loop->cond), !node_find(loop->cond, is_work_item_call, NULL)));
    /* A loop that follows code like its own body, as after peeling, differs from the same loop alone. */
    size_t index = node_is_statement(loop) ? node_index_in_parent(loop) : 0;
    if (index > 0) add(collector, OF_LOOP, shape, rough_key(loop->parent->items.at[index - 1]));
}

static bool is_operation(const Node *node) {
    if (!type_is_numeric(node->type) || is_work_item_call(node, NULL)) return false;
    return node->kind == NODE_UNARY || node->kind == NODE_BINARY || node->kind == NODE_CONDITIONAL ||
           node->kind == NODE_CAST || node->kind == NODE_CONVERT || node->kind == NODE_BUILTIN;
}

static NodeList *find_sources(Arena *arena, const Program *program) {
    NodeList *sources = NEW_ARRAY(arena, NodeList, program->vars.count);
    for (size_t id = 1; id < program->nodes.count; id++) {
        Node *node = program->nodes.at[id];
        if (node->kind == NODE_DECLARE && node->init) list_push(arena, &sources[node->var->id], node->init);
        if (node->kind == NODE_ASSIGN && node->left->kind == NODE_VAR)
            list_push(arena, &sources[node->left->var->id], node->op == OP_NONE ? node->right : node);
    }
    return sources;
}

/* An optimiser sees no variables, so `user` makes a chain with each operation whose result may be in this operand. */
static void add_chains(Collector *collector, const Node *user, const Node *operand, unsigned copies) {
    enum { MOST_COPIES = 2 };
    if (!collector->trace[operand->id].runs) return;
    if (operand->kind == NODE_VAR && copies < MOST_COPIES) {
        NodeList sources = collector->sources[operand->var->id];
        for (size_t i = 0; i < sources.count; i++) add_chains(collector, user, sources.at[i], copies + 1);
    } else if ((is_operation(operand) || operand->kind == NODE_ASSIGN) && !collector->trace[operand->id].constant) {
        add(collector, OF_CHAIN, exact_key(user), hash_mix(exact_key(operand), operand->type->scalar));
    }
}

static void add_node(Collector *collector, const Node *node) {
    add(collector, OF_NODE, exact_key(node), type_key(node->kind == NODE_DECLARE ? node->var->type : node->type));
    if (node_is_statement(node))
        add_statement(collector, node);
    else if (node->parent)
        add(collector, OF_PAIR, rough_key(node->parent), hash_mix(rough_key(node), node->type->kind));
    if (node_is_loop(node)) add_loop(collector, node);
    for (size_t i = 0; is_operation(node) && i < node_child_count(node); i++)
        add_chains(collector, node, node_child(node, i), 0);
}

static void add_launch(Collector *collector, const Case *c, const Launch *launch) {
    size_t group = launch->driver_picks_local ? 0 : launch_group_size(launch);
    uint64_t shape = hash_mix(launch->dimensions, launch->offset[0] || launch->offset[1] || launch->offset[2]);
    add(collector, OF_LAUNCH, shape, hash_mix(magnitude(group), group % 2));
    const Function *kernel = program_function(c->program, launch->kernel);
    add(collector, OF_LAUNCH, hash_mix(magnitude(group), launch->dimensions), node_synchronises(kernel->body));
}

static void add_command(Collector *collector, const Case *c, const HostCommand *command) {
    const Buffer *image = command_image(c, command);
    add(collector, OF_COMMAND, hash_mix(command->kind, image ? 1 + (uint64_t)image->image_type : 0),
        hash_mix(command->flags, command->from.view || command->to.view));
}

HashList case_features(Arena *arena, const Case *c, const Check *check) {
    Collector collector = {.arena = arena, .trace = check->trace};
    const Program *program = c->program;
    collector.sources = find_sources(&collector.scratch, program);
    for (size_t id = 1; id < program->nodes.count; id++)
        if (check->trace[id].runs) add_node(&collector, program->nodes.at[id]);
    for (size_t i = 0; i < program->functions.count; i++) {
        const Function *function = program->functions.at[i];
        for (size_t p = 0; check->trace[function->body->id].runs && p < function->parameters.count; p++)
            add(&collector, OF_PARAMETER, function->is_kernel, type_key(function->parameters.at[p]->type));
    }
    for (size_t i = 0; i < c->launches.count; i++) add_launch(&collector, c, &c->launches.at[i]);
    for (size_t i = 0; i < c->commands.count; i++) add_command(&collector, c, &c->commands.at[i]);
    add(&collector, OF_CASE, magnitude(c->launches.count), hash_string(c->options));
    arena_free(&collector.scratch);
    return collector.features;
}
