# shellcheck shell=bash
# What the scripts share: installing packages, and building a preset. Both talk on standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

# The Debian packages of each job, beyond the library's own.
# shellcheck disable=SC2034
{
    command_packages=(libcli11-dev libicu-dev libre2-dev libtinyobjloader-dev libzstd-dev nlohmann-json3-dev zlib1g-dev)
    zone_packages=(libnats-dev nats-server)
    test_packages=("${command_packages[@]}" "${zone_packages[@]}" catch2 libenet-dev python3)
    sanitizer_packages=(ninja-build clang-19 libclang-rt-19-dev llvm-19 libbenchmark-dev libembree-dev)
    lint_packages=(git clang-format-19 clang-tidy-19 clang-tools-19 pkg-config shellcheck flake8 mypy)
    package_packages=("${command_packages[@]}" ninja-build git pkg-config dpkg-dev file)
}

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
configure() { cmake -S "$root" --preset "$@" --log-level=WARNING -DCMAKE_TARGET_MESSAGES=OFF --no-warn-unused-cli >/dev/null; }

# Turns the lines of make or Ninja into a percentage: one line on a terminal, and one for each tenth elsewhere.
# Warnings and errors pass through.
show_progress() {
    local line percent shown=-1 make='^\[ *([0-9]+)%\]' ninja='^\[([0-9]+)/([0-9]+)\]'
    while IFS= read -r line; do
        if [[ $line =~ $make ]]; then
            percent=${BASH_REMATCH[1]}
        elif [[ $line =~ $ninja ]]; then
            percent=$((100 * BASH_REMATCH[1] / BASH_REMATCH[2]))
        else
            [[ $line == "ninja: no work to do." ]] || echo "$line"
            continue
        fi
        if [[ -t 1 ]]; then
            printf 'Building: %d%% (%d s)\r' "$percent" "$SECONDS"
        elif ((percent / 10 != shown)); then
            echo "Building: $percent% ($SECONDS s)"
        fi
        shown=$((percent / 10))
    done
    [[ ! -t 1 ]] || printf '\033[K'
}

# build PRESET [OPTION...]: configures, and builds the preset's targets. The options go to `cmake --build`.
build() {
    configure "$1"
    (cd "$root" && cmake --build --preset "$@" --parallel "$jobs" 2>&1) | show_progress >&2
}

# Sets `tree` to a build of the optimized libraries and the command: build/package, or a built one in PURVIEW_TREE.
# shellcheck disable=SC2034
build_release_tree() {
    tree=$(cd "$root" && realpath -m "${PURVIEW_TREE:-build/package}")
    [[ -n ${PURVIEW_TREE:-} ]] || build package
}

# files PATTERN...: the tracked files that match, and new ones that are not ignored, each ending in NUL.
files() { git -C "$root" ls-files -z --cached --others --exclude-standard -- "$@"; }

fail() {
    echo "$*" >&2
    exit 1
}

# choose_parts "NAME..." ARGUMENT...: sets `parts` to the arguments, or without any to all the names.
choose_parts() {
    local known=$1 part
    shift
    for part in "$@"; do
        [[ " $known " == *" $part "* ]] || fail "usage: $0 [PART...], where a part is one of: $known"
    done
    read -ra parts <<<"${*:-$known}"
}

# Calls check_PART for each of `parts`.
run_parts() {
    local part
    for part in "${parts[@]}"; do
        echo "-- $part (at $SECONDS s)"
        "check_${part//-/_}"
    done
    echo "Passed: ${parts[*]}"
}
