# shellcheck shell=bash disable=SC2154
# Holds another build of the command to the deltas that GCC's gives on this CPU. It needs scripts/common.sh.

# digests COMMAND...: the digest of a short, small run of each shipped scene.
digests() {
    local scene
    for scene in data/scenes/*.json; do
        echo -n "$scene "
        "$@" run "$scene" --scale 0.02 --ticks 12 --threads 2 --json | grep -oE '"digest": ?"[^"]+"' ||
            fail "$* gave no digest for $scene"
    done
}

# expect_digests FOLDER COMMAND...: keeps the command's in build/FOLDER.
expect_digests() {
    build_release_tree
    digests "$tree/purview" >"$tree/digests.txt"
    digests "${@:2}" >"build/$1/digests.txt"
    diff "$tree/digests.txt" "build/$1/digests.txt" || fail "The digests of build/$1 differ"
    echo "The digests of $(wc -l <"build/$1/digests.txt") scenes are equal"
}
