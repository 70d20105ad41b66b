#!/bin/sh
# Fuzzes the seeds on each target with and without the dense family, and counts distinct miscompiles for the CPU time.
# Usage: dense.sh BUILD TIME SEED TARGET...    A target is a name for -d, or spirv:NAME for the SPIR-V route to it.
set -eu

if [ $# -lt 4 ]; then
    echo "usage: $0 BUILD TIME SEED TARGET..." >&2
    exit 2
fi
build=$1 time=$2 seed=$3
shift 3
folder=$(mktemp -d "$build/dense-XXXXXX")

# A number from the campaign's summary. The run's own comes first, before those of each target.
number() {
    grep -o "\"$1\": *[0-9.]*" "$campaign.json" | sed -n '1s/.*: *//p'
}

# The findings of a class that are the target's, and not the oracle's.
findings() {
    grep "\"class\": *\"$1\"" "$campaign.findings" | grep -c '"device": *"tested"' || true
}

measure() {
    target=$1 family=$2
    shift 2
    campaign=$folder/$(echo "$target" | tr : -)-$family
    case $target in
    spirv:*) set -- "$@" -d "tested=${target#spirv:}" --route spirv ;;
    *) set -- "$@" -d "tested=$target" ;;
    esac
    "$build/cldiverge" fuzz seeds -o "$campaign" --time "$time" -j 1 --seed "$seed" --lazy-oracle --json "$@" \
        >"$campaign.out" 2>"$campaign.log" || [ $? -eq 1 ] || { cat "$campaign.log" >&2; exit 2; }
    tail -n 1 "$campaign.out" >"$campaign.json"
    "$build/cldiverge" findings "$campaign" --json >"$campaign.findings" || [ $? -eq 1 ]
    awk -v target="$target" -v family="$family" -v cases="$(number cases)" -v drivers="$(number driver_cpu_seconds)" \
        -v own="$(number own_cpu_seconds)" -v miscompiles="$(findings miscompile)" -v library="$(findings library)" \
        -v queued="$(number queued)" 'BEGIN {
        cpu = drivers + own
        printf "%-18s %-8s %6d %6.0f %9.0f%% %11d %8.0f %8d %9d\n", target, family, cases, cpu, 100 * drivers / cpu,
            miscompiles, 3600 * miscompiles / cpu, library, queued
    }'
}

echo "target             dense     cases  CPU s in drivers miscompiles  an hour  library unreduced"
for each; do
    measure "$each" with
    measure "$each" without --without dense
done
echo "The campaigns are in $folder."
