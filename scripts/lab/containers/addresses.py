"""Loopback addresses for one member's Pods and Services."""
from collections import deque
from ipaddress import IPv4Address

BLOCK = 1024
BLOCKS = 2**24 // BLOCK


class Addresses:
    def __init__(self, api_port: int) -> None:
        """The port picks the block, so that labs side by side do not meet. The first and last blocks are never used."""
        first = IPv4Address("127.0.0.0") + (api_port % (BLOCKS - 2) + 1) * BLOCK
        self._free = deque(str(first + host) for host in range(1, BLOCK))

    def take(self) -> str:
        return self._free.popleft()

    def give_back(self, address: str) -> None:
        self._free.append(address)
