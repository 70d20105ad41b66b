#!/bin/sh
# Usage: identity.sh BUILD DRIVER...
# Explains each driver's regression cases and then their twins, as lines of JSON. A case runs on the driver that its name
# starts with, unless it has flags of its own in a line such as "// target: -d pocl7+cbs".
set -eu
build=$1
shift
for driver; do
    for case in corpus/regressions/"${driver%-sid}"-*.cl tests/triage/twins/"${driver%-sid}"-*.cl; do
        [ -e "$case" ] || continue
        flags=$(sed -n 's|^// target: ||p' "$case")
        [ "$driver" != spirv ] || flags="-d spirv=intel --route spirv"
        # shellcheck disable=SC2086 # the flags are several words
        "$build/cldiverge" explain "$case" ${flags:--d $driver} --timeout 4 --json || true # it may fail or be skipped
    done
done
