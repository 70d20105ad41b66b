#!/bin/bash
# Usage: scripts/install-packages.sh GROUP...
# Installs the Debian packages that the groups (see packages_of) still lack, after saying which they are.
# Where it cannot install, it names them. SKIP_PACKAGES=1 leaves the machine alone.
set -euo pipefail

packages_of() {
    case $1 in
    build) echo gcc make libc6-dev pkgconf ocl-icd-opencl-dev libclang-19-dev libclang-common-19-dev libsqlite3-dev \
        libglib2.0-dev libjansson-dev zlib1g-dev afl++ ;;
    run) echo pocl-opencl-icd mesa-opencl-icd oclgrind ;;
    sid) echo bubblewrap debian-archive-keyring ;;
    test) echo libcmocka-dev ;;
    # Apart from the rest because Debian starts the server that it installs. Without it one test is skipped.
    ssh) echo openssh-client openssh-server ;;
    pages) echo chromium libxml2-utils ;; # to test the campaign's page and JUnit file
    python) echo python3-pyopencl ;;    # to test `capture` on a script
    readers) echo libclang-rt-14-dev ;;
    bench) echo jq ;;
    lint) echo clang-format clang-tidy shellcheck ;;
    *)
        echo "unknown group '$1': the groups are build, run, sid, test, ssh, pages, python, readers, bench and lint" >&2
        return 2
        ;;
    esac
}

wanted=()
for group in "${@:?name a group: build, run, sid, test, ssh, pages, python, readers, bench or lint}"; do
    listed=$(packages_of "$group")
    read -ra names <<<"$listed"
    wanted+=("${names[@]}")
done
[ -z "${SKIP_PACKAGES:-}" ] || exit 0

if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "This system has no apt. If a step below fails, install its equivalents of: ${wanted[*]}" >&2
    exit 0
fi

installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null || true)
missing=()
for package in "${wanted[@]}"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
done
[ "${#missing[@]}" -gt 0 ] || exit 0

as_root=()
if [ "$(id -u)" -ne 0 ]; then
    as_root=(sudo)
    if ! command -v sudo >/dev/null || { [ ! -t 0 ] && ! sudo -n true 2>/dev/null; }; then
        echo "These packages are missing. As root, run: apt-get install ${missing[*]}" >&2
        echo "(SKIP_PACKAGES=1 goes on without them.)" >&2
        exit 1
    fi
fi

echo "Installing missing packages: ${missing[*]}" >&2
apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
"${apt[@]}" update || echo "apt-get update failed; trying the lists at hand" >&2
if ! "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null; then
    echo "Could not install: ${missing[*]}. Install them or their equivalents, then go on with SKIP_PACKAGES=1." >&2
    exit 1
fi
