#!/bin/sh
# Runs the lobby program as its users do: one process hosts on a free port of loopback, and another joins it.
set -eu
lobby=$1
logs=$(mktemp -d)
host='' guest=''
trap 'kill $host $guest 2>/dev/null || true; head -n 5 "$logs"/*; rm -r "$logs"' EXIT

# await PROCESS LOG PATTERN
await() {
    until grep -qs "$3" "$logs/$2"; do
        kill -0 "$1"
        sleep 0.05
    done
}

"$lobby" host 127.0.0.1 0 >"$logs/host" &
host=$!
await $host host '^listening on 127.0.0.1:[0-9][0-9]*$'
"$lobby" join 127.0.0.1 "$(sed 's/.*://' "$logs/host")" >"$logs/guest" &
guest=$!
await $guest guest '^spawn 301$'

kill $guest
wait $guest
guest=''
kill $host
wait $host
host=''
grep -q '^sent [1-9][0-9]* bytes; sending everything would have taken [1-9]' "$logs/host"
"$lobby" host 127.0.0.1 70000 2>&1 | grep -q 'the port "70000" is not a number from 0 to 65535'
