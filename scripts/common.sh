# shellcheck shell=bash
# What the scripts share: installing packages, and building a preset. Both talk on standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

# need PACKAGE...: installs whichever of these, and of the library's own needs, Debian or Ubuntu lacks.
# On other systems it names them.
need() {
    local wanted=(g++ cmake make libtbb-dev libeigen3-dev libnanoflann-dev libhwy-dev "$@")
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu, so nothing is installed. The build needs the equivalents of: ${wanted[*]}" >&2
        return
    fi

    local package missing=()
    for package in "${wanted[@]}"; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}

install_packages() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    echo "Installing missing packages with apt-get: $*" >&2
    # One unreachable source fails the update, though the others may have all that is needed.
    "${apt[@]}" update </dev/null >&2 || true
    if ! "${apt[@]}" install --yes --no-install-recommends "$@" </dev/null >&2; then
        echo "They could not be installed. As root, run: apt-get install $*" >&2
        exit 1
    fi
}

# configure PRESET [OPTION...]: prepares build/PRESET.
configure() { cmake -S "$root" --preset "$@" --log-level=WARNING -DCMAKE_TARGET_MESSAGES=OFF >/dev/null; }

# build PRESET [OPTION...]: configures, and builds the preset's targets.
build() {
    configure "$@"
    (cd "$root" && cmake --build --preset "$1" --parallel "$jobs" >&2)
}

# files PATTERN...: the tracked files that match, and new ones that are not ignored, each ending in NUL.
files() { git -C "$root" ls-files -z --cached --others --exclude-standard -- "$@"; }

fail() {
    echo "$*" >&2
    exit 1
}
