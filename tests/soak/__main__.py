"""Soak an embedded and a scaled-out casino, and then show that the soak catches two sabotages."""

import argparse
import sys

from tests.soak.run import soak

RESUME_SECONDS = 5
RUNS = {
    "embedded": {"scaled_out": False, "faults": 40, "seamless_rounds": 10_000},
    "scaled-out": {"scaled_out": True, "faults": 64, "seamless_rounds": 10_000},
    "no-lock": {"scaled_out": True, "faults": 10, "sabotage": "no-lock", "only": ["drop_connections"]},
    "early-answer": {"scaled_out": False, "faults": 4, "sabotage": "early-answer", "only": ["kill_the_server"]},
}


def passes(name, seed):
    print(f"{name}:", flush=True)
    outcome = soak(seed=seed, **RUNS[name])
    print(f"  {outcome.rounds:,} rounds, {outcome.seamless_rounds:,} more from a partner's wallet, and")
    print(f"  {outcome.table_moves:,} moves at tables. Refusals: {dict(outcome.refusals)}")
    for fault, count in sorted(outcome.faults.items()):
        print(f"  {count:3} x {fault:18} play was back within {outcome.slowest_return[fault]:.1f} s")
    print(f"  {len(outcome.wrong)} things were wrong", *outcome.wrong[:1], *outcome.wrong[1:][-3:], sep="\n    ")
    if "sabotage" in RUNS[name]:
        return bool(outcome.wrong)
    return not outcome.wrong and max(outcome.slowest_return.values()) <= RESUME_SECONDS


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--run", action="append", choices=RUNS)
parser.add_argument("--seed", type=int, default=1)
options = parser.parse_args()
if failed := [name for name in options.run or RUNS if not passes(name, options.seed)]:
    sys.exit(f"Failed: {', '.join(failed)}")
