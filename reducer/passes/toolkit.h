/* What several passes need. */
#pragma once

#include "reducer/pass.h"
#include "reducer/size.h"

/* The ways to put a constant in place of an expression, most canonical first. */
enum { VALUE_PLAIN, VALUE_SEEN, VALUE_ZERO, VALUE_FORMS };

/* A constant of the expression's type. VALUE_PLAIN is the value that it always had, or else 1. */
Node *site_constant(const Site *site, const Node *expression, unsigned form);
/* A new parameter of the kernel, which is given the first value that the expression had. */
Var *site_argument(const Site *site, const Node *node);
/* The operand as it may stand where a value of `type` stood; NULL if it cannot. */
Node *stand_in(Arena *arena, const Type *type, Node *operand);
bool may_stand_in(const Type *type, const Type *has);
/* Its value is thrown away: a statement, or the first or third part of a `for`. */
bool value_is_discarded(const Node *expression);
/* A numeric expression whose value is taken, other than a barrier's flags. */
bool value_is_replaceable(const Node *expression);
bool value_is_literal(const Node *expression);
bool value_is_id(const Node *expression);
/* It has a loop, a goto or a barrier. */
bool program_has_control(const Program *program);

/* Replaces a statement by the items of a block, which may be NULL. */
void statement_splice(Arena *arena, Node *statement, const Node *block);
/* Every use of the variable, each before the nodes above it. */
NodeList variable_uses(Arena *arena, const Program *program, const Var *var);
/* A reduction whose subject is the variable or parameter, and the variable of such a reduction; NULL if it is gone. */
Reduction reduction_of_variable(const Var *var);
Var *site_variable(const Site *site);
/* The argument that a launch passes for a parameter; NULL if it launches another kernel. */
Argument *parameter_argument(const Launch *launch, const Var *parameter);
/* The buffer that a kernel's parameter points to in its first launch; NULL for any other variable. */
Buffer *parameter_first_buffer(const Case *c, const Var *parameter);
/* With its argument in every call and launch. */
void parameter_drop(Arena *arena, Case *c, const Var *parameter);
/* Inner calls first. */
NodeList function_calls(Arena *arena, const Program *program, const Function *function);
/* The one that the site names, or NULL. */
Buffer *site_buffer(const Site *site);
/* To a launch or to a command. */
bool buffer_is_passed(const Case *c, size_t buffer);
/* The parameter, if the statement is `parameter[i] = E` and nothing else uses it; else NULL. */
Var *store_sole_output(const Case *c, const Node *store);
/* Gives that parameter, and its buffer, elements of another type. They start as zero. */
void output_retype(Arena *arena, Case *c, const Node *store, const Type *type);
/* The launch gets one work-item. */
void launch_make_single(Case *c, Launch *launch);

/* The numbers and sizes that passes try in place of others. */

/* Simpler values to try for a number, simplest first. `thorough` adds the steps that close in on a threshold. */
HashList numbers_simpler(Arena *arena, Scalar scalar, uint64_t bits, bool thorough);
/* A value as near as the other type has one. */
uint64_t number_converted(Scalar from, Scalar to, uint64_t bits);
/* Sizes to try in turn, as the forms of a reduction: 1, 2, 3, 4, 6, 8, 12 and so on. */
size_t size_for_form(unsigned form);
unsigned forms_below(size_t size);

/* Changes types throughout a program. */

/* It sees each type after what that points at or holds, and returns it or another. */
typedef const Type *TypeChange(Arena *arena, const Type *type, const void *context);
const Type *changed_type(Arena *arena, const Type *type, TypeChange *change, const void *context);
void change_types(Arena *arena, Program *program, TypeChange *change, const void *context);
