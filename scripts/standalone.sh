# shellcheck shell=bash
# Builds dependencies from Debian's source packages, as static libraries for `platform`: linux-x64 or win-x64.
# build/standalone holds their sources, and for each platform a folder with their usr/ in root/.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

standalone=$root/build/standalone
sources=$standalone/sources
platform=

# once STAMP KEY COMMAND...: runs the command, unless it last succeeded with the same key.
once() {
    [[ ! -f $1 || $(<"$1") != "$2" ]] || return 0
    rm -f "$1"
    "${@:3}"
    echo "$2" >"$1"
}

# Shows the command's output only if it fails.
logged() { "$@" >"$standalone/log" 2>&1 </dev/null || fail "$(tail -n 40 "$standalone/log")"$'\n'"This failed: $*"; }

# apt gets lists of its own, so the system gains no source entries. It unpacks the package with Debian's patches.
download_source() {
    local state=$standalone/apt
    local apt=(apt-get -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=-
        -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state" -o APT::Sandbox::User="$(id -un)")
    echo "Downloading the source of $1" >&2
    rm -rf "$state/download" "${sources:?}/$1"
    mkdir -p "$state/lists/partial" "$state/download" "$sources"
    apt-cache madison "$1" | awk -F '|' '{ split($3, at, " "); sub("/[^/]*$", " &", at[2]); sub(" /", " ", at[2])
        print "deb-src", at[1], at[2] }' | sort -u >"$state/sources.list"
    [[ -s $state/sources.list ]] || fail "apt knows no archive that has $1. As root, run: apt-get update"
    logged "${apt[@]}" --no-list-cleanup update
    (cd "$state/download" && logged "${apt[@]}" source "$1")
    mv "$state"/download/*/ "$sources/$1"
}

version_of() { dpkg-query --show --showformat='${source:Version}' "$1"; }

# get_source PACKAGE: leaves the source of an installed package in $sources/PACKAGE.
get_source() { once "$sources/$1.stamp" "$(version_of "$1")" download_source "$1"; }

install_dependency() {
    local tree=$standalone/$platform/$1
    echo "Building $1 for $platform (at $SECONDS s)" >&2
    rm -rf "$tree"
    logged cmake -S "$2" -B "$tree" -G Ninja --toolchain "$root/cmake/$platform.cmake" -DBUILD_SHARED_LIBS=OFF \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DCMAKE_INSTALL_LIBDIR=lib \
        -DCMAKE_INSTALL_PREFIX="$standalone/$platform/root/usr" "${@:3}"
    logged cmake --build "$tree" --parallel "$jobs" --target install
    rm -rf "$tree"
}

# dependency PACKAGE FOLDER OPTION...: builds the CMake project in FOLDER, again only if its version or options change.
dependency() {
    once "$standalone/$platform/$1.stamp" "$(version_of "$1") ${*:3} $(cksum <"$2/CMakeLists.txt")" install_dependency "$@"
}

# headers PACKAGE...: copies libraries that have only headers, because /usr/include also holds this system's libc.
headers() {
    mkdir -p "$standalone/$platform/root"
    dpkg-query --listfiles "$@" | grep -E '^/usr/(include/|share/(.*/)?cmake/)' | grep -v ^/usr/share/doc/ |
        tar --create --no-recursion --absolute-names --files-from=- --transform='s,^/,,' |
        tar --extract --no-same-owner --directory="$standalone/$platform/root"
}

# Debian's static libstdc++ needs Debian's glibc, so the whole compiler comes from conda-forge.
install_linux_compiler() {
    local folder=$standalone/linux-x64/compiler
    command -v micromamba >/dev/null || fail "The Linux library needs micromamba on the PATH, to install: $*"
    rm -rf "$folder"
    logged micromamba create --yes --prefix "$folder" --override-channels --channel conda-forge "$@"
    # This file would write the compiler's folder into the search path of all that it links.
    rm -f "$folder"/lib/gcc/*/*/specs
}

# prepare PLATFORM: the compiler, and what the library needs.
prepare() {
    platform=$1
    mkdir -p "$standalone/$platform"
    need ninja-build dpkg-dev
    if [[ $platform == win-x64 ]]; then
        need g++-mingw-w64-x86-64-posix
    else
        local compiler=(gxx_impl_linux-64=12 sysroot_linux-64=2.28)
        once "$standalone/$platform/compiler.stamp" "${compiler[*]}" install_linux_compiler "${compiler[@]}"
    fi
    get_source libtbb-dev
    get_source libhwy-dev
    # It must export nothing, and neither bind to a host's allocator nor load a profiler.
    dependency libtbb-dev "$sources/libtbb-dev" -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBBMALLOC_BUILD=OFF \
        -DCMAKE_CXX_FLAGS="-Ddllexport= -D__TBB_WEAK_SYMBOLS_PRESENT=0 -U__TBB_USE_ITT_NOTIFY"
    dependency libhwy-dev "$sources/libhwy-dev" -DBUILD_TESTING=OFF -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF
    headers libeigen3-dev libnanoflann-dev
}

# build_standalone TARGET [OPTION...]: sets `tree` to the platform's build of Purview. The options configure it.
build_standalone() {
    tree=$standalone/$platform/purview
    echo "Building $1 for $platform (at $SECONDS s)" >&2
    configure "$platform" "${@:2}"
    cmake --build "$tree" --parallel "$jobs" --target "$1" 2>&1 | show_progress >&2
}

# Sets up `wine`, with a drive of its own under build/. Its server is stopped when the script ends.
start_wine() {
    need wine wine64
    # Without the overrides it would offer to download Mono and Gecko, and wait in a debugger after a crash.
    export WINEPREFIX=$standalone/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe,winemenubuilder.exe='
    export LC_ALL=C.UTF-8
    mkdir -p "$WINEPREFIX"
    trap 'wineserver --kill || true' EXIT
    # Its services would otherwise start with a test, and hold that test's output open.
    wineserver --persistent </dev/null &>/dev/null || true
    logged wine wineboot
}
