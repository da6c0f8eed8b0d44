"""Reconciles each key that is added: never twice at once, again if it was added meanwhile, and again after a failure."""
import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from .api import ApiError

K = TypeVar("K", bound=Hashable)
FIRST_RETRY, LONGEST_RETRY = 0.05, 15.0


class WorkQueue(Generic[K]):
    def __init__(self, reconcile: Callable[[K], Awaitable[float | None]]) -> None:
        """`reconcile` may return the seconds after which it wants the key again."""
        self._reconcile = reconcile
        self._waiting: set[K] = set()
        self._running: dict[K, asyncio.Task[None]] = {}
        self._timers: dict[K, asyncio.TimerHandle] = {}
        self._retries: dict[K, float] = {}

    def add(self, key: K) -> None:
        self._waiting.add(key)
        if key not in self._running:
            self._running[key] = asyncio.create_task(self._run(key))

    async def _run(self, key: K) -> None:
        while key in self._waiting:
            self._waiting.remove(key)
            if timer := self._timers.pop(key, None):
                timer.cancel()
            if (delay := await self._attempt(key)) is not None:
                self._timers[key] = asyncio.get_running_loop().call_later(delay, self.add, key)
        del self._running[key]

    async def _attempt(self, key: K) -> float | None:
        retry = self._retries.pop(key, FIRST_RETRY)
        try:
            return await self._reconcile(key)
        except ApiError as error:
            if error.code != 409:
                logging.warning("%s %s: %s", self._reconcile.__qualname__, key, error)
        except Exception:
            logging.exception("%s %s", self._reconcile.__qualname__, key)
        self._retries[key] = min(retry * 2, LONGEST_RETRY)
        return retry
