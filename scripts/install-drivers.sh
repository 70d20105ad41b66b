#!/bin/bash
# Usage: scripts/install-drivers.sh NAME...
# Installs OpenCL drivers, each in a folder of its own, where `cldiverge devices` finds them. `sid` stands for those of
# Debian sid; the others come from conda-forge.
set -euo pipefail

folder=${CLDIVERGE_DRIVERS:-${XDG_DATA_HOME:-$HOME/.local/share}/cldiverge/drivers}

packages_of() {
    case $1 in
    sid) ;;
    pocl[0-9] | pocl[0-9][0-9]) echo "pocl-cpu=${1#pocl}" pocl-cpu-minimal ;;
    intel) echo intel-opencl-rt ;;
    intel[0-9][0-9]) echo "intel-opencl-rt=20${1#intel}" ;;
    *)
        echo "unknown driver '$1': name one such as pocl7, pocl6, intel, intel22 or sid" >&2
        return 2
        ;;
    esac
}

for name in "${@:?name a driver, such as pocl7}"; do packages_of "$name" >/dev/null; done

failed=()
for name in "$@"; do
    if [ "$name" = sid ]; then
        "$(dirname "$0")/install-packages.sh" sid && "$(dirname "$0")/install-sid.sh" "$folder/sid" || failed+=(sid)
        continue
    fi
    if compgen -G "$folder/$name/etc/OpenCL/vendors/*.icd" >/dev/null; then
        echo "$name is installed in $folder/$name; remove that folder to get a newer release."
        continue
    fi
    if [[ $name == intel* && $(uname -m) != x86_64 ]]; then
        echo "Leaving out $name, which is for x86-64 only."
        continue
    fi
    if ! installer=$(command -v micromamba || command -v mamba || command -v conda); then
        echo "$name comes from conda-forge: install micromamba, mamba or conda, and try again." >&2
        failed+=("$name")
        continue
    fi
    read -ra packages <<<"$(packages_of "$name")"
    echo "Installing $name (${packages[*]}) in $folder/$name"
    [[ $name != intel* ]] || echo "Intel's runtime is under Intel's own licence, which comes with it."
    mkdir -p "$folder"
    "$installer" create --yes --quiet --prefix "$folder/$name" --override-channels --channel conda-forge \
        "${packages[@]}" >/dev/null || failed+=("$name")
done
if [ "${#failed[@]}" -gt 0 ]; then
    echo "Could not install: ${failed[*]}" >&2
    exit 1
fi
