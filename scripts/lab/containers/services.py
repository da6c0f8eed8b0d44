"""Plays kube-proxy and the cluster's DNS: a Service passes each connection to one of its ready Pods, or drops it."""
import asyncio
import contextlib
import functools
import random
import sys
from asyncio import StreamReader, StreamWriter
from pathlib import Path

from member import Member


async def pour(source: StreamReader, sink: StreamWriter) -> None:
    with contextlib.suppress(OSError):
        while data := await source.read(65536):
            sink.write(data)
            await sink.drain()
    with contextlib.suppress(OSError):
        sink.write_eof()


def is_endpoint(pod: dict, service: dict) -> bool:
    meta, status = pod["metadata"], pod["status"]
    return (
        meta["namespace"] == service["metadata"]["namespace"]
        and service["spec"]["selector"].items() <= meta.get("labels", {}).items()
        and "deletionTimestamp" not in meta
        and "podIP" in status
        and any(c["type"] == "Ready" and c["status"] == "True" for c in status.get("conditions", []))
    )


class Services:
    def __init__(self, member: Member) -> None:
        self.member = member
        self.addresses: dict[tuple[str, str], str] = {}  # by namespace and name
        self.listeners: dict[str, list[asyncio.Server]] = {}  # by uid
        self.connections: set[asyncio.Task] = set()  # the event loop holds tasks only weakly
        member.path("hosts").mkdir(exist_ok=True)

    def hosts(self, namespace: str) -> Path:
        """Running containers have the file mounted, so it is never replaced. It only grows."""
        lines = ["127.0.0.1 localhost"]
        for (space, name), address in self.addresses.items():
            short = name if space == namespace else ""
            lines.append(f"{address} {name}.{space}.svc.cluster.local {name}.{space}.svc {name}.{space} {short}")
        file = self.member.path("hosts") / namespace
        file.touch()
        with file.open("r+") as hosts:
            hosts.write("\n".join(lines) + "\n")
            hosts.truncate()
        return file

    async def sync(self) -> None:
        wanted = {uid: service for uid, service in self.member.seen["services"].items() if service["spec"].get("selector")}
        for uid in self.listeners.keys() - wanted.keys():
            for listener in self.listeners.pop(uid):
                listener.close()
        for uid in wanted.keys() - self.listeners.keys():
            await self._open(wanted[uid])

    async def _open(self, service: dict) -> None:
        uid, name = service["metadata"]["uid"], (service["metadata"]["namespace"], service["metadata"]["name"])
        if name not in self.addresses:
            self.addresses[name] = self.member.addresses.take()
            for file in self.member.path("hosts").iterdir():
                self.hosts(file.name)
        address, self.listeners[uid] = self.addresses[name], []
        for port in service["spec"].get("ports", []):
            try:
                if port["protocol"] == "TCP":
                    accept = functools.partial(self._accept, uid, port["targetPort"])
                    self.listeners[uid].append(await asyncio.start_server(accept, address, port["port"], backlog=1024))
            except OSError as error:
                print(f"Service {'/'.join(name)} cannot listen: {error}", file=sys.stderr, flush=True)
        if service["spec"]["type"] == "LoadBalancer":
            await self.member.patch("services", service, {"status": {"loadBalancer": {"ingress": [{"ip": address}]}}}, "/status")

    def _accept(self, uid: str, port: int | str, reader: StreamReader, writer: StreamWriter) -> None:
        connection = asyncio.create_task(self._pass_on(uid, port, reader, writer))
        self.connections.add(connection)
        connection.add_done_callback(self.connections.discard)

    async def _pass_on(self, uid: str, port: int | str, reader: StreamReader, writer: StreamWriter) -> None:
        with contextlib.closing(writer), contextlib.suppress(OSError, LookupError):
            service = self.member.seen["services"][uid]
            pod = random.choice([pod for pod in self.member.seen["pods"].values() if is_endpoint(pod, service)])
            named = {p.get("name"): p["containerPort"] for c in pod["spec"]["containers"] for p in c.get("ports", [])}
            back_reader, back_writer = await asyncio.open_connection(pod["status"]["podIP"], named.get(port, port))
            with contextlib.closing(back_writer):
                await asyncio.gather(pour(reader, back_writer), pour(back_reader, writer))
