#include "fuzzer/campaign/observer.h"

#include <glib.h>

void observer_note(const Observer *observer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (observer->note) observer->note(observer->context, line);
}
