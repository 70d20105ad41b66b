/* Simpler is as size_of_number() has it, so that each step is one that the search accepts. */
#include "reducer/numbers.h"

#include "reducer/size.h"

#include <math.h>

static void add_if_simpler(Arena *arena, HashList *numbers, Scalar scalar, uint64_t bits, uint64_t simpler) {
    for (size_t i = 0; i < numbers->count; i++)
        if (numbers->at[i] == simpler) return;
    if (size_of_number(scalar, simpler) < size_of_number(scalar, bits)) list_push(arena, numbers, simpler);
}

HashList numbers_simpler(Arena *arena, Scalar scalar, uint64_t bits, bool thorough) {
    HashList numbers = {0};
    if (scalar == SCALAR_HALF) return numbers;
    for (uint64_t small = thorough ? 0 : 1; small <= 2; small++)
        add_if_simpler(arena, &numbers, scalar, bits, number_converted(SCALAR_INT, scalar, small));
    if (scalar_is_floating(scalar)) {
        add_if_simpler(arena, &numbers, scalar, bits, scalar_from_real(scalar, round(scalar_to_real(scalar, bits))));
        return numbers;
    }
    bool negative = scalar_is_signed(scalar) && (int64_t)bits < 0;
    uint64_t magnitude = negative ? -bits : bits;
    if (magnitude == 0) return numbers;
    unsigned top = 63U - (unsigned)__builtin_clzll(magnitude);
    if (top < 5 && !thorough) return numbers;
    uint64_t power = 1ULL << top;
    uint64_t steps[] = {1, 1ULL << (top / 2), power / 2, power, magnitude <= 8 ? magnitude - 1 : power};
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        add_if_simpler(arena, &numbers, scalar, bits, scalar_wrap(scalar, negative ? -steps[i] : steps[i]));
    return numbers;
}

uint64_t number_converted(Scalar from, Scalar to, uint64_t bits) {
    if (from == SCALAR_HALF || to == SCALAR_HALF) return from == to ? bits : 0;
    if (!scalar_is_floating(from)) {
        if (!scalar_is_floating(to)) return scalar_wrap(to, bits);
        return scalar_from_real(to, scalar_is_signed(from) ? (double)(int64_t)bits : (double)bits);
    }
    double real = scalar_to_real(from, bits);
    if (scalar_is_floating(to)) return scalar_from_real(to, real);
    return fabs(real) < INT32_MAX ? scalar_wrap(to, (uint64_t)(int64_t)real) : 1;
}

size_t size_for_form(unsigned form) {
    if (form == 0) return 1;
    return (size_t)(form % 2 ? 2 : 3) << ((form - 1) / 2);
}

unsigned forms_below(size_t size) {
    unsigned forms = 0;
    while (size_for_form(forms) < size) forms++;
    return forms;
}
