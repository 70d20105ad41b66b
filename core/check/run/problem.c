/* Words the problem that ends a run, and picks between it and one that was held. */
#include "core/check/run/machine.h"
#include "core/lang/print.h"
#include "core/lang/query.h"

#include <stdarg.h>
#include <stdio.h>

enum { LONGEST_MESSAGE = 600, LONGEST_QUOTE = 60 };

uint32_t line_of(const Node *node) {
    while (node && !node->line && node->parent) node = node->parent;
    if (!node) return 0;
    return node->line || !node->function ? node->line : node->function->line;
}

const char *quoted(Machine *m, const Node *expression) {
    if (expression && expression->kind == NODE_DECLARE) return string_format(m->arena, "`%s`", expression->var->name);
    if (!expression || !node_is_expression(expression)) return "the value";
    const char *text = print_expression(m->arena, expression);
    bool is_long = strlen(text) > LONGEST_QUOTE;
    return string_format(m->arena, "`%.*s%s`", (int)LONGEST_QUOTE, text, is_long ? "..." : "");
}

/* Goes down through arrays and structs, for as long as the byte belongs to one part of them. */
static const char *part_name(Machine *m, const char *whole, const Type *type, size_t offset) {
    if (type->kind == TYPE_ARRAY) {
        size_t size = type_size(type->target);
        return part_name(m, string_format(m->arena, "%s[%zu]", whole, offset / size), type->target, offset % size);
    }
    const Field *field = type->record && !type->record->is_union ? field_at(type->record, offset) : NULL;
    if (field && offset - field->offset < type_size(field->type))
        return part_name(m, string_format(m->arena, "%s.%s", whole, field->name), field->type, offset - field->offset);
    if (type->record || type->kind == TYPE_VECTOR) return string_format(m->arena, "byte %zu of %s", offset, whole);
    return whole;
}

const char *place_name(Machine *m, const Object *object, size_t offset) {
    if (object->plan && object->plan->var) return part_name(m, object->name, object->plan->type, offset);
    if (object->buffer && !buffer_is_image(object->buffer))
        return string_format(m->arena, "%s[%zu]", object->name, offset / scalar_size(object->buffer->scalar));
    if (object->element) return part_name(m, object->name, type_array(m->arena, object->element, 1), offset);
    return string_format(m->arena, "byte %zu of %s", offset, object->name);
}

void global_id_of(const Machine *m, uint64_t group, uint64_t index, size_t id[3]) {
    for (size_t d = 0; d < 3; d++) {
        uint64_t group_id = group % m->position.groups[d], extent = group_extent(m, d, group_id);
        id[d] = m->launch->offset[d] + group_id * m->position.local_size[d] + index % extent;
        group /= m->position.groups[d];
        index /= extent;
    }
}

const char *work_item_name(Machine *m, uint64_t group, uint32_t index) {
    size_t id[3];
    global_id_of(m, group, index, id);
    if (m->launch->dimensions == 1) return string_format(m->arena, "work-item %zu", id[0]);
    if (m->launch->dimensions == 2) return string_format(m->arena, "work-item (%zu, %zu)", id[0], id[1]);
    return string_format(m->arena, "work-item (%zu, %zu, %zu)", id[0], id[1], id[2]);
}

const char *present_work_item_name(Machine *m, uint32_t index) {
    return work_item_name(m, m->position.group, index);
}

static Problem problem_from(Machine *m, const char *kind, const char *message) {
    Problem problem = {.kind = kind, .message = message, .line = line_of(m->node), .launch = m->launch_index};
    problem.in_work_item = m->position.running;
    if (problem.in_work_item) global_id_of(m, m->position.group, m->item->index, problem.work_item);
    if (m->launch && !m->node) problem.line = m->launch->line;
    return problem;
}

Problem problem_here(Machine *m, const char *kind, const char *format, ...) {
    char message[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return problem_from(m, kind, string_copy(m->arena, message));
}

static Problem lasting(Machine *m, Problem problem) {
    problem.kind = string_copy(m->results, problem.kind);
    problem.message = string_copy(m->results, problem.message);
    return problem;
}

static void record(Machine *m, CheckVerdict verdict, Problem problem) {
    m->out->verdict = verdict;
    m->out->problem = lasting(m, problem);
}

void warn_of(Machine *m, Problem problem) {
    if (!m->out->warning.kind) m->out->warning = lasting(m, problem);
}

void hold(Machine *m, Held held, Problem problem) {
    bool undefined = held >= HOLDS_WAIT;
    if (m->held >= HOLDS_WAIT || (m->held != HOLDS_NOTHING && !undefined)) return;
    m->held = held;
    record(m, undefined ? CHECK_UNDEFINED : CHECK_NOT_COMPARABLE, problem);
}

static bool replaces(const Machine *m, CheckVerdict verdict, const char *kind) {
    switch (m->held) {
    case HOLDS_NOTHING: return true;
    case HOLDS_DOUBT: return verdict == CHECK_UNDEFINED;
    case HOLDS_ATOMIC_ORDER: return verdict == CHECK_UNDEFINED && !string_starts_with(kind, "race-");
    default: return false;
    }
}

/* Atomics may order accesses within a group, but before OpenCL C 2.0 nothing orders those of two groups (3.3.1). */
void stop_for_race_of_groups(Machine *m, Problem problem) {
    if (m->held == HOLDS_WAIT)
        problem.message = string_format(m->arena, "%s, not even the wait at line %u, which may also hang",
                                        problem.message, m->out->problem.line);
    bool may_be_ordered = m->held == HOLDS_ATOMIC_ORDER && m->out->needs.language >= 200;
    if (m->held != HOLDS_UNSET_LOCAL && !may_be_ordered) m->held = HOLDS_NOTHING;
    stop_with(m, CHECK_UNDEFINED, problem);
}

void stop_with(Machine *m, CheckVerdict verdict, Problem problem) {
    if (replaces(m, verdict, problem.kind)) record(m, verdict, problem);
    longjmp(m->stop, 1);
}

void stop(Machine *m, CheckVerdict verdict, const char *kind, const char *format, ...) {
    char message[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    stop_with(m, verdict, problem_from(m, kind, message));
}

void stop_for_value_error(Machine *m, const ValueError *error) {
    stop_with(m, error->verdict, problem_from(m, error->kind, error->message));
}

const char *unset_kind(Space space) {
    static const char *const kinds[] = {[SPACE_PRIVATE] = "uninitialised-private",
                                        [SPACE_GLOBAL] = "uninitialised-global",
                                        [SPACE_LOCAL] = "uninitialised-local",
                                        [SPACE_CONSTANT] = "uninitialised-global"};
    return kinds[space];
}

static void report_missing_value(Machine *m, Space space, Content content, const char *what) {
    const char *user = quoted(m, m->node);
    if (content == BYTE_PADDING)
        stop(m, CHECK_UNDEFINED, "uninitialised-padding",
             "%s uses %s, which is padding, the fourth lane of a 3-vector, or beyond a union's present member", user,
             what);
    Problem problem =
        string_equal(user, string_format(m->arena, "`%s`", what))
            ? problem_here(m, unset_kind(space), "%s is used before it has been given a value", user)
            : problem_here(m, unset_kind(space), "%s uses %s, which has not been given a value", user, what);
    if (space != SPACE_LOCAL) stop_with(m, CHECK_UNDEFINED, problem);
    hold(m, HOLDS_UNSET_LOCAL, problem);
}

void report_unset(Machine *m, const Object *object, size_t offset, Content content) {
    if (m->held == HOLDS_UNSET_LOCAL) return;
    m->suspect = object;
    report_missing_value(m, object->space, content, place_name(m, object, offset));
}

void report_unset_lane(Machine *m, Gaps gaps, unsigned lane) {
    if (m->held == HOLDS_UNSET_LOCAL) return;
    report_missing_value(m, gaps.space, gaps.padding >> lane & 1 ? BYTE_PADDING : BYTE_UNSET,
                         string_format(m->arena, "lane %u of a vector", lane));
}

void stop_for_unset_variable(Machine *m) {
    stop(m, CHECK_UNDEFINED, "uninitialised-private", "%s is used before it has been given a value",
         quoted(m, m->node));
}

/* C99 6.7.2.2 */
void stop_for_enum(Machine *m) {
    stop(m, CHECK_NOT_COMPARABLE, "enum-type",
         "%s leaves the range from %d to %d, so it matters which integer type the compiler picks for an enum",
         quoted(m, m->node), m->node->enum_low, m->node->enum_high);
}

/* The budget is blamed on a loop when the work-items of one group have been at it for long. */
void stop_for_steps(Machine *m) {
    enum { MOST_STEPS_A_TRIP = 1000 };
    unsigned long long limit = m->steps > m->limits.steps ? m->limits.steps : m->limits.group_steps;
    unsigned long long trips = m->item ? m->item->trips : 0;
    const Node *loop = m->node;
    while (loop && !node_is_loop(loop) && loop->kind != NODE_GOTO) loop = loop->parent;
    if (loop) m->node = loop;
    if (loop && trips * (m->items.count ? m->items.count : 1) > limit / MOST_STEPS_A_TRIP)
        stop(m, CHECK_NOT_COMPARABLE, "endless-loop",
             "the work-item is still looping after %llu trips, and the budget of %llu steps is spent (--max-steps)",
             trips, limit);
    stop(m, CHECK_NOT_COMPARABLE, "step-limit", "%s takes more than %llu steps (--max-steps)",
         limit == m->limits.steps ? "the case" : "one group", limit);
}
