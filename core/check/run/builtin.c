/* The built-ins that need the machine: work-item functions, vload and vstore; and the way to the pure ones. */
#include "core/check/run/machine.h"

/* 6.12.1: beyond the launch's dimensions, sizes are 1 and ids are 0. */
uint64_t work_item_function(const Machine *m, Builtin builtin, uint64_t dimension) {
    bool known = dimension < 3;
    size_t d = known ? dimension : 0;
    switch (builtin) {
    case BUILTIN_get_work_dim: return m->launch->dimensions;
    case BUILTIN_get_global_size: return known ? m->launch->global[d] : 1;
    case BUILTIN_get_local_size: return known ? m->position.extent[d] : 1;
    case BUILTIN_get_enqueued_local_size: return known ? m->position.local_size[d] : 1;
    case BUILTIN_get_global_linear_id: return m->item->linear_id;
    case BUILTIN_get_local_linear_id: return m->item->index;
    case BUILTIN_get_num_groups: return known ? m->position.groups[d] : 1;
    case BUILTIN_get_local_id: return known ? m->item->local_id[d] : 0;
    case BUILTIN_get_group_id: return known ? m->position.group_id[d] : 0;
    case BUILTIN_get_global_offset: return known ? m->launch->offset[d] : 0;
    case BUILTIN_get_global_id:
        return known ? m->launch->offset[d] + m->position.group_id[d] * m->position.local_size[d] + m->item->local_id[d]
                     : 0;
    default: return sub_group_function(m, builtin);
    }
}

const Lane *argument_lanes(Machine *m, const Instruction *in, size_t index, Lane *spare) {
    const Type *type = in->node->items.at[index]->used_as;
    return lanes_get(m, in->arguments[index], type->scalar, type->lanes, spare);
}

const Pointer *argument_pointer(const Machine *m, const Instruction *in, size_t index) {
    return pointer_at(m->item->frame, in->arguments[index]);
}

/* isless() and its kin are comparisons, and fork as those do. */
static void choose_results(Machine *m, PureCall *call, ValueError *error) {
    if (builtin_info(call->call->builtin)->group != GROUP_RELATIONAL) stop_for_value_error(m, error);
    for (unsigned i = 0; i < call->call->type->lanes; i++)
        if (!builtin_relate_lane(call, i, error)) call->result[i] = (Lane){.bits = paths_choose(m, error)};
}

void run_pure(Machine *m, const Instruction *in) {
    const Node *node = in->node;
    PureCall call;
    call.mode = m->mode;
    call.call = node;
    Lane spare[MAX_BUILTIN_ARGUMENTS];
    for (size_t i = 0; i < MAX_BUILTIN_ARGUMENTS; i++) {
        bool numeric = i < node->items.count && type_is_numeric(node->items.at[i]->used_as);
        call.arguments[i] = numeric ? argument_lanes(m, in, i, &spare[i]) : NULL;
    }
    memset(call.result, 0, node->type->lanes * sizeof(Lane));
    ValueError error;
    if (!builtin_evaluate(&call, &error)) choose_results(m, &call, &error);
    lanes_put(m, in->to, node->type->scalar, node->type->lanes, call.result);
    /* A math function costs far more than an instruction. */
    if (builtin_info(node->builtin)->group != GROUP_INTEGER) m->steps += 8 * node->type->lanes;

    size_t last = node->items.count - 1;
    if (call.arguments[last]) return;
    const Type *target = node->items.at[last]->used_as->target;
    Access access = {.type = target, .size = type_size(target), .alignment = (uint32_t)type_alignment(target)};
    memory_store_lanes(m, argument_pointer(m, in, last), &access, target->lanes, call.stored);
}

static void convert_lanes(Machine *m, Scalar from, Scalar to, unsigned count, const Lane *lanes, Lane *out) {
    ValueError error;
    FloatMode mode = m->mode;
    mode.keeps_halves = true; /* 6.1.1.1 */
    for (unsigned i = 0; i < count; i++)
        if (!lane_convert(mode, from, to, false, m->node->rounding, &lanes[i], &out[i], &error))
            stop_for_value_error(m, &error);
}

/* 6.12.7: these need only a scalar's alignment, but for the aligned half forms, which give three lanes room for four.
 */
void run_vector_access(Machine *m, const Instruction *in) {
    const Node *call = in->node;
    bool stores = call->type->kind == TYPE_VOID;
    bool aligned = call->builtin == BUILTIN_vloada_half || call->builtin == BUILTIN_vstorea_half;
    const Type *value = stores ? call->items.at[0]->used_as : call->type;
    Scalar scalar = call->items.at[stores + 1]->used_as->target->scalar;
    uint64_t stride = scalar_size(scalar) * (aligned && value->lanes == 3 ? 4 : value->lanes);
    Access access = access_to(scalar, value->lanes);
    access.half_bits = scalar != value->scalar;
    if (aligned) access.alignment = (uint32_t)stride;
    if (aligned && stores) access.size = stride; /* as for any 3-vector, the fourth lane may be written */
    uint64_t index = *word_at(m->item->frame, in->arguments[stores]);
    Pointer pointer = pointer_moved(m, argument_pointer(m, in, stores + 1), (__int128)index * stride, access.size);

    Lane spare, lanes[MAX_LANES];
    if (!stores) {
        memory_load_lanes(m, &pointer, &access, value->lanes, lanes);
        if (access.half_bits) convert_lanes(m, scalar, value->scalar, value->lanes, lanes, lanes);
        lanes_put(m, in->to, value->scalar, value->lanes, lanes);
        return;
    }
    const Lane *data = lanes_get_to_store(m, in->arguments[0], value->scalar, value->lanes, &spare);
    if (access.half_bits) convert_lanes(m, value->scalar, scalar, value->lanes, data, lanes);
    memory_store_lanes(m, &pointer, &access, value->lanes, access.half_bits ? lanes : data);
    m->steps += value->lanes;
}
