/* Whether the API accepts one call, whatever came before it. */
#pragma once

#include "core/case/command.h"

/* The command's buffers and handles exist. Errors give the cause alone. */
Status call_validate(const Case *c, const HostCommand *command, Error *error);
/* The same for the call that creates a buffer or an image. */
Status buffer_validate(const Buffer *buffer, Error *error);
