/* What the parts of the printer share. */
#pragma once

#include "core/base/map.h"
#include "core/lang/print.h"

typedef struct {
    Arena *arena; /* for temporary strings and nodes */
    Text *out;
    const char *suffix;
    Map names; /* from each variable, function, record, field and label to what it is called here */
    Map taken; /* from the hash of a name to whether it is visible */
    unsigned depth;
    bool in_constant;    /* in the initialiser of a __constant variable */
    bool has_generic;    /* see Program; a message, which has no program, writes __generic instead */
    bool in_files;       /* see program_files() */
    const Function *own; /* then the function that this file is for; NULL in the main one */
} Printer;

typedef enum { NAMES_ORDINARY, NAMES_TAG, NAMES_LABEL, NAMES_FIELD } NameSpace;

/* Gives `entity` the wanted name, or one like it that is neither reserved nor visible in that name space. */
void name_claim(Printer *printer, NameSpace space, const void *entity, const char *wanted, const char *suffix);
/* Gives a kernel its name, which launches rely on. */
void name_fix(Printer *printer, const Function *kernel);
void name_release(Printer *printer, NameSpace space, const void *entity);
/* `otherwise` serves where nothing was claimed, as in messages. */
const char *name_of(const Printer *printer, const void *entity, const char *otherwise);

/* A declaration of `inner`, which is a name, or "" for the bare type. */
const char *declarator(Printer *printer, const Type *type, Space space, Qualifiers qualifiers, const char *inner);
void write_expression(Printer *printer, const Node *node);
/* As the right side of a declaration: a comma operator gets parentheses. */
void write_initialiser(Printer *printer, const Node *node);
/* From the opening brace to the closing one. */
void write_block(Printer *printer, const Node *block);
void write_statement(Printer *printer, const Node *node);
