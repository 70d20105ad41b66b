#include "fuzzer/target/flags.h"

const Flag target_flags[] = {
    {"device", 'd', FLAG_STRINGS, offsetof(TargetChoice, wanted), "DEV",
     "a name from `devices`, an .icd file or a vendor library; may be repeated", false},
    {"oracle", 0, FLAG_STRING, offsetof(TargetChoice, oracle), "DEV", "the POCL to compare with", false},
    {0},
};

const Flag runner_flags[] = {
    {"timeout", 0, FLAG_DURATION, offsetof(RunnerOptions, timeout), "TIME",
     "CPU time after which a build or launch has hung (default 20s)", false},
    {"worker-memory", 0, FLAG_NUMBER, offsetof(RunnerOptions, memory_mib), "MIB",
     "most memory of one driver (default 4096)", false},
    {"keep-gpu", 0, FLAG_SWITCH, offsetof(RunnerOptions, keep_gpu), NULL,
     "go on using a GPU after a launch hung or failed on it", false},
    {0},
};
