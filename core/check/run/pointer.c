/* Pointers. One never leaves the array or member that it was made from (C99 6.5.6), and has no address. */
#include "core/check/run/machine.h"

static void require_alive(Machine *m, const Pointer *pointer) {
    if (!pointer->object || pointer->generation == pointer->object->generation) return;
    stop(m, CHECK_UNDEFINED, "dangling-pointer", "%s uses a pointer to %s, whose lifetime has ended",
         quoted(m, m->node), pointer->object->name);
}

static void require_object(Machine *m, const Pointer *pointer) {
    if (!pointer->object) stop(m, CHECK_UNDEFINED, "null-pointer", "%s uses a null pointer", quoted(m, m->node));
    require_alive(m, pointer);
}

static long long clamped(__int128 value) {
    return value > INT64_MAX ? INT64_MAX : value < INT64_MIN ? INT64_MIN : (long long)value;
}

/* "element 8 of 8" where the bytes are a whole element of the bounds, else "bytes 32 to 47 of 40". */
static const char *position(Machine *m, __int128 start, uint64_t size, uint64_t room) {
    if (!size) return string_format(m->arena, "byte %lld of %llu", clamped(start), (unsigned long long)room);
    if (start % size == 0 && room % size == 0)
        return string_format(m->arena, "element %lld of %llu", clamped(start / size),
                             (unsigned long long)(room / size));
    return string_format(m->arena, "bytes %lld to %lld of %llu", clamped(start), clamped(start + size - 1),
                         (unsigned long long)room);
}

static _Noreturn void stop_out_of_bounds(Machine *m, const Pointer *pointer, __int128 distance, uint64_t size) {
    static const char *const kinds[] = {[SPACE_PRIVATE] = "out-of-bounds-private",
                                        [SPACE_GLOBAL] = "out-of-bounds-global",
                                        [SPACE_LOCAL] = "out-of-bounds-local",
                                        [SPACE_CONSTANT] = "out-of-bounds-constant"};
    const Object *object = pointer->object;
    __int128 start = pointer->offset + distance, end = start + size;
    const char *verb = size ? "is" : "points";
    if (start >= 0 && end <= object->size)
        stop(m, CHECK_UNDEFINED, "out-of-bounds-in-struct",
             "%s %s outside the member or row of %s that it belongs to: %s", quoted(m, m->node), verb, object->name,
             position(m, start - pointer->low, size, pointer->high - pointer->low));
    Problem problem = problem_here(m, size ? kinds[object->space] : "out-of-bounds-pointer", "%s %s outside %s: %s",
                                   quoted(m, m->node), verb, object->name, position(m, start, size, object->size));
    if (!object->plan && start >= 0 && pointer->high == object->size) {
        problem.past_argument = true;
        problem.argument = object->argument;
        problem.bytes_wanted = (size_t)clamped(end);
    }
    stop_with(m, CHECK_UNDEFINED, problem);
}

void stop_for_access(Machine *m, const Pointer *pointer, uint64_t size, size_t alignment) {
    require_object(m, pointer);
    if (size > pointer->high - pointer->offset) stop_out_of_bounds(m, pointer, 0, size);
    /* 6.1.5 */
    const Object *object = pointer->object;
    if (pointer->offset % alignment)
        stop(m, CHECK_UNDEFINED, "misaligned-access", "%s needs an alignment of %zu, but is at byte %u of %s",
             quoted(m, m->node), alignment, pointer->offset, object->name);
    stop(m, CHECK_UNDEFINED, "misaligned-access", "%s needs an alignment of %zu, but %s is only sure to have one of %u",
         quoted(m, m->node), alignment, object->name, object->alignment);
}

Pointer pointer_moved(Machine *m, const Pointer *pointer, __int128 distance, uint64_t size) {
    __int128 start = pointer->offset + distance;
    require_object(m, pointer);
    if (start < pointer->low || start + size > pointer->high) stop_out_of_bounds(m, pointer, distance, size);
    Pointer moved = *pointer;
    moved.offset = (uint32_t)start;
    return moved;
}

static bool is_accessed(const Node *offset) {
    if (offset->kind == NODE_INDEX) return offset->parent->kind != NODE_ADDRESS;
    return offset->kind == NODE_BINARY && offset->parent->kind == NODE_DEREF &&
           offset->parent->parent->kind != NODE_ADDRESS;
}

static Pointer offset_pointer(Machine *m, const Instruction *in, const Pointer *pointer, uint64_t index) {
    __int128 count = scalar_is_signed(in->scalar) ? (__int128)(int64_t)index : (__int128)index;
    return pointer_moved(m, pointer, (in->op == OP_SUB ? -count : count) * (int64_t)in->number,
                         is_accessed(in->node) ? in->number : 0);
}

static void require_same_object(Machine *m, const Pointer *a, const Pointer *b, CheckVerdict verdict) {
    require_alive(m, a);
    require_alive(m, b);
    if (a->object && a->object == b->object) return;
    stop(m, verdict, "unrelated-pointers", "%s relates a pointer into %s to one into %s", quoted(m, m->node),
         a->object ? a->object->name : "nothing", b->object ? b->object->name : "nothing");
}

/* `op` is set where the kernel subtracts the two addresses as integers, which is legal whatever they are. */
static uint64_t distance(Machine *m, const Instruction *in, const Pointer *a, const Pointer *b) {
    require_same_object(m, a, b, in->op ? CHECK_NOT_COMPARABLE : CHECK_UNDEFINED);
    int64_t bytes = (int64_t)a->offset - b->offset, size = (int64_t)in->number;
    if (size == 1 && a->object->plan && holds_short_pointer(a->object->plan->type))
        stop(m, CHECK_NOT_COMPARABLE, "address-dependent", "%s depends on the size of the pointers in %s",
             quoted(m, m->node), a->object->name);
    if (in->op && bytes < 0) m->out->needs.addresses_64_bit = true;
    if (bytes % size)
        stop(m, CHECK_UNDEFINED, "unrelated-pointers", "%s subtracts pointers that are not whole elements apart",
             quoted(m, m->node));
    return (uint64_t)(bytes / size);
}

static bool may_touch(const Pointer *end, const Pointer *start) {
    return end->object && start->object && end->offset == end->object->size && start->offset == 0;
}

/* A buffer and its sub-buffers are objects of their own here, and on a device may or may not be one allocation. */
static bool are_parts_of_one_buffer(const Object *a, const Object *b) {
    return a != b && a && b && a->buffer && a->buffer == b->buffer;
}

/* C99 6.5.8 and 6.5.9 */
static bool compare(Machine *m, Op op, const Pointer *a, const Pointer *b) {
    if (op == OP_EQ || op == OP_NE) {
        require_alive(m, a);
        require_alive(m, b);
        if (a->object != b->object && (may_touch(a, b) || may_touch(b, a)))
            stop(m, CHECK_NOT_COMPARABLE, "address-dependent", "%s depends on whether %s and %s lie side by side",
                 quoted(m, m->node), a->object->name, b->object->name);
        if (are_parts_of_one_buffer(a->object, b->object))
            stop(m, CHECK_NOT_COMPARABLE, "address-dependent", "%s depends on whether %s and %s share their addresses",
                 quoted(m, m->node), a->object->name, b->object->name);
        if (a->object != b->object && a->object && b->object && a->object->may_be_merged && b->object->may_be_merged)
            stop(m, CHECK_NOT_COMPARABLE, "address-dependent", /* C99 6.4.5, 6.5.2.5 */
                 "%s depends on whether two literals share their bytes", quoted(m, m->node));
        return (a->object == b->object && a->offset == b->offset) == (op == OP_EQ);
    }
    require_same_object(m, a, b, CHECK_UNDEFINED);
    if (a->offset == b->offset) return op == OP_LE || op == OP_GE;
    return (a->offset < b->offset) == (op == OP_LT || op == OP_LE);
}

static uint64_t address_bits(Machine *m, const Pointer *pointer, uint64_t mask, bool null_is_zero) {
    require_alive(m, pointer);
    if (pointer->object && mask < pointer->object->alignment) return pointer->offset & mask;
    if (!pointer->object && null_is_zero) return 0;
    stop(m, CHECK_NOT_COMPARABLE, "address-dependent", "%s depends on the address that the device gives %s",
         quoted(m, m->node), pointer->object ? pointer->object->name : "a null pointer");
}

/* Whether a pointer may lie among the bytes that this one can reach. */
static bool may_reach_pointer(const Pointer *pointer) {
    const Object *object = pointer->object;
    const Type *declared = object->plan ? object->plan->type : object->element;
    if (declared && !holds_short_pointer(declared)) return false;
    if (declared && !object->layout) return true;
    if (!declared && !object->views) return false;
    for (size_t at = pointer->low; at < pointer->high; at++) {
        unsigned tag = declared ? object->layout->declared[at % object->layout->size] & TAG_MASK : TAG_NONE;
        const Access *store = declared ? NULL : object->views[at];
        if (tag == TAG_POINTER || tag == TAG_ANY) return true;
        if (store && holds_short_pointer(&(Type){.kind = TYPE_RECORD, .record = (Record *)store->view})) return true;
    }
    return false;
}

/* Through another type, the kernel could count its way past a short pointer to what lies after it. */
static void require_known_layout(Machine *m, const Pointer *pointer, bool holds_one) {
    if (!pointer->object) return;
    if (pointer->object->views) spend(m, (pointer->high - pointer->low) / 16);
    if (!holds_one && !may_reach_pointer(pointer)) return;
    stop(m, CHECK_NOT_COMPARABLE, "address-dependent",
         "this looks at bytes of %s, whose layout depends on the size of a pointer to local or private memory",
         pointer->object->name);
}

void run_pointer_operation(Machine *m, const Instruction *in) {
    uint8_t *frame = m->item->frame;
    const Pointer *a = pointer_at(frame, in->a), *b = pointer_at(frame, in->b);
    Pointer *to = pointer_at(frame, in->to);
    uint64_t *word = word_at(frame, in->to);
    switch (in->opcode) {
    case I_OFFSET: *to = offset_pointer(m, in, a, *word_at(frame, in->b)); break;
    case I_WIDEN:
        *to = *a;
        if (a->high - a->low > in->number) break;
        to->low = 0;
        to->high = a->object ? a->object->size : 0;
        break;
    case I_REQUIRE_ALIGNED: /* C99 6.3.2.3 */
        if (a->object && (a->offset | a->object->alignment) & (in->number - 1)) stop_for_access(m, a, 0, in->number);
        break;
    case I_REQUIRE_LAYOUT: require_known_layout(m, a, in->op); break;
    case I_REQUIRE_SPACE: /* "Address Space Conversions" */
        if (a->object && a->object->space != in->number)
            stop(m, CHECK_UNDEFINED, "wrong-address-space", "%s takes %s for %s memory, but it is %s",
                 quoted(m, m->node), a->object->name, space_name((Space)in->number), space_name(a->object->space));
        break;
    case I_TO_SPACE:
        require_alive(m, a);
        /* "Address Space Qualifier Functions" does not say when the cast fails. On a CPU it never has to. */
        if (a->object && a->object->space != in->number)
            stop(m, CHECK_NOT_COMPARABLE, "implementation-defined",
                 "%s is given a pointer to %s memory, and a device may return either it or NULL", quoted(m, m->node),
                 space_name(a->object->space));
        *to = *a;
        break;
    case I_DISTANCE: *word = distance(m, in, a, b); break;
    case I_COMPARE_POINTERS: *word = compare(m, in->op, a, b); break;
    case I_IS_POINTER:
        require_alive(m, a);
        *word = a->object != NULL;
        break;
    case I_ADDRESS_BITS: *word = address_bits(m, a, *word_at(frame, in->b), in->op); break;
    default: /* I_FROM_INTEGER */
        if (*word_at(frame, in->a) || !in->op)
            stop(m, CHECK_NOT_COMPARABLE, "address-dependent", "%s makes a pointer from an integer",
                 quoted(m, m->node));
        *to = (Pointer){0};
        break;
    }
}
