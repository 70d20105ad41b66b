/* The interpreter's loop. Scalar integers, addresses and jumps are done here; all else is handed on. */
#include "core/check/run/machine.h"

#define WORD(where) (*word_at(frame, in->where))
#define POINTER(where) pointer_at(frame, in->where)

static void leave_scope(Machine *m, const LocalList *locals, uint8_t *frame) {
    for (const Local *local = locals->at; local < locals->at + locals->count; local++) {
        if (local->watch) restrict_end(&m->item->watches, local->watch);
        if (!local->object) continue;
        Pointer *address = pointer_at(frame, local->object);
        if (local->forget) object_forget(m, address->object);
        address->generation = ++address->object->generation;
    }
    m->steps += locals->count - 1;
}

/* An instruction that has no shortcut, or whose shortcut does not apply to its operands. */
static void run_slow_path(Machine *m, const Instruction *in, uint8_t *frame) {
    m->node = in->node;
    m->instruction = in;
    switch (in->opcode) {
    case I_UNARY:
    case I_COMPARE:
    case I_TRUTH:
    case I_CONVERT:
    case I_CONVERT_AS:
    case I_REINTERPRET:
    case I_CHOOSE:
    case I_MOVE_LANES:
    case I_GET_LANE:
    case I_SET_LANE:
    case I_REQUIRE_LANE: run_lane_operation(m, in); break;
    case I_REQUIRE_SET: stop_for_unset_variable(m);
    case I_REQUIRE_ENUM: stop_for_enum(m);
    case I_OFFSET:
    case I_WIDEN:
    case I_REQUIRE_ALIGNED:
    case I_REQUIRE_LAYOUT:
    case I_REQUIRE_SPACE:
    case I_TO_SPACE:
    case I_DISTANCE:
    case I_COMPARE_POINTERS:
    case I_IS_POINTER:
    case I_ADDRESS_BITS:
    case I_FROM_INTEGER: run_pointer_operation(m, in); break;
    case I_PART: stop_for_access(m, POINTER(a), in->part->whole, in->part->alignment);
    case I_RESTRICT: run_restrict(m, in); break;
    case I_LOAD: memory_load(m, POINTER(a), in->access, frame + in->to); break;
    case I_STORE: memory_store(m, POINTER(a), in->access, frame + in->b); break;
    case I_COPY: memory_copy(m, POINTER(a), in->access, POINTER(b), in->source); break;
    case I_ZERO: memory_zero(m, POINTER(a), in->access); break;
    case I_SPOIL: memory_spoil(m, POINTER(a), in->member); break;
    case I_FORGET: object_forget(m, POINTER(a)->object); break;
    case I_LEAVE: leave_scope(m, in->locals, frame); break;
    case I_REFUSE: stop(m, in->refusal->verdict, in->refusal->kind, "%s", in->refusal->message);
    case I_PURE: run_pure(m, in); break;
    case I_VECTOR_ACCESS: run_vector_access(m, in); break;
    case I_ATOMIC: run_atomic(m, in); break;
    case I_USE_ATOMIC: run_use_atomic(m, in); break;
    case I_PRINTF: run_printf(m, in); break;
    case I_IMAGE: run_image(m, in); break;
    case I_IMAGE_FENCE: run_image_fence(m); break;
    case I_MASK: run_mask(m, in); break;
    case I_REQUIRE_VALUE: stop_for_absent_lane(m, in->node->var->declaration->init);
    case I_ORDER_BEGIN:
    case I_ORDER_NEXT:
    case I_ORDER_STORE:
    case I_ORDER_END:
    case I_LOG_VARIABLE: run_order(m, in); break;
    case I_OBSERVE:
    case I_OBSERVE_INTEGER: trace_observe(m, in->node, frame + in->a); break;
    default: run_arithmetic(m, in); break;
    }
}

/* These return false where run_slow_path() has to take over. */

static inline bool put_int(uint64_t *to, uint64_t value) {
    if (value + 0x80000000U > UINT32_MAX) return false;
    *to = value;
    return true;
}

static inline bool divide(const Instruction *in, uint8_t *frame, bool remainder) {
    uint64_t a = WORD(a), b = WORD(b);
    if ((a | b) > UINT32_MAX || b == 0) return false;
    WORD(to) = remainder ? (uint32_t)a % (uint32_t)b : (uint32_t)a / (uint32_t)b;
    return true;
}

static inline bool offset(const Instruction *in, uint8_t *frame) {
    Pointer pointer = *POINTER(a);
    if (in->op != OP_ADD || (WORD(b) | in->number) > INT32_MAX) return false;
    uint64_t moved = pointer.offset + WORD(b) * in->number;
    if (moved + in->number > pointer.high || !pointer.object || pointer.generation != pointer.object->generation)
        return false;
    pointer.offset = (uint32_t)moved;
    *POINTER(to) = pointer;
    return true;
}

static inline bool part(const Instruction *in, uint8_t *frame) {
    Pointer pointer = *POINTER(a);
    if (!pointer_reaches(&pointer, in->part->whole, in->part->alignment)) return false;
    pointer.low = pointer.offset += (uint32_t)in->part->offset;
    pointer.high = pointer.low + (uint32_t)in->part->size;
    *POINTER(to) = pointer;
    return true;
}

static inline bool is_in_range(const NodeTrace *trace, uint64_t value) {
    return trace->has_value && value - trace->low <= trace->high - trace->low;
}

/* 6.3 j: only as many bits of a count matter as can address the operand. */
static inline unsigned shift_count(const Instruction *in, uint8_t *frame) {
    return (unsigned)WORD(b) & (in->number == UINT32_MAX ? 31 : 63);
}

static inline bool run_simple(Machine *m, const Instruction *in, uint8_t *frame) {
    switch (in->opcode) {
    case I_MOVE_WORD: WORD(to) = WORD(a); return true;
    case I_MOVE: memcpy(frame + in->to, frame + in->a, in->number); return true;
    case I_ADD_INT: return put_int(&WORD(to), WORD(a) + WORD(b));
    case I_SUB_INT: return put_int(&WORD(to), WORD(a) - WORD(b));
    case I_MUL_INT: return put_int(&WORD(to), WORD(a) * WORD(b));
    case I_ADD_UNSIGNED: WORD(to) = (WORD(a) + WORD(b)) & in->number; return true;
    case I_SUB_UNSIGNED: WORD(to) = (WORD(a) - WORD(b)) & in->number; return true;
    case I_MUL_UNSIGNED: WORD(to) = (WORD(a) * WORD(b)) & in->number; return true;
    case I_SHL_UNSIGNED: WORD(to) = WORD(a) << shift_count(in, frame) & in->number; return true;
    case I_SHR_UNSIGNED: WORD(to) = WORD(a) >> shift_count(in, frame); return true;
    case I_DIV_NATURAL: return divide(in, frame, false);
    case I_REM_NATURAL: return divide(in, frame, true);
    case I_AND: WORD(to) = WORD(a) & WORD(b); return true;
    case I_OR: WORD(to) = WORD(a) | WORD(b); return true;
    case I_XOR: WORD(to) = WORD(a) ^ WORD(b); return true;
    case I_EQUAL: WORD(to) = WORD(a) == WORD(b); return true;
    case I_NOT_EQUAL: WORD(to) = WORD(a) != WORD(b); return true;
    case I_LESS: WORD(to) = (WORD(a) ^ in->number) < (WORD(b) ^ in->number); return true;
    case I_LESS_EQUAL: WORD(to) = (WORD(a) ^ in->number) <= (WORD(b) ^ in->number); return true;
    case I_WRAP: WORD(to) = WORD(a) & in->number; return true;
    case I_WRAP_SIGNED: WORD(to) = (WORD(a) & in->number) - (WORD(a) & (in->number + 1)); return true;
    case I_NOTE_WIDE:
        if (WORD(a) + (in->scalar == SCALAR_INT ? 0x80000000U : 0) > UINT32_MAX) m->out->needs.addresses_64_bit = true;
        return true;
    case I_REQUIRE_VALUE:
    case I_REQUIRE_SET: return WORD(a);
    case I_REQUIRE_ENUM: return (int64_t)WORD(a) >= in->node->enum_low && (int64_t)WORD(a) <= in->node->enum_high;
    case I_OFFSET: return offset(in, frame);
    case I_PART: return part(in, frame);
    case I_LOAD_INTEGER:
        m->node = in->node;
        m->instruction = in;
        WORD(to) = memory_load_integer(m, POINTER(a), in->access, in->scalar);
        return true;
    case I_STORE_INTEGER:
        m->node = in->node;
        memory_store_integer(m, POINTER(a), in->access, in->scalar, WORD(b));
        return true;
    case I_ENTER: WORD(to) = hash_mix(WORD(a), in->number); return true;
    case I_WORK_ITEM: WORD(to) = work_item_function(m, (Builtin)in->number, WORD(a)); return true;
    default: return false;
    }
}

static uint32_t switch_target(const Instruction *in, uint64_t value) {
    const SwitchCase *cases = in->cases->at;
    for (size_t low = 0, high = in->cases->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (cases[middle].value == value) return cases[middle].target;
        if (cases[middle].value < value)
            low = middle + 1;
        else
            high = middle;
    }
    return in->target;
}

/* C99 6.9.1 */
static _Noreturn void stop_for_missing_return(Machine *m, const Instruction *call) {
    m->node = call->node;
    Problem problem =
        problem_here(m, "missing-return", "%s ends without returning a value, and the value of %s is used",
                     call->node->callee->name, quoted(m, call->node));
    problem.other_line = call->node->callee->line;
    stop_with(m, CHECK_UNDEFINED, problem);
}

/* Steps are counted in a local, and settled wherever control may go round. What only serves the trace is free,
 * so that a trace does not change the verdict. */
void execute(Machine *m) {
    WorkItem *item = m->item;
    uint8_t *frame = item->frame;
    const Instruction *code = m->code->instructions.at, *next = code + item->next;
    for (uint64_t steps = 1;; steps++) {
        const Instruction *in = next++;
        switch (in->opcode) {
        case I_JUMP: next = code + in->target; break;
        case I_JUMP_IF: next = WORD(a) ? code + in->target : next; break;
        case I_JUMP_UNLESS: next = WORD(a) ? next : code + in->target; break;
        case I_SWITCH: next = code + switch_target(in, WORD(a)); break;
        case I_REPEAT:
        case I_CALL:
            if (in->opcode == I_CALL)
                WORD(to) = (uint64_t)(next - code);
            else
                WORD(to) = WORD(to) * UINT64_C(6364136223846793005) + 1;
            item->trips += in->opcode == I_REPEAT;
            next = code + in->target;
            m->node = in->node;
            spend(m, steps);
            steps = 0;
            break;
        case I_RETURN:
            next = code + WORD(a);
            if (in->op && next[-1].op) stop_for_missing_return(m, next - 1);
            break;
        case I_COLLECTIVE:
        case I_SPLIT:
        case I_FINISH:
            item->waiting = in->opcode == I_FINISH ? NULL : in;
            item->next = (uint32_t)(next - code);
            m->node = in->node;
            m->instruction = in;
            spend(m, steps);
            return;
        case I_BLOCK:
            m->tracing.block_runs[in->number]++;
            m->tracing.block_balance[in->number] += item->weight * WORD(a);
            steps--;
            break;
        case I_OBSERVE_INTEGER:
        case I_OBSERVE:
            if (in->opcode == I_OBSERVE || !is_in_range(&m->tracing.nodes[in->number], WORD(a)))
                run_slow_path(m, in, frame);
            steps--;
            break;
        default:
            if (!run_simple(m, in, frame)) run_slow_path(m, in, frame);
            break;
        }
    }
}
