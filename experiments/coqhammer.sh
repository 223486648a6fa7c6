#!/usr/bin/env bash
# CoqHammer with Plica as its only prover, on lemmas that need facts of Coq's standard library.
#
#     experiments/coqhammer.sh WORK [vampire|eprover]
#
# Needs Debian's coq and libcoq-hammer, and plica on the PATH. WORK gets Coq's log and the problems.
set -euo pipefail
link=${2:-vampire}
mkdir -p "$1" && cd "$1"
plica links "$link" "$link" >/dev/null
# CoqHammer uses every prover whose version probe succeeds, so installed ones are hidden.
mkdir -p hidden
for prover in cvc4 eprover vampire z3_tptp; do
    ln -sf /bin/false "hidden/$prover"
done

statements=(
    'forall (A : Type) (l m : list A), length (rev (l ++ m)) = length l + length m'
    'forall (A : Type) (l m : list A), rev (rev l ++ rev m) = m ++ l'
    'forall (A B : Type) (f : A -> B) (l : list A), length (map f (rev l)) = length l'
    'forall (A : Type) (x : A) (l m : list A), In x l -> In x (rev (m ++ l))'
    'forall (A : Type) (l m : list A), rev l = rev m -> l = m'
    'forall (A : Type) (l : list A), length (rev l) = 0 -> l = nil'
    'forall (A : Type) (l m : list A), NoDup (l ++ m) -> NoDup (rev (l ++ m))'
    'forall (A : Type) (l m : list A), Permutation (l ++ m) (rev (m ++ l))'
    'forall (A : Type) (l m : list A), Permutation l m -> length (rev l) = length m'
    'forall (A : Type) (x : A) (n : nat), length (rev (repeat x n)) = n'
    'forall (A : Type) (n : nat) (l : list A), length (firstn n l) + length (skipn n l) = length l'
    'forall a b : nat, Nat.gcd a b = Nat.gcd b (Nat.gcd a a)'
    'forall a b c : nat, Nat.divide a b -> Nat.divide (Nat.gcd c a) b'
    'forall a b : nat, Nat.lcm a b = Nat.lcm (Nat.lcm b b) a'
    'forall a b : nat, a ^ (b + 1) = a ^ b * a'
    'forall a : nat, Nat.sqrt (Nat.sqrt (a * a)) <= a'
    'forall a b : nat, a <= b -> Nat.log2 (Nat.sqrt a) <= Nat.log2 (Nat.sqrt b)'
    'forall a b : nat, Nat.lxor (Nat.lxor a b) b = a'
    'forall a b : nat, Nat.even (a + b) = Nat.even (b + a * 1)'
    'forall a b : nat, b <> 0 -> a mod b <= b'
    'forall a b : nat, Nat.land (Nat.lor a b) (Nat.lor b a) = Nat.lor a b'
    'forall a b : nat, a <= b -> 0 < fact a /\ fact a <= fact b'
    'forall (A : Type) (l m : list A), Permutation l m -> NoDup l -> NoDup (rev m)'
    'forall n : nat, length (rev (seq 0 n)) = n'
)

{
    echo 'From Hammer Require Import Hammer. Require Import Arith List Permutation.'
    # Without the limit of 0, CoqHammer's own tactics run before any prover.
    echo 'Set Hammer SAutoLimit 0. Set Hammer GSMode 3. Set Hammer ReconstrLimit 15.'
    # The result of the version probes lasts only for the first lemma.
    echo "Unset Hammer CVC4. Unset Hammer Z3. Unset Hammer Eprover. Unset Hammer Vampire. Set Hammer ${link^}."
    for index in "${!statements[@]}"; do
        echo "Lemma lemma_$index : ${statements[index]}."
        echo "Proof. intros. hammer. Qed. Abort All. Print Assumptions lemma_$index."
    done
} >lemmas.v

# coqtop continues after a failed proof. Debian's plugin searches the PATH for its own htimeout.
PLICA_COLLECT=$PWD/goals PATH=$PWD/$link:$PWD/hidden:/usr/libexec/coq-hammer:$PATH \
    coqtop -quiet <lemmas.v >"$link.log" 2>&1
echo "$(grep -c 'Reconstructing the proof' "$link.log" || true) of ${#statements[@]} proved through $link"
echo "$(grep -c 'Closed under the global context' "$link.log" || true) of ${#statements[@]} reconstructed and accepted by Coq"
