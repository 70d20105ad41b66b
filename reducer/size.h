/* How large and how odd a case is. Every accepted reduction lowers this measure, so the search ends; and since rare
 * constructs weigh more than common ones, it also says which of two cases is the canonical one. */
#pragma once

#include "core/case/case.h"

typedef struct {
    uint64_t code;    /* the constructs of the program and of the host side; a variable's name weighs 5 */
    uint64_t numbers; /* decides between equals: literals, sizes, arguments and data */
} Size;

Size size_of_case(const Case *c);
/* With the kinds of memory that come with them. */
Size size_of_commands(const Case *c);
Size size_of_program(const Program *program);
/* The `code` of a node with all below it. */
uint64_t size_of_node(const Node *node);
/* The `numbers` of one value: 0 and 1 for zero and one, and more the further it is from them. */
uint64_t size_of_number(Scalar scalar, uint64_t bits);
/* for (T i = 0; i < N; i++) */
bool size_is_plain_loop(const Node *loop);
bool size_less(Size a, Size b);
