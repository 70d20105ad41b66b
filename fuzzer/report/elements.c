/* Finds the period of a buffer's data, and lays out lists of numbers in lines. */
#include "fuzzer/report/elements.h"

#include <math.h>
#include <string.h>

uint64_t elements_at(Elements elements, size_t index) {
    return scalar_load(elements.scalar, elements.data + (index * scalar_size(elements.scalar)));
}

size_t elements_period(Elements elements) {
    enum { LONGEST_PERIOD = 64 };
    size_t size = scalar_size(elements.scalar);
    for (size_t period = 1; period <= LONGEST_PERIOD && 2 * period <= elements.count; period++)
        if (memcmp(elements.data, elements.data + (period * size), (elements.count - period) * size) == 0)
            return period;
    return elements.count;
}

bool elements_have_odd_nan(Elements elements) {
    if (elements.scalar != SCALAR_FLOAT && elements.scalar != SCALAR_DOUBLE) return false;
    for (size_t i = 0; i < elements.count; i++) {
        uint64_t bits = elements_at(elements, i);
        if (isnan(scalar_to_real(elements.scalar, bits)) && bits != scalar_from_real(elements.scalar, NAN)) return true;
    }
    return false;
}

void elements_wrap(Text *out, StringList words, const char *separator, const char *line_break) {
    enum { WIDTH = 100 };
    size_t line_start = out->size;
    while (line_start > 0 && out->at[line_start - 1] != '\n') line_start--;
    for (size_t i = 0; i < words.count; i++) {
        bool breaks = i > 0 && out->size - line_start + strlen(words.at[i]) > WIDTH;
        if (breaks) line_start = out->size;
        if (i > 0) text_add(out, breaks ? line_break : separator);
        text_add(out, words.at[i]);
    }
}
