"""The orders API. An order is acknowledged only once PostgreSQL has committed it, and the header Writer says which server did."""
import os
import re
import signal
import sys
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psycopg2

STORE = """INSERT INTO orders VALUES (%s, %s) ON CONFLICT (number) DO UPDATE SET body = excluded.body
           RETURNING host(inet_server_addr()) || '/' || extract(epoch FROM pg_postmaster_start_time())"""


class Database:
    """One connection, from the PG* variables, which is opened again after a failure."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._connection: psycopg2.extensions.connection | None = None

    def row(self, query: str, *values: object) -> tuple | None:
        with self._lock:
            if not self._connection or self._connection.closed:
                self._connection = psycopg2.connect(connect_timeout=10)
                self._connection.autocommit = True
            with self._connection.cursor() as cursor:
                cursor.execute(query, values)
                return cursor.fetchone()


class Orders(BaseHTTPRequestHandler):
    database = Database()
    health = Database()  # a probe that queued behind orders would take a busy server out of service

    def do_GET(self) -> None:
        try:
            self._reply(*self._answer())
        except psycopg2.Error as error:
            print(error, file=sys.stderr)
            self._reply(HTTPStatus.SERVICE_UNAVAILABLE)

    do_PUT = do_GET

    def _answer(self) -> tuple[HTTPStatus, bytes, str]:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path == "/orders/healthz":
            self.health.row("SELECT 1")
            return HTTPStatus.OK, b"", ""
        if order := re.fullmatch(r"/orders/(\d{1,18})", self.path):
            if self.command == "PUT" and (stored := self.database.row(STORE, int(order[1]), body)):
                return HTTPStatus.CREATED, b"", stored[0]
            if found := self.database.row("SELECT body FROM orders WHERE number = %s", int(order[1])):
                return HTTPStatus.OK, bytes(found[0]), ""
        return HTTPStatus.NOT_FOUND, b"", ""

    def _reply(self, status: HTTPStatus, body: bytes = b"", writer: str = "") -> None:
        self.send_response_only(status)
        self.send_header("Content-Length", str(len(body)))
        if writer:
            self.send_header("Writer", writer)
        self.end_headers()
        self.wfile.write(body)


class Server(ThreadingHTTPServer):
    request_queue_size = 512


signal.signal(signal.SIGTERM, lambda number, frame: sys.exit())
Server((os.environ["POD_IP"], 8080), Orders).serve_forever()
