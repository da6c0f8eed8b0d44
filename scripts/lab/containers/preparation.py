"""Turns a Pod's spec into containers that can start: their volumes, environment, users and logs."""
import base64
import glob
import os
import pwd
from pathlib import Path

from container import Container, expand
from member import Member
from volumes import Claims

# PostgreSQL's image has its programs on the PATH, and Debian's package does not.
PATH = ":".join([*sorted(glob.glob("/usr/lib/postgresql/*/bin"), reverse=True), "/usr/sbin", "/usr/bin"])


class CannotStart(Exception):
    """Something that the Pod needs is not there yet."""


def give_to_group(volume: Path, group: int, policy: str) -> None:
    root = volume.stat()
    if policy == "OnRootMismatch" and root.st_gid == group and root.st_mode & 0o2770 == 0o2770:
        return
    for path in [volume, *volume.rglob("*")]:
        if not path.is_symlink():
            os.chown(path, -1, group)
            path.chmod(path.stat().st_mode | (0o2770 if path.is_dir() else 0o660))


class Preparation:
    def __init__(self, member: Member, claims: Claims, pod: dict, address: str) -> None:
        self.member, self.claims, self.pod, self.address = member, claims, pod, address
        self.meta, self.spec = pod["metadata"], pod["spec"]
        self.folder = member.path("pods") / self.meta["uid"]

    async def containers(self, hosts: Path) -> dict[str, Container]:
        if self.member.marked("broken"):
            raise CannotStart("the member is marked broken")
        self.folder.mkdir(parents=True, exist_ok=True)
        self.member.path("logs").mkdir(exist_ok=True)
        volumes = {volume["name"]: await self._volume(volume) for volume in self.spec.get("volumes", [])}
        containers = {}
        for spec in self.spec.get("initContainers", []) + self.spec["containers"]:
            security = self.spec.get("securityContext", {}) | spec.get("securityContext", {})
            if security.get("runAsNonRoot") and not security.get("runAsUser"):
                raise CannotStart(f"container {spec['name']} has runAsNonRoot, and would run as root")
            mounts = self._etc(hosts, security) + [
                word for each in spec.get("volumeMounts", []) for word in self._mount(each, volumes)
            ]
            log = self.member.path("logs") / f"{self.meta['namespace']}.{self.meta['name']}.{spec['name']}"
            containers[spec["name"]] = Container(spec, security, await self._env(spec), mounts, log)
        return containers

    def _etc(self, hosts: Path, security: dict) -> list[str]:
        """Names resolve from files alone, so none leads off this machine. The user has a name, as it has in an image."""
        user, group = security.get("runAsUser", 0), security.get("runAsGroup", 0)
        names, users = self.folder / "nsswitch.conf", self.folder / f"passwd.{user}"
        names.write_text("passwd: files\ngroup: files\nhosts: files\n")
        known = any(entry.pw_uid == user for entry in pwd.getpwall())
        users.write_text(Path("/etc/passwd").read_text() + ("" if known else f"user{user}:x:{user}:{group}::/tmp:/bin/sh\n"))
        files = {"/etc/hosts": hosts, "/etc/nsswitch.conf": names, "/etc/passwd": users}
        for file in files.values():
            file.chmod(0o644)
        return [word for target, file in files.items() for word in ("--ro-bind", str(file), target)]

    def _mount(self, mount: dict, volumes: dict[str, tuple[Path, bool]]) -> list[str]:
        folder, read_only = volumes[mount["name"]]
        source = folder / mount.get("subPath", "")
        if not source.exists():
            source.mkdir(parents=True)
        bind = "--ro-bind" if read_only or mount.get("readOnly") else "--bind"
        return ["--perms", "755", "--dir", os.path.dirname(mount["mountPath"]), bind, str(source), mount["mountPath"]]

    async def _volume(self, volume: dict) -> tuple[Path, bool]:
        """Its folder, and whether it is read-only."""
        if claim := volume.get("persistentVolumeClaim"):
            return await self._claim(claim), claim.get("readOnly", False)
        folder = self.folder / "volumes" / volume["name"]
        folder.mkdir(parents=True, exist_ok=True)
        folder.chmod(0o777)
        for key, kind, name in (("configMap", "configmaps", "name"), ("secret", "secrets", "secretName")):
            if source := volume.get(key):
                for file, text in (await self._data(kind, source[name])).items():
                    (folder / file).write_text(text)
                    (folder / file).chmod(source["defaultMode"] | 0o444)
                return folder, True
        return folder, False

    async def _claim(self, claim: dict) -> Path:
        if not (folder := await self.claims.attach(self.pod, claim["claimName"])):
            raise CannotStart(f"claim {claim['claimName']} is missing, or in use elsewhere")
        security = self.spec.get("securityContext", {})
        if "fsGroup" in security and not claim.get("readOnly"):
            give_to_group(folder, security["fsGroup"], security.get("fsGroupChangePolicy", "Always"))
        return folder

    async def _data(self, kind: str, name: str) -> dict[str, str]:
        found = await self.member.call("GET", f"namespaces/{self.meta['namespace']}/{kind}/{name}")
        if found["kind"] == "Status":
            raise CannotStart(found["message"])
        data = found.get("data", {})
        return {key: base64.b64decode(value).decode() for key, value in data.items()} if kind == "secrets" else data

    async def _env(self, container: dict) -> dict[str, str]:
        env = {"PATH": PATH, "HOME": "/tmp", "HOSTNAME": self.meta["name"], "LAB_MEMBER": self.member.name}
        for source in container.get("envFrom", []):
            for key, kind in (("configMapRef", "configmaps"), ("secretRef", "secrets")):
                if key in source:
                    env |= await self._data(kind, source[key]["name"])
        for each in container.get("env", []):
            env[each["name"]] = (
                await self._value(each["valueFrom"]) if "valueFrom" in each else expand(each.get("value", ""), env)
            )
        return env

    async def _value(self, source: dict) -> str:
        for key, kind in (("configMapKeyRef", "configmaps"), ("secretKeyRef", "secrets")):
            if reference := source.get(key):
                data = await self._data(kind, reference["name"])
                if reference["key"] not in data:
                    raise CannotStart(f"{kind} {reference['name']} has no key {reference['key']}")
                return data[reference["key"]]
        fields = {f"metadata.{key}": self.meta[key] for key in ("name", "namespace", "uid")}
        fields |= {"spec.nodeName": self.spec["nodeName"], "status.podIP": self.address}
        if (path := source.get("fieldRef", {}).get("fieldPath")) not in fields:
            raise CannotStart(f"the lab has no value for {source}")
        return fields[path]
