/* How library code fails: it returns a Status and leaves the sentence for the user in an Error. */
#pragma once

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef enum {
    STATUS_OK,
    STATUS_INVALID,     /* the input is wrong */
    STATUS_UNSUPPORTED, /* the input may be right, but is beyond what we model */
    STATUS_LIMIT,       /* the input is past one of the Limits */
    STATUS_SYSTEM,      /* a file, pipe or process failed us */
    STATUS_BUSY,        /* another process has what we need */
    STATUS_NO_MEMORY,
    STATUS_INTERRUPTED,
} Status;

typedef struct {
    char text[4096];
} Error;

/* Words `error`, which may be NULL, and returns `status`. The arguments may include error->text. */
Status fail(Error *error, Status status, const char *format, ...) PRINTF_LIKE(3);
/* STATUS_SYSTEM, with the text of errno appended. */
Status fail_errno(Error *error, const char *format, ...) PRINTF_LIKE(2);

#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        Status tried = (call);                                                                                         \
        if (tried != STATUS_OK) return tried;                                                                          \
    } while (0)
