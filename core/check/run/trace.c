/* Collects a NodeTrace for each node.
 *
 * Convergence takes one sum for each basic block. Each work-item has a random weight, and the weights of a group
 * add up to zero. On entering a block it adds its weight times its path, the hash of its loop trips and calls.
 * If all of a group enter on the same paths their terms cancel; otherwise, all but surely, they do not. */
#include "core/check/run/machine.h"

void trace_begin(Machine *m) {
    m->tracing.nodes = NEW_ARRAY(m->results, NodeTrace, m->c->program->nodes.count);
    m->tracing.block_runs = NEW_ARRAY(m->arena, uint64_t, m->code->blocks + 1);
    m->tracing.block_balance = NEW_ARRAY(m->arena, uint64_t, m->code->blocks + 1);
}

void trace_weigh(Machine *m, WorkItem *item, bool last) {
    item->weight = last ? -m->tracing.weight_sum : rng_next(&m->tracing.weights);
    m->tracing.weight_sum += item->weight;
}

static void observe_lanes(Machine *m, const Node *node, const Lane *lanes, unsigned unset) {
    NodeTrace *trace = &m->tracing.nodes[node->id];
    const Type *type = node->type;
    if (!trace->has_value) {
        uint64_t *first = NEW_ARRAY(m->results, uint64_t, type->lanes);
        for (unsigned i = 0; i < type->lanes; i++) first[i] = unset >> i & 1 ? 0 : lanes[i].bits;
        trace->first = first;
        trace->has_value = trace->constant = true;
        trace->low = trace->high = first[0];
    }
    bool floating = type->scalar >= SCALAR_HALF;
    uint64_t sign = scalar_is_signed(type->scalar) ? UINT64_C(1) << 63 : 0;
    for (unsigned i = 0; i < type->lanes; i++) {
        uint64_t bits = lanes[i].bits;
        if (unset >> i & 1 || bits != trace->first[i]) trace->constant = false;
        if (unset >> i & 1) continue;
        if (floating && lanes[i].open) {
            trace->inexact = true;
            trace->constant = false;
        }
        if (!floating && (bits ^ sign) < (trace->low ^ sign)) trace->low = bits;
        if (!floating && (bits ^ sign) > (trace->high ^ sign)) trace->high = bits;
    }
}

void trace_observe(Machine *m, const Node *node, const void *value) {
    if (node->type->kind == TYPE_VECTOR)
        observe_lanes(m, node, ((const Vector *)value)->lane, ((const Vector *)value)->gaps.unset);
    else if (node->type->scalar >= SCALAR_HALF)
        observe_lanes(m, node, value, 0);
    else
        observe_lanes(m, node, &(Lane){.bits = *(const uint64_t *)value}, 0);
}

void trace_end(Machine *m) {
    const NodeList *nodes = &m->c->program->nodes;
    for (size_t id = 1; id < nodes->count; id++) {
        const Node *node = nodes->at[id];
        uint32_t block = m->code->block_of[id];
        m->tracing.nodes[id].runs = m->tracing.block_runs[block];
        m->tracing.nodes[id].convergent = m->tracing.block_balance[block] == 0;
        if (node->kind == NODE_LITERAL && m->tracing.nodes[id].runs && type_is_numeric(node->type))
            observe_lanes(m, node, &(Lane){.bits = node->bits}, 0);
    }
    m->out->trace = m->tracing.nodes;
}
