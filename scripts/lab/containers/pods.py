"""A Pod's life: wait for what it mounts, run its containers, report them, and stop them with a grace period."""
import asyncio, base64, contextlib, os, shutil, signal, time
from pathlib import Path

from container import Container
from member import Member
from services import Services
from volumes import Claims


class Missing(Exception):
    """Something that the Pod needs is not there yet."""


def give_to_group(volume: Path, group: int) -> None:
    for path in [volume, *volume.rglob("*")]:
        if not path.is_symlink():
            os.chown(path, -1, group)
            path.chmod(path.stat().st_mode | (0o2770 if path.is_dir() else 0o660))


class Pod:
    def __init__(self, member: Member, claims: Claims, services: Services, pod: dict) -> None:
        self.member, self.claims, self.services, self.pod = member, claims, services, pod
        self.meta, self.spec, self.address = pod["metadata"], pod["spec"], member.new_address()
        self.folder = member.path("pods") / self.meta["uid"]
        self.containers: dict[str, Container] = {}
        self.ending, self.reported = asyncio.Event(), None
        self.life = asyncio.create_task(self._live())

    def end(self, grace: int) -> None:
        if not self.ending.is_set() or grace == 0:
            self.ending.set()
            self._signal(signal.SIGTERM)
            asyncio.get_running_loop().call_later(grace, self._signal, signal.SIGKILL)

    def _signal(self, number: int) -> None:
        for container in self.containers.values():
            container.signal(number)

    async def _pause(self, seconds: float) -> None:
        with contextlib.suppress(asyncio.TimeoutError):
            await asyncio.wait_for(self.ending.wait(), seconds)

    async def _live(self) -> None:
        while not self.ending.is_set() and not self.containers:
            try:
                await self._prepare()
            except Missing:
                await self._pause(0.5)
        codes = [await self._keep_running(c["name"], "OnFailure") for c in self.spec.get("initContainers", []) if self.containers]
        if self.containers and not any(codes):
            running = asyncio.gather(*(self._keep_running(c["name"], "Always") for c in self.spec["containers"]))
            while not running.done():
                await asyncio.wait([running], timeout=0.5)
                await self._report(
                    "Running", all([await self.containers[c["name"]].is_ready(self.address) for c in self.spec["containers"]])
                )
            codes = running.result()
        await self._report("Failed" if any(codes) else "Succeeded", False)
        self.claims.detach(self.pod)
        await self.ending.wait()
        shutil.rmtree(self.folder, ignore_errors=True)
        await self.member.call(
            "DELETE",
            f"namespaces/{self.meta['namespace']}/pods/{self.meta['name']}",
            {"gracePeriodSeconds": 0, "preconditions": {"uid": self.meta["uid"]}},
        )

    async def _keep_running(self, name: str, instead_of_always: str) -> int:
        policy, code = self.spec["restartPolicy"].replace("Always", instead_of_always), 1
        while not self.ending.is_set():
            code = await self.containers[name].run(self.member.marked("full"))
            if policy == "Never" or policy == "OnFailure" and code == 0:
                break
            await self._pause(2)
        return code

    async def _report(self, phase: str, ready: bool) -> None:
        if self.reported != (phase, ready):
            self.reported, now = (phase, ready), time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
            status = {
                "phase": phase,
                "podIP": self.address,
                "conditions": [{"type": "Ready", "status": str(ready), "lastTransitionTime": now}],
            }
            await self.member.patch("pods", self.pod, {"status": status}, "/status")

    async def _prepare(self) -> None:
        if self.member.marked("broken"):
            raise Missing
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / "nsswitch.conf").write_text(
            "passwd: files\ngroup: files\nhosts: files\n"
        )  # no name leads off this machine
        names = [
            "--ro-bind",
            str(self.folder / "nsswitch.conf"),
            "/etc/nsswitch.conf",
            "--ro-bind",
            str(self.services.hosts(self.meta["namespace"])),
            "/etc/hosts",
        ]
        volumes = {volume["name"]: await self._volume(volume) for volume in self.spec.get("volumes", [])}
        logs, containers = self.member.path("logs"), {}
        logs.mkdir(exist_ok=True)
        for spec in self.spec.get("initContainers", []) + self.spec["containers"]:
            mounts = list(names)
            for mount in spec.get("volumeMounts", []):
                source = volumes[mount["name"]] / mount.get("subPath", "")
                if not source.exists():
                    source.mkdir(parents=True)
                mounts += [
                    "--perms",
                    "755",
                    "--dir",
                    os.path.dirname(mount["mountPath"]),
                    "--ro-bind" if mount.get("readOnly") else "--bind",
                    str(source),
                    mount["mountPath"],
                ]
            containers[spec["name"]] = Container(
                spec,
                self.spec.get("securityContext", {}),
                await self._env(spec),
                mounts,
                logs / f"{self.meta['namespace']}.{self.meta['name']}.{spec['name']}",
            )
        if any(container.refused for container in containers.values()):
            raise Missing
        self.containers = containers

    async def _volume(self, volume: dict) -> Path:
        if claim := volume.get("persistentVolumeClaim"):
            if not (folder := await self.claims.attach(self.pod, claim["claimName"])):
                raise Missing
            if "fsGroup" in self.spec.get("securityContext", {}) and not claim.get("readOnly"):
                give_to_group(folder, self.spec["securityContext"]["fsGroup"])
            return folder
        (folder := self.folder / volume["name"]).mkdir(exist_ok=True)
        folder.chmod(0o777)
        for kind, name in (
            ("configmaps", volume.get("configMap", {}).get("name")),
            ("secrets", volume.get("secret", {}).get("secretName")),
        ):
            for key, value in (await self._data(kind, name) if name else {}).items():
                (folder / key).write_text(value)
        return folder

    async def _data(self, kind: str, name: str) -> dict[str, str]:
        found = await self.member.call("GET", f"namespaces/{self.meta['namespace']}/{kind}/{name}")
        if found["kind"] == "Status":
            raise Missing
        return {
            key: base64.b64decode(value).decode() if kind == "secrets" else value for key, value in found.get("data", {}).items()
        }

    async def _env(self, container: dict) -> dict[str, str]:
        env = {"PATH": "/usr/sbin:/usr/bin", "HOME": "/tmp", "HOSTNAME": self.meta["name"], "LAB_MEMBER": self.member.name}
        fields = {
            "status.podIP": self.address,
            "metadata.name": self.meta["name"],
            "metadata.namespace": self.meta["namespace"],
            "spec.nodeName": self.spec["nodeName"],
        }
        for source in container.get("envFrom", []):
            env |= await (
                self._data("secrets", source["secretRef"]["name"])
                if "secretRef" in source
                else self._data("configmaps", source["configMapRef"]["name"])
            )
        for each in container.get("env", []):
            kind, source = next(iter(each.get("valueFrom", {"": {}}).items()))
            if kind in ("secretKeyRef", "configMapKeyRef"):
                env[each["name"]] = (await self._data("secrets" if kind == "secretKeyRef" else "configmaps", source["name"]))[
                    source["key"]
                ]
            else:
                env[each["name"]] = fields.get(source.get("fieldPath"), each.get("value", ""))
        return env
