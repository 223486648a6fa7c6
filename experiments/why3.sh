#!/usr/bin/env bash
# Plica, Z3 and cvc5 through Why3, with split_vc and 1 s of CPU time a goal, on the programs of why3/test.
#
#     experiments/why3.sh [-m MODEL | -b BUDGET] [-n N] EXAMPLES OUTPUT_DIRECTORY
#
# EXAMPLES is Debian's /usr/share/doc/why3-examples/examples. why3, plica, z3 and cvc5 are on the PATH.
# Without MODEL, it first learns for BUDGET (default 30m) from the programs of why3/train.
# With -n, it uses only every Nth source file of each split, starting with the first.
set -euo pipefail
model='' budget=30m stride=1
while getopts m:b:n: option; do
    case $option in
    m) model=$(realpath -e "$OPTARG") ;;
    b) budget=$OPTARG ;;
    n) stride=$OPTARG ;;
    *) exit 2 ;;
    esac
done
shift $((OPTIND - 1))
examples=$(realpath -e "${1:?missing EXAMPLES}")
splits=$(realpath "$(dirname "$0")/../docs/splits")
hash why3 plica z3 cvc5
mkdir -p "${2:?missing OUTPUT_DIRECTORY}"
cd "$2"

# The names of split $1 are FILE--GOAL or DIRECTORY--FILE--GOAL.
list_sources() {
    sed 's/\(.*\)--.*/\1.mlw/; s,--,/,' "$splits/why3-$1.txt" | LC_ALL=C sort -u |
        awk -v stride="$stride" '(NR - 1) % stride == 0'
}

# Runs Why3 on the source file $1. Its exit status 2 means that a goal is unproved.
run_why3() {
    why3 prove --config /dev/null --extra-config plica.conf --extra-config peers.conf \
        -L "$(dirname "$examples/$1")" -a split_vc "${@:2}" "$examples/$1" || (($? == 2))
}

plica why3 . >/dev/null
# Why3 1.5.1 has no driver for cvc5. The commands have no %t, so Why3 alone limits their CPU time.
printf 'prelude "(set-logic ALL)"\nimport "%s/drivers/cvc4_16.gen"\n' "$(why3 --print-datadir)" >cvc5.drv
printf '[prover]\nname = "%s"\nversion = "1"\ndriver = "%s"\ncommand = "%s %%f"\n\n' \
    Z3 z3_471 'z3 -smt2 sat.random_seed=42 nlsat.randomize=false smt.random_seed=42' \
    cvc5 ./cvc5.drv cvc5 >peers.conf

if [ -z "$model" ]; then
    model=$PWD/why3.plica
    for source_path in $(list_sources train); do
        mkdir -p "goals/$source_path"
        run_why3 "$source_path" -D ./plica.drv -o "goals/$source_path"
    done
    plica learn goals --out "$model" --budget "$budget"
fi

# Prints 1 for each goal of the test programs that prover $2 proves, and else 0. The log is $1.log.
prove_goals() {
    for source_path in $(list_sources test); do
        run_why3 "$source_path" -t 1 -m 1000 -P "$2"
    done 2>&1 | tee "$1.log" | awk '/^Prover result is:/ { print $4 == "Valid" }'
}
PLICA_MODEL=$model prove_goals learned Plica >learned.txt
PLICA_MODEL='' prove_goals no-model Plica >no-model.txt
prove_goals z3 Z3 >z3.txt
prove_goals cvc5 cvc5 >cvc5.txt
paste z3.txt cvc5.txt | awk '{ print $1 || $2 }' >z3-or-cvc5.txt
for name in learned no-model z3 cvc5 z3-or-cvc5; do
    awk -v name="$name" '{ count += $1 } END { print name ": " count " of " NR " goals" }' "$name.txt"
done
