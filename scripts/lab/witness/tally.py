"""What the witness saw, and what follows from it. Times are seconds on the monotonic clock."""
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations, pairwise

STORES = ("orders", "uploads")
PARTS = ("catalogue", *STORES)


@dataclass(frozen=True, order=True)
class Span:
    start: float
    end: float

    @property
    def seconds(self) -> float:
        return self.end - self.start

    def overlaps(self, other: "Span") -> bool:
        return self.start <= other.end and other.start <= self.end


@dataclass(frozen=True)
class Request:
    part: str
    span: Span  # from sending it to its reply, or to giving up
    failure: str = ""
    number: int = 0  # of a write
    member: str = ""  # that answered
    writer: str = ""  # the process that acknowledged a write


@dataclass(frozen=True)
class Observation:
    span: Span
    requests: tuple[Request, ...]  # through the load balancer
    canaries: tuple[Request, ...] = ()  # writes straight to each member, which only show who would take one

    @property
    def rate(self) -> float:
        return len(self.requests) / self.span.seconds

    @property
    def failed(self) -> list[Request]:
        return [request for request in self.requests if request.failure]

    @property
    def acknowledged(self) -> list[Request]:
        return [request for request in self.requests if request.part in STORES and not request.failure]

    def failed_outside(self, pauses: Mapping[str, Iterable[Span]]) -> list[Request]:
        """A store's pause excuses the requests to that store that were under way in it. Nothing excuses the catalogue."""
        return [
            each for each in self.failed if each.part not in STORES or not any(map(each.span.overlaps, pauses.get(each.part, ())))
        ]

    def longest_gap(self, part: str) -> float:
        """The longest time in which that part gave no good reply."""
        replies = [request.span.end for request in self.requests if request.part == part and not request.failure]
        return max(later - earlier for earlier, later in pairwise(sorted([self.span.start, self.span.end, *replies])))

    def two_writers(self, store: str) -> list[Span]:
        """The times in which two processes both took writes for that store.

        A write happens somewhere between its request and its reply. So a process is only known to have been a writer from its
        first reply to its last request, and a slow reply from one that has since stopped is no overlap.
        """
        writes = defaultdict(list)
        for request in self.requests + self.canaries:
            if request.part == store and not request.failure:
                writes[request.writer].append(request.span)
        reigns = [(min(span.end for span in spans), max(span.start for span in spans)) for spans in writes.values()]
        return sorted(
            Span(*sorted((max(first, other_first), min(last, other_last))))
            for (first, last), (other_first, other_last) in combinations(reigns, 2)
            if first < other_last and other_first < last
        )
