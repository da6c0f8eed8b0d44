"""The federation with the shop on it. What runs where is read from the members, never from the tool that is judged."""
import asyncio
import contextlib
import json
import os
import shlex
import time
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
MEMBERS = ("member1", "member2", "member3")
HOME = MEMBERS[0]
PORT = 21000
PATIENCE = 180

# For each member, its workloads and how many of their Pods are ready.
Layout = dict[str, dict[str, int]]
EVERYWHERE = {"catalogue": 2, "gateway": 1}
AT_HOME: Layout = {
    "member1": EVERYWHERE | {"orders": 1, "postgres": 1, "sales": 0, "uploads": 1},
    "member2": EVERYWHERE,
    "member3": EVERYWHERE,
}


class Broken(Exception):
    """The run cannot go on."""


async def output_of(*command: str | Path) -> str:
    process = await asyncio.create_subprocess_exec(*command, stdin=DEVNULL, stdout=PIPE, stderr=PIPE)
    out, errors = await process.communicate()
    if process.returncode:
        raise Broken(f"{shlex.join(map(str, command))} exited {process.returncode}:\n{errors.decode()}")
    return out.decode()


async def until(read: Callable[[], Awaitable[object]], expected: object, what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while (found := await read()) != expected:
        if time.monotonic() > deadline:
            raise Broken(f"waited {PATIENCE} s for {what}: expected {expected}, found {found}")
        await asyncio.sleep(0.5)


class Fleet:
    def __init__(self, folder: Path) -> None:
        self.folder, self.kubeconfig = folder, folder / "karmada.conf"
        self.is_karmada = bool(os.environ.get("KARMADA_BIN"))

    async def up(self) -> None:
        await output_of(ROOT / "scripts/lab/federation", "up", self.folder, str(PORT))
        await self._kubectl("karmada", "apply", "--kustomize", str(ROOT / "examples/shop"))
        await until(self.layout, AT_HOME, "the shop to start")

    async def down(self) -> None:
        await output_of(ROOT / "scripts/lab/federation", "down", self.folder)

    async def gateways(self) -> dict[str, str]:
        address = "--output=jsonpath={.status.loadBalancer.ingress[0].ip}"
        return {member: await self._kubectl(member, "get", "service/gateway", address) for member in MEMBERS}

    async def layout(self) -> Layout:
        return dict(zip(MEMBERS, await asyncio.gather(*map(self.workloads, MEMBERS))))

    async def workloads(self, member: str) -> dict[str, int]:
        found = await self._list(member, "deployments,statefulsets,cronjobs")
        return {each["metadata"]["name"]: each.get("status", {}).get("readyReplicas", 0) for each in found}

    async def settle(self) -> None:
        """Waits for the Pods that are ending, since the harm of a deletion comes when they do."""

        async def ending() -> list[str]:
            pods = [pod["metadata"] for member in MEMBERS for pod in await self._list(member, "pods")]
            return [pod["name"] for pod in pods if "deletionTimestamp" in pod]

        await until(ending, [], "Pods to end")

    async def pod_uids(self, member: str, selector: str) -> set[str]:
        return {pod["metadata"]["uid"] for pod in await self._list(member, "pods", f"--selector={selector}")}

    async def leftovers(self) -> list[str]:
        """The shop has no OverridePolicy, and no Pod without an owner."""
        pods = [pod["metadata"] for member in MEMBERS for pod in await self._list(member, "pods")]
        policies = [policy["metadata"] for policy in await self._list("karmada", "overridepolicies")]
        return [each["name"] for each in policies + [pod for pod in pods if not pod.get("ownerReferences")]]

    async def delete_database(self, member: str) -> None:
        await self._kubectl(member, "delete", "persistentvolumeclaim/data-postgres-0", "--ignore-not-found")

    async def check_database(self, member: str) -> None:
        """Reads every table and index, and so their checksums too. Any damage ends the run."""
        check = ("pg_amcheck", "--host=/tmp", "--username=shop", "--install-missing", "--heapallindexed", "postgres")
        await self._kubectl(member, "exec", "postgres-0", "--container=postgres", "--", "env", "PGPASSWORD=change-me", *check)

    @contextlib.asynccontextmanager
    async def configured(self, name: str, key: str, text: str) -> AsyncIterator[None]:
        """Gives a ConfigMap another entry in every member, for as long as the block runs."""

        async def entry(cluster: str) -> str:
            return json.loads(await self._kubectl(cluster, "get", "configmap", name, "--output=json"))["data"][key]

        async def put(value: str) -> None:
            await self._kubectl("karmada", "patch", "configmap", name, "--patch", json.dumps({"data": {key: value}}))
            await until(lambda: asyncio.gather(*map(entry, MEMBERS)), [value] * len(MEMBERS), f"the members to get {name}")

        original = await entry("karmada")
        await put(text)
        yield
        await put(original)

    @contextlib.asynccontextmanager
    async def watch(self, name: str) -> AsyncIterator[asyncio.StreamReader]:
        """A line of JSON for the object as it is, and one for each change."""
        words = ("get", name, "--watch", '--output=jsonpath={@}{"\\n"}')
        process = await asyncio.create_subprocess_exec("kubectl", *self._flags("karmada"), *words, stdin=DEVNULL, stdout=PIPE)
        assert process.stdout
        try:
            yield process.stdout
        finally:
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def _list(self, member: str, resources: str, *flags: str) -> list[dict]:
        return json.loads(await self._kubectl(member, "get", resources, *flags, "--output=json"))["items"]

    async def _kubectl(self, cluster: str, *words: str) -> str:
        return await output_of("kubectl", *self._flags(cluster), "--request-timeout=60s", *words)

    def _flags(self, cluster: str) -> list[str]:
        return [f"--kubeconfig={self.folder / cluster}.conf", f"--cache-dir={self.folder / 'cache'}", "--namespace=shop"]
