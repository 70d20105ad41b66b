/* The table of drivers. A driver with no row works too, with no variants and only -cl-opt-disable to try on it. */
#include "fuzzer/target/driver.h"

static const Driver drivers[] = {
    {
        .family = "pocl",
        .platform = "Portable Computing Language",
        .naming = NAMED_BY_MAJOR,
        .variables = {"POCL_"},
        .caches_off = {"POCL_KERNEL_CACHE=0"},
        .in_worker = {"POCL_CACHE_DIR={scratch}"},
        .can_be_oracle = true,
        .switches =
            {
                {"POCL_WORK_GROUP_METHOD=cbs", "cbs", .cures = true, .since = 400},
                {"POCL_WORK_GROUP_METHOD=loops", "loops", .cures = true},
                {"POCL_WORK_GROUP_SPECIALIZATION=0", "generic", .cures = true},
                {"POCL_PREGION_VALUE_REMAT=0", .cures = true, .optimisation = "rematerialisation across barriers",
                 .since = 700},
                {"POCL_WILOOPS_MAX_UNROLL_COUNT=4", .variant = "unroll",
                 .optimisation = "unrolling of work-item loops"},
            },
        .llvm = {"POCL_DEBUG_LLVM_OPTS", "", ",", .since = 702},
        .dump = {{"POCL_LEAVE_KERNEL_COMPILER_TEMP_FILES=1"}, {"program.bc", "parallel.bc"}, "LLVM bitcode"},
    },
    {
        .family = "intel-gpu",
        .platform = "Intel",
        .gpus_only = true,
        .variables = {"IGC_", "NEO"},
        .caches_off = {"NEO_CACHE_PERSISTENT=0"},
    },
    {
        .family = "intel",
        .platform = "Intel",
        .naming = NAMED_BY_OLD_YEAR,
        .current_since = 202400,
        .variables = {"CL_CONFIG_"},
        .sub_group_size_variable = "CL_CONFIG_CPU_VECTORIZER_MODE=",
        .switches =
            {
                {"CL_CONFIG_USE_VECTORIZER=False", .cures = true},
                {"CL_CONFIG_CPU_VECTORIZER_MODE=1", "width1", .cures = true},
                {"CL_CONFIG_CPU_VECTORIZER_MODE=4", "width4", .cures = true},
                {"CL_CONFIG_CPU_VECTORIZER_MODE=8", "width8", .cpu_feature = "avx2"},
                {"CL_CONFIG_CPU_TARGET_ARCH=corei7", "sse4", .picks_cpu = true, .cpu_feature = "sse4.2"},
                {"CL_CONFIG_CPU_TARGET_ARCH=core-avx2", "avx2", .picks_cpu = true, .cpu_feature = "avx2"},
                {"CL_CONFIG_CPU_TARGET_ARCH=skx", .picks_cpu = true, .cpu_feature = "avx512f"},
            },
        .llvm = {"CL_CONFIG_LLVM_OPTIONS", "-", " ", .since = 0},
        .dump = {{"CL_CONFIG_DUMP_ASM=True"}, {".asm", ".s"}, "assembly"},
    },
    {
        .family = "rusticl",
        .platform = "rusticl",
        .variables = {"RUSTICL_", "CLC_", "NIR_", "GALLI", "LP_", "ZINK_", "ACO_", "AMD_DEBUG", "INTEL_DEBUG"},
        .needs = {"RUSTICL_ENABLE=llvmpipe"},
        .caches_off = {"MESA_SHADER_CACHE_DISABLE=true"},
        /* It compiles libclc when it starts, which takes seconds unless that is cached. This form of Mesa's cache opens
         * each entry by its path, and so loses them all when the worker takes the folder away. */
        .in_worker = {"MESA_SHADER_CACHE_DISABLE=false", "MESA_SHADER_CACHE_DIR={startup-cache}",
                      "MESA_DISK_CACHE_MULTI_FILE=true", "MESA_DISK_CACHE_DATABASE=false",
                      "MESA_DISK_CACHE_SINGLE_FILE=false"},
        .compiles_each_launch_before = 2300,
        .loop_limit = {"llvmpipe", 65535, "LP_MAX_TGSI_LOOP_ITERATIONS in Mesa's lp_bld_limits.h"},
        .switches = {{"LP_NATIVE_VECTOR_WIDTH=128", "width4", .picks_cpu = true, .cpu_feature = "avx"}},
    },
    {
        .family = "oclgrind",
        .platform = "Oclgrind",
        .libraries = {"/usr/lib/oclgrind/liboclgrind-rt-icd.so", "/usr/lib/liboclgrind-rt-icd.so",
                      "/usr/lib64/liboclgrind-rt-icd.so", "/usr/local/lib/liboclgrind-rt-icd.so"},
        .wrapper = "oclgrind",
        .variables = {"OCLGRIND_"},
        .trusted_unoptimised = true,
        .flush_waits = true,
    },
    {
        .family = "nvidia",
        .platform = "NVIDIA",
        .variables = {"CUDA_FORCE_"},
        .caches_off = {"CUDA_CACHE_DISABLE=1"},
    },
    {.platform = ""},
};

const Driver *driver_of(const char *platform, bool is_gpu) {
    const Driver *driver = drivers;
    while (!string_starts_with(platform, driver->platform) || (driver->gpus_only && !is_gpu)) driver++;
    return driver;
}

const Driver *driver_at(size_t index) {
    return index < COUNT_OF(drivers) ? &drivers[index] : NULL;
}

StringList driver_list(const char *const list[ROW_LIST]) {
    size_t count = 0;
    while (count < ROW_LIST && list[count]) count++;
    return (StringList){.at = (const char **)list, .count = count, .capacity = count};
}
