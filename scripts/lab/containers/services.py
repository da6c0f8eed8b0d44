"""Plays kube-proxy and the cluster's DNS: a Service passes each connection to one of its ready Pods, or drops it."""
import asyncio, contextlib, functools, random
from pathlib import Path

from member import Member

Reader, Writer = asyncio.StreamReader, asyncio.StreamWriter


async def pour(source: Reader, sink: Writer) -> None:
    with contextlib.suppress(OSError):
        while data := await source.read(65536):
            sink.write(data)
            await sink.drain()
        sink.write_eof()


class Services:
    def __init__(self, member: Member) -> None:
        self.member, self.addresses, self.listeners = member, {}, {}
        member.path("hosts").mkdir(exist_ok=True)

    def hosts(self, namespace: str) -> Path:
        """Running containers have the file mounted, so it is rewritten in place."""
        lines = ["127.0.0.1 localhost"]
        for (space, name), address in self.addresses.items():
            lines.append(
                f"{address} {name}.{space}.svc.cluster.local {name}.{space}.svc {name}.{space} {name if space == namespace else ''}"
            )
        file, text = self.member.path("hosts") / namespace, "\n".join(lines) + "\n"
        file.touch()
        if file.read_text() != text:
            with file.open("r+") as hosts:
                hosts.write(text)
                hosts.truncate()
        return file

    async def sync(self) -> None:
        wanted = {uid: s for uid, s in self.member.seen["services"].items() if s["spec"].get("selector")}
        for uid in self.listeners.keys() - wanted.keys():
            for listener in self.listeners.pop(uid):
                listener.close()
        for uid in wanted.keys() - self.listeners.keys():
            service = wanted[uid]
            address = self.addresses[service["metadata"]["namespace"], service["metadata"]["name"]] = self.member.new_address()
            self.listeners[uid] = [
                await asyncio.start_server(functools.partial(self._pass_on, uid, port["targetPort"]), address, port["port"])
                for port in service["spec"].get("ports", [])
            ]
            if service["spec"]["type"] == "LoadBalancer":
                await self.member.patch(
                    "services", service, {"status": {"loadBalancer": {"ingress": [{"ip": address}]}}}, "/status"
                )
            for file in self.member.path("hosts").iterdir():
                self.hosts(file.name)

    def _ready(self, service: dict) -> list[dict]:
        return [
            pod
            for pod in self.member.seen["pods"].values()
            if pod["metadata"]["namespace"] == service["metadata"]["namespace"]
            and "deletionTimestamp" not in pod["metadata"]
            and service["spec"]["selector"].items() <= pod["metadata"].get("labels", {}).items()
            and "podIP" in pod["status"]
            and any(c["type"] == "Ready" and c["status"] == "True" for c in pod["status"].get("conditions", []))
        ]

    async def _pass_on(self, uid: str, port: int | str, reader: Reader, writer: Writer) -> None:
        with contextlib.closing(writer), contextlib.suppress(OSError, LookupError):
            pod = random.choice(self._ready(self.member.seen["services"][uid]))
            named = {p.get("name"): p["containerPort"] for c in pod["spec"]["containers"] for p in c.get("ports", [])}
            back_reader, back_writer = await asyncio.open_connection(pod["status"]["podIP"], named.get(port, port))
            with contextlib.closing(back_writer):
                await asyncio.gather(pour(reader, back_writer), pour(back_reader, writer))
