"""The entries of results.json as a table, which is also Markdown."""
from collections.abc import Callable

COLUMNS: dict[str, Callable[[dict], object]] = {
    "Scenario": lambda result: result["scenario"],
    "Tool": lambda result: result["tool"],
    "Kills": lambda result: len(result["killedIn"]),
    "Requests": lambda result: result["requests"],
    "Failed": lambda result: result["failed"],
    "Of them, catalogue": lambda result: result["failedByPart"]["catalogue"],
    "Outside pauses": lambda result: result["failedOutsidePauses"],
    "Longest gap": lambda result: f"{max(result['longestGapSeconds'].values()):.1f} s",
    "Writes": lambda result: result["acknowledged"],
    "Lost": lambda result: result["lost"],
    "Two writers": lambda result: f"{result['twoWritersSeconds']:.1f} s" if result["twoWriters"] else "never",
    "Load": lambda result: result["load"],
}
LEFT_ALIGNED = 2


def table(results: list[dict]) -> str:
    rows = [list(COLUMNS), *([str(cell(result)) for cell in COLUMNS.values()] for result in results)]
    widths = [max(map(len, column)) for column in zip(*rows)]
    rows.insert(1, ["-" * (width - 1) + ("-" if i < LEFT_ALIGNED else ":") for i, width in enumerate(widths)])
    aligns = [str.ljust] * LEFT_ALIGNED + [str.rjust] * (len(widths) - LEFT_ALIGNED)
    return "\n".join(
        "| " + " | ".join(align(cell, width) for align, cell, width in zip(aligns, row, widths)) + " |" for row in rows
    )
