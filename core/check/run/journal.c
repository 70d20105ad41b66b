/* Memory under a work-item with several paths: undoes the stores of one path, and joins what all of them leave.
 *
 * A scalar that ends with different values gets the range that holds them all. Reading such an open integer makes
 * a path for each value. Any other byte that differs becomes unknown. */
#include "core/check/run/machine.h"

enum { LONGEST_JOURNAL = 1 << 18 };

static Cell cell_at(Object *object, size_t offset, Scalar scalar) {
    size_t size = scalar == SCALAR_COUNT ? 1 : scalar_size(scalar);
    Cell cell = {.object = object,
                 .offset = (uint32_t)offset,
                 .size = (uint32_t)size,
                 .scalar = scalar,
                 .bytes = word_get(object->bytes + offset, size),
                 .states = word_get(object->states + offset, size),
                 .view = object->views ? object->views[offset] : NULL};
    if (object->note_at && *note_slot(object, offset)) cell.note = *note_of(object, offset);
    return cell;
}

static Content first_content(const Cell *cell) {
    return content_of((uint8_t)cell->states);
}

static bool starts_note(Content content) {
    return content == BYTE_NOTED_FIRST || content == BYTE_OPEN_FIRST || content == BYTE_POINTER_FIRST;
}

/* A Note that no state points at is put back too: a cell that overlaps this one may bring its state back. */
static void cell_write(Machine *m, const Cell *cell) {
    Object *object = cell->object;
    word_put(object->bytes + cell->offset, cell->size, cell->bytes);
    word_put(object->states + cell->offset, cell->size, cell->states);
    if (starts_note(first_content(cell)) || (object->note_at && *note_slot(object, cell->offset)))
        *object_note(m, object, cell->offset) = cell->note;
    for (size_t i = 0; object->views && i < cell->size; i++) object->views[cell->offset + i] = cell->view;
}

void journal_store(Machine *m, Object *object, size_t offset, size_t size, const Type *type) {
    Journal *journal = &m->paths.journal;
    Scalar scalar = type && type_is_numeric(type) ? type->scalar : SCALAR_COUNT;
    size_t step = scalar == SCALAR_COUNT ? 1 : scalar_size(scalar);
    if (journal->before.count + size / step > LONGEST_JOURNAL)
        paths_give_up(m, "the work-item stores too much after that for the checker to follow each outcome");
    for (size_t at = offset; at < offset + size; at += step)
        list_push(m->arena, &journal->before, cell_at(object, at, scalar));
    m->steps += size / step;
}

/* An array of numbers is cut into the same cells as the stores to it will be. */
void journal_forget(Machine *m, Object *object) {
    journal_store(m, object, 0, object->size, object->plan ? type_element(object->plan->type) : NULL);
}

void journal_undo(Machine *m, size_t stores) {
    Journal *journal = &m->paths.journal;
    while (journal->before.count > stores) cell_write(m, &journal->before.at[--journal->before.count]);
}

/* Whether it holds one value of its own type, or plain bits. */
static bool cell_lane(const Cell *cell, Lane *out) {
    if (cell->scalar == SCALAR_COUNT || cell->scalar == SCALAR_BOOL) return false;
    uint64_t contents = cell->states & word_of_states(CONTENT_MASK, cell->size);
    *out = (Lane){.bits = scalar_load(cell->scalar, &cell->bytes)};
    if (!contents) return (cell->states & TAG_MASK) != TAG_POINTER;
    Content first = first_content(cell);
    if (first != BYTE_NOTED_FIRST && first != BYTE_OPEN_FIRST) return false;
    *out = cell->note.lane;
    return contents == states_of_noted(first, TAG_NONE, cell->size) && cell->note.scalar == cell->scalar;
}

static bool same_pointer(const Pointer *a, const Pointer *b) {
    return a->object == b->object && a->generation == b->generation && a->offset == b->offset && a->low == b->low &&
           a->high == b->high && a->restriction == b->restriction;
}

static bool same_note(const Cell *a, const Cell *b) {
    if (first_content(a) == BYTE_POINTER_FIRST)
        return a->note.type == b->note.type && same_pointer(&a->note.pointer, &b->note.pointer);
    return a->note.scalar == b->note.scalar && lane_equal(&a->note.lane, &b->note.lane);
}

/* A cell has the Note of its first byte alone, so it cannot vouch for a value that starts further in. */
static bool same_contents(const Cell *a, const Cell *b) {
    if (a->states != b->states) return false;
    bool has_bits = false;
    for (size_t i = 0; i < a->size; i++) {
        Content content = content_of((uint8_t)(a->states >> 8 * i));
        if (starts_note(content) && (i > 0 || !same_note(a, b))) return false;
        has_bits |= content != BYTE_UNSET && content != BYTE_PADDING;
    }
    return !has_bits || a->bytes == b->bytes;
}

/* A later read must suit the type that any path stored. False if no one type says that. */
static bool join_types(Cell *to, const Cell *other, Tag *tag) {
    uint64_t mask = word_of_states(TAG_MASK, to->size), own = to->states & mask, others = other->states & mask;
    if (to->view && other->view && (to->view->view != other->view->view || to->view->field != other->view->field))
        return false;
    if (!to->view) to->view = other->view;
    *tag = (Tag)((own | others) & TAG_MASK);
    return (!own || !others || own == others) && (own | others) == word_of_states(*tag, to->size);
}

/* `to` keeps its own bits as the usual value. */
static bool cell_join(const Machine *m, Cell *to, const Cell *other) {
    Tag tag = TAG_NONE;
    Lane lane, other_lane;
    if (!join_types(to, other, &tag)) return false;
    if (same_contents(to, other)) return true;
    if (to->scalar == SCALAR_COUNT && !first_content(to) && !first_content(other) && tag != TAG_POINTER) {
        to->states = tag;
        return to->bytes == other->bytes;
    }
    if (!cell_lane(to, &lane) || !cell_lane(other, &other_lane) || !lane_join(to->scalar, &lane, &other_lane))
        return false;
    bool open = lane.open || lane_is_open(m, to->scalar, &lane);
    to->note = (Note){.scalar = to->scalar, .lane = lane};
    to->states = open || lane.tracked ? states_of_noted(open ? BYTE_OPEN_FIRST : BYTE_NOTED_FIRST, tag, to->size)
                                      : word_of_states(tag, to->size);
    return true;
}

/* Cells that overlap without being the same all become unknown. */
static void add_joined(Machine *m, const Cell *cell) {
    Journal *journal = &m->paths.journal;
    const MapEntry *first = map_find(&journal->joined_at, (uintptr_t)(cell->object->states + cell->offset));
    if (first) {
        JoinedCell *known = &journal->joined.at[first->number - 1];
        if (known->cell.offset == cell->offset && known->cell.size == cell->size) return;
    }
    JoinedCell joined = {.cell = *cell};
    for (size_t i = 0; i < cell->size; i++) {
        MapEntry *entry =
            map_entry(m->arena, &journal->joined_at, (uintptr_t)(cell->object->states + cell->offset + i));
        if (entry->number) journal->joined.at[entry->number - 1].unknown = joined.unknown = true;
        entry->number = journal->joined.count + 1;
    }
    if (journal->joined.count == LONGEST_JOURNAL)
        paths_give_up(m, "the work-item stores too much after that for the checker to follow each outcome");
    list_push(m->arena, &journal->joined, joined);
}

static bool matters(const Cell *cell, bool with_private) {
    return with_private || cell->object->space != SPACE_PRIVATE;
}

void journal_end_path(Machine *m, bool with_private) {
    Journal *journal = &m->paths.journal;
    for (size_t i = 0; i < journal->before.count; i++)
        if (matters(&journal->before.at[i], with_private)) add_joined(m, &journal->before.at[i]);
    for (size_t i = 0; i < journal->joined.count; i++) {
        JoinedCell *joined = &journal->joined.at[i];
        Cell now = cell_at(joined->cell.object, joined->cell.offset, joined->cell.scalar);
        if (joined->paths++)
            joined->unknown |= !cell_join(m, &joined->cell, &now);
        else
            joined->cell = now;
    }
    journal->paths++;
    spend(m, journal->before.count + journal->joined.count);
}

/* The paths that ended before any had stored to a cell left it as it was, and the usual path is the first of them. */
static void join_untouched(Machine *m, JoinedCell *joined) {
    Cell untouched = cell_at(joined->cell.object, joined->cell.offset, joined->cell.scalar);
    joined->unknown |= !cell_join(m, &untouched, &joined->cell);
    joined->cell = untouched;
}

void journal_join(Machine *m, bool with_private) {
    Journal *journal = &m->paths.journal;
    for (size_t i = journal->before.count; i-- > 0;)
        if (matters(&journal->before.at[i], with_private)) cell_write(m, &journal->before.at[i]);
    for (size_t i = 0; i < journal->joined.count; i++)
        if (journal->joined.at[i].paths < journal->paths) join_untouched(m, &journal->joined.at[i]);
    for (size_t i = 0; i < journal->joined.count; i++) {
        const Cell *cell = &journal->joined.at[i].cell;
        cell_write(m, cell);
        if (journal->joined.at[i].unknown) content_mark(cell->object, cell->offset, cell->size, BYTE_UNKNOWN);
    }
    if (journal->joined.count) {
        m->steps += journal->joined_at.capacity / 8;
        memset(journal->joined_at.entries, 0, journal->joined_at.capacity * sizeof(MapEntry));
    }
    journal->joined_at.count = journal->joined.count = journal->before.count = journal->paths = 0;
}

static void settle(Machine *m, Object *object, size_t offset) {
    Scalar scalar = note_of(object, offset)->scalar;
    if (scalar_size(scalar) > object->size - offset) return;
    Cell cell = cell_at(object, offset, scalar);
    Lane lane;
    ValueError error;
    if (!cell_lane(&cell, &lane)) return;
    lane_refuse_open_integer(&lane, object->name, &error);
    uint64_t bits = paths_choose(m, &error);
    if (m->paths.active) journal_store(m, object, offset, cell.size, type_scalar(scalar));
    word_put(object->bytes + offset, cell.size, bits);
    word_put(object->states + offset, cell.size, cell.states & word_of_states(TAG_MASK, cell.size));
}

void journal_settle_integers(Machine *m, Object *object, size_t offset, size_t size) {
    for (size_t at = offset; at < offset + size; at++)
        if (content_of(object->states[at]) == BYTE_OPEN_FIRST && !scalar_is_floating(note_of(object, at)->scalar))
            settle(m, object, at);
}
