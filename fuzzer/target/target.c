/* What a target can run, what it is sent, and the targets that follow from it. */
#include "fuzzer/target/target.h"

#include "core/base/random.h"

#include <string.h>

/* No device states how much private memory it has. CPU drivers put a whole group's on a thread's stack, and crash
 * past its end; that is a limit, not a bug. */
enum { PRIVATE_BYTES_A_GROUP = 2 << 20, PRIVATE_BYTES_A_WORK_ITEM = 256 << 10 };

static const char *missing_feature(const Needs *offers, const Needs *needs) {
    if (needs->doubles && !offers->doubles) return "doubles";
    if (needs->floats && !offers->floats) return "floats that round to nearest and have infinities";
    if (needs->rounded_divide_sqrt && !offers->rounded_divide_sqrt) return "correctly rounded division and square root";
    if (needs->longs && !offers->longs) return "64-bit integers";
    if (needs->images && !offers->images) return "images";
    if (needs->addresses_64_bit && !offers->addresses_64_bit) return "64-bit addresses";
    if (needs->narrow_stores && !offers->narrow_stores) return "stores of fewer than 32 bits";
    for (size_t i = 0; i < needs->extensions.count; i++)
        if (!strings_contain(offers->extensions, needs->extensions.at[i])) return needs->extensions.at[i];
    if (needs->halves && !offers->halves) return "halves that round to nearest and have infinities";
    if (needs->sub_group_sizes & ~offers->sub_group_sizes) return "sub-groups of the size that the kernel asks for";
    if (needs->non_uniform_groups && !offers->non_uniform_groups) return "non-uniform work-groups";
    static const char *const abilities[] = {"out-of-order queues",
                                            "shared virtual memory",
                                            "fine-grained shared virtual memory",
                                            "OpenCL 2.1",
                                            "a linker",
                                            "a clFlush that returns while a command waits for a user event"};
    unsigned lacking = needs->host_abilities & ~offers->host_abilities;
    if (lacking) return abilities[__builtin_ctz(lacking)];
    if (needs->sub_buffer_alignment && needs->sub_buffer_alignment < offers->sub_buffer_alignment)
        return "sub-buffers with origins that are so little aligned";
    return NULL;
}

/* Their instructions came with SPIR-V 1.3 or with an extension of it, which a compiler emits only when told to. */
static const char *beyond_core_spirv(const Needs *needs) {
    for (size_t i = 0; i < needs->extensions.count; i++) {
        const char *name = needs->extensions.at[i];
        if (string_starts_with(name, "cl_khr_subgroup_") || string_starts_with(name, "cl_intel_")) return name;
    }
    return NULL;
}

const char *target_lacks(Arena *arena, const Target *target, const Needs *needs) {
    const Needs *offers = &target->offers;
    const char *feature = missing_feature(offers, needs);
    if (feature) return string_format(arena, "the device lacks %s", feature);
    const char *variable = target->driver->sub_group_size_variable;
    if (needs->sub_group_sizes && variable && environment_find(target->environment, variable))
        return "the target's settings fix the size of sub-groups, and the kernel asks for one";
    const char *extension = target->settings.route == ROUTE_SPIRV ? beyond_core_spirv(needs) : NULL;
    if (extension) return string_format(arena, "SPIR-V 1.2 cannot express %s", extension);
    /* On the other routes, a driver may not learn the version that allows them. */
    const char *options = target->settings.options ? target->settings.options : "";
    if (needs->non_uniform_groups &&
        (target->settings.route != ROUTE_SOURCE || strstr(options, "-cl-uniform-work-group-size")))
        return "the target's route or build options may rule out non-uniform work-groups";

    if (needs->host_abilities & CAN_LINK && target->settings.route != ROUTE_SOURCE &&
        target->settings.route != ROUTE_LINK)
        return "the target's route takes only a program of one file";

    unsigned major = needs->language / 100;
    if (major > 1 && !(target->languages >> major & 1))
        return string_format(arena, "the device lacks OpenCL C %u.0", major);

    const struct {
        size_t needed, offered;
        const char *what;
    } limits[] = {
        {needs->group_size, offers->group_size, "work-items in a group"},
        {needs->group_extent[0], offers->group_extent[0], "work-items along a group's x"},
        {needs->group_extent[1], offers->group_extent[1], "work-items along a group's y"},
        {needs->group_extent[2], offers->group_extent[2], "work-items along a group's z"},
        {needs->local_bytes, offers->local_bytes, "bytes of local memory"},
        {needs->constant_bytes, offers->constant_bytes, "bytes of constant memory"},
        {needs->private_bytes, PRIVATE_BYTES_A_WORK_ITEM, "bytes of private memory in a work-item"},
        {needs->private_bytes * needs->group_size, PRIVATE_BYTES_A_GROUP, "bytes of private memory in a group"},
        {needs->largest_buffer, offers->largest_buffer, "bytes in one buffer"},
        {needs->parameter_bytes, offers->parameter_bytes, "bytes of arguments"},
        {needs->printf_bytes, offers->printf_bytes, "bytes for printf"},
        {needs->variable_bytes, offers->variable_bytes, "bytes in one __global variable"},
        {needs->constant_arguments, offers->constant_arguments, "__constant arguments"},
        {needs->read_images, offers->read_images, "images to read"},
        {needs->write_images, offers->write_images, "images to write"},
        {needs->samplers, offers->samplers, "samplers"},
        {needs->image_width, offers->image_width, "pixels across an image"},
        {needs->image_height, offers->image_height, "pixels down an image"},
        {needs->volume_extent, offers->volume_extent, "pixels along a 3D image"},
        {needs->image_layers, offers->image_layers, "layers in an image array"},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        if (limits[i].needed > limits[i].offered)
            return string_format(arena, "the case needs %zu %s, and the limit is %zu", limits[i].needed, limits[i].what,
                                 limits[i].offered);
    return NULL;
}

const char *target_build_options(Arena *arena, const Target *target, const Case *c) {
    return options_join(arena, case_build_options(arena, c), target->settings.options);
}

bool target_relaxes(Arena *arena, const Target *target, const Case *c, const Needs *needs) {
    if (!needs->floats && !needs->doubles) return false;
    return target->is_embedded || !string_equal(options_join(arena, c->options, target->settings.options), c->options);
}

void target_check(Arena *arena, const Target *target, const Case *c, CheckOptions options, Check *out) {
    Case *as_built = arena_copy(arena, c, sizeof *c);
    as_built->options = options_join(arena, c->options, target->settings.options);
    options.embedded_profile = target->is_embedded;
    check_case(arena, as_built, &options, out);
}

static bool allows(Arena *arena, const Target *target, const Switch *candidate) {
    StringList features = string_split(arena, target->cpu, " ");
    return target->release >= candidate->since &&
           (!candidate->cpu_feature || strings_contain(features, candidate->cpu_feature));
}

SwitchList target_switches(Arena *arena, const Target *target) {
    static const Switch unoptimised = {OPTION_UNOPTIMISED, .cures = true};
    SwitchList found = {0};
    StringList options = string_split(arena, target->settings.options ? target->settings.options : "", " ");
    bool takes_options = !target->command || strstr(target->command, "{options}");
    if (takes_options && !strings_contain(options, unoptimised.text)) list_push(arena, &found, unoptimised);
    const Switch *switches = target->driver->switches;
    for (size_t i = 0; i < ROW_LIST && switches[i].text; i++)
        if (allows(arena, target, &switches[i]) && !strings_contain(target->environment, switches[i].text))
            list_push(arena, &found, switches[i]);
    return found;
}

Target *target_with(Arena *arena, const Target *target, const char *switch_text) {
    Target *derived = arena_copy(arena, target, sizeof *target);
    derived->is_derived = true;
    if (*switch_text == '-') {
        derived->settings.options = options_join(arena, target->settings.options, switch_text);
    } else {
        derived->settings.environment = environment_with(arena, target->settings.environment, switch_text);
        derived->environment = environment_with(arena, target->environment, switch_text);
    }
    return derived;
}

const char *target_llvm_switch(Arena *arena, const Target *target, StringList options) {
    const Driver *driver = target->driver;
    if (!driver->llvm.variable || target->release < driver->llvm.since) return NULL;
    StringList words = {0};
    const char *earlier = environment_find(target->environment, driver->llvm.variable);
    if (earlier) list_push(arena, &words, strchr(earlier, '=') + 1);
    for (size_t i = 0; i < options.count; i++)
        list_push(arena, &words, string_format(arena, "%s%s", driver->llvm.dash, options.at[i]));
    return string_format(arena, "%s=%s", driver->llvm.variable, strings_join(arena, words, driver->llvm.separator));
}

static bool same_text(const char *a, const char *b) {
    return string_equal(a ? a : "", b ? b : "");
}

bool target_same_device(const Target *a, const Target *b) {
    return a->index == b->index && same_text(a->library, b->library) && same_text(a->remote, b->remote) &&
           same_text(a->installed_as, b->installed_as) && same_text(a->command, b->command);
}

static bool is_switch(const Driver *driver, const char *text) {
    for (size_t i = 0; i < ROW_LIST && driver->switches[i].text; i++)
        if (string_equal(driver->switches[i].text, text)) return true;
    return false;
}

uint64_t target_device_hash(const Target *target) {
    const char *const places[] = {target->library, target->remote, target->installed_as, target->command};
    uint64_t hash = target->index;
    for (size_t i = 0; i < COUNT_OF(places); i++) hash = hash_mix(hash, hash_string(places[i] ? places[i] : ""));
    StringList variables = target->settings.environment;
    for (size_t i = 0; i < variables.count; i++)
        if (!is_switch(target->driver, variables.at[i])) hash = hash_mix(hash, hash_string(variables.at[i]));
    return hash;
}

bool target_has_settings(const Target *target) {
    return target->is_variant || !settings_are_plain(&target->settings);
}
