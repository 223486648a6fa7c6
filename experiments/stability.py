#!/usr/bin/env python3
"""Counts the SMT-LIB goals whose result changes under shuffled assertions and renamed symbols.

    experiments/stability.py why3/test/* --prover 'z3 {}' --prover 'plica prove {} --time 0'

A variant has the goal's declarations in their order, and then all its assertions in a random order.
Each run is limited in CPU time, so other load matters little.
"""

import argparse
import random
import re
import resource
import shlex
import string
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

TOKEN = re.compile(r';[^\r\n]*|"(?:[^"]|"")*"|\|[^|]*\||[()]|[^\s()";|]+')
HEADER_COMMANDS = {"set-logic", "set-info", "set-option"}
NAMING_COMMANDS = {"declare-sort", "declare-const", "declare-fun", "define-fun"}
BINDERS = {"forall", "exists", "let"}
MAX_ADDRESS_SPACE_BYTES = 2 << 30

Command = list[str]


def parse_commands(text: str) -> list[Command]:
    """The tokens of each command, without comments and `check-sat`."""
    commands: list[Command] = []
    depth = 0
    for token in TOKEN.findall(text):
        if token.startswith(";"):
            continue
        if depth == 0:
            commands.append([])
        commands[-1].append(token)
        depth += (token == "(") - (token == ")")
    return [command for command in commands if command[1] != "check-sat"]


def find_list_heads(tokens: Command, start: int) -> Iterator[tuple[int, str]]:
    """The depth and the first symbol of each list within the list at index `start`."""
    depth = 0
    for index in range(start, len(tokens)):
        depth += (tokens[index] == "(") - (tokens[index] == ")")
        if depth == 0:
            return
        if tokens[index] == "(" and tokens[index + 1] not in ("(", ")"):
            yield depth, tokens[index + 1]


def find_variables(tokens: Command, start: int) -> Iterator[str]:
    """The variables of the binding list at index `start`."""
    return (name for depth, name in find_list_heads(tokens, start) if depth == 2)


def find_declared_names(command: Command) -> Iterator[str]:
    """The sorts, functions and variables that `command` introduces."""
    name = command[1]
    if name in NAMING_COMMANDS:
        yield command[2]
    elif name == "declare-datatypes" and "par" not in command:
        # Sorts, constructors and selectors are at depths 3, 4 and 5.
        heads = find_list_heads(command, 0)
        yield from (head for depth, head in heads if 3 <= depth <= 5)
    elif name != "assert" and name not in HEADER_COMMANDS:
        raise ValueError(f"unsupported command: {' '.join(command[1:4])}")
    if name == "define-fun":
        yield from find_variables(command, 3)
    for index, token in enumerate(command):
        if token in BINDERS:
            yield from find_variables(command, index + 1)


def create_variant(
    commands: list[Command], seed: str, keeps_order: bool, keeps_names: bool
) -> str:
    rng = random.Random(seed)
    if not keeps_order:
        assertions = [command for command in commands if command[1] == "assert"]
        rng.shuffle(assertions)
        declarations = [command for command in commands if command[1] != "assert"]
        commands = declarations + assertions
    new_names: dict[str, str] = {}
    for command in commands:
        for name in find_declared_names(command):
            if not keeps_names and name not in new_names:
                new_name = "".join(rng.choices(string.ascii_lowercase, k=12))
                new_names[name] = new_name
                new_names.setdefault(f"is-{name}", f"is-{new_name}")
    lines = (
        " ".join(
            command
            if command[1] in HEADER_COMMANDS
            else [new_names.get(token, token) for token in command]
        )
        for command in commands
    )
    return "\n".join(lines) + "\n(check-sat)\n"


def run_prover(template: str, path: Path, cpu_seconds: int) -> list[str]:
    """The lines that the prover prints within `cpu_seconds`."""

    def set_limits() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_ADDRESS_SPACE_BYTES,) * 2)

    arguments = [word.replace("{}", str(path)) for word in shlex.split(template)]
    process = subprocess.run(
        arguments, capture_output=True, text=True, preexec_fn=set_limits, check=False
    )
    return process.stdout.splitlines()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("goals", nargs="+", type=Path, help="SMT-LIB files")
    parser.add_argument(
        "--prover", action="append", required=True, help="a command, {} for the file"
    )
    parser.add_argument("--variants", type=int, default=5, help="variants per goal")
    parser.add_argument("--time", type=int, default=1, help="CPU seconds per run")
    parser.add_argument("--keep-order", action="store_true", help="do not shuffle")
    parser.add_argument("--keep-names", action="store_true", help="do not rename")
    return parser.parse_args()


def measure_prover(template: str, options: argparse.Namespace, path: Path) -> None:
    """Prints each goal's result and a summary. Each variant is written to `path`."""
    proved_counts: list[int] = []
    error_count = 0
    for goal in options.goals:
        commands = parse_commands(goal.read_text())
        proved_count = 0
        for index in range(options.variants):
            seed = f"{goal.name} {index}"
            path.write_text(
                create_variant(commands, seed, options.keep_order, options.keep_names)
            )
            lines = run_prover(template, path, options.time)
            proved_count += "unsat" in lines
            error_count += any(line.startswith("(error") for line in lines)
        proved_counts.append(proved_count)
        print(f"  {proved_count} of {options.variants}: {goal.name}", flush=True)
    unstable_count = sum(0 < count < options.variants for count in proved_counts)
    print(
        f"{template}: {unstable_count} of {len(proved_counts)} goals are unstable, "
        f"{sum(proved_counts) / options.variants:.1f} are proved on average, "
        f"and {error_count} runs print an error"
    )


def main() -> None:
    options = parse_arguments()
    with tempfile.TemporaryDirectory() as directory:
        for template in options.prover:
            measure_prover(template, options, Path(directory, "variant.smt2"))


if __name__ == "__main__":
    main()
