#!/bin/bash
# Usage: campaign.sh FOLDER SHARDS MINUTES [FUZZ-FLAG...]
# Submits a job array in which task I fuzzes shard I in FOLDER/shard-I, and a job that then merges them all into
# FOLDER/merged. Every node must see FOLDER. Submitting again resumes.
# CLDIVERGE names the program, CORES the cores of each task (4), and SEED the stream (1).
# sbatch reads SBATCH_PARTITION, SBATCH_ACCOUNT and the like by itself.
set -euo pipefail

# A finding is no failure of a task: the merged folder tells of it.
fuzz_shard() {
    local folder=$1 shards=$2 minutes=$3 status=0
    shift 3
    "$CLDIVERGE" fuzz -o "$folder/shard-$SLURM_ARRAY_TASK_ID" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
        --seed "${SEED:-1}" --time "${minutes}m" -j "$SLURM_CPUS_PER_TASK" "$@" || status=$?
    [ "$status" -le 1 ]
}

merge_shards() {
    local stores=("$1"/shard-*/campaign.db)
    "$CLDIVERGE" merge -o "$1/merged" "${stores[@]%/campaign.db}"
}

submit() {
    if [ $# -lt 3 ] || [[ ! $2 =~ ^[1-9][0-9]*$ || ! $3 =~ ^[1-9][0-9]*$ ]]; then
        echo "Usage: $0 FOLDER SHARDS MINUTES [FUZZ-FLAG...]" >&2
        exit 2
    fi
    CLDIVERGE=$(command -v "${CLDIVERGE:-cldiverge}") || {
        echo "$0: cldiverge is not installed; set CLDIVERGE to its path" >&2
        exit 2
    }
    export CLDIVERGE
    mkdir -p "$1/logs"
    local array
    array=$(sbatch --parsable --job-name=cldiverge --array="0-$(($2 - 1))" --cpus-per-task="${CORES:-4}" \
        --time=$(($3 + 10)) --output="$1/logs/shard-%a.log" "$0" --fuzz-shard "$@")
    echo "Submitted job array ${array%%;*}"
    sbatch --job-name=cldiverge-merge --dependency="afterany:${array%%;*}" --time=30 --output="$1/logs/merge.log" \
        "$0" --merge-shards "$1"
}

case ${1:-} in
--fuzz-shard) fuzz_shard "${@:2}" ;;
--merge-shards) merge_shards "$2" ;;
*) submit "$@" ;;
esac
