#include "fuzzer/target/flags.h"

const Flag target_flags[] = {
    {"device", 'd', FLAG_ORDERED, offsetof(TargetChoice, wanted), "[NAME=]DEV",
     "a name from `devices`, an .icd file or a vendor library; may be repeated", false},
    {"compiler", 0, FLAG_ORDERED, offsetof(TargetChoice, wanted), "NAME=CMD",
     "a target that only compiles; {in}, {out} and {options} stand for the files and the build options", false},
    {"env", 0, FLAG_ORDERED, offsetof(TargetChoice, wanted), "VAR=VALUE", "set a variable for the -d before it", false},
    {"build-options", 0, FLAG_ORDERED, offsetof(TargetChoice, wanted), "TEXT", "add build options for the -d before it",
     false},
    {"route", 0, FLAG_ORDERED, offsetof(TargetChoice, wanted), "ROUTE",
     "how source reaches the -d before it: source, link, binary or spirv", false},
    {"spirv-compiler", 0, FLAG_STRING, offsetof(TargetChoice, spirv_compiler), "CMD",
     "the command behind --route spirv (default: the newest Clang)", false},
    {"variants", 0, FLAG_SWITCH, offsetof(TargetChoice, variants), NULL,
     "add each chosen driver's known variants, such as pocl7+cbs", false},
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
