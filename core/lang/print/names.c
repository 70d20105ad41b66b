/* Names and declarators. No name shadows another, so moving code about never changes what a name means. */
#include "core/lang/print/printer.h"

#include "core/base/random.h"

#include <string.h>

static bool is_reserved(const char *name) {
    static const char *const words[] = {
        "asm",      "auto",    "break",      "case",       "complex",     "const",     "constant",   "continue",
        "default",  "do",      "else",       "enum",       "event_t",     "extern",    "false",      "for",
        "generic",  "global",  "goto",       "if",         "image2d_t",   "imaginary", "inline",     "kernel",
        "local",    "main",    "pipe",       "private",    "quad",        "read_only", "read_write", "register",
        "restrict", "return",  "sampler_t",  "signed",     "sizeof",      "static",    "struct",     "switch",
        "true",     "typedef", "typeof",     "uniform",    "union",       "unsigned",  "vec_step",   "void",
        "volatile", "while",   "write_only", "atomic_int", "atomic_uint",
    };
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (name[0] == words[i][0] && string_equal(name, words[i])) return true;
    Builtin builtin = 0;
    unsigned lanes = 0;
    Rounding rounding = ROUND_DEFAULT;
    return type_named(name) || builtin_find(name, &builtin, &lanes, &rounding);
}

static MapEntry *visibility(Printer *printer, NameSpace space, const char *name) {
    return map_entry(printer->arena, &printer->taken, hash_mix(hash_string(name), space));
}

static void bind(Printer *printer, NameSpace space, const void *entity, const char *name) {
    visibility(printer, space, name)->number = true;
    map_entry(printer->arena, &printer->names, (uintptr_t)entity)->pointer = (void *)name;
}

void name_claim(Printer *printer, NameSpace space, const void *entity, const char *wanted, const char *suffix) {
    if (!wanted || !*wanted) wanted = space == NAMES_TAG ? "S" : "v";
    const char *name = *suffix ? string_format(printer->arena, "%s%s", wanted, suffix) : wanted;
    const char *joint = strchr("0123456789", wanted[strlen(wanted) - 1]) ? "_" : "";
    for (unsigned number = 2; visibility(printer, space, name)->number || is_reserved(name); number++)
        name = string_format(printer->arena, "%s%s%u%s", wanted, joint, number, suffix);
    bind(printer, space, entity, name);
}

void name_fix(Printer *printer, const Function *kernel) {
    bind(printer, NAMES_ORDINARY, kernel, string_format(printer->arena, "%s%s", kernel->name, printer->suffix));
}

void name_release(Printer *printer, NameSpace space, const void *entity) {
    visibility(printer, space, name_of(printer, entity, ""))->number = false;
}

const char *name_of(const Printer *printer, const void *entity, const char *otherwise) {
    const MapEntry *entry = map_find(&printer->names, (uintptr_t)entity);
    return entry ? entry->pointer : otherwise ? otherwise : "_";
}

static const char *base_name(Printer *printer, const Type *type) {
    switch (type->kind) {
    case TYPE_VOID: return "void";
    case TYPE_SCALAR:
        return !type->address_sized             ? scalar_name(type->scalar)
               : scalar_is_signed(type->scalar) ? "ptrdiff_t"
                                                : "size_t";
    case TYPE_VECTOR: return string_format(printer->arena, "%s%u", scalar_name(type->scalar), type->lanes);
    case TYPE_RECORD:
        return string_format(printer->arena, "%s %s", type->record->is_union ? "union" : "struct",
                             name_of(printer, type->record, type->record->name));
    case TYPE_IMAGE:
        if (type->slices) return type->slices == SLICES_OF_3D ? "__read_only image3d_t" : "__read_only image2d_array_t";
        if (type->read_write) return "__read_write image2d_t";
        return type->writable ? "__write_only image2d_t" : "__read_only image2d_t";
    case TYPE_ATOMIC: return string_format(printer->arena, "atomic_%s", scalar_name(type->scalar));
    case TYPE_SAMPLER: return "sampler_t";
    case TYPE_EVENT: return "event_t";
    default: return "<invalid>";
    }
}

/* Each word is followed by a space. `unnamed` is the address space that goes without saying. */
static const char *qualifier_words(Arena *arena, Space space, Space unnamed, Qualifiers qualifiers) {
    Text words = {.arena = arena};
    if (space != unnamed) text_format(&words, "__%s ", space_name(space));
    if (qualifiers & QUAL_CONST) text_add(&words, "const ");
    if (qualifiers & QUAL_VOLATILE) text_add(&words, "volatile ");
    if (qualifiers & QUAL_RESTRICT) text_add(&words, "restrict ");
    return text_string(&words);
}

static const char *declare(Printer *printer, const Type *type, Space space, Space unnamed, Qualifiers qualifiers,
                           const char *inner) {
    Arena *arena = printer->arena;
    if (type->kind == TYPE_ARRAY)
        return declare(printer, type->target, space, unnamed, qualifiers,
                       string_format(arena, "%s[%zu]", inner, type->length));
    if (type->kind != TYPE_POINTER)
        return string_format(arena, "%s%s%s%s",
                             qualifier_words(arena, space, unnamed, qualifiers & ~(Qualifiers)QUAL_RESTRICT),
                             base_name(printer, type), *inner ? " " : "", inner);
    inner = string_format(arena, "*%s%s", qualifier_words(arena, space, unnamed, qualifiers), inner);
    if (type->target->kind == TYPE_ARRAY) inner = string_format(arena, "(%s)", inner);
    return declare(printer, type->target, type->space, printer->has_generic ? SPACE_GENERIC : SPACE_PRIVATE,
                   type->qualifiers, inner);
}

const char *declarator(Printer *printer, const Type *type, Space space, Qualifiers qualifiers, const char *inner) {
    return declare(printer, type, space, SPACE_PRIVATE, qualifiers, inner);
}

const char *print_type(Arena *arena, const Type *type) {
    return declarator(&(Printer){.arena = arena}, type, SPACE_PRIVATE, 0, "");
}
