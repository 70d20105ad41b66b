/* Reads a case's needs off its tree and its launches. */
#include "core/check/needs.h"

#include "core/check/needs_host.h"
#include "core/lang/query.h"

/* What one function's own code takes. */
typedef struct {
    size_t local_bytes, private_bytes;
    LIST(const Function *) callees;
    bool summed; /* private_bytes includes the callees' */
} Usage;

static void raise_to(size_t *need, size_t value) {
    if (value > *need) *need = value;
}

static bool holds_address_sized(const Type *type) {
    type = type_element(type);
    for (size_t i = 0; type->record && i < type->record->fields.count; i++)
        if (holds_address_sized(type->record->fields.at[i]->type)) return true;
    return type->address_sized || type->kind == TYPE_POINTER;
}

/* Whether the layout of a buffer that is seen through it depends on the width of an address. */
static bool shows_address_width(const Type *type) {
    bool into_buffer = type->kind == TYPE_POINTER && type->space != SPACE_PRIVATE && type->space != SPACE_LOCAL;
    return into_buffer && holds_address_sized(type->target);
}

/* Whether it views bytes that hold an address or a size_t as numbers of another type. */
static bool exposes_address_width(const Node *cast) {
    const Type *from = cast->operand->used_as, *to = cast->type;
    return from->target && to->target && type_is_numeric(to->target) && !to->target->address_sized &&
           holds_address_sized(from->target);
}

static void note_type(Needs *needs, const Type *type) {
    needs->images |= type->kind == TYPE_IMAGE || type->kind == TYPE_SAMPLER;
    while (type->target) type = type->target;
    if (!type_is_numeric(type)) return;
    needs->doubles |= type->scalar == SCALAR_DOUBLE;
    needs->floats |= type_is_floating(type);
    needs->longs |= type_is_integer(type) && scalar_bits(type->scalar) == 64 && !type->address_sized;
}

/* Section 9 of the extension specification. */
static const char *atomic_extension(const Node *call) {
    const Type *pointer = call->items.at[0]->used_as;
    Feature feature = builtin_info(call->builtin)->feature;
    bool extended = feature == FEATURE_ATOM_EXTENDED;
    if (!extended && feature != FEATURE_ATOM_BASE) return NULL;
    if (type_size(pointer->target) == sizeof(uint64_t))
        return extended ? "cl_khr_int64_extended_atomics" : "cl_khr_int64_base_atomics";
    if (pointer->space == SPACE_LOCAL)
        return extended ? "cl_khr_local_int32_extended_atomics" : "cl_khr_local_int32_base_atomics";
    return extended ? "cl_khr_global_int32_extended_atomics" : "cl_khr_global_int32_base_atomics";
}

static bool is_narrow(const Type *type) {
    type = type_element(type);
    for (size_t i = 0; type->record && i < type->record->fields.count; i++)
        if (is_narrow(type->record->fields.at[i]->type)) return true;
    return type_size(type) < sizeof(uint32_t);
}

static void note_extension(Arena *arena, Needs *needs, const char *name) {
    if (name && !strings_contain(needs->extensions, name)) list_push(arena, &needs->extensions, name);
}

/* What OpenCL C 3.0 made optional, every device with 2.0 has. */
static void note_feature(Arena *arena, Needs *needs, const char *name) {
    if (needs->language >= 300) note_extension(arena, needs, name);
}

/* "Restrictions" of the atomic functions */
static void note_order_and_scope(Arena *arena, Needs *needs, const Node *call) {
    bool ordered = false;
    for (size_t i = 1; i < call->items.count; i++) {
        if (builtin_letter(call->builtin, i) != 'O') continue;
        ordered = true;
        uint64_t order = call->items.at[i]->bits;
        bool is_fence = call->builtin == BUILTIN_atomic_work_item_fence;
        if (order == MEMORY_SEQ_CST || (order != MEMORY_RELAXED && !is_fence))
            note_feature(arena, needs,
                         order == MEMORY_SEQ_CST ? "__opencl_c_atomic_order_seq_cst"
                                                 : "__opencl_c_atomic_order_acq_rel");
    }
    if (node_memory_scope(call) == SCOPE_ALL_DEVICES) note_feature(arena, needs, "__opencl_c_atomic_scope_all_devices");
    if (node_memory_scope(call) != SCOPE_DEVICE) return;
    note_feature(arena, needs, "__opencl_c_atomic_scope_device");
    if (node_is_c11_atomic(call) && !ordered) note_feature(arena, needs, "__opencl_c_atomic_order_seq_cst");
}

static void note_builtin(Arena *arena, Needs *needs, const Node *call) {
    const BuiltinInfo *info = builtin_info(call->builtin);
    BuiltinGroup group = info->group;
    if (group == GROUP_ATOMIC) note_extension(arena, needs, atomic_extension(call));
    if (node_uses_sub_groups(call)) note_feature(arena, needs, feature_info(FEATURE_SUB_GROUPS)->name);
    note_feature(arena, needs, feature_info(info->feature)->name);
    if (info->feature == FEATURE_SUB_GROUPS &&
        (call->type->lanes > 1 || (type_is_integer(call->type) && is_narrow(call->type))))
        note_extension(arena, needs, "cl_khr_subgroup_extended_types");
    if (group == GROUP_ATOMIC || group == GROUP_SYNC) note_order_and_scope(arena, needs, call);
    uint64_t flags = 0;
    if (group == GROUP_SYNC && node_constant(call->items.at[0], &flags) && flags & FENCE_IMAGE) needs->images = true;
    if (group == GROUP_LOAD_STORE && call->type->kind == TYPE_VOID)
        needs->narrow_stores |= is_narrow(call->items.at[2]->used_as->target);
    for (size_t i = 0; group == GROUP_PRINTF && i < call->items.count; i++)
        needs->addresses_64_bit |= call->items.at[i]->type->address_sized;
    /* These look at the high bits of their operand. */
    bool is_width_seen = group == GROUP_INTEGER || (group >= GROUP_VOTE && call->items.count > 0);
    if (is_width_seen && call->items.at[0]->type->address_sized) needs->addresses_64_bit = true;
}

static void note_node(Arena *arena, Needs *needs, const Node *node) {
    note_type(needs, node->type);
    note_type(needs, node->used_as);
    if (node->kind == NODE_BUILTIN) note_builtin(arena, needs, node);
    if (node->kind == NODE_CAST)
        needs->addresses_64_bit |= shows_address_width(node->type) || exposes_address_width(node);
    if (node->kind == NODE_REINTERPRET) needs->addresses_64_bit |= node->operand->type->address_sized;
    if ((node->kind == NODE_ASSIGN || node->kind == NODE_INCREMENT) && node_space(node->left) != SPACE_PRIVATE)
        needs->narrow_stores |= is_narrow(node->type);
}

static size_t saturated_sum(size_t a, size_t b) {
    return a > SIZE_MAX - b ? SIZE_MAX : a + b;
}

static size_t padded(size_t used, size_t size, size_t alignment) {
    size_t gap = (alignment - used % alignment) % alignment;
    return saturated_sum(saturated_sum(used, gap), size);
}

static size_t private_bytes(Usage *usages, const Function *function) {
    Usage *usage = &usages[function->id];
    if (usage->summed) return usage->private_bytes;
    usage->summed = true;
    /* A compiler that inlines may give every call its own copy. */
    for (size_t i = 0; i < usage->callees.count; i++)
        usage->private_bytes = saturated_sum(usage->private_bytes, private_bytes(usages, usage->callees.at[i]));
    return usage->private_bytes;
}

static void note_launch(Needs *needs, const Case *c, const Launch *launch, Usage *usages, const Needs *program) {
    const Function *kernel = program_function(c->program, launch->kernel);
    Needs own = *program;
    own.local_bytes = usages[kernel->id].local_bytes;
    for (size_t i = 0; i < launch->arguments.count; i++) {
        const Argument *argument = &launch->arguments.at[i];
        const Type *type = kernel->parameters.at[i]->type;
        own.parameter_bytes = padded(own.parameter_bytes, type_size(type), type_alignment(type));
        if (argument->kind == ARGUMENT_LOCAL)
            own.local_bytes = padded(own.local_bytes, argument->size, type_alignment(type->target));
        own.samplers += type->kind == TYPE_SAMPLER;
        own.read_images += type->kind == TYPE_IMAGE && !type->writable;
        own.write_images += type->kind == TYPE_IMAGE && type->writable;
        if (type->kind != TYPE_POINTER || type->space != SPACE_CONSTANT) continue;
        own.constant_arguments++;
        if (argument->kind == ARGUMENT_BUFFER) own.constant_bytes += buffer_size(&c->buffers.at[argument->buffer]);
    }
    needs->non_uniform_groups |= launch_is_non_uniform(launch);
    raise_to(&needs->local_bytes, own.local_bytes);
    raise_to(&needs->private_bytes, private_bytes(usages, kernel));
    raise_to(&needs->constant_bytes, own.constant_bytes);
    raise_to(&needs->constant_arguments, own.constant_arguments);
    raise_to(&needs->parameter_bytes, own.parameter_bytes);
    raise_to(&needs->samplers, own.samplers);
    raise_to(&needs->read_images, own.read_images);
    raise_to(&needs->write_images, own.write_images);
    raise_to(&needs->group_size, launch->driver_picks_local ? 1 : launch_group_size(launch));
    for (size_t d = 0; d < 3; d++) {
        raise_to(&needs->group_extent[d], launch->driver_picks_local ? 1 : launch->local[d]);
        needs->addresses_64_bit |= launch->offset[d] > UINT32_MAX - launch->global[d];
    }
}

/* 6.5.3: each __constant variable counts as an argument, and shares the constant buffer with them. */
static void note_variable(Needs *program, Usage *usages, const Var *var) {
    size_t size = type_size(var->type), alignment = type_alignment(var->type);
    if (var->aligned > alignment) alignment = var->aligned;
    if (var->type->kind == TYPE_SAMPLER) {
        program->samplers += var->declaration != NULL;
    } else if (var->space == SPACE_CONSTANT) {
        program->constant_arguments++;
        program->constant_bytes = padded(program->constant_bytes, size, alignment);
    } else if (var->space == SPACE_GLOBAL) {
        raise_to(&program->variable_bytes, size);
    } else if (var->space == SPACE_LOCAL) {
        usages[var->function->id].local_bytes = padded(usages[var->function->id].local_bytes, size, alignment);
    } else {
        usages[var->function->id].private_bytes = saturated_sum(usages[var->function->id].private_bytes, size);
    }
}

Needs needs_of(Arena *results, Arena *scratch, const Case *c) {
    const Program *program = c->program;
    Needs needs = {.addresses_64_bit = program->assumes_64_bit}, of_program = {0};
    needs.rounded_divide_sqrt = case_has_option(c, "-cl-fp32-correctly-rounded-divide-sqrt");
    needs.language = case_language(c);
    Usage *usages = NEW_ARRAY(scratch, Usage, program->functions.count);
    for (size_t id = 1; id < program->nodes.count; id++) {
        const Node *node = program->nodes.at[id];
        note_node(results, &needs, node);
        if (node->kind == NODE_CALL) list_push(scratch, &usages[node->function->id].callees, node->callee);
    }
    for (size_t i = 0; i < program->vars.count; i++) {
        note_type(&needs, program->vars.at[i]->type);
        needs.addresses_64_bit |= shows_address_width(program->vars.at[i]->type);
        if (program->vars.at[i]->type->read_write)
            note_feature(results, &needs, feature_info(FEATURE_READ_WRITE_IMAGES)->name);
        note_variable(&of_program, usages, program->vars.at[i]);
    }
    for (size_t i = 0; i < program->functions.count; i++) {
        const Function *function = program->functions.at[i];
        note_type(&needs, function->result);
        if (function->is_kernel) needs.sub_group_sizes |= function->required_sub_group;
    }
    if (needs.sub_group_sizes) note_extension(results, &needs, "cl_intel_required_subgroup_size");
    needs.variable_bytes = of_program.variable_bytes;
    if (program->has_state) note_feature(results, &needs, feature_info(FEATURE_PROGRAM_VARIABLES)->name);
    needs.halves = program->has_halves;
    if (needs.halves) note_extension(results, &needs, feature_info(FEATURE_HALF)->name);
    if (program->has_generic) note_feature(results, &needs, feature_info(FEATURE_GENERIC)->name);
    for (size_t i = 0; i < program->records.count; i++) {
        const Record *record = program->records.at[i];
        for (size_t k = 0; k < record->fields.count; k++) {
            note_type(&needs, record->fields.at[k]->type);
            needs.addresses_64_bit |= record->is_union && holds_address_sized(record->fields.at[k]->type);
        }
    }
    for (size_t i = 0; i < c->buffers.count; i++) {
        const Buffer *buffer = &c->buffers.at[i];
        needs.images |= buffer_is_image(buffer);
        raise_to(&needs.largest_buffer, buffer_size(buffer));
        raise_to(&needs.image_width, buffer->width);
        raise_to(&needs.image_height, buffer->height);
    }
    for (size_t i = 0; i < c->launches.count; i++) note_launch(&needs, c, &c->launches.at[i], usages, &of_program);
    needs_note_host(&needs, c);
    return needs;
}
