/* Prints the record that captures_fuzz.c starts from. */
#include "tests/fuzz/sample_capture.h"

#include <stdio.h>

int main(void) {
    uint8_t record[SAMPLE_CAPACITY];
    return fwrite(record, sample_capture(1, 1, record), 1, stdout) != 1;
}
