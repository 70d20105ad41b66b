/* The run() of repro.c for a case with host commands: the very calls that the worker makes. */
#include "fuzzer/report/elements.h"
#include "fuzzer/report/quote.h"
#include "fuzzer/report/repro.h"
#include "fuzzer/target/calls.h"

#include <inttypes.h>
#include <string.h>

typedef enum { STATUS, CREATES, ALLOCATES, NOTHING } Answer;

static const Answer answers[CALL_COUNT] = {
#define CALL(function, answer, ...) answer,
#include "fuzzer/protocol/calls.def"
#undef CALL
};

/* clang-format off */
/* NOLINTBEGIN(bugprone-suspicious-missing-comma) */
static const char *const helpers[CALL_COUNT] = {
    [CALL_allocate_pages] =
    "static void *allocate_pages(size_t size) {\n"
    "    return aligned_alloc(4096, (size + 4095) / 4096 * 4096);\n"
    "}\n\n",
    [CALL_create_image] =
    "static cl_mem create_image(cl_context in, cl_mem_flags flags, cl_channel_order order, cl_channel_type channel_type,\n"
    "                           cl_mem_object_type type, const size_t *shape, void *data, cl_int *code) {\n"
    "    cl_image_format format = {order, channel_type};\n"
    "    cl_image_desc description = {.image_type = type, .image_width = shape[0], .image_height = shape[1],\n"
    "                                 .image_depth = shape[2], .image_array_size = shape[3]};\n"
    "    return clCreateImage(in, flags, &format, &description, data, code);\n"
    "}\n\n",
    [CALL_copy_rows] =
    "static void copy_rows(void *to, size_t to_row, size_t to_slice, const void *from, size_t from_row,\n"
    "                      size_t from_slice, const size_t *size) {\n"
    "    for (size_t z = 0; z < size[2]; z++)\n"
    "        for (size_t y = 0; y < size[1]; y++)\n"
    "            memcpy((char *)to + z * to_slice + y * to_row, (const char *)from + z * from_slice + y * from_row, size[0]);\n"
    "}\n\n",
    [CALL_event_status] =
    "/* CL_COMPLETE is 0, as CL_SUCCESS is. */\n"
    "static cl_int event_status(cl_event event) {\n"
    "    cl_int status;\n"
    "    CHECK(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));\n"
    "    return status;\n"
    "}\n\n",
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */
/* clang-format on */

static const char *list_text(Arena *arena, const CallList *list, const WireOperand *operand) {
    StringList items = {0};
    bool of_slots = operand->kind == OPERAND_SLOTS;
    for (size_t i = 0; i < operand->count; i++)
        list_push(arena, &items,
                  of_slots ? list->slots.at[operand->list[i]].name
                           : string_format(arena, "%" PRIu64, operand->list[i]));
    const char *type = of_slots ? list->slots.at[operand->list[0]].type : "size_t ";
    return string_format(arena, "(%s%.*s[]){%s}", strchr(type, '*') ? "const " : "",
                         (int)strlen(type) - string_ends_with(type, " "), type, strings_join(arena, items, ", "));
}

static const char *operand_text(Arena *arena, const CallList *list, const WireOperand *operand) {
    if (operand->spelling) return operand->spelling;
    switch (operand->kind) {
    case OPERAND_NUMBER: return string_format(arena, "%" PRIu64, operand->number);
    case OPERAND_POINTER_SIZE: return "sizeof(cl_mem)";
    case OPERAND_ADDRESS: return string_format(arena, "&%s", list->slots.at[operand->number].name);
    case OPERAND_SLOT:
        if (!operand->offset) return list->slots.at[operand->number].name;
        return string_format(arena, "(char *)%s + %" PRIu64, list->slots.at[operand->number].name, operand->offset);
    case OPERAND_BYTES: {
        Scalar scalar = (Scalar)operand->number;
        size_t size = operand->bytes.size;
        return repro_value(arena, (Elements){scalar, operand->bytes.at, size / scalar_size(scalar)}, size);
    }
    default: return list_text(arena, list, operand);
    }
}

static void write_call(Text *out, const CallList *list, const WireCall *call, bool *declared) {
    Arena *arena = out->arena;
    Answer answer = answers[call->name];
    StringList operands = {0};
    for (size_t i = 0; i < call->operand_count; i++) {
        const WireOperand *operand = &call->operands[i];
        list_push(arena, &operands, operand_text(arena, list, operand));
        if (operand->kind != OPERAND_ADDRESS || declared[operand->number]) continue;
        declared[operand->number] = true;
        text_format(out, "    %s%s = 0;\n", list->slots.at[operand->number].type, list->slots.at[operand->number].name);
    }
    if (answer == CREATES) list_push(arena, &operands, "&error");
    const CallSlot *result = &list->slots.at[call->result];
    declared[call->result] = true;
    text_add(out, answer == STATUS ? "    CHECK(" : "    ");
    if (call->result) text_format(out, "%s%s = ", result->type, result->name);
    text_format(out, "%s(", call_name((CallName)call->name));
    elements_wrap(out, operands, ", ", ",\n        ");
    text_add(out, answer == STATUS ? "));\n" : answer == CREATES ? ");\n    CHECK(error);\n" : ");\n");
    if (answer == ALLOCATES) text_format(out, "    if (!%s) exit(2);\n", result->name);
}

void repro_write_calls(Repro *repro) {
    Text *out = &repro->body;
    Arena *arena = out->arena;
    const Case *c = repro->facts->c;
    CallList list = calls_of_case(arena, c, "");
    bool *declared = NEW_ARRAY(arena, bool, list.slots.count), defined[CALL_COUNT] = {0};
    for (size_t i = 0, command = 0; i < list.calls.count; i++) {
        const WireCall *call = &list.calls.at[i];
        if (command <= c->commands.count && list.starts[command] == i) {
            const char *what = command < c->commands.count ? command_text(arena, c, &c->commands.at[command])
                                                           : "Wait for all commands, and read the results.";
            text_format(out, "\n    /* %s */\n", quote_c_comment(arena, what));
            command++;
        }
        write_call(out, &list, call, declared);
        if (helpers[call->name] && !defined[call->name]) text_add(&repro->helpers, helpers[call->name]);
        defined[call->name] = true;
    }
}
