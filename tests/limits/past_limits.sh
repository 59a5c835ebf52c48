#!/usr/bin/env bash
# [PURVIEW=PATH] [SANITIZED=1] past_limits.sh [PART...]
# Gives the command input past each limit of docs/limits.md, under a cap on memory, and checks its exit status and
# its one line of complaint. The part `huge` has the counts that take gigabytes to reach.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"

purview=${PURVIEW:-$root/build/release/purview}
choose_parts "traces engine scenes tables flags control page huge" "$@"
cap_megabytes=256

capped() (
    # A command that reads endless input for ever is stopped, too.
    ulimit -c 0 -t 200
    if [[ ${SANITIZED:-0} == 1 ]]; then
        # A sanitizer reserves terabytes of address space, so it must watch the resident size itself.
        export ASAN_OPTIONS=hard_rss_limit_mb=$cap_megabytes:quarantine_size_mb=8
        export TSAN_OPTIONS=hard_rss_limit_mb=$cap_megabytes
    else
        ulimit -v $((cap_megabytes * 1024))
    fi
    exec "$purview" "$@"
)

# says STATUS TEXT ARGUMENT...: the command, reading this function's input, must end so and say one line with TEXT.
says() {
    local status=0 said
    said=$(capped "${@:3}" 2>&1 >/dev/null) || status=$?
    echo "purview ${*:3}: status $status: ${said:0:400}"
    [[ $status == "$1" && $said == "purview: "*"$2"* && $said != *$'\n'* && ${#said} -lt 400 ]] ||
        fail "Expected status $1, and one line with: $2"
}

endless() { yes "$1" | tr -d '\n'; }
# repeat COUNT TEXT [SEPARATOR]: each & in the text counts up from 1.
repeat() { seq "$1" | sed "s/.*/$2/" | paste -sd "${3:-\\0}" | tr -d '\n'; }
lines() { seq "$1" | sed "s/.*/$2/"; }

triangle='[[0,0],[1,0],[0,1]]'
polygon() { echo "[$(seq "$1" | awk '{ print "[" $1 "," $1 * $1 "]" }' | paste -sd ,)]"; }
nested_rule() { echo "$(repeat "$1" '{"type":"not","rule":'){\"type\":\"never\"}$(repeat "$1" '}')"; }

check_traces() {
    local long_line="<stdin>:1: the line is longer than the limit of 16777216 bytes"
    says 2 "$long_line" replay - < <(endless '{"op":"tick"}')
    says 2 "$long_line" replay - </dev/zero
    says 2 "$long_line" tune - </dev/zero
    says 2 "$long_line" view - -o - </dev/zero
    says 2 "nested deeper than the limit of 64" replay - <<<"{\"op\":$(repeat 200000 '[')"
    says 2 "more than the limit of 1000000 values" replay - <<<"{\"ids\":[$(repeat 1000000 0 ,)]}"
    says 2 "limit of 16 numbers that no double can hold" replay - <<<"{\"ids\":[$(repeat 17 1e999 ,)]}"
}

# refuses TEXT CALLS: in a replay, the engine refuses one of the calls, and goes on.
refuses() { says 0 "$1" replay - --threads 1 <<<'{"op":"spawn","id":0}'$'\n'"$2"; }
rule_set() { echo "{\"op\":\"rule_set\",\"name\":\"a\",\"rules\":[$1],\"tiers\":[${2:-}]}"; }
reach() { echo "{\"op\":\"set_reach\",\"id\":0,\"network\":${2:-0},\"levels\":[$1]}"; }

check_engine() {
    refuses "limit of 4096 objects in a chain" \
        "$(seq 4096 | awk '{ print "{\"op\":\"spawn\",\"id\":" $1 ",\"parent\":" $1 - 1 "}" }')"
    refuses "limit of 1024 identities in an object" "$(lines 1024 '{"op":"spawn_component","id":&,"object":0}')"
    refuses "limit of 65000 rule sets" "$(lines 65001 '{"op":"rule_set","name":"&","rules":[]}')"
    refuses "limit of 256 rules" "$(rule_set "$(repeat 257 '{"type":"never"}' ,)")"
    refuses "limit of 16 levels of rules" "$(rule_set "$(nested_rule 16)")"
    refuses "limit of 7 tiers" "$(rule_set "" "$(repeat 8 '{"distance":&}' ,)")"
    refuses "limit of 256 volumes" \
        "{\"op\":\"set_volumes\",\"id\":0,\"volumes\":[$(repeat 257 '{"sphere":{"radius":1}}' ,)]}"
    refuses "limit of 16 reach networks" "$(lines 17 "$(reach "$triangle" '&')")"
    refuses "limit of 32 levels" "$(reach "$(repeat 33 "$triangle" ,)")"
    refuses "corners, past the limit of 1024" "$(reach "$(polygon 1025)")"
    refuses "corners, past the limit of 1024" "$(reach "$(polygon 40000)")"
    refuses "1e12" '{"op":"move","id":0,"position":[2e12,0,0]}'
    refuses "0 to 31" '{"op":"set_layer","id":0,"layer":32}'
    refuses "0 to 1024" '{"op":"set_range_scale","id":0,"scale":1025}'
    refuses "limit of 1024 threads" '{"op":"configure","threads":1025}'
}

# scene POPULATIONS [KEYS [PLAYERS]]
scene() {
    echo '{"format":"purview-scene","version":1,"world":{"extent":1e6},'
    echo "\"players\":{\"count\":${3:-1}},${2:+$2,}\"populations\":{$1}}"
}
bad_scene() { says 2 "$1" run - --threads 1 <<<"$(scene "${@:2}")"; }
mobs() { echo "\"mobs\":{\"count\":$1${2:+,$2}}"; }

check_scenes() {
    says 2 "longer than the limit of 16777216 bytes" run - </dev/zero
    says 2 "longer than a scene's limit of 4194304 bytes" run - < <(yes '// a comment that goes on, and on, and on')
    says 2 "nested deeper than the limit of 64" run - < <(lines 200000 '[')
    bad_scene "to 30000000, not 5000000000" "$(mobs 5000000000)"
    bad_scene "to 4000000, not 3000000000" "" "" 3000000000
    bad_scene "at least 4294967295 identities are more than the limit of 30000000" \
        '"units":{"per_player":1000000}' "" 1000000
    bad_scene "identities are more than the limit of 30000000" "$(mobs 1000000)" '"spaces":{"count":1000000}'
    bad_scene "viewpoints are more than the limit of 30000000" '"eyes":{"per_player":99,"viewpoints":true}' "" 1000000
    bad_scene "clusters are more than the limit of 30000000" "" \
        "\"clusters\":{$(repeat 2 '"&":{"count":20000000,"radius":1}' ,)}"
    bad_scene "to 4000000, not 4000001" "" '"spaces":{"count":4000001}'
    bad_scene "groups of one kind are more than the limit of 4000000" "" \
        '"spaces":{"count":3000},"groups":{"teams":{"count":3000}}'
    bad_scene "to 100000000, not 100000001" "" '"ticks":100000001'
    bad_scene "limit of 256 populations" "$(repeat 257 '"&":{"count":1}' ,)"
    bad_scene "limit of 16 components" "$(mobs 1 "\"components\":[$(repeat 17 '{}' ,)]")"
    bad_scene "limit of 16 kinds of group" "" "\"groups\":{$(repeat 17 '"&":{}' ,)}"
    bad_scene "limit of 16 kinds of query" "" "\"queries\":[$(repeat 17 '{}' ,)]"
    bad_scene "to 10000, not 10001" "$(mobs 1 '"lists":{"whitelist":10001}')"
    bad_scene "list entries are more than the limit of 100000000" "$(mobs 1000000 '"lists":{"whitelist":5000}')"
    bad_scene "to 1e+09, not 2e9" "$(mobs 1 '"movement":{"speed":2e9}')"
    bad_scene "limit of 16 levels of rules" "" "\"rule_sets\":{\"a\":{\"rules\":[$(nested_rule 16)]}}"
    bad_scene "corners, past the limit of 1024" "$(mobs 1 "\"reach\":[{\"levels\":[$(polygon 1025)]}]")"
    bad_scene "volumes and corners are more than the limit of 100000000" \
        "$(mobs 5000000 "\"reach\":[{\"levels\":[$(polygon 1000)]}]")"
}

check_tables() {
    says 2 "longer than the limit of 16777216 bytes" import - < <(endless 1,2,3)
    says 2 "longer than the limit of 1,048,576 bytes" import - < <(echo id,x,y && repeat 200000 123456)
    says 2 "not closed within the limit of 100 lines" import - < <(printf 'id,x,y\n1,2,3\n"' && yes 1,2,3)
    says 2 "more than the limit of 16,384 columns" import - <<<"id,x,y,$(repeat 16382 'c&' ,)"
    says 2 "a name within the limit of 1,024 bytes" import - <<<$'id,x,y\n'"$(repeat 1025 a),1,2"
    says 2 "within the limit of 1,000 lines and 4,194,304 bytes" import - < <(yes "no header")
    says 2 "within the limit of 1,000 lines and 4,194,304 bytes" import - < <(yes "# $(repeat 10000 abcdefgh)")
    says 2 "a number within 1e+12" import - <<<$'id,x,y\n1,2e12,0'
}

check_flags() {
    says 2 "to 1024, not" run towns --threads 1025
    says 2 "to 1e+06, not" run towns --scale 1e7
    says 2 "are more than the limit of" run towns --scale 1000000
    says 2 "to 100000000, not" run towns --ticks 100000001
    says 2 "to 500, not" view towns -o - --size 501
    says 2 "to 1000000000000, not" view towns -o - --to 1000000000001
}

# The checks must fail where the cap, the status or the message is not kept to.
check_control() {
    local verdict
    verdict=$(bad_scene "" "$(mobs 30000000)" 2>&1) && fail "A scene of gigabytes was taken for refused: $verdict"
    [[ $verdict =~ (out.of.memory|hard\ rss\ limit) ]] || fail "The cap did not stop a scene of gigabytes: $verdict"
    (refuses "" "$(reach "$(polygon 1024)")") && fail "A polygon at the limit was taken for refused"
    (says 2 "limit" replay - <<<'{"op":"tock"}') && fail "Another fault was taken for a limit"
    echo "Each failed, as it should"
}

# Each constant of limits.hpp has a row with its value.
check_page() {
    local name value count=0
    while read -r name value; do
        grep -F "\`$name\`" "$root/docs/limits.md" | tr -d , | grep -qF "| $value |" ||
            fail "docs/limits.md has no row that gives $name as $value"
        count=$((count + 1))
    done < <(sed -nE "s/'//g; s/^inline constexpr \S+ (\w+) = (.*);/\1 \2/p" "$root/include/purview/limits.hpp")
    ((count > 0)) || fail "limits.hpp was not understood"
}

check_huge() {
    local cap_megabytes=8192 ids
    ids=$(repeat 10000 '&' ,)
    says 2 "more than the limit of 30000000 ids" replay - < <(yes "{\"op\":\"part\",\"ids\":[$ids]}")
    says 2 "more than the limit of 30000000 ids" replay - \
        < <(rule_set '{"type":"custom"}' && lines 9999 "{\"op\":\"answers\",\"rule_set\":\"a\",\"player\":&,\"no\":[$ids]}")
    says 0 "limit of 4000000 players" replay - --threads 1 < <(lines 4000001 '{"op":"add_player","player":&}')
    says 2 "more than the limit of 4,000,000 owners" import - < <(echo id,x,y,owner && lines 4000001 '&,0,0,&')
    says 2 "more than the limit of 30,000,000 ids" import - < <(echo id,x,y && lines 30000001 '&,0,0')
    says 2 "longer than the limit of 200,000,000 lines" import - < <(printf 'id,x,y\n1,2,3\n' && yes '')
}

run_parts
