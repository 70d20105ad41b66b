#!/bin/bash
# Usage: scripts/install-sid.sh FOLDER
# Unpacks Debian sid's Mesa, Clang and Intel GPU compiler into FOLDER/root, and lists them in FOLDER/targets.ini.
# apt runs with a state folder of its own and only downloads, so the system stays as it is. A later run updates them.
set -euo pipefail

die() {
    echo "$*" >&2
    exit 1
}

command -v apt-get >/dev/null || die "The sid drivers are fetched with apt, which this system lacks."
command -v bwrap >/dev/null || die "The sid drivers run under bubblewrap: install it, and try again."
bwrap --dev-bind / / true || die "The sid drivers run under bubblewrap, which this system does not let you use."

# shellcheck disable=SC2016 # apt expands it
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
# Before its first update, apt knows its sources only by their addresses.
# shellcheck disable=SC2016
[ -n "$mirror" ] || mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | sed -n '\,/debian/$,{p;q}')
[ -n "$mirror" ] || die "The sid drivers come from the Debian mirror in apt's sources, and those name none."
keyring=/usr/share/keyrings/debian-archive-keyring.gpg
[ -r $keyring ] || die "Packages from sid are verified with $keyring: install debian-archive-keyring."

mkdir -p "${1:?name a folder}"
cd "$1"
[ -d apt ] || [ -z "$(ls -A)" ] || die "$PWD holds something else than the sid drivers; move it away."
mkdir -p apt/lists/partial apt/cache/archives/partial apt/none
exec 9<apt
flock 9
: >apt/status
echo "deb [signed-by=$keyring] $mirror sid main" >apt/sources.list
printf '#clear %s;\n' APT::Update::Pre-Invoke APT::Update::Post-Invoke APT::Update::Post-Invoke-Success >apt/no-hooks
private=(-c "$PWD/apt/no-hooks" -o "Dir::Etc::SourceList=$PWD/apt/sources.list" -o "Dir::Etc::SourceParts=$PWD/apt/none"
    -o "Dir::Etc::Preferences=/dev/null" -o "Dir::Etc::PreferencesParts=$PWD/apt/none" -o APT::Default-Release=
    -o "Dir::State=$PWD/apt" -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::State::status=$PWD/apt/status"
    -o "Dir::Cache=$PWD/apt/cache" -o "APT::Sandbox::User=$(id -un)" -o Acquire::Languages=none -o Debug::NoLocking=1)

newest() { apt-cache "${private[@]}" pkgnames "$1" | grep -xE "$1[0-9]+" | sort -V | tail -n 1; }
version_of() { apt-cache "${private[@]}" show --no-all-versions "$1" | sed -n 's/^Version: \([0-9]*:\)\{0,1\}//p'; }

echo "Installing Debian sid's drivers in $PWD"
apt-get "${private[@]}" -qq -o APT::Update::Error-Mode=any update || die "Could not read sid's list of packages."
clang=$(newest clang-)
device_libs=$(newest rocm-device-libs-)
packages=(mesa-opencl-icd mesa-vulkan-drivers mesa-drm-shim "$clang" "$device_libs" spirv-tools dash coreutils)
[ "$(uname -m)" != x86_64 ] || packages+=(intel-ocloc "$(newest libigc)" "$(newest libigdfcl)")

# The names of the files, which hold the versions, tell whether anything has changed.
files_of() { apt-get "${private[@]}" -qq -o Dir::Cache::Archives="$PWD/apt/none" --print-uris "$@" | cut -d ' ' -f 2; }
files=$(files_of install --no-install-recommends "${packages[@]}") || die "sid cannot install ${packages[*]} today."
libclc=$(grep -m 1 -oE '^libclc-[0-9]+' <<<"$files")
# With libclc 22, rusticl cannot link fma(). The two conflict, so 21 is fetched apart, and unpacked over it.
replacement=
if [ "$libclc" = libclc-22 ] && replacement=$(files_of download libclc-21 2>/dev/null); then
    libclc='libclc-21'
    files+=$'\n'$replacement
fi

if [ -d root ] && [ "$files" = "$(cat root/packages 2>/dev/null)" ]; then
    echo "They are up to date."
else
    apt-get "${private[@]}" -qq install -y --download-only --no-install-recommends "${packages[@]}" ||
        die "Could not download the packages."
    [ -z "$replacement" ] || (cd apt/cache/archives && apt-get "${private[@]}" -qq download "$libclc")
    rm -rf root.new root.old
    mkdir -p root.new/usr/host
    while read -r file; do dpkg-deb --extract "apt/cache/archives/$file" root.new; done <<<"$files"
    echo "$files" >root.new/packages
    [ ! -d root ] || mv root root.old
    mv root.new root
    rm -rf root.old apt/cache/archives/*.deb apt/cache/*.bin
fi

cat >enter <<'EOF'
#!/bin/sh
# Usage: enter PROGRAM [ARG]...   Runs a program with sid's /usr in place of the system's, which is then /usr/host.
root=$(dirname "$(realpath "$0")")/root
program=$1
shift
case $program in /usr/*) program=/usr/host${program#/usr} ;; esac
exec bwrap --dev-bind / / --ro-bind "$root/usr" /usr --ro-bind /usr /usr/host --ro-bind /dev/null /etc/ld.so.cache \
    --setenv PATH /usr/bin --setenv OCL_ICD_VENDORS "$root/etc/OpenCL/vendors/" --unsetenv OCL_ICD_FILENAMES \
    -- "$program" "$@"
EOF
chmod +x enter

inside() { (cd root && compgen -G "$1" | sed -n '1s|^|/|p'); }
mesa="Debian sid's Mesa $(version_of mesa-opencl-icd) with libclc $(version_of "$libclc")"
{
    cat <<EOF
[spirv]
clang=$clang
validator=spirv-val
version=$(version_of "$clang")

[rusticl-sid]
icd=libRusticlOpenCL.so.1
packages=$mesa
environment=RUSTICL_ENABLE=llvmpipe

[zink-sid]
icd=libRusticlOpenCL.so.1
packages=$mesa
environment=RUSTICL_ENABLE=llvmpipe;GALLIUM_DRIVER=zink;LIBGL_ALWAYS_SOFTWARE=true;VK_DRIVER_FILES=$(inside 'usr/share/vulkan/icd.d/lvp_icd*.json')

[radeonsi-sid]
icd=libRusticlOpenCL.so.1
packages=$mesa
environment=RUSTICL_ENABLE=radeonsi;LD_PRELOAD=libamdgpu_noop_drm_shim.so;AMDGPU_GPU_ID=navi31;AMD_DEBUG=useaco;ACO_DEBUG=validateir,validatera
software=true
compile-only=true

[amdgpu-sid]
command=$clang -x cl -c -O2 --target=amdgcn-amd-amdhsa -mcpu=gfx1100 --rocm-device-lib-path=$(inside 'usr/lib/llvm-*/lib/clang/*/amdgcn/bitcode') -mllvm -verify-machineinstrs -fno-crash-diagnostics {options} {in} -o {out}
version=$(version_of "$clang")
EOF
    if ocloc=$(inside 'usr/bin/ocloc*') && [ -n "$ocloc" ]; then
        cat <<EOF

[igc-sid]
command=${ocloc##*/} compile -device bmg -file {in} -options '{options} ' -out_dir {out}
version=$(version_of "$(newest libigc)")
EOF
    fi
} >targets.ini
echo "Installed: $(sed -n 's/^\[\(.*-sid\)\]$/\1/p' targets.ini | xargs), and $clang for --route spirv."
