import asyncio
import contextlib
import unittest
from collections.abc import Callable

from .client import Address, Unreadable, Witness, contents, on_schedule, send
from .tally import Request, Span


def reply(status: int, body: bytes = b"", headers: str = "") -> bytes:
    return f"HTTP/1.0 {status} X\r\n{headers}Content-Length: {len(body)}\r\n\r\n".encode() + body


def order(number: int) -> Request:
    return Request("orders", Span(0, 1), number=number)


class Client(unittest.IsolatedAsyncioTestCase):
    async def shop(self, answer: Callable[[str], bytes]) -> Address:
        async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            with contextlib.closing(writer):
                words = (await reader.readuntil(b"\r\n\r\n")).decode().split()
                await reader.readexactly(int(words[-1]))
                writer.write(answer(words[1]))

        server = await asyncio.start_server(serve, "127.0.0.1", 0)
        self.addCleanup(server.close)
        return server.sockets[0].getsockname()

    async def test_only_a_whole_and_right_reply_is_good(self) -> None:
        for part, answer, failure in [
            ("catalogue", reply(200, b'[{"name": "cup"}]'), ""),
            ("catalogue", reply(502), "HTTP 502"),
            ("catalogue", reply(302), "HTTP 302"),
            ("catalogue", reply(200, b"<html>"), "no products"),
            ("catalogue", reply(200, b'[{"name": "cup"}]\n')[:-1], "ConnectionAbortedError"),
            ("catalogue", b"", "ConnectionAbortedError"),
            ("orders", reply(201, headers="Writer: a\r\n"), ""),
            ("orders", reply(201), "no writer is named"),
        ]:
            with self.subTest(answer):
                request = await send(await self.shop(lambda path: answer), part, 1)
                self.assertEqual(request.failure, failure)

    async def test_a_write_is_lost_if_it_is_absent_or_has_other_bytes(self) -> None:
        stored = {
            "/orders/1": reply(200, contents("orders", 1)),
            "/orders/2": reply(404),
            "/orders/3": reply(200, contents("orders", 1)),
            "/orders/4": reply(200, contents("orders", 4)[:-1]),
        }
        witness = Witness(await self.shop(stored.__getitem__), [])
        self.assertEqual(await witness.missing(map(order, [1, 2, 3, 4])), [order(2), order(3), order(4)])

    async def test_a_write_that_cannot_be_read_back_is_not_taken_for_kept(self) -> None:
        witness = Witness(await self.shop(lambda path: reply(503)), [])
        with self.assertRaisesRegex(Unreadable, "/orders/1 .* HTTP 503"):
            await witness.missing([order(1)], patience=0)

    async def test_no_request_waits_for_the_reply_to_another(self) -> None:
        stop, waiting = asyncio.Event(), []

        async def unanswered() -> Request:
            waiting.append(order(1))
            if len(waiting) >= 5:
                stop.set()
            await stop.wait()
            return order(1)

        self.assertEqual(await asyncio.wait_for(on_schedule(1000, unanswered, stop), 30), waiting)
