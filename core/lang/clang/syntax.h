/* Clang's tree for one declaration, with the details that the C API hides filled in. */
#pragma once

#include "core/lang/clang/unit.h"

/* What an "unexposed" expression really is. */
typedef enum { FORM_OTHER, FORM_IMPLICIT_CAST, FORM_SWIZZLE, FORM_AS_TYPE, FORM_DESIGNATED, FORM_OFFSETOF } Form;

enum { FOR_INIT = 1, FOR_COND = 2, FOR_STEP = 4 };

typedef struct Syntax Syntax;
struct Syntax {
    CXCursor cursor;
    enum CXCursorKind kind;
    Form form;
    /* In the order of the text, and without types: a variable has its initialiser, a function its body. */
    LIST(Syntax *) children;
    const char *accessor; /* a swizzle's "xy" */
    unsigned for_parts;   /* FOR_ flags */
    int unroll;           /* an unexposed statement, which is a loop with attributes */
};

typedef struct {
    Syntax *root;
    const Syntax *too_deep; /* where the nesting limit was passed, or NULL */
    bool has_range;         /* a GNU "first ... last" */
    bool unreadable;        /* its swizzles could not be told */
} SyntaxTree;

SyntaxTree syntax_read(Arena *arena, const Unit *unit, CXCursor declaration, uint64_t nesting);

/* The declaration as Clang prints it, free of macros; if `terse`, without body or initialiser. */
const char *syntax_print(Arena *arena, CXCursor declaration, bool terse);
/* As it is spelled, inside a macro too. */
const char *syntax_first_token(Arena *arena, const Unit *unit, CXCursor cursor);
/* Among those that are written there, with no macro expanded. */
bool syntax_has_token(Arena *arena, const Unit *unit, CXCursor cursor, const char *spelling);
/* The last character before it other than space; 0 if it comes from a macro. */
char syntax_mark_before(const Unit *unit, CXCursor cursor);
/* Canonical. */
CXType syntax_type(const Syntax *syntax);
/* Below any parentheses and implicit casts. */
const Syntax *syntax_inner(const Syntax *syntax);
