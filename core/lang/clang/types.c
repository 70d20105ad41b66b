/* Clang's types to ours. Typedefs are walked rather than skipped, since size_t is one. */
#include "core/lang/clang/importer.h"
#include "core/lang/clang/lexer.h"

static const Type *unsupported_type(Importer *importer, CXType type) {
    CXType plain = clang_getUnqualifiedType(clang_getCanonicalType(type));
    import_unsupported(importer, "the type %s", take_string(importer->scratch, clang_getTypeSpelling(plain)));
    return type_invalid;
}

Space import_space(CXType type) {
    enum { CLANG_GLOBAL = 1, CLANG_LOCAL, CLANG_CONSTANT, CLANG_PRIVATE, CLANG_GENERIC }; /* clang::LangAS */
    switch (clang_getAddressSpace(clang_getCanonicalType(type))) {
    case CLANG_GLOBAL: return SPACE_GLOBAL;
    case CLANG_LOCAL: return SPACE_LOCAL;
    case CLANG_CONSTANT: return SPACE_CONSTANT;
    case CLANG_GENERIC: return SPACE_GENERIC;
    default: return SPACE_PRIVATE;
    }
}

Qualifiers import_qualifiers(CXType type) {
    type = clang_getCanonicalType(type);
    return (clang_isConstQualifiedType(type) ? QUAL_CONST : 0U) |
           (clang_isVolatileQualifiedType(type) ? QUAL_VOLATILE : 0U) |
           (clang_isRestrictQualifiedType(type) ? QUAL_RESTRICT : 0U);
}

static const Type *import_typedef(Importer *importer, CXType type) {
    CXCursor declaration = clang_getTypeDeclaration(type);
    enum CXTypeKind canonical = clang_getCanonicalType(type).kind;
    if (canonical == CXType_ULong || canonical == CXType_Long) {
        const char *name = take_string(importer->scratch, clang_getTypedefName(type));
        if (string_equal(name, "size_t") || string_equal(name, "uintptr_t")) return type_size_t;
        if (string_equal(name, "ptrdiff_t") || string_equal(name, "intptr_t")) return type_ptrdiff_t;
    }
    const Type *imported = import_type(importer, clang_getTypedefDeclUnderlyingType(declaration));
    if (imported == type_invalid || !clang_Cursor_hasAttrs(declaration)) return imported;
    if (import_has_attribute(importer, declaration, "may_alias"))
        import_unsupported(importer, "the attribute may_alias");
    if (clang_Type_getAlignOf(type) < (long long)type_alignment(imported))
        import_unsupported(importer, "a typedef that lowers a type's alignment");
    return imported;
}

/* The alignment that a typedef adds, or that the declaration asks for; 0 if neither does. */
static size_t extra_alignment(Importer *importer, CXCursor declaration, const Type *type) {
    size_t asked = import_alignment(importer, declaration);
    if (type == type_invalid || !(type_is_numeric(type_element(type)) || type_element(type)->kind == TYPE_RECORD))
        return asked;
    long long by_typedef = clang_Type_getAlignOf(clang_getCursorType(declaration));
    return by_typedef > (long long)type_alignment(type) && (size_t)by_typedef > asked ? (size_t)by_typedef : asked;
}

/* C99 6.7.2.2. For a type that lies in memory beside others. The tree gives it the size that Clang chose. */
static void note_layout(Importer *importer, CXType type) {
    if (clang_getCanonicalType(type).kind == CXType_Enum)
        importer->why_not_portable = "its layout depends on the size of an enum, which is up to the compiler";
}

typedef struct {
    Importer *importer;
    Record *record;
    LIST(CXCursor) cursors;
} FieldVisit;

static enum CXVisitorResult import_field(CXCursor cursor, CXClientData data) {
    FieldVisit *visit = data;
    Importer *importer = visit->importer;
    CXType type = clang_getCursorType(cursor);
    note_layout(importer, type);
    if (clang_Cursor_isBitField(cursor)) import_unsupported(importer, "a bit-field");
    const char *name = import_name(importer, cursor);
    if (!name) name = string_format(importer->arena, "unnamed%zu", visit->record->fields.count);
    Field *field = record_add_field(importer->arena, visit->record, name, import_type(importer, type));
    field->qualifiers = import_qualifiers(type);
    field->packed = import_has_attribute(importer, cursor, "packed");
    field->aligned = extra_alignment(importer, cursor, field->type);
    import_entity(importer, cursor)->field = field;
    list_push(importer->scratch, &visit->cursors, cursor);
    return CXVisit_Continue;
}

/* Spends one of `*budget` on each member, in nested records too. */
static bool members_fit(const Record *record, uint64_t *budget) {
    for (size_t i = 0; i < record->fields.count; i++) {
        const Type *type = type_element(record->fields.at[i]->type);
        if ((*budget)-- == 0 || (type->kind == TYPE_RECORD && !members_fit(type->record, budget))) return false;
    }
    return true;
}

static bool lays_out_like_clang(const FieldVisit *visit, CXType type) {
    Record *record = visit->record;
    record_lay_out(record);
    for (size_t i = 0; i < record->fields.count; i++)
        if ((long long)record->fields.at[i]->offset * 8 != clang_Cursor_getOffsetOfField(visit->cursors.at[i]))
            return false;
    return (long long)record->size == clang_Type_getSizeOf(type) &&
           (long long)record->alignment == clang_Type_getAlignOf(type);
}

static void import_fields(Importer *importer, CXCursor definition, Record *record) {
    CXType type = clang_getCursorType(definition);
    FieldVisit visit = {.importer = importer, .record = record};
    clang_Type_visitFields(type, import_field, &visit);
    if (record->fields.count == 0) import_unsupported(importer, "a struct without members");
    if (record->fields.count == 0 || importer->failure.construct) return;
    /* For each offset that it is asked for, libclang walks all members. */
    if (!members_fit(record, &(uint64_t){importer->source->limits.expansion / record->fields.count * 4})) {
        import_unsupported(importer, "a struct with too many members for --max-expansion");
        return;
    }
    record->packed = import_has_attribute(importer, definition, "packed");
    if (import_has_attribute(importer, definition, "aligned")) record->aligned = (size_t)clang_Type_getAlignOf(type);
    if (lays_out_like_clang(&visit, type)) return;
    record->packed = true; /* by #pragma pack(1), perhaps */
    importer->uses_extensions = true;
    if (!lays_out_like_clang(&visit, type)) import_unsupported(importer, "the layout of struct %s", record->name);
}

static const Type *import_record(Importer *importer, CXType type) {
    CXCursor definition = clang_getCursorDefinition(clang_getTypeDeclaration(type));
    if (clang_Cursor_isNull(definition)) return unsupported_type(importer, type);
    Entity *entity = import_entity(importer, definition);
    if (!entity->record) {
        Record *record = NEW(importer->arena, Record);
        const char *name = import_name(importer, definition);
        *record = (Record){.name = name ? name : "unnamed", .is_union = definition.kind == CXCursor_UnionDecl};
        entity->record = type_record(importer->arena, record);
        Failure earlier = importer->failure;
        importer->failure = (Failure){0};
        import_fields(importer, definition, record);
        entity->failure = importer->failure;
        if (earlier.construct) importer->failure = earlier;
    }
    return entity->failure.construct ? type_invalid : entity->record;
}

static const Type *import_pointer(Importer *importer, CXType target, CXType qualified) {
    const Type *imported = import_type(importer, target);
    if (imported == type_invalid) return imported;
    note_layout(importer, target);
    /* Only variables and members keep the alignment that a typedef adds. */
    if (target.kind == CXType_Typedef || target.kind == CXType_Elaborated) {
        bool complete = type_is_numeric(imported) || (imported->record && imported->record->size > 0);
        if (complete && clang_Type_getAlignOf(target) > (long long)type_alignment(imported))
            importer->why_not_portable =
                "a typedef promises an alignment, which the checker does not test and so drops";
    }
    return type_pointer(importer->arena, imported, import_space(qualified), import_qualifiers(qualified));
}

static const Type *import_array(Importer *importer, CXType type) {
    const Type *element = import_type(importer, clang_getArrayElementType(type));
    if (element == type_invalid) return element;
    note_layout(importer, clang_getArrayElementType(type));
    if (clang_getArraySize(type) <= 0) return unsupported_type(importer, type);
    return type_array(importer->arena, element, (size_t)clang_getArraySize(type));
}

static const Type *import_vector(Importer *importer, CXType type) {
    const Type *element = import_type(importer, clang_getElementType(type));
    unsigned lanes = (unsigned)clang_getNumElements(type);
    if (element == type_invalid) return element;
    const Type *vector = type_vector(element->scalar, lanes);
    return vector->kind == TYPE_VECTOR ? vector : unsupported_type(importer, type);
}

static const Type *import_atomic(Importer *importer, CXType type) {
    enum CXTypeKind value = clang_getCanonicalType(clang_Type_getValueType(type)).kind;
    if (importer->source->language < 200 || (value != CXType_Int && value != CXType_UInt))
        return unsupported_type(importer, type);
    return type_atomic(value == CXType_Int ? SCALAR_INT : SCALAR_UINT);
}

static const Type *import_kind(Importer *importer, CXType type) {
    /* Only //@ lines can give such an image, so a bare kernel with one is left out. */
    bool has_slices = type.kind == CXType_OCLImage3dRO || type.kind == CXType_OCLImage2dArrayRO;
    if (has_slices && importer->source->kernels.count > 0)
        return type_image_of_slices(type.kind == CXType_OCLImage3dRO ? SLICES_OF_3D : SLICES_OF_ARRAY);
    switch (type.kind) {
    case CXType_Void: return type_void;
    case CXType_Bool: return type_bool;
    case CXType_Char_S:
    case CXType_SChar: return type_scalar(SCALAR_CHAR);
    case CXType_UChar: return type_scalar(SCALAR_UCHAR);
    case CXType_Short: return type_scalar(SCALAR_SHORT);
    case CXType_UShort: return type_scalar(SCALAR_USHORT);
    case CXType_Int: return type_int;
    case CXType_UInt: return type_uint;
    case CXType_Long: return type_long;
    case CXType_ULong: return type_ulong;
    case CXType_Half: return type_scalar(SCALAR_HALF);
    case CXType_Float: return type_float;
    case CXType_Double: return type_scalar(SCALAR_DOUBLE);
    case CXType_OCLSampler: return type_sampler;
    case CXType_OCLEvent: return type_event;
    case CXType_OCLImage2dRO: return type_image(false);
    case CXType_OCLImage2dWO: return type_image(true);
    case CXType_OCLImage2dRW: return type_read_write_image();
    case CXType_Atomic: return import_atomic(importer, type);
    case CXType_ExtVector: return import_vector(importer, type);
    case CXType_Pointer: return import_pointer(importer, clang_getPointeeType(type), clang_getPointeeType(type));
    case CXType_ConstantArray: return import_array(importer, type);
    case CXType_Record: return import_record(importer, type);
    case CXType_Enum: return import_type(importer, clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type)));
    case CXType_Typedef: return import_typedef(importer, type);
    case CXType_Elaborated: return import_type(importer, clang_Type_getNamedType(type));
    default: break;
    }
    CXType canonical = clang_getCanonicalType(type);
    return canonical.kind == type.kind ? unsupported_type(importer, type) : import_type(importer, canonical);
}

const Type *import_type(Importer *importer, CXType type) {
    if (importer->type_depth >= importer->source->limits.nesting)
        return import_unsupported(importer, "a type nested deeper than --max-nesting")->type;
    importer->type_depth++;
    const Type *imported = import_kind(importer, type);
    importer->type_depth--;
    return imported;
}

/* libclang shows a parameter that was written as an array, and each value taken from it, as that array. */
const Type *import_decayed_type(Importer *importer, CXType type) {
    CXType canonical = clang_getCanonicalType(type);
    if (canonical.kind != CXType_ConstantArray && canonical.kind != CXType_IncompleteArray)
        return import_type(importer, type);
    return import_pointer(importer, clang_getArrayElementType(type.kind == canonical.kind ? type : canonical), type);
}

/* C99 6.7.5.3: int a[restrict] is a restrict pointer, and int a[static 4] promises four elements. */
static Qualifiers bracketed_qualifiers(Importer *importer, CXCursor parameter) {
    Token open = token_find(token_first(syntax_print(importer->scratch, parameter, true)), "[");
    if (token_find(open, "static").kind != TOKEN_END)
        importer->why_not_portable = "a parameter has [static N], which the checker does not test and so drops";
    bool restricted = token_find(open, "restrict").kind != TOKEN_END;
    if (token_is(token_next(open), "]")) /* without a length, Clang prints no qualifiers */
        restricted = syntax_has_token(importer->scratch, importer->unit, parameter, "restrict");
    return restricted ? QUAL_RESTRICT : 0U;
}

Var *import_var(Importer *importer, CXCursor declaration) {
    CXType type = clang_getCursorType(declaration);
    const char *name = import_name(importer, declaration);
    Var *var = var_new(importer->arena, name ? name : "unused", type_invalid, SPACE_PRIVATE);
    if (declaration.kind == CXCursor_ParmDecl) {
        var->type = import_decayed_type(importer, type);
        if (import_has_attribute(importer, clang_getCursorSemanticParent(declaration), "kernel"))
            note_layout(importer, type);
        enum CXTypeKind written = clang_getCanonicalType(type).kind;
        bool as_array = written == CXType_ConstantArray || written == CXType_IncompleteArray;
        var->qualifiers = as_array ? bracketed_qualifiers(importer, declaration) : import_qualifiers(type);
    } else {
        var->type = import_type(importer, type);
        var->qualifiers = import_qualifiers(type);
        var->space = import_space(type);
        if (clang_Cursor_hasVarDeclExternalStorage(declaration) == 1 && !clang_isCursorDefinition(declaration))
            import_unsupported(importer, "an extern variable");
        if (import_has_attribute(importer, declaration, "cleanup"))
            import_unsupported(importer, "the attribute cleanup");
        var->aligned = extra_alignment(importer, declaration, var->type);
    }
    import_entity(importer, declaration)->var = var;
    return var;
}
