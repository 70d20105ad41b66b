#include "core/check/needs_host.h"

#include "core/case/command.h"
#include "core/case/link.h"

#include <sys/param.h>

static void note_memory(Needs *needs, const Buffer *buffer) {
    if (buffer->kind == BUFFER_SVM) needs->host_abilities |= CAN_SHARE_MEMORY;
    if (buffer->host_flags & HOST_FINE_GRAIN) needs->host_abilities |= CAN_SHARE_FINELY;
    size_t longest = buffer->image_type == IMAGE_3D ? MAX(MAX(buffer->width, buffer->height), buffer->depth) : 0;
    needs->volume_extent = MAX(needs->volume_extent, longest);
    needs->image_layers = MAX(needs->image_layers, image_layers(buffer));
}

void needs_note_host(Needs *needs, const Case *c) {
    size_t origins = 0;
    for (size_t i = 0; i < c->buffers.count; i++) note_memory(needs, &c->buffers.at[i]);
    for (const HostCommand *command = c->commands.at; command < c->commands.at + c->commands.count; command++) {
        bool migrates_svm = command->kind == COMMAND_MIGRATE && c->buffers.at[command->to.buffer].kind == BUFFER_SVM;
        if (command->flags & HOST_OUT_OF_ORDER) needs->host_abilities |= CAN_REORDER;
        if (command->flags & HOST_CLONE || migrates_svm) needs->host_abilities |= CAN_OPENCL_2_1;
        if (command->kind == COMMAND_USER_EVENT) needs->host_abilities |= CAN_HOLD_COMMANDS;
        if (command->kind == COMMAND_SUB_BUFFER) origins |= command->to.origin[0];
        /* A pattern may be as large as the device's largest vector. */
        needs->longs |= command->kind == COMMAND_FILL && command->pattern.size > 16 * sizeof(uint32_t);
        /* A colour's conversion depends on the profile. */
        needs->floats |=
            command->kind == COMMAND_FILL && command_image(c, command) && type_is_floating(command->pattern.type);
    }
    needs->sub_buffer_alignment = origins & -origins;
    if (case_is_linked(c)) needs->host_abilities |= CAN_LINK;
}
