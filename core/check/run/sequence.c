/* Decides whether the order of an operator's operands mattered (C99 6.5, paragraphs 2 and 3).
 *
 * While such an operator is open, a work-item logs its accesses. After each operand, its stretch of the log is
 * compared with those of the operands before it. */
#include "core/check/run/machine.h"
#include "core/lang/query.h"

#include <stdlib.h>

enum { LONGEST_LOG = 1 << 18 };

static void log_bytes(Machine *m, Logged entry) {
    Log *log = &m->item->log;
    if (log->count == LONGEST_LOG)
        stop(m, CHECK_NOT_COMPARABLE, "evaluation-order",
             "an operand whose order is open makes too many accesses to tell whether the order matters");
    if (log->count == log->capacity) memory_reserve(m, log->capacity * sizeof entry);
    entry.node = m->node;
    list_push(m->arena, log, entry);
}

void log_access(Machine *m, const void *what, uint32_t generation, uint32_t offset, const Access *access, bool writes) {
    Logged entry = {.what = what, .generation = generation, .writes = writes, .named = access->named};
    uint32_t size = access->lanes ? (uint32_t)scalar_size(access->type->scalar) : (uint32_t)access->size;
    unsigned parts = access->lanes ? access->lanes & ((1U << access->type->lanes) - 1) : 1;
    for (uint32_t i = 0; parts >> i; i++) {
        if (!(parts >> i & 1)) continue;
        entry.from = offset + i * size;
        entry.to = entry.from + size;
        log_bytes(m, entry);
    }
}

void log_space(Machine *m, Space space, bool writes) {
    log_bytes(m, (Logged){.what = &m->races.windows[space == SPACE_LOCAL], .to = 1, .writes = writes});
}

static bool is_in_call(const Logged *entry, const Node *operation) {
    return entry->node->function != operation->function || entry->node->kind == NODE_BUILTIN;
}

static void report(Machine *m, const Node *operation, const Logged *a, const Logged *b) {
    const Logged *writer = b->writes ? b : a, *other = b->writes ? a : b;
    bool in_call = is_in_call(a, operation) || is_in_call(b, operation);
    bool undefined = !in_call && operation->kind != NODE_INIT_LIST && operation->kind != NODE_VECTOR;
    if (!undefined && m->held != HOLDS_NOTHING) return;
    m->node = operation;
    Problem problem = problem_here(m, undefined ? "unsequenced" : "evaluation-order",
                                   "in %s, the write by %s at line %u and the %s by %s at line %u %s",
                                   quoted(m, operation), quoted(m, writer->node), line_of(writer->node),
                                   other->writes ? "write" : "read", quoted(m, other->node), line_of(other->node),
                                   undefined ? "have no sequence point between them" : "may happen in either order");
    if (undefined) stop_with(m, CHECK_UNDEFINED, problem);
    hold(m, HOLDS_DOUBT, problem);
}

static bool same_object(const Logged *a, const Logged *b) {
    return a->what == b->what && a->generation == b->generation;
}

static int by_position(const void *left, const void *right) {
    const Logged *a = left, *b = right;
    if (a->what != b->what) return (uintptr_t)a->what < (uintptr_t)b->what ? -1 : 1;
    if (a->generation != b->generation) return a->generation < b->generation ? -1 : 1;
    if (a->from != b->from) return a->from < b->from ? -1 : 1;
    return (a->node->id > b->node->id) - (a->node->id < b->node->id);
}

/* A sweep over both stretches, which remembers for each side the read and the write that reach furthest. */
static void compare_operands(Machine *m, const Node *operation, Marks marks) {
    const Log *log = &m->item->log;
    if (marks.first == marks.current || marks.current == log->count) return;
    spend(m, log->count - marks.first);
    m->sorted.count = 0;
    for (size_t i = marks.first; i < log->count; i++) {
        list_push(m->arena, &m->sorted, log->at[i]);
        m->sorted.at[i - marks.first].later = i >= marks.current;
    }
    qsort(m->sorted.at, m->sorted.count, sizeof(Logged), by_position);

    const Logged *furthest[2][2] = {0}; /* by side, and by whether it writes */
    for (const Logged *entry = m->sorted.at; entry < m->sorted.at + m->sorted.count; entry++) {
        for (int writes = !entry->writes; writes < 2; writes++) {
            const Logged *rival = furthest[!entry->later][writes];
            if (rival && same_object(rival, entry) && rival->to > entry->from) report(m, operation, rival, entry);
        }
        const Logged **own = &furthest[entry->later][entry->writes];
        if (!*own || !same_object(*own, entry) || (*own)->to < entry->to) *own = entry;
    }
}

/* Whether a sequence point lies between a write and the value of the operand that holds it. */
static bool is_complete(const Logged *write, const Node *assignment) {
    if (is_in_call(write, assignment)) return true;
    for (const Node *node = write->node; node->parent && node != assignment; node = node->parent) {
        const Node *parent = node->parent;
        bool ordered = parent->op == OP_COMMA || (parent->type->kind != TYPE_VECTOR &&
                                                  (parent->op == OP_LOGICAL_AND || parent->op == OP_LOGICAL_OR));
        if (parent->kind == NODE_BINARY && ordered && node == parent->left) return true;
        if (parent->kind == NODE_CONDITIONAL && node == parent->cond && node->type->kind != TYPE_VECTOR) return true;
        if (parent->kind == NODE_CALL || parent->kind == NODE_BUILTIN || !node_is_expression(parent)) return true;
    }
    return false;
}

/* An assignment's store comes after its operands' values, but not after their own stores. */
static void compare_store(Machine *m, const Node *assignment, Marks marks) {
    const Log *log = &m->item->log;
    for (size_t i = marks.current; i < log->count; i++) {
        const Logged *store = &log->at[i];
        for (size_t k = marks.first; store->writes && k < marks.current; k++) {
            const Logged *other = &log->at[k];
            bool overlaps = same_object(store, other) && store->from < other->to && other->from < store->to;
            if (other->writes && overlaps && !is_complete(other, assignment)) report(m, assignment, other, store);
        }
    }
}

/* The next call of a function has variables of its own, so its callers need not hear of them. */
static void drop_named(Log *log, size_t first) {
    size_t kept = first;
    for (size_t i = first; i < log->count; i++)
        if (!log->at[i].named) log->at[kept++] = log->at[i];
    log->count = kept;
}

void run_order(Machine *m, const Instruction *in) {
    WorkItem *item = m->item;
    uint8_t *where = item->frame + (in->opcode == I_ORDER_BEGIN ? in->to : in->a);
    if (in->opcode == I_LOG_VARIABLE) {
        log_access(m, where, 0, 0, in->access, in->op);
        return;
    }
    Marks marks;
    memcpy(&marks, where, sizeof marks);
    switch (in->opcode) {
    case I_ORDER_BEGIN:
        item->logging++;
        marks.first = (uint32_t)item->log.count;
        break;
    case I_ORDER_NEXT: compare_operands(m, in->node, marks); break;
    case I_ORDER_STORE: compare_store(m, in->node, marks); break;
    default:
        if (--item->logging == 0)
            item->log.count = 0;
        else if (in->op)
            drop_named(&item->log, marks.first);
        break;
    }
    marks.current = (uint32_t)item->log.count;
    memcpy(where, &marks, sizeof marks);
}
