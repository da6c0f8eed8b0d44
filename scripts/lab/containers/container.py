"""One container: a process under bubblewrap, with the user and capabilities of its securityContext."""
import asyncio, contextlib, json, os, re
from pathlib import Path

import aiohttp

CAPABILITIES = {
    "CHOWN",
    "DAC_OVERRIDE",
    "FOWNER",
    "FSETID",
    "KILL",
    "SETGID",
    "SETUID",
    "SETPCAP",
    "NET_BIND_SERVICE",
    "SETFCAP",
    "MKNOD",
}
ROOT = [
    "--ro-bind",
    "/usr",
    "/usr",
    "--ro-bind",
    "/etc",
    "/etc",
    "--ro-bind-try",
    "/opt",
    "/opt",
    "--proc",
    "/proc",
    "--dev",
    "/dev",
    *(word for top in ("bin", "sbin", "lib", "lib64") for word in ("--symlink", f"usr/{top}", f"/{top}")),
    *(word for top in ("/tmp", "/run", "/dev/shm") for word in ("--perms", "1777", "--tmpfs", top)),
]


class Container:
    def __init__(self, spec: dict, security: dict, env: dict[str, str], mounts: list[str], log: Path) -> None:
        self.spec, self.env, self.mounts, self.log, self.pid = spec, env, mounts, log, None
        security = {**security, **spec.get("securityContext", {})}
        user, asked = security.get("runAsUser", 0), security.get("capabilities", {})
        kept = (set() if "ALL" in asked.get("drop", []) else CAPABILITIES - set(asked.get("drop", []))) | set(
            asked.get("add", [])
        )
        groups = ",".join(
            map(str, [security.get("fsGroup", security.get("runAsGroup", 0)), *security.get("supplementalGroups", [])])
        )
        self.as_user = [
            "setpriv",
            f"--reuid={user}",
            f"--regid={security.get('runAsGroup', 0)}",
            f"--groups={groups}",
            "--inh-caps=-all",
            "--bounding-set=" + ",".join(["-all", *(f"+{name.lower()}" for name in kept)]),
        ]
        self.refused = security.get("runAsNonRoot", False) and user == 0

    async def run(self, small_disk: bool) -> int:
        expand = lambda word: re.sub(r"\$\((\w+)\)", lambda found: self.env.get(found[1], found[0]), word)
        command = [expand(word) for word in self.spec.get("command", ["sleep", "infinity"]) + self.spec.get("args", [])]
        if small_disk:
            self.as_user = ["prlimit", "--fsize=1048576", *self.as_user]
        heard, told = os.pipe()
        with self.log.open("ab") as log:
            process = await asyncio.create_subprocess_exec(
                "bwrap",
                "--die-with-parent",
                "--unshare-pid",
                "--unshare-ipc",
                "--as-pid-1",
                "--info-fd",
                str(told),
                *ROOT,
                *self.mounts,
                "--chdir",
                self.spec.get("workingDir", "/"),
                *self.as_user,
                "--pdeathsig=KILL",
                *command,
                env=self.env,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[told],
            )
        os.close(told)
        with open(heard) as info:
            self.pid = json.loads(await asyncio.to_thread(info.read))["child-pid"]
        try:
            return await process.wait()
        finally:
            self.pid = None

    def signal(self, number: int) -> None:
        with contextlib.suppress(ProcessLookupError):
            if self.pid:
                os.kill(self.pid, number)

    async def exec(self, command: list[str], **pipes: int) -> asyncio.subprocess.Process:
        return await asyncio.create_subprocess_exec(
            "nsenter",
            f"--target={self.pid}",
            "--mount",
            "--pid",
            "--ipc",
            "--root",
            "--wd",
            *self.as_user,
            *command,
            env=self.env,
            **pipes,
        )

    async def is_ready(self, address: str) -> bool:
        probe = self.spec.get("readinessProbe", {})
        port = lambda check: next(
            (p["containerPort"] for p in self.spec.get("ports", []) if p.get("name") == check["port"]), check["port"]
        )
        try:
            if self.pid and "exec" in probe:
                quiet = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.DEVNULL)
                return await (await self.exec(probe["exec"]["command"], **quiet)).wait() == 0
            if "tcpSocket" in probe:
                (await asyncio.open_connection(address, port(probe["tcpSocket"])))[1].close()
            if "httpGet" in probe:
                async with aiohttp.request(
                    "GET",
                    f"http://{address}:{port(probe['httpGet'])}{probe['httpGet']['path']}",
                    timeout=aiohttp.ClientTimeout(5),
                ) as reply:
                    return reply.status < 400
            return self.pid is not None
        except (OSError, aiohttp.ClientError, asyncio.TimeoutError):
            return False
