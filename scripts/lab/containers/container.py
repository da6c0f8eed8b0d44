"""One container: a process under bubblewrap, with the user and capabilities of its securityContext."""
import asyncio
import contextlib
import json
import os
import re
import signal
from asyncio.subprocess import DEVNULL, Process
from pathlib import Path

DEFAULT_CAPABILITIES = set("CHOWN DAC_OVERRIDE FOWNER FSETID KILL SETGID SETUID SETPCAP NET_BIND_SERVICE SETFCAP MKNOD".split())
SANDBOX = [
    *"bwrap --die-with-parent --unshare-pid --unshare-ipc --as-pid-1 --proc /proc --dev /dev".split(),
    *"--ro-bind /usr /usr --ro-bind /etc /etc --ro-bind-try /opt /opt".split(),
    *(word for top in ("bin", "sbin", "lib", "lib64") for word in ("--symlink", f"usr/{top}", f"/{top}")),
    *(word for top in ("/tmp", "/run", "/dev/shm") for word in ("--perms", "1777", "--tmpfs", top)),
]


def expand(text: str, env: dict[str, str]) -> str:
    """Kubernetes' $(NAME), which $$ escapes."""
    return re.sub(r"\$\$|\$\((\w+)\)", lambda found: env.get(found[1], found[0]) if found[1] else "$", text)


def as_user(security: dict) -> list[str]:
    """The command that runs its arguments under that securityContext."""
    asked, group = security.get("capabilities", {}), security.get("runAsGroup", 0)
    dropped = DEFAULT_CAPABILITIES if "ALL" in asked.get("drop", []) else set(asked.get("drop", []))
    kept = DEFAULT_CAPABILITIES - dropped | set(asked.get("add", []))
    return [
        "setpriv",
        f"--reuid={security.get('runAsUser', 0)}",
        f"--regid={group}",
        "--groups=" + ",".join(map(str, [security.get("fsGroup", group), *security.get("supplementalGroups", [])])),
        "--inh-caps=-all",
        "--bounding-set=" + ",".join(["-all", *(f"+{name.lower()}" for name in kept)]),
    ]


class Container:
    def __init__(self, spec: dict, security: dict, env: dict[str, str], mounts: list[str], log: Path) -> None:
        self.spec, self.name, self.log = spec, spec["name"], log
        self.pid: int | None = None
        self._security, self._env, self._mounts = security, env, mounts
        self._confined = as_user(security)

    async def start(self, small_disk: bool) -> asyncio.Task[int]:
        """The task ends with the container, and gives its exit status."""
        self._confined = (["prlimit", "--fsize=1048576"] if small_disk else []) + as_user(self._security)
        command = [
            expand(word, self._env) for word in self.spec.get("command", ["sleep", "infinity"]) + self.spec.get("args", [])
        ]
        heard, told = os.pipe()
        sandbox = [*SANDBOX, "--info-fd", str(told), *self._mounts, "--chdir", self.spec.get("workingDir", "/")]
        with self.log.open("ab") as log:
            # A change of user clears the signal that --die-with-parent set.
            process = await asyncio.create_subprocess_exec(
                *sandbox,
                *self._confined,
                "--pdeathsig=KILL",
                *command,
                env=self._env,
                stdin=DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[told],
            )
        os.close(told)
        with open(heard) as pipe:
            info = await asyncio.to_thread(pipe.read)
        self.pid = json.loads(info)["child-pid"] if info else None
        await self._entered_sandbox(process)
        return asyncio.create_task(self._wait(process))

    async def _entered_sandbox(self, process: Process) -> None:
        """Until bubblewrap has run the command, an exec would still see this machine's files."""
        with contextlib.suppress(OSError):
            while process.returncode is None and Path(f"/proc/{self.pid}/comm").read_text() == "bwrap\n":
                await asyncio.sleep(0.02)

    async def _wait(self, process: Process) -> int:
        code = await process.wait()
        self.pid = None
        return code

    async def stop(self) -> None:
        """Runs the preStop hook, and then asks the container to end."""
        hook = self.spec.get("lifecycle", {}).get("preStop", {})
        if "sleep" in hook:
            await asyncio.sleep(hook["sleep"]["seconds"])
        if "exec" in hook and self.pid:
            await (await self.exec(hook["exec"]["command"])).wait()
        self._signal(signal.SIGTERM)

    def kill(self) -> None:
        self._signal(signal.SIGKILL)

    def _signal(self, number: int) -> None:
        with contextlib.suppress(ProcessLookupError):
            if self.pid:
                os.kill(self.pid, number)

    async def exec(self, command: list[str], stdin: int = DEVNULL, stdout: int = DEVNULL, stderr: int = DEVNULL) -> Process:
        inside = ["nsenter", f"--target={self.pid}", "--mount", "--pid", "--ipc", "--root", "--wd", *self._confined]
        return await asyncio.create_subprocess_exec(*inside, *command, env=self._env, stdin=stdin, stdout=stdout, stderr=stderr)
