#!/usr/bin/env bash
# Holds the Windows command, under Wine, to what the Linux command prints, byte for byte.
# usage: windows_command.sh LINUX_COMMAND WINDOWS_COMMAND
set -euo pipefail
linux=$1 windows=$2
data=$(cd "$(dirname "$0")/../../data" && pwd)
scratch=$(mktemp -d)
trap '(($? == 0)) || cat "$scratch/said"; rm -rf "$scratch"' EXIT
cd "$scratch"

# same WHAT INPUT ARGUMENT...: both succeed on the input, through a pipe, and print the same.
same() {
    echo "$1"
    "$linux" "${@:3}" < <(cat "$2") >expected 2>said
    wine "$windows" "${@:3}" < <(cat "$2") 2>said | cat >printed
    [[ -s expected ]]
    cmp expected printed
}

# refused MESSAGE ARGUMENT...
refused() {
    echo "Refused: ${*:2}"
    if wine "$windows" "${@:2}" 2>said | cat >printed; then return 1; fi
    grep -qF "$1" said
}

cp "$data/traces/stealth.jsonl" "$data/tables/market.csv" .
for trace in "$data"/traces/*.jsonl; do same "A replay of ${trace##*/}" "$trace" replay - --details; done

# In UTF-16, К has the byte 0x1A, and ਍ has those of CR and LF.
sed 's/Ada/К਍/' market.csv | iconv -f UTF-8 -t UTF-16 >wide.csv
same "Standard input is binary" wide.csv import -
sed 's/Björn/東京/' market.csv | iconv -f UTF-8 -t SHIFT_JIS -c >japanese.csv
same "An encoding that needs ICU's data" /dev/null import japanese.csv --encoding Shift_JIS
sed '1s/tick,id,x/ＴＩＣＫ,ＩＤ,ｘ/' market.csv >full-width.csv
same "Headings that need Unicode's tables" /dev/null import full-width.csv

cp stealth.jsonl 東京-é.jsonl
same "A file's name may be in any script" /dev/null replay 東京-é.jsonl

echo "A second recording keeps the first"
for _ in 1 2; do wine "$windows" run moba --scale 0.02 --ticks 3 --record запись.jsonl | cat >printed; done
"$linux" run moba --scale 0.02 --ticks 3 --record linux.jsonl >expected
cmp linux.jsonl запись.jsonl
cmp linux.jsonl запись.1.jsonl

echo "A compressed recording replays as the plain one does"
wine "$windows" run moba --scale 0.02 --ticks 3 --record запись.jsonl.zst | cat >printed
"$linux" replay linux.jsonl >expected
wine "$windows" replay запись.jsonl.zst | cmp expected -

echo "A page replaces a page"
for _ in 1 2; do wine "$windows" view moba --scale 0.02 --ticks 3 --output страница.html | cat >printed; done
grep -q '</html>' страница.html

refused "is not a page" view moba --ticks 1 --output 東京-é.jsonl
refused "would replace its own input" view 東京-é.jsonl --force --output ./東京-é.jsonl
refused "would replace the scene or trace" run 東京-é.jsonl --record ./東京-é.jsonl
cmp 東京-é.jsonl stealth.jsonl
mkdir папка
refused "is a directory" replay папка

echo "A piped trace is copied to the folder for temporary files"
wine "$windows" tune - --seconds 0.1 < <(cat stealth.jsonl) 2>said | cat >printed
# Wine itself reads TMPDIR, so it is set inside.
cp "$windows" purview.exe
windows=cmd.exe refused "cannot keep a copy in absent" /c 'set TMPDIR=absent&& purview.exe tune -' < <(cat stealth.jsonl)
