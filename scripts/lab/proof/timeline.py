"""Draws the trials one below the other, on one scale of time: the tool's phases, and who answered each part's requests."""
from collections import Counter, defaultdict
from collections.abc import Iterator
from html import escape

from witness.tally import PARTS, Span

from .trial import Trial

WIDTH, LEFT, RIGHT, TOP = 960, 88, 20, 48
TITLE, PHASES, LANE, GAP = 22, 18, 16, 2
PANEL = TITLE + PHASES + GAP + len(PARTS) * (LANE + GAP) + 14
BAR_SECONDS = 0.5
CHARACTER = 6.4
INK, FAINT, BAND, OUTAGE = "#1f2328", "#59636e", "#e6e9ed", "#b4bcc6"
COLOURS = {"member1": "#a9cdf0", "member2": "#4f8fd1", "member3": "#7cc4a4", "failed": "#d1242f", "lost": "#24292f"}
TWO_WRITERS, PAUSE = "#f0a000", "#6639ba"
LEGEND = {
    "answered by member1": COLOURS["member1"],
    "by member2": COLOURS["member2"],
    "by member3": COLOURS["member3"],
    "failed": COLOURS["failed"],
    "lost": COLOURS["lost"],
    "two writers": TWO_WRITERS,
    "pause": PAUSE,
    "power cut": OUTAGE,
}


def text(x: float, y: float, words: str, more: str = "", colour: str = INK) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" fill="{colour}" {more}>{escape(words)}</text>'


def rect(x: float, y: float, width: float, height: float, paint: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" {paint}/>'


class Panel:
    def __init__(self, trial: Trial, top: float, scale: float, lost: set) -> None:
        self.trial, self.top, self.scale, self.lost = trial, top, scale, lost

    def shapes(self) -> Iterator[str]:
        yield from self._title()
        yield from self._phases()
        for part in PARTS:
            yield text(LEFT - 8, self._lane(part) + LANE - 4, part, 'text-anchor="end"', FAINT)
            yield from self._bars(part)
        for pause in self.trial.pauses:
            yield self._across(pause.span, self._lane(pause.part), LANE, f'fill="none" stroke="{PAUSE}" stroke-width="1.5"')
        for store, span in self.trial.two_writers:
            yield self._across(span, self._lane(store), LANE, f'fill="none" stroke="{TWO_WRITERS}" stroke-width="2.5"')

    def _title(self) -> Iterator[str]:
        result = self.trial.result()
        figures = (
            f"{result['failed']} of {result['requests']} requests failed, {result['failedOutsidePauses']} outside the pauses;"
            f" {result['lost']} of {result['acknowledged']} writes lost"
        )
        yield text(LEFT, self.top + 15, f"{self.trial.tool} {self.trial.scenario}", 'font-weight="bold" font-size="13"')
        yield text(LEFT + 180, self.top + 15, figures, colour=FAINT)

    def _phases(self) -> Iterator[str]:
        y = self.top + TITLE
        phases = [phase for run in self.trial.runs for phase in run.phases()]
        for name, span in phases:
            yield self._across(span, y, PHASES, f'fill="{BAND}" stroke="white"')
        for outage in self.trial.outages:
            yield self._across(outage.span, y, PHASES, f'fill="{OUTAGE}" stroke="white"')
        for name, span in phases:
            room = WIDTH if len(phases) == 1 else span.seconds * self.scale
            fitting = (label for label in (name, name.split()[0]) if len(label) * CHARACTER < room)
            yield text(self._x(span.start) + 3, y + PHASES - 5, next(fitting, ""))

    def _bars(self, part: str) -> Iterator[str]:
        """Each bar is divided among the requests that were sent in its time. One failure is enough to show."""
        seen, bars, outlines = self.trial.observation, defaultdict(Counter), defaultdict(list)
        for request in seen.requests:
            if request.part == part:
                outcome = "failed" if request.failure else "lost" if request in self.lost else request.member
                bars[int((min(request.span.start, seen.span.end) - seen.span.start) / BAR_SECONDS)][outcome] += 1
        width = BAR_SECONDS * self.scale
        for index, counts in bars.items():
            bottom = float(self._lane(part) + LANE)
            for outcome in filter(counts.get, COLOURS):
                height = LANE * counts[outcome] / counts.total()
                drawn = max(height, 3) if outcome == "failed" else height
                outlines[outcome].append(
                    f"M{LEFT + index * width:.1f} {bottom - height:.1f}h{width + 0.1:.1f}v{drawn:.1f}h{-width - 0.1:.1f}z"
                )
                bottom -= height
        for outcome in filter(outlines.get, COLOURS):
            yield f'<path fill="{COLOURS[outcome]}" d="{"".join(outlines[outcome])}"/>'

    def _across(self, span: Span, y: float, height: float, paint: str) -> str:
        return rect(self._x(span.start), y, max(span.seconds * self.scale, 1), height, paint)

    def _x(self, moment: float) -> float:
        return LEFT + (moment - self.trial.observation.span.start) * self.scale

    def _lane(self, part: str) -> float:
        return self.top + TITLE + PHASES + GAP + PARTS.index(part) * (LANE + GAP)


def legend() -> Iterator[str]:
    x = float(LEFT)
    for name, colour in LEGEND.items():
        yield rect(x, 18, 12, 12, f'fill="{colour}"')
        yield text(x + 17, 28, name)
        x += 34 + len(name) * CHARACTER


def axis(y: float, seconds: float, scale: float) -> Iterator[str]:
    yield rect(LEFT, y, seconds * scale, 1, f'fill="{FAINT}"')
    for second in range(0, int(seconds) + 1, 10 * (1 + int(seconds // 150))):
        yield rect(LEFT + second * scale, y, 1, 5, f'fill="{FAINT}"')
        yield text(LEFT + second * scale, y + 17, f"{second} s", 'text-anchor="middle"', FAINT)


def timeline(trials: list[Trial]) -> str:
    """The trials with kills are so long that they would squeeze the others."""
    trials = [trial for trial in trials if not trial.killed_in] or trials
    seconds = max(trial.observation.span.seconds for trial in trials)
    scale, bottom = (WIDTH - LEFT - RIGHT) / seconds, TOP + len(trials) * PANEL
    lost = {write for trial in trials for write in trial.lost}
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 30}" viewBox="0 0 {WIDTH} {bottom + 30}"'
            ' font-family="Helvetica, Arial, sans-serif" font-size="11">',
            "<title>The shop's requests, failures and lost writes through each scenario</title>",
            rect(0, 0, WIDTH, bottom + 30, 'fill="white"'),
            *legend(),
            *(shape for i, trial in enumerate(trials) for shape in Panel(trial, TOP + i * PANEL, scale, lost).shapes()),
            *axis(bottom, seconds, scale),
            "</svg>\n",
        ]
    )
