# shellcheck shell=bash
# What the C# scripts share. Run `dotnet` in $sources, where global.json picks an SDK of version 8: later ones would
# fetch .NET Standard from a package feed.

# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

sources=$root/bindings/csharp
output=$root/build/csharp

export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_CLI_HOME=$output/home
mkdir -p "$DOTNET_CLI_HOME"

# from_conda PACKAGE PREFIX
from_conda() {
    command -v micromamba >/dev/null || fail "This needs micromamba, to install $1 with."
    echo "Installing $1 from conda-forge into $2" >&2
    micromamba create --yes --quiet --prefix "$2" --override-channels --channel conda-forge "$1" >&2
}

find_dotnet() {
    (cd "$sources" && dotnet --version) &>/dev/null && return
    local prefix=$root/build/dotnet
    [[ -x $prefix/lib/dotnet/dotnet ]] || from_conda dotnet-sdk=8 "$prefix"
    export DOTNET_ROOT=$prefix/lib/dotnet PATH=$prefix/lib/dotnet:$PATH
}

# Sets `mono`. Debian's will not do: its ReadOnlySpan does not have the signatures of .NET Standard 2.1.
find_mono() {
    mono=$root/build/mono/bin/mono
    [[ -x $mono ]] || from_conda mono=6.12 "$root/build/mono"
}

wrapper_version() { (cd "$sources" && dotnet msbuild Purview -getProperty:Version); }

expect_quickstart() {
    [[ $1 == $'player 1: spawn 10\nplayer 1: spawn 20\nplayer 1: despawn 20' ]] || fail "The quick start printed: $1"
}
