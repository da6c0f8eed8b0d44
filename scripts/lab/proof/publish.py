"""python3 -m proof.publish DIR...: puts the runs' figures into docs/proof.md and the README, and the first one's picture beside them."""
import json
import re
import shutil
import sys
import textwrap
from pathlib import Path

from .fleet import ROOT
from .table import table

FIGURES = re.compile(r"(?<=<!-- scripts/prove --publish writes from here -->\n).*(?=<!-- to here -->)", re.DOTALL)
HEADLINE = re.compile(r"^- \[A real shop\]\(docs/proof\.md\).*\n(  .*\n)*", re.MULTILINE)


def figures(results: list[dict]) -> str:
    rates = [result["rate"] for result in results]
    cores = results[0]["cores"]
    setting = f"Each row is one run on a whole Karmada and {cores} cores, at {min(rates):.0f} or more requests a second."
    return f"\n{table(results)}\n\n{setting}\n\n"


def headline(results: list[dict]) -> str:
    def share(part: str, whole: str, tool: str, *scenarios: str) -> str:
        chosen = [result for result in results if result["tool"] == tool and result["scenario"] in scenarios]
        return f"{sum(result[part] for result in chosen):,} of {sum(result[whole] for result in chosen):,}"

    moves = ("fedctl", "drain", "restore", "roll")
    chosen = [result for result in results if result["tool"] == moves[0] and result["scenario"] in moves[1:]]
    longest = max(pause["seconds"] for result in chosen for pause in result["pauses"])
    lost_by_taint = sum(result["lost"] for result in results if result["tool"] == "karmadactl")
    words = (
        "[A real shop](docs/proof.md) with its database and uploads went through a drain, a restore and a roll that cut each"
        f" member's power, on a whole Karmada. {share('lost', 'acknowledged', *moves)} writes were lost, and"
        f" {share('failedOutsidePauses', 'requests', *moves)} requests failed outside the pauses for copying data. Those lasted"
        f" up to {longest:.0f} s, and failed {sum(result['failed'] for result in chosen):,} requests to that data. A NoExecute taint by karmadactl failed"
        f" {share('failed', 'requests', 'karmadactl', 'drain')} requests, and lost {lost_by_taint:,} writes, since it"
        " moves no data."
    )
    return textwrap.fill(words, 120, initial_indent="- ", subsequent_indent="  ") + "\n"


def rewritten(page: Path, place: re.Pattern[str], words: str) -> str:
    text, found = place.subn(lambda _: words, page.read_text())
    if found != 1:
        sys.exit(f"error: {page} must have one place that matches {place.pattern}")
    return text


def results_of(run: Path) -> list[dict]:
    if not all((run / name).is_file() for name in ("results.json", "timeline.svg")):
        sys.exit(f"error: {run} holds no run. Make one with: scripts/prove {run}")
    results = json.loads((run / "results.json").read_text())
    if any(result["unmet"] or result["controlPlane"] != "karmada" for result in results):
        sys.exit(f"error: an expectation failed in {run}, or it had no whole Karmada, so the docs would not be true of it")
    return results


def publish(runs: list[Path]) -> None:
    """Of a scenario that several runs have, the first counts."""
    rows: dict[tuple[str, str], dict] = {}
    for result in (result for run in runs for result in results_of(run)):
        rows.setdefault((result["tool"], result["scenario"]), result)
    results = sorted(rows.values(), key=lambda result: result["tool"])
    if not {("karmadactl", "drain"), ("fedctl", "drain"), ("fedctl", "roll")} <= rows.keys():
        sys.exit("error: the drain, the roll or karmadactl is missing. Run those rounds too.")
    changes = [(ROOT / "docs/proof.md", FIGURES, figures(results)), (ROOT / "README.md", HEADLINE, headline(results))]
    for page, text in [(page, rewritten(page, place, words)) for page, place, words in changes]:
        page.write_text(text)
    shutil.copy(runs[0] / "timeline.svg", ROOT / "docs/proof.svg")


if __name__ == "__main__":
    publish([Path(run) for run in sys.argv[1:]])
