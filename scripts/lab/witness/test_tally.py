import unittest

from .tally import Observation, Request, Span


def seen(*requests: Request, canaries: tuple[Request, ...] = ()) -> Observation:
    return Observation(Span(0, 10), requests, canaries)


def good(part: str, start: float, end: float, writer: str = "a") -> Request:
    return Request(part, Span(start, end), writer=writer)


def bad(part: str, start: float, end: float) -> Request:
    return Request(part, Span(start, end), "HTTP 502")


class Counts(unittest.TestCase):
    def test_only_writes_with_a_good_reply_are_acknowledged(self) -> None:
        order, upload, refused = good("orders", 1, 2), good("uploads", 1, 2), bad("orders", 2, 3)
        observation = seen(good("catalogue", 0, 1), order, upload, refused)
        self.assertEqual(observation.acknowledged, [order, upload])
        self.assertEqual(observation.failed, [refused])

    def test_canaries_count_as_neither_requests_nor_writes(self) -> None:
        observation = seen(good("catalogue", 0, 1), canaries=(good("orders", 1, 2), bad("orders", 1, 2)))
        self.assertEqual((observation.rate, observation.failed, observation.acknowledged), (0.1, [], []))

    def test_a_pause_excuses_only_a_store_s_requests_that_touch_it(self) -> None:
        for request, excused in [
            (bad("orders", 4.5, 4.6), True),
            (bad("uploads", 3, 4.1), True),
            (bad("orders", 5.9, 8), True),
            (bad("orders", 3, 3.9), False),
            (bad("orders", 6.1, 7), False),
            (bad("catalogue", 4.5, 4.6), False),
        ]:
            with self.subTest(request):
                self.assertEqual(
                    seen(request).failed_outside({"orders": [Span(4, 6)], "uploads": [Span(4, 6)], "catalogue": [Span(4, 6)]}),
                    [] if excused else [request],
                )

    def test_a_pause_excuses_no_other_store(self) -> None:
        request = bad("uploads", 4.5, 4.6)
        self.assertEqual(seen(request).failed_outside({"orders": [Span(4, 6)]}), [request])


class LongestGap(unittest.TestCase):
    def test_it_runs_between_good_replies_or_to_an_end_of_the_observation(self) -> None:
        for name, replies, gap in [
            ("in the middle", [1, 2, 8, 9], 6),
            ("replies out of order", [8, 1, 9, 2], 6),
            ("at the start", [7, 9], 7),
            ("no recovery", [1, 2], 8),
            ("no reply at all", [], 10),
        ]:
            with self.subTest(name):
                self.assertEqual(seen(*(good("orders", 0, end) for end in replies)).longest_gap("orders"), gap)

    def test_failures_and_other_parts_do_not_shorten_it(self) -> None:
        observation = seen(good("orders", 0, 1), bad("orders", 4, 5), good("catalogue", 4, 5), good("orders", 8, 9))
        self.assertEqual(observation.longest_gap("orders"), 8)


class TwoWriters(unittest.TestCase):
    def test_only_writes_that_must_have_interleaved_count(self) -> None:
        for name, writes, overlaps in [
            ("one writer", [("a", 0, 1), ("a", 2, 3)], []),
            ("a hand-over", [("a", 0, 1), ("a", 2, 3), ("b", 4, 5), ("b", 6, 7)], []),
            ("there and back, as a new process", [("a", 0, 1), ("b", 2, 3), ("c", 4, 5)], []),
            ("a slow reply from the old writer", [("a", 0, 1), ("a", 2, 9), ("b", 4, 5), ("b", 6, 7)], []),
            ("a slow request to the new writer", [("a", 0, 1), ("b", 2, 7), ("a", 4, 5), ("b", 8, 9)], []),
            ("taking turns", [("a", 0, 1), ("b", 2, 3), ("a", 6, 7), ("b", 8, 9)], [Span(3, 6)]),
            ("one stray write", [("a", 0, 1), ("b", 2, 3), ("a", 4, 5)], [Span(2, 3)]),
        ]:
            with self.subTest(name):
                observation = seen(*(good("orders", start, end, writer) for writer, start, end in writes))
                self.assertEqual(observation.two_writers("orders"), overlaps)

    def test_a_canary_shows_a_writer_that_the_load_balancer_hides(self) -> None:
        hidden = (good("orders", 2, 3, "b"), good("orders", 5, 6, "b"))
        observation = seen(good("orders", 0, 1), good("orders", 8, 9), canaries=hidden)
        self.assertEqual(observation.two_writers("orders"), [Span(3, 5)])

    def test_a_refusal_or_another_store_is_no_second_writer(self) -> None:
        observation = seen(good("orders", 0, 1), bad("orders", 2, 3), good("uploads", 2, 3, "b"), good("orders", 8, 9))
        self.assertEqual(observation.two_writers("orders"), [])
