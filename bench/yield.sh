#!/bin/sh
# Runs a fresh campaign from seeds/ alone, with variants, and counts the findings that have no doubt on them.
# Usage: yield.sh BUILD TIME JOBS SEED ORACLE TARGET...
# A target is a name for -d, or spirv:NAME for the SPIR-V route to it.
set -eu

if [ $# -lt 6 ]; then
    echo "usage: $0 BUILD TIME JOBS SEED ORACLE TARGET..." >&2
    exit 2
fi
build=$1 time=$2 jobs=$3 seed=$4 oracle=$5
shift 5
for target; do
    shift
    case $target in
    spirv:*) set -- "$@" -d "spirv=${target#spirv:}" --route spirv ;;
    *) set -- "$@" -d "$target" ;;
    esac
done

# A new folder each time: fuzz would resume in an old one, and earlier findings are worth keeping.
folder=$(mktemp -d "$build/yield-XXXXXX")
"$build/cldiverge" fuzz seeds -o "$folder/campaign" --time "$time" -j "$jobs" --seed "$seed" --oracle "$oracle" \
    --variants --json "$@" >"$folder/run.json" || [ $? -eq 1 ]
"$build/cldiverge" findings "$folder/campaign" --json >"$folder/findings.json" || [ $? -eq 1 ]

# An unreduced finding may still turn out to be a twin.
jq --raw-output --slurp --slurpfile runs "$folder/run.json" '
    def counted(key): group_by(key) | map("\(length) \(.[0] | key)") | join(", ");
    $runs[-1] as $run | ($run.driver_cpu_seconds + $run.own_cpu_seconds) as $cpu | length as $all
    | map(select(.reduced and .doubt == null and (.disputed | not)))
    | "Cases:    \($run.cases), in \($cpu | round) CPU s, \(100 * $run.driver_cpu_seconds / $cpu | round)% of it in drivers",
      "Findings: \($all); reduced and without a doubt: \(length), or \(3600 * length / $cpu | round) a CPU hour",
      "Classes:  \(counted(.class))",
      "Targets:  \(counted(.device))"' "$folder/findings.json"
echo "The campaign is in $folder/campaign."
