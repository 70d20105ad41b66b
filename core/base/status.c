#include "core/base/status.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

Status fail(Error *error, Status status, const char *format, ...) {
    if (!error) return status;
    Error worded;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(worded.text, sizeof worded.text, format, arguments);
    va_end(arguments);
    memcpy(error->text, worded.text, strlen(worded.text) + 1);
    return status;
}

Status fail_errno(Error *error, const char *format, ...) {
    int number = errno;
    char action[sizeof error->text], reason[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(action, sizeof action, format, arguments);
    va_end(arguments);
    return fail(error, STATUS_SYSTEM, "%s: %s", action, strerror_r(number, reason, sizeof reason));
}
