#!/usr/bin/env bash
# Usage: fuzz_files.sh BUILD SECONDS JOBS [NAME...]   Fuzzes each kind of file for that long, from samples of our own.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
build=$(realpath "$1")
seconds=$2
jobs=$3
shift 3

mkdir -p "$build/fuzz/files/samples"
cd "$build/fuzz/files/samples"
cp "$root/tests/fuzz/every_key.toml" in.toml
cp "$root/game/firefighter/levels/03_gas_leak.txt" in.levels
cp "$root/game/sprites/art.txt" in.art
cp in.art in.code
cp "$root/game/firefighter/help.md" in.help
cp "$root/tests/vectors/own/ini.json" in.json
cp "$root/tests/vectors/own/cases.in" in.in
cp "$root/tests/vectors/own/cases.expected" in.expected
printf '10:SPACE 50-90:P+Q # turn\n0x10-20h:joy_fire,7:Break\n' >in.keys
printf ' org 0x8000\nlives db 3\nstart ld a,(lives)\n ret\n end start\n' >program.asm
"$build/zxasm" program.asm -o in.tap --sym=in.sym
echo ' halt' | "$build/zxasm" - -o program.rom
cp in.sym program.sym
printf 'program = "program.rom"\nframes = 1\n' >short.toml
"$build/zxsim" test short.toml --out . >/dev/null
"$build/zxsim" run program.asm --until start --save-szx in.szx >/dev/null
tapeconv in.tap in.tzx
snapconv in.szx in.z80 2>/dev/null
snapconv in.szx in.sna 2>/dev/null
[ $# -gt 0 ] || set -- in.* results.json

fuzz() {
  local folder=../${1#in.}
  mkdir -p "$folder/corpus"
  cp in.* program.* "$folder"
  cp "$1" "$folder/corpus/sample"
  cd "$folder"
  if ! ZX_FUZZ_FILE=$1 ../../files_fuzz -max_total_time="$seconds" -timeout=10 -detect_leaks=0 corpus >log 2>&1; then
    echo "$1: FAILED; see $PWD/log"
    return 1
  fi
  echo "$1: $(tail -n 1 log)"
}
export -f fuzz
export seconds
printf '%s\n' "$@" | xargs -P "$jobs" -n 1 bash -c 'fuzz "$@"' fuzz
