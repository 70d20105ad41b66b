/* Adds a union of integer members of one size, with no padding. OpenCL C 1.2, 6.2.4.1 lets any member be read. */
#include "generators/kit/record.h"
#include "generators/kit/statement.h"

static const Type *member_of_size(Kit *kit, size_t size) {
    Scalar scalar = kit_integer_scalar(kit->rng);
    size_t count = size / scalar_size(scalar);
    const Type *vector = type_vector(scalar, (unsigned)count);
    return type_is_numeric(vector) && rng_one_in(kit->rng, 2) ? vector
                                                              : type_array(kit->arena, type_scalar(scalar), count);
}

static Node *any_member(Kit *kit, Node *object) {
    const Record *record = object->type->record;
    Field *field = record->fields.at[rng_below(kit->rng, record->fields.count)];
    return node_member(kit->arena, node_clone(kit->arena, object), field);
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Record *record = NEW(kit.arena, Record);
    *record = (Record){.name = "U", .is_union = true};
    size_t size = (size_t)8 << rng_below(kit.rng, 3);
    const char *const names[] = {"a", "b", "c"};
    for (size_t i = 0; i < 3; i++) record_add_field(kit.arena, record, names[i], member_of_size(&kit, size));
    record_lay_out(record);
    Node *object = kit_object(&kit, "u", type_record(kit.arena, record));
    for (size_t count = 1 + rng_below(kit.rng, 2); count > 0; count--) {
        kit_update(&kit, any_member(&kit, object));
        kit_filler(&kit);
        kit_sink(&kit, kit_leaf(&kit, any_member(&kit, object)));
    }
    kit_sink(&kit, kit_leaf(&kit, any_member(&kit, object)));
    return kit_close_beside(&kit);
}

const Mutation mutation_data_union = {
    .name = "data-union",
    .summary = "Adds a union that is written as one type and read as another",
    .weight = 8,
    .applies = kit_site,
    .apply = apply,
};
