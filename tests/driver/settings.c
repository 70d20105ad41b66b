/* Which faults the environment asks for. */
#include "tests/driver/faulty.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const construct_names[] = {
#define X(id, name) name,
    CONSTRUCTS(X)
#undef X
};

static const char *const fault_names[] = {
#define FAULT(id, name, construct) name,
#include "tests/driver/faults.def"
#undef FAULT
};

static const Construct usual_constructs[] = {
#define FAULT(id, name, construct) CONSTRUCT_##construct,
#include "tests/driver/faults.def"
#undef FAULT
};

const char *setting(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

void give_up(const char *why) {
    fprintf(stderr, "faulty driver: %s\n", why);
    _exit(1);
}

static size_t index_of(const char *name, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(names[i], name) == 0) return i;
    give_up("FAULTY names an unknown fault or construct");
}

/* For each fault, the constructs that it strikes. */
static const unsigned *targets(void) {
    static unsigned masks[FAULT_COUNT];
    static char *list;
    if (list) return masks;
    list = strdup(setting("FAULTY", ""));
    for (char *rest = list, *word; (word = strsep(&rest, ","));) {
        const char *name = strsep(&word, "@"), *construct = word;
        if (strcmp(name, "reported") == 0) {
            for (size_t fault = 0; fault <= FAULT_NARROW_STORE; fault++) masks[fault] |= 1U << usual_constructs[fault];
        } else if (*name) {
            size_t fault = index_of(name, fault_names, FAULT_COUNT);
            masks[fault] |=
                1U << (construct ? index_of(construct, construct_names, CONSTRUCT_COUNT) : usual_constructs[fault]);
        }
    }
    return masks;
}

bool fault_is_on(Fault fault) {
    return targets()[fault];
}

bool fault_strikes(Fault fault, const Kernel *kernel) {
    return targets()[fault] & kernel->scanned.constructs;
}

bool any_fault_is_on(void) {
    for (Fault fault = 0; fault < FAULT_COUNT; fault++)
        if (fault_is_on(fault)) return true;
    return false;
}
