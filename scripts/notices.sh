# shellcheck shell=bash disable=SC2154
# The licence notices of what is linked into the standalone binaries, taken from the packages that were used.

# notice TITLE: prints standard input under a heading.
notice() {
    local text
    text=$(cat)
    [[ -n $text ]] || fail "No licence notice was found for $1"
    printf '\n%s\n%s\n\n%s\n' "$(printf '=%.0s' {1..80})" "$1" "$text"
}

upstream_version() { dpkg-query --show --showformat='${source:Upstream-Version}' "$1" | sed 's/+.*//'; }

# package_notice NAME PACKAGE [FILE...]: Debian's statement of the package's copyright, and then the files.
package_notice() { cat "/usr/share/doc/$2/copyright" "${@:3}" | notice "$1 $(upstream_version "$2")"; }

library_notices() {
    need mingw-w64-common
    echo "Purview's binaries contain the following software. These notices must be shipped with them."
    echo "Eigen is unchanged, and its source is at https://eigen.tuxfamily.org."
    package_notice oneTBB libtbb-dev "$sources/libtbb-dev/third-party-programs.txt"
    package_notice Highway libhwy-dev
    package_notice Eigen libeigen3-dev
    package_notice nanoflann libnanoflann-dev
    notice "The Apache License, of oneTBB and Highway" </usr/share/common-licenses/Apache-2.0
    sed -n '/^GCC RUNTIME LIBRARY EXCEPTION/,/^requirements of the license of GCC/p' \
        /usr/share/doc/libstdc++6/copyright |
        notice "GCC's libstdc++ and libgcc: under the GNU GPL, version 3, with this exception"
    package_notice "On Windows only: the runtime of MinGW-w64" mingw-w64-common
    awk '/^#/ { exit } 1' /usr/share/mingw-w64/include/pthread.h | notice "On Windows only: winpthreads"
}

command_notices() {
    library_notices
    package_notice CLI11 libcli11-dev
    notice "ICU $(upstream_version libicu-dev)" <"$sources/libicu-dev/LICENSE"
    package_notice nlohmann/json nlohmann-json3-dev
    package_notice RE2 libre2-dev
    package_notice tinyobjloader libtinyobjloader-dev
    package_notice zlib libz-mingw-w64-dev
    notice "Zstandard $(upstream_version libzstd-dev)" <"$sources/libzstd-dev/LICENSE"
}
