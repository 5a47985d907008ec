"""Rewrites the list of runs that tier 2 fuses, from the counts of some programs.

    python3 perf/choose_runs.py target/release/heddle [PYPERFORMANCE_BENCHMARKS]

Each program has the same weight, but for the twins of a workload, which share it.
A run scores the share of the program's dispatches that it would save.
"""

import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

PERF = Path(__file__).resolve().parent
TABLE = PERF.parent / "src/isa/table/runs.rs"
KEPT = 480
# These cases enter or leave a frame, so nothing can follow them in a run.
LAST_ONLY = (
    "Call",
    "Return",
    "Yield",
    "Finish",
    "MakeGenerator",
    "Send",
    "Jump",
    "Next_s_Generator",
    "GetAttr_s_Getter",
    "Capture",
    "Abort",
    "LeavePrompt",
)
INLINE_CALLS = (
    "_Len",
    "_AppendScalar",
    "_Record",
    "_Convert",
    "_Pop",
    "_Append",
    "_DictGet",
    "_IsInstance",
    "_HasInstance",
    "_Sqrt",
    "_Abs",
    "_Min",
    "_Max",
    "_Ord",
    "_Range",
    "_Type",
)


def can_continue(variant: str) -> bool:
    return not variant.startswith(LAST_ONLY) or variant.endswith(INLINE_CALLS)


def shares(heddle: str, program: Path, arguments: list[str]) -> Counter[str]:
    command = [heddle, "dis", "--runs", program.name, *arguments]
    environment = {**os.environ, "PYTHONPATH": str(PERF / "pyperf")}
    output = subprocess.run(command, cwd=program.parent, env=environment, capture_output=True, text=True, check=False)
    counts: Counter[str] = Counter()
    for line in output.stdout.splitlines():
        if line.startswith("run "):
            _, count, run = line.split(" ", 2)
            counts[run] += int(count)
    total = sum(count for run, count in counts.items() if " " not in run)
    return Counter({run: count * 10**9 // total for run, count in counts.items() if " " in run})


def main(heddle: str, benchmarks: str | None = None) -> None:
    programs = [(program, []) for program in sorted((PERF / "workloads").iterdir()) if program.suffix != ".out"]
    if benchmarks:
        for entry in json.loads((PERF / "pyperformance.json").read_text())["programs"]:
            programs.append((Path(benchmarks, entry["file"]), [*entry.get("arguments", []), "--loops", "1"]))
    scores: Counter[str] = Counter()
    for program, arguments in programs:
        twins = sum(other.with_suffix("") == program.with_suffix("") for other, _ in programs)
        for run, share in shares(str(Path(heddle).resolve()), program, arguments).items():
            scores[run] += share // twins
    runs = [run for run, _ in scores.most_common() if all(map(can_continue, run.split()[:-1]))]
    head = TABLE.read_text().split("= &[")[0]
    TABLE.write_text(head + "= &[\n" + "".join(f'    "{run}",\n' for run in sorted(runs[:KEPT])) + "];\n")


main(*sys.argv[1:])
