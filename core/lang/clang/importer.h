/* What the files that turn Clang's tree into ours share. Nothing here returns a status: the first construct that we
 * cannot hold is recorded, an invalid node or type stands in for it, and the declaration is given up at its end. */
#pragma once

#include "core/base/map.h"
#include "core/lang/build.h"
#include "core/lang/clang/syntax.h"

typedef struct {
    const char *construct; /* NULL if all is well */
    uint32_t line;
    SourceFault fault;
} Failure;

/* What one of Clang's declarations became. */
typedef struct {
    CXCursor cursor;
    Var *var;
    Function *function;
    Field *field;
    const Type *record;
    Failure failure;
} Entity;

typedef struct {
    CXSourceLocation value;
    Var *var;
} GlobalSampler;

typedef struct {
    Arena *arena;   /* for the tree */
    Arena *scratch; /* for all else */
    const Unit *unit;
    const Source *source;
    Program *program;
    Map entities;
    LIST(GlobalSampler) samplers;
    uint32_t line;       /* of what is being imported */
    Failure failure;     /* of the current declaration */
    uint64_t zeros_left; /* how many more gaps in initialisers may be filled */
    uint64_t type_depth;
    bool in_static_initialiser;
    bool uses_extensions;
    const char *why_not_portable, *warning; /* see Parsed; in `arena` */
} Importer;

#define SHORT_ADDRESS_MESSAGE "the size of a pointer to local or private memory is up to the device"

/* These return an invalid node. */
Node *import_unsupported(Importer *importer, const char *format, ...) PRINTF_LIKE(2);
Node *import_fault(Importer *importer, SourceFault fault, const char *message);
/* Made if it is new. One that failed earlier makes the current declaration fail too. */
Entity *import_entity(Importer *importer, CXCursor declaration);
/* NULL if it has none. */
const char *import_name(Importer *importer, CXCursor declaration);

const Type *import_type(Importer *importer, CXType type);
/* An array gives a pointer. */
const Type *import_decayed_type(Importer *importer, CXType type);
Space import_space(CXType type);
Qualifiers import_qualifiers(CXType type);
/* The variable or parameter, remembered for its uses. */
Var *import_var(Importer *importer, CXCursor declaration);

bool import_has_attribute(Importer *importer, CXCursor declaration, const char *name);
/* From the aligned attribute; 0 without one. */
size_t import_alignment(Importer *importer, CXCursor declaration);
void import_function_attributes(Importer *importer, CXCursor declaration, Function *function);

Node *import_expression(Importer *importer, const Syntax *syntax);
/* An expression that is converted as if by assignment. */
Node *import_assigned(Importer *importer, const Syntax *syntax);
/* A literal, by Clang's folding; NULL if it cannot fold the expression. */
Node *import_constant(Importer *importer, const Syntax *syntax, const Type *type);
/* The same for a constant expression as the user wrote it, with the checks of import_verify_constants(). */
Node *import_folded(Importer *importer, const Syntax *syntax, const Type *type);
/* sizeof, vec_step, alignof and offsetof. */
Node *import_measure(Importer *importer, const Syntax *syntax);
Node *import_call(Importer *importer, const Syntax *syntax);
Node *import_initialiser(Importer *importer, const Syntax *syntax, const Type *type);
/* A string outside an initialiser becomes a __constant array. */
Node *import_string(Importer *importer, const Syntax *syntax);
/* Here a string literal stays one. */
Node *import_printf_argument(Importer *importer, const Syntax *syntax);

/* Records a fault if Clang had to overflow, or to round, to fold a constant expression anywhere in the declaration. */
void import_verify_constants(Importer *importer, CXCursor declaration);
/* Sets enum_low and enum_high, of the node and its operands, where an enum's type could show. */
void import_enum_limits(const Syntax *syntax, Node *node);

Node *import_declaration(Importer *importer, const Syntax *syntax);
Node *import_block(Importer *importer, const Syntax *syntax);
/* Without its body, if that has not been reached yet. */
Function *import_function(Importer *importer, CXCursor definition);

/* Fills in the program, `unsupported_line`, `fault`, `uses_extensions` and `left_out`. */
Status import_program(Importer *importer, Parsed *out, Error *error);
