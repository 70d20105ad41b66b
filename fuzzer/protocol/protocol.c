/* Messages to frames and back. Each layout is stated once: the same function reads or writes, as its Codec says. */
#include "fuzzer/protocol/protocol.h"

#include <stdlib.h>
#include <string.h>

static const uint8_t magic[3] = {'C', 'L', 'D'};
static const size_t largest_payload = (size_t)1 << 31;

typedef struct Array {
    struct Array *next;
    max_align_t items[];
} Array;

typedef struct {
    const uint8_t *in; /* NULL when writing */
    uint8_t *out;
    size_t at, size;
    bool failed;
    Allocate *allocate;
    void *context;
} Codec;

static void put(Codec *codec, const void *bytes, size_t size) {
    if (size && codec->at <= codec->size && size <= codec->size - codec->at)
        memcpy(codec->out + codec->at, bytes, size);
    codec->at += size;
}

static const uint8_t *take(Codec *codec, uint64_t size) {
    if (size > codec->size - codec->at) codec->failed = true;
    if (codec->failed) return NULL;
    codec->at += size;
    return codec->in + codec->at - size;
}

static uint64_t load(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
    while (size--) value = value << 8 | bytes[size];
    return value;
}

static void put_number(Codec *codec, uint64_t value, size_t size) {
    uint8_t bytes[sizeof value];
    for (size_t i = 0; i < sizeof value; i++) bytes[i] = (uint8_t)(value >> 8 * i);
    put(codec, bytes, size);
}

static void number(Codec *codec, uint64_t *value) {
    if (codec->in) {
        const uint8_t *bytes = take(codec, 8);
        *value = bytes ? load(bytes, 8) : 0;
    } else {
        put_number(codec, *value, 8);
    }
}

static void number_below(Codec *codec, uint64_t *value, uint64_t bound) {
    number(codec, value);
    if (*value >= bound) codec->failed = true;
}

static void triple(Codec *codec, uint64_t values[3]) {
    for (int i = 0; i < 3; i++) number(codec, &values[i]);
}

static void flag(Codec *codec, bool *value) {
    uint64_t wide = *value;
    number_below(codec, &wide, 2);
    if (codec->in) *value = wide;
}

static void blob(Codec *codec, Blob *value) {
    number(codec, &value->size);
    if (codec->in)
        value->at = take(codec, value->size);
    else
        put(codec, value->at, value->size);
}

/* The NUL travels too, so that a decoded string can stay where it is. */
static void string(Codec *codec, const char **value) {
    const char *text = *value ? *value : "";
    Blob bytes = {(const uint8_t *)text, strlen(text) + 1};
    blob(codec, &bytes);
    if (!codec->in || codec->failed) return;
    if (bytes.size && memchr(bytes.at, 0, bytes.size) == bytes.at + bytes.size - 1)
        *value = (const char *)bytes.at;
    else
        codec->failed = true;
}

/* Every item takes at least 8 bytes, which bounds what a hostile count can make us allocate. */
static void *array(Codec *codec, void *items, uint64_t *count, size_t item_size) {
    number(codec, count);
    if (!codec->in) return items;
    bool plausible = !codec->failed && *count <= (codec->size - codec->at) / 8 && *count < SIZE_MAX / 2 / item_size;
    void *fresh = plausible ? codec->allocate(codec->context, *count * item_size) : NULL;
    if (fresh) return fresh;
    codec->failed = true;
    *count = 0;
    return NULL;
}

static void texts(Codec *codec, WireTexts *t) {
    t->at = (const char **)array(codec, (void *)t->at, &t->count, sizeof *t->at);
    for (uint64_t i = 0; i < t->count; i++) string(codec, &t->at[i]);
}

static void build(Codec *codec, WireBuild *b) {
    string(codec, &b->options);
    string(codec, &b->source);
    number_below(codec, &b->route, ROUTE_COUNT);
    texts(codec, &b->other_files);
    blob(codec, &b->module);
    texts(codec, &b->command);
    texts(codec, &b->validator);
}

static void buffer(Codec *codec, WireBuffer *b) {
    blob(codec, &b->data);
    flag(codec, &b->readonly);
    flag(codec, &b->writeonly);
    number(codec, &b->width);
    number(codec, &b->height);
    number(codec, &b->channel_order);
    number(codec, &b->channel_type);
    number(codec, &b->image_type);
    flag(codec, &b->read_and_written);
}

static void argument(Codec *codec, WireArgument *a, uint64_t buffer_count) {
    number_below(codec, &a->kind, WIRE_NULL + 1);
    number_below(codec, &a->number, a->kind == WIRE_BUFFER ? buffer_count : UINT64_MAX);
    blob(codec, &a->value);
    flag(codec, &a->normalized);
    number(codec, &a->addressing);
    number(codec, &a->filter);
}

static void launch(Codec *codec, WireLaunch *l, uint64_t buffer_count) {
    string(codec, &l->kernel);
    l->arguments = array(codec, l->arguments, &l->argument_count, sizeof *l->arguments);
    for (uint64_t i = 0; i < l->argument_count; i++) argument(codec, &l->arguments[i], buffer_count);
    number_below(codec, &l->dimensions, 4);
    triple(codec, l->global);
    triple(codec, l->local);
    triple(codec, l->offset);
    flag(codec, &l->driver_picks_local);
}

static void operand(Codec *codec, WireOperand *o, uint64_t slot_count) {
    number_below(codec, &o->kind, OPERAND_KIND_COUNT);
    if (o->kind == OPERAND_BYTES) {
        blob(codec, &o->bytes);
    } else if (o->kind == OPERAND_SLOTS || o->kind == OPERAND_SIZES) {
        o->list = array(codec, o->list, &o->count, sizeof *o->list);
        for (uint64_t i = 0; i < o->count; i++)
            number_below(codec, &o->list[i], o->kind == OPERAND_SLOTS ? slot_count : UINT64_MAX);
    } else {
        number_below(codec, &o->number, o->kind == OPERAND_NUMBER ? UINT64_MAX : slot_count);
        if (o->kind == OPERAND_SLOT) number(codec, &o->offset);
    }
}

static void call(Codec *codec, WireCall *c, uint64_t slot_count) {
    number_below(codec, &c->name, CALL_COUNT);
    number_below(codec, &c->result, slot_count);
    c->operands = array(codec, c->operands, &c->operand_count, sizeof *c->operands);
    if (c->operand_count > MOST_OPERANDS) codec->failed = true;
    for (uint64_t i = 0; i < c->operand_count; i++) operand(codec, &c->operands[i], slot_count);
}

static void trial(Codec *codec, WireTrial *t) {
    t->buffers = array(codec, t->buffers, &t->buffer_count, sizeof *t->buffers);
    for (uint64_t i = 0; i < t->buffer_count; i++) buffer(codec, &t->buffers[i]);
    t->launches = array(codec, t->launches, &t->launch_count, sizeof *t->launches);
    for (uint64_t i = 0; i < t->launch_count; i++) launch(codec, &t->launches[i], t->buffer_count);
    flag(codec, &t->prints);
    number_below(codec, &t->slot_count, UINT32_MAX);
    t->calls = array(codec, t->calls, &t->call_count, sizeof *t->calls);
    if (t->call_count && t->slot_count < slot_of_initial(t->buffer_count)) codec->failed = true;
    for (uint64_t i = 0; i < t->call_count; i++) call(codec, &t->calls[i], t->slot_count);
}

static void device(Codec *codec, WireDevice *d) {
    const char **strings[] = {&d->library,  &d->platform,   &d->platform_version, &d->name,        &d->driver_version,
                              &d->language, &d->extensions, &d->profile,          &d->il_versions, &d->os,
                              &d->cpu};
    bool *flags[] = {&d->is_gpu,   &d->has_compiler,       &d->has_linker,   &d->little_endian,
                     &d->images,   &d->non_uniform_groups, &d->out_of_order, &d->coarse_svm,
                     &d->fine_svm, &d->opencl_2_1};
    uint64_t *numbers[] = {&d->device_count,         &d->address_bits,     &d->group_size,      &d->local_bytes,
                           &d->constant_bytes,       &d->largest_buffer,   &d->parameter_bytes, &d->constant_arguments,
                           &d->read_images,          &d->write_images,     &d->samplers,        &d->image_width,
                           &d->image_height,         &d->single_fp_config, &d->languages,       &d->sub_group_sizes,
                           &d->printf_bytes,         &d->variable_bytes,   &d->volume_extent,   &d->image_layers,
                           &d->sub_buffer_alignment, &d->half_fp_config};
    for (size_t i = 0; i < sizeof strings / sizeof *strings; i++) string(codec, strings[i]);
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) flag(codec, flags[i]);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) number(codec, numbers[i]);
    triple(codec, d->group_extent);
    texts(codec, &d->environment);
    texts(codec, &d->features);
}

static void payload(Codec *codec, Message *m) {
    number(codec, message_is_reply(m->kind) ? &m->cpu_us : &m->timeout_ms);
    switch (m->kind) {
    case MESSAGE_SETUP:
        texts(codec, &m->setup.defaults);
        texts(codec, &m->setup.fixed);
        texts(codec, &m->setup.settings);
        break;
    case MESSAGE_OPEN:
        string(codec, &m->open.icd);
        number(codec, &m->open.index);
        texts(codec, &m->open.programs);
        texts(codec, &m->open.caches_off);
        texts(codec, &m->open.variables);
        number(codec, &m->open.memory_bytes);
        break;
    case MESSAGE_BUILD: build(codec, &m->build); break;
    case MESSAGE_DUMPS: texts(codec, &m->endings); break;
    case MESSAGE_KERNEL:
    case MESSAGE_OUTPUT:
    case MESSAGE_BROKEN: string(codec, &m->text); break;
    case MESSAGE_TRIAL: trial(codec, &m->trial); break;
    case MESSAGE_WATCH:
        number(codec, &m->watch.launch);
        number(codec, &m->watch.memory_bytes);
        number(codec, &m->watch.group_limit);
        break;
    case MESSAGE_FRAME:
        number(codec, &m->frame.signal);
        number(codec, &m->frame.offset);
        string(codec, &m->frame.library);
        string(codec, &m->frame.symbol);
        break;
    case MESSAGE_DEVICE: device(codec, &m->device); break;
    case MESSAGE_DONE:
        string(codec, &m->done.log);
        m->done.results = array(codec, m->done.results, &m->done.result_count, sizeof *m->done.results);
        for (uint64_t i = 0; i < m->done.result_count; i++) blob(codec, &m->done.results[i]);
        flag(codec, &m->done.bloated);
        break;
    case MESSAGE_FAILED:
        string(codec, &m->failed.call);
        string(codec, &m->failed.code);
        string(codec, &m->failed.log);
        flag(codec, &m->failed.past_limit);
        number(codec, &m->failed.signal);
        break;
    case MESSAGE_END:
        number_below(codec, &m->end.how, END_GARBLED + 1);
        number(codec, &m->end.code);
        break;
    case MESSAGE_RELEASE:
    case MESSAGE_PULSE:
    case MESSAGE_KIND_COUNT: break;
    }
}

FrameState frame_state(const uint8_t *bytes, size_t size, size_t *frame_size) {
    *frame_size = FRAME_HEADER_SIZE;
    if (size && memcmp(bytes, magic, size < sizeof magic ? size : sizeof magic) != 0) return FRAME_GARBAGE;
    if (size < FRAME_HEADER_SIZE) return FRAME_PARTIAL;
    if (bytes[3] != PROTOCOL_VERSION) return FRAME_OTHER_VERSION;
    uint64_t payload_size = load(bytes + 8, 4);
    if (load(bytes + 4, 4) >= MESSAGE_KIND_COUNT || payload_size > largest_payload) return FRAME_GARBAGE;
    *frame_size += payload_size;
    return size < *frame_size ? FRAME_PARTIAL : FRAME_WHOLE;
}

size_t message_encode(const Message *message, uint8_t *out, size_t capacity) {
    Message copy = *message;
    Codec body = {.out = out, .at = FRAME_HEADER_SIZE, .size = capacity};
    payload(&body, &copy);

    Codec header = {.out = out, .size = capacity};
    put(&header, magic, sizeof magic);
    put_number(&header, PROTOCOL_VERSION, 1);
    put_number(&header, message->kind, 4);
    put_number(&header, body.at - FRAME_HEADER_SIZE, 4);
    return body.at;
}

bool message_decode_with(const uint8_t *frame, size_t size, Allocate *allocate, void *context, Message *out) {
    size_t frame_size;
    memset(out, 0, sizeof *out);
    if (frame_state(frame, size, &frame_size) != FRAME_WHOLE || frame_size != size) return false;
    out->kind = (MessageKind)load(frame + 4, 4);
    Codec codec = {.in = frame, .at = FRAME_HEADER_SIZE, .size = size, .allocate = allocate, .context = context};
    payload(&codec, out);
    return !codec.failed && codec.at == size;
}

static void *allocate_in_message(void *context, size_t size) {
    Message *message = context;
    Array *fresh = calloc(1, sizeof(Array) + size);
    if (!fresh) return NULL;
    fresh->next = message->arrays;
    message->arrays = fresh;
    return fresh->items;
}

bool message_decode(const uint8_t *frame, size_t size, Message *out) {
    if (message_decode_with(frame, size, allocate_in_message, out, out)) return true;
    message_free(out);
    return false;
}

void message_free(Message *message) {
    for (Array *a = message->arrays, *next; a; a = next) {
        next = a->next;
        free(a);
    }
    message->arrays = NULL;
}

bool message_is_reply(MessageKind kind) {
    return kind >= MESSAGE_DEVICE;
}
