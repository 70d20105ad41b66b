/* Reads the choice of mutations from the environment. */
#include "fuzzer/afl/choice.h"

#include <stdlib.h>

static StringList names_in(Arena *arena, const char *variable) {
    const char *names = getenv(variable);
    return string_split(arena, names ? names : "", ", ");
}

Status afl_generator(Generator **out, Error *error) {
    Arena arena = {0};
    GeneratorOptions options = {.only = names_in(&arena, AFL_ONLY_VARIABLE)};
    options.without = names_in(&arena, AFL_WITHOUT_VARIABLE);
    Status status = generator_new(&options, out, error);
    arena_free(&arena);
    return status;
}

Status afl_check_choice(Error *error) {
    Generator *generator = NULL;
    TRY(afl_generator(&generator, error));
    generator_free(generator);
    return STATUS_OK;
}
