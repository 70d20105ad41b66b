#!/bin/bash
# Usage: tests/run.sh BUILD PROGRAM...   Runs cmocka programs side by side and adds up their results.
set -u
export TEST_BUILD CMOCKA_MESSAGE_OUTPUT=STDOUT
TEST_BUILD=$(realpath "$1")
shift

run_one() {
    local start=$SECONDS
    "$1" >"$1.log" 2>&1 </dev/null
    local status=$?
    echo "exit status $status" >>"$1.log"
    if [ "$status" -eq 0 ]; then
        echo "ok      ${1##*tests/} ($((SECONDS - start)) s)"
        sed -n '/ tests\{0,1\}(s) run/q; s/^\[  SKIPPED \] /        skipped: /p' "$1.log"
    else
        echo "FAILED  ${1##*tests/}"
        grep -v -e '^\[ RUN ' -e '^\[       OK ' "$1.log"
    fi
}
export -f run_one
# shellcheck disable=SC2016 # the inner shell expands it
printf '%s\0' "$@" | xargs -0 -n 1 -P "$(nproc)" bash -c 'run_one "$1"' _

# A program that dies, or that a sanitizer fails at exit, counts as one failure.
awk 'FNR == 1 { running = 0; failed_here = 0 }
     /^\[ RUN / { running = 1 }
     running && /^\[       OK / { passed++; running = 0 }
     running && /^\[  SKIPPED / { skipped++; running = 0 }
     running && /^\[  (FAILED|ERROR) +\] [[:alnum:]_]/ { failed++; failed_here = 1; running = 0 }
     /^exit status [1-9]/ && !failed_here { failed++ }
     END { printf "%d passed, %d failed%s\n", passed, failed, skipped ? ", " skipped " skipped" : ""
           exit failed > 0 || passed == 0 }' "${@/%/.log}"
