/* Each rule returns a node's type, or type_invalid, and sets `used_as` in its children. */
#include "core/lang/typing.h"

#include "core/lang/build.h"
#include "core/lang/query.h"

static const Type *valid_if(bool holds, const Type *type) {
    return holds ? type : type_invalid;
}

static bool is_object_pointer(const Type *type) {
    return type->kind == TYPE_POINTER && type->target->kind != TYPE_VOID;
}

static bool is_testable(const Type *type) {
    return type->kind == TYPE_SCALAR || type->kind == TYPE_POINTER;
}

static bool is_null(const Node *node) {
    uint64_t bits = 0;
    return node_constant(node, &bits) && bits == 0;
}

/* The type of the node's value, which for an array is a pointer. */
static const Type *value_of(Arena *arena, Node *node) {
    if (node->kind == NODE_INIT_LIST || !node_is_expression(node)) return type_invalid;
    if (node->type->kind != TYPE_ARRAY) return node->type;
    return node->used_as = type_pointer(arena, node->type->target, node_space(node), node_qualifiers(node));
}

static const Type *promoted(const Type *type) {
    return type->kind == TYPE_SCALAR && type->scalar < SCALAR_INT ? type_int : type;
}

/* Scalar is declared in the order of conversion rank, each unsigned type above its signed one (6.2.6). */
static const Type *higher_ranked(const Type *a, const Type *b) {
    if (a->scalar != b->scalar) return a->scalar > b->scalar ? a : b;
    return a->address_sized ? b : a;
}

/* 6.2.2 has true fill a vector with all bits set when it is cast, and compilers disagree on where else. */
static bool may_widen(const Type *type) {
    return type->kind == TYPE_SCALAR && type->scalar != SCALAR_BOOL;
}

/* The usual arithmetic conversions. A scalar joins a vector unless it outranks the lanes. */
static const Type *common_type(const Type *a, const Type *b) {
    if (!type_is_numeric(a) || !type_is_numeric(b)) return type_invalid;
    if (a->lanes == 1 && b->lanes == 1) return higher_ranked(promoted(a), promoted(b));
    if (a->lanes == 1) return valid_if(may_widen(a) && a->scalar <= b->scalar, b);
    if (b->lanes == 1) return valid_if(may_widen(b) && b->scalar <= a->scalar, a);
    return valid_if(type_equal(a, b), a);
}

static const Type *use_both_as(Node *a, Node *b, const Type *type) {
    return a->used_as = b->used_as = type;
}

/* What a comparison gives: int for scalars, else signed lanes as wide as the operands'. */
static const Type *truth_type(const Type *operands) {
    if (operands->kind != TYPE_VECTOR) return valid_if(is_testable(operands), type_int);
    return type_vector(scalar_integer(scalar_size(operands->scalar), true), operands->lanes);
}

/* "Address Space Conversions" */
static bool space_holds(Space outer, Space inner) {
    return outer == inner || (outer == SPACE_GENERIC && inner != SPACE_CONSTANT);
}

static bool spaces_overlap(Space a, Space b) {
    return space_holds(a, b) || space_holds(b, a);
}

static bool pointers_meet(const Type *a, const Type *b) {
    if (a->kind != TYPE_POINTER || b->kind != TYPE_POINTER || !spaces_overlap(a->space, b->space)) return false;
    return a->target->kind == TYPE_VOID || b->target->kind == TYPE_VOID || type_equal(a->target, b->target);
}

static const Type *common_pointer(Arena *arena, const Node *left, const Node *right) {
    const Type *a = left->used_as, *b = right->used_as;
    if (a->kind != TYPE_POINTER) return valid_if(is_null(left), b);
    if (b->kind != TYPE_POINTER) return valid_if(is_null(right), a);
    if (!pointers_meet(a, b)) return type_invalid;
    return type_pointer(arena, b->target->kind == TYPE_VOID ? b->target : a->target,
                        space_holds(a->space, b->space) ? a->space : b->space, a->qualifiers | b->qualifiers);
}

static bool converts(const Node *value, const Type *from, const Type *to) {
    uint64_t bits = 0;
    switch (to->kind) {
    case TYPE_SCALAR: return from->kind == TYPE_SCALAR || (from->kind == TYPE_POINTER && to->scalar == SCALAR_BOOL);
    case TYPE_VECTOR: return may_widen(from) || type_equal(from, to);
    case TYPE_POINTER:
        return (pointers_meet(from, to) && space_holds(to->space, from->space) &&
                !(from->qualifiers & ~to->qualifiers & ~(unsigned)QUAL_RESTRICT)) ||
               is_null(value);
    case TYPE_SAMPLER: return from->kind == TYPE_SAMPLER || node_constant(value, &bits);
    case TYPE_EVENT: return from->kind == TYPE_EVENT || is_null(value);
    case TYPE_RECORD:
    case TYPE_IMAGE: return type_equal(from, to);
    default: return false;
    }
}

bool typing_convert(Arena *arena, Node *value, const Type *to) {
    if (!converts(value, value_of(arena, value), to)) return false;
    value->used_as = to;
    return true;
}

/* The type of the part that item `index` of a list initialises, or NULL if there is no such part. */
static const Type *initialised_part(const Node *list, const Type *object, size_t index) {
    if (object->kind == TYPE_ARRAY) return index < object->length ? object->target : NULL;
    const Record *record = object->record;
    if (record->is_union && index > 0) return NULL;
    if (record->is_union && list->field) index = record_field_index(record, list->field);
    return index < record->fields.count ? record->fields.at[index]->type : NULL;
}

bool typing_initialise(Arena *arena, Node *init, const Type *object) {
    if (init->kind != NODE_INIT_LIST) return typing_convert(arena, init, object);
    if (object->kind != TYPE_ARRAY && object->kind != TYPE_RECORD) return false;
    init->type = init->used_as = object;
    for (size_t i = 0; i < init->items.count; i++) {
        const Type *part = initialised_part(init, object, i);
        if (!part || !typing_initialise(arena, init->items.at[i], part)) return false;
    }
    return true;
}

static bool has_const_member(const Type *type) {
    type = type_element(type);
    for (size_t i = 0; type->kind == TYPE_RECORD && i < type->record->fields.count; i++) {
        const Field *field = type->record->fields.at[i];
        if (field->qualifiers & QUAL_CONST || has_const_member(field->type)) return true;
    }
    return false;
}

static bool repeats_a_lane(const Node *node) {
    for (; node->kind == NODE_SWIZZLE; node = node->operand) {
        unsigned seen = 0;
        for (unsigned i = 0; i < node->lanes; i++) {
            if (seen >> node->lane[i] & 1) return true;
            seen |= 1U << node->lane[i];
        }
    }
    return false;
}

static bool is_modifiable(const Node *node) {
    TypeKind kind = node->type->kind;
    if (!node_is_lvalue(node) || kind == TYPE_ARRAY || kind == TYPE_IMAGE || kind == TYPE_SAMPLER) return false;
    if (node_space(node) == SPACE_CONSTANT || node_qualifiers(node) & QUAL_CONST) return false;
    return !has_const_member(node->type) && !repeats_a_lane(node);
}

/* The type that an arithmetic, bitwise or shift operator works in. */
static const Type *operation_type(Op op, const Type *a, const Type *b) {
    switch (op) {
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_DIV: return common_type(a, b);
    case OP_REM:
    case OP_AND:
    case OP_OR:
    case OP_XOR: return valid_if(type_is_integer(a) && type_is_integer(b), common_type(a, b));
    case OP_SHL:
    case OP_SHR:
        return valid_if(type_is_integer(a) && type_is_integer(b) && (b->lanes == a->lanes || may_widen(b)),
                        promoted(a));
    default: return type_invalid;
    }
}

static const Type *pointer_arithmetic(Op op, const Type *a, const Type *b) {
    if (op == OP_ADD && type_is_scalar_integer(a)) return valid_if(is_object_pointer(b), b);
    if ((op != OP_ADD && op != OP_SUB) || !is_object_pointer(a)) return type_invalid;
    if (type_is_scalar_integer(b)) return a;
    return valid_if(op == OP_SUB && is_object_pointer(b) && pointers_meet(a, b), type_ptrdiff_t);
}

static const Type *type_binary(Arena *arena, Node *node) {
    Node *left = node->left, *right = node->right;
    const Type *a = value_of(arena, left), *b = value_of(arena, right);
    bool logical = node->op == OP_LOGICAL_AND || node->op == OP_LOGICAL_OR;
    bool pointers = a->kind == TYPE_POINTER || b->kind == TYPE_POINTER;
    if (node->op == OP_COMMA) return valid_if(a->kind != TYPE_INVALID, b);
    if (logical && is_testable(a) && is_testable(b)) return type_int;
    if (op_is_comparison(node->op) && pointers)
        return truth_type(use_both_as(left, right, common_pointer(arena, left, right)));
    if (op_is_comparison(node->op) || logical) return truth_type(use_both_as(left, right, common_type(a, b)));
    if (pointers) return pointer_arithmetic(node->op, a, b);
    return use_both_as(left, right, operation_type(node->op, a, b));
}

static const Type *type_unary(Arena *arena, Node *node) {
    const Type *operand = value_of(arena, node->operand);
    if (node->op == OP_NOT) return truth_type(operand);
    bool fits = node->op == OP_COMPLEMENT ? type_is_integer(operand) : type_is_numeric(operand);
    return node->operand->used_as = valid_if(fits, promoted(operand));
}

static const Type *type_increment(Node *node) {
    const Type *type = node->operand->type;
    node->computed = promoted(type);
    return valid_if(is_modifiable(node->operand) &&
                        (is_object_pointer(type) || type->kind == TYPE_SCALAR || type_is_integer(type)),
                    type);
}

static const Type *type_assign(Arena *arena, Node *node) {
    const Type *type = node->left->type;
    if (!is_modifiable(node->left)) return type_invalid;
    if (node->op == OP_NONE) return valid_if(typing_convert(arena, node->right, type), type);
    const Type *right = value_of(arena, node->right);
    if (type->kind == TYPE_POINTER)
        return node->computed = valid_if(type_is_scalar_integer(right), pointer_arithmetic(node->op, type, right));
    node->right->used_as = node->computed = operation_type(node->op, type, right);
    return valid_if(node->computed->kind != TYPE_INVALID && node->computed->lanes == type->lanes, type);
}

/* 6.3.i: with a vector condition, ?: is select(), and scalar arms are widened without promotion. */
static const Type *selected_type(const Type *cond, const Type *a, const Type *b) {
    bool scalars = may_widen(a) && may_widen(b);
    const Type *type = scalars ? type_vector(higher_ranked(a, b)->scalar, cond->lanes) : common_type(a, b);
    return valid_if(type->lanes == cond->lanes && type_size(type) == type_size(cond), type);
}

static const Type *type_conditional(Arena *arena, Node *node) {
    const Type *cond = value_of(arena, node->cond), *a = value_of(arena, node->then),
               *b = value_of(arena, node->otherwise);
    const Type *type = NULL;
    if (!type_is_integer(cond) && cond->kind != TYPE_POINTER)
        type = type_invalid;
    else if (cond->kind == TYPE_VECTOR)
        type = selected_type(cond, a, b);
    else if (a->kind == TYPE_POINTER || b->kind == TYPE_POINTER)
        type = common_pointer(arena, node->then, node->otherwise);
    else if (a->kind == TYPE_RECORD || a->kind == TYPE_VOID || a->kind == TYPE_EVENT)
        type = valid_if(type_equal(a, b), a);
    else
        type = common_type(a, b);
    return use_both_as(node->then, node->otherwise, type);
}

static const Type *type_address(Arena *arena, const Node *operand) {
    bool is_lane =
        operand->kind == NODE_SWIZZLE || (operand->kind == NODE_INDEX && operand->left->type->kind == TYPE_VECTOR);
    bool opaque = operand->type->kind == TYPE_IMAGE || operand->type->kind == TYPE_SAMPLER;
    if (!node_is_lvalue(operand) || is_lane || opaque) return type_invalid;
    return type_pointer(arena, operand->type, node_space(operand), node_qualifiers(operand));
}

static const Type *pointed_at(const Type *pointer) {
    return is_object_pointer(pointer) ? pointer->target : type_invalid;
}

static const Type *type_index(Arena *arena, Node *node) {
    const Type *base = value_of(arena, node->left);
    if (!type_is_scalar_integer(node->right->type)) return type_invalid;
    return base->kind == TYPE_VECTOR ? type_scalar(base->scalar) : pointed_at(base);
}

static const Type *type_member(const Node *node) {
    const Type *whole = node->operand->type;
    if (whole->kind != TYPE_RECORD || node->operand->kind == NODE_INIT_LIST) return type_invalid;
    return record_field_index(whole->record, node->field) < whole->record->fields.count ? node->field->type
                                                                                        : type_invalid;
}

static const Type *type_swizzle(const Node *node) {
    const Type *whole = node->operand->type;
    if (whole->kind != TYPE_VECTOR || node->lanes > MAX_LANES) return type_invalid;
    bool hi_or_odd =
        whole->lanes == 3 && node->lanes == 2 && node->lane[1] == 3 && (node->lane[0] == 1 || node->lane[0] == 2);
    for (unsigned i = 0; i < node->lanes; i++)
        if (node->lane[i] >= whole->lanes && !hi_or_odd) return type_invalid;
    return type_vector(whole->scalar, node->lanes);
}

static const Type *type_cast(Arena *arena, Node *node) {
    const Type *from = value_of(arena, node->operand), *to = node->named_type;
    if (to->kind == TYPE_VOID) return valid_if(from->kind != TYPE_INVALID, to);
    if (to->kind == TYPE_POINTER)
        return valid_if(
            from->kind == TYPE_POINTER ? spaces_overlap(from->space, to->space) : type_is_scalar_integer(from), to);
    if (from->kind == TYPE_POINTER) return valid_if(type_is_scalar_integer(to), to);
    return valid_if((type_is_numeric(to) || to->kind == TYPE_EVENT) && converts(node->operand, from, to), to);
}

/* convert_T and as_T exist for all numeric types but bool. */
static bool is_convertible(const Type *type) {
    return type_is_numeric(type) && type->scalar != SCALAR_BOOL;
}

static const Type *type_convert(Node *node) {
    const Type *from = node->operand->type, *to = node->named_type;
    if (type_equal(from, type_bool)) from = node->operand->used_as = type_int;
    if (!is_convertible(from) || !is_convertible(to) || (node->saturate && type_is_floating(to))) return type_invalid;
    return valid_if(from->lanes == to->lanes, type_vector(to->scalar, to->lanes));
}

static const Type *type_reinterpret(const Node *node) {
    const Type *from = node->operand->type, *to = node->named_type;
    return valid_if(is_convertible(from) && is_convertible(to) && type_size(from) == type_size(to),
                    type_vector(to->scalar, to->lanes));
}

static const Type *type_vector_literal(Node *node) {
    const Type *type = node->named_type;
    unsigned lanes = 0;
    for (size_t i = 0; i < node->items.count; i++) {
        Node *item = node->items.at[i];
        if (!type_is_numeric(item->type)) return type_invalid;
        if (node->items.count == 1 && type_equal(item->type, type_bool)) return type_invalid;
        if (item->type->lanes > 1 && item->type->scalar != type->scalar) return type_invalid;
        item->used_as = type_vector(type->scalar, item->type->lanes);
        lanes += item->type->lanes;
    }
    return valid_if(type->kind == TYPE_VECTOR && (lanes == 1 || lanes == type->lanes), type);
}

static const Type *type_call(Arena *arena, Node *node) {
    const VarList *parameters = &node->callee->parameters;
    if (node->items.count != parameters->count) return type_invalid;
    for (size_t i = 0; i < parameters->count; i++)
        if (!typing_convert(arena, node->items.at[i], parameters->at[i]->type)) return type_invalid;
    return node->callee->result;
}

/* Orders and scopes are literals. A group's barrier may not have the scope of a sub-group, and only a fence may have
 * that of a work-item. */
static bool constants_fit(const Node *call) {
    for (size_t i = 0; i < call->items.count; i++) {
        const Node *argument = call->items.at[i];
        char letter = builtin_letter(call->builtin, i);
        if (!builtin_constant_name(letter, 0)) continue;
        if (argument->kind != NODE_LITERAL || !type_equal(argument->type, type_uint) ||
            !builtin_constant_name(letter, argument->bits))
            return false;
        if (letter == 'S' && argument->bits == SCOPE_SUB_GROUP && call->builtin == BUILTIN_work_group_barrier)
            return false;
        if (letter == 'S' && argument->bits == SCOPE_WORK_ITEM && call->builtin != BUILTIN_atomic_work_item_fence)
            return false;
    }
    return true;
}

static const Type *type_in_space(Arena *arena, Builtin builtin, const Type *pointer) {
    Space space = builtin == BUILTIN_to_global  ? SPACE_GLOBAL
                  : builtin == BUILTIN_to_local ? SPACE_LOCAL
                                                : SPACE_PRIVATE;
    return type_pointer(arena, pointer->target, space, pointer->qualifiers);
}

/* Whether the arguments suit the format is the checker's question: a compiler takes any. */
static const Type *type_printf(Arena *arena, const Node *call) {
    for (size_t i = 0; i < call->items.count; i++) {
        const Type *type = call->items.at[i]->used_as = promoted(value_of(arena, call->items.at[i]));
        if (!type_is_numeric(type) && type->kind != TYPE_POINTER) return type_invalid;
    }
    return valid_if(call->items.count > 0 && call->items.at[0]->string, type_int);
}

static const Type *type_builtin(Arena *arena, Node *node) {
    const Type *arguments[MAX_BUILTIN_ARGUMENTS] = {0};
    Overload overload;
    if (node->builtin == BUILTIN_printf) return type_printf(arena, node);
    if (node->items.count > MAX_BUILTIN_ARGUMENTS) return type_invalid;
    for (size_t i = 0; i < node->items.count; i++) arguments[i] = value_of(arena, node->items.at[i]);
    if (!builtin_select(node->builtin, node->lanes, arguments, node->items.count, &overload)) return type_invalid;
    for (size_t i = 0; i < node->items.count; i++)
        if (!typing_convert(arena, node->items.at[i], overload.parameters[i])) return type_invalid;
    if (!constants_fit(node)) return type_invalid;
    if (builtin_info(node->builtin)->group == GROUP_SPACE) return type_in_space(arena, node->builtin, overload.result);
    if (builtin_info(node->builtin)->group == GROUP_LOAD_STORE && overload.result->kind == TYPE_VOID)
        node->lanes = overload.parameters[0]->lanes;
    bool rounds = node->builtin == BUILTIN_vstore_half || node->builtin == BUILTIN_vstorea_half;
    return valid_if(rounds || node->rounding == ROUND_DEFAULT, overload.result);
}

static const Type *type_statement_value(Arena *arena, const Node *node) {
    const NodeList *items = &node->body->items;
    Node *last = items->count ? items->at[items->count - 1] : NULL;
    return last && node_is_expression(last) ? value_of(arena, last) : type_void;
}

static bool statement_fits(Arena *arena, Node *node) {
    switch (node->kind) {
    case NODE_DECLARE: return !node->init || typing_initialise(arena, node->init, node->var->type);
    case NODE_FOR:
    case NODE_IF:
    case NODE_WHILE:
    case NODE_DO: return !node->cond || is_testable(value_of(arena, node->cond));
    case NODE_SWITCH: return type_is_scalar_integer(node->cond->used_as = promoted(node->cond->type));
    default: return true;
    }
}

static const Type *type_of(Arena *arena, Node *node) {
    switch (node->kind) {
    case NODE_LITERAL: {
        TypeKind kind = node->named_type->kind;
        return valid_if(kind == TYPE_SCALAR || kind == TYPE_POINTER || kind == TYPE_SAMPLER || kind == TYPE_EVENT,
                        node->named_type);
    }
    case NODE_VAR: return node->var->type;
    case NODE_UNARY: return type_unary(arena, node);
    case NODE_INCREMENT: return type_increment(node);
    case NODE_BINARY: return type_binary(arena, node);
    case NODE_ASSIGN: return type_assign(arena, node);
    case NODE_CONDITIONAL: return type_conditional(arena, node);
    case NODE_ADDRESS: return type_address(arena, node->operand);
    case NODE_DEREF: return pointed_at(value_of(arena, node->operand));
    case NODE_INDEX: return type_index(arena, node);
    case NODE_MEMBER: return type_member(node);
    case NODE_SWIZZLE: return type_swizzle(node);
    case NODE_CAST: return type_cast(arena, node);
    case NODE_CONVERT: return type_convert(node);
    case NODE_REINTERPRET: return type_reinterpret(node);
    case NODE_VECTOR: return type_vector_literal(node);
    case NODE_CALL: return type_call(arena, node);
    case NODE_BUILTIN: return type_builtin(arena, node);
    case NODE_COMPOUND_LITERAL:
        return valid_if(node->operand->kind == NODE_INIT_LIST &&
                            typing_initialise(arena, node->operand, node->named_type),
                        node->named_type);
    case NODE_STATEMENT_VALUE: return type_statement_value(arena, node);
    default: return valid_if(statement_fits(arena, node), type_void);
    }
}

Node *node_retype(Arena *arena, Node *node) {
    bool children_valid = true;
    for (size_t i = 0; i < NODE_PARTS + node->items.count; i++) {
        Node *child = i < NODE_PARTS ? node->part[i] : node->items.at[i - NODE_PARTS];
        if (!child) continue;
        child->used_as = child->type;
        /* An atomic cannot be loaded or stored, only pointed at. */
        bool has_no_value = child->type->kind == TYPE_ATOMIC;
        children_valid &= child->type->kind != TYPE_INVALID && (!has_no_value || node->kind == NODE_ADDRESS);
    }
    node->computed = NULL;
    node->type = node->used_as = children_valid ? type_of(arena, node) : type_invalid;
    return node;
}
