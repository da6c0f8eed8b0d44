"""Times a drain with --copy-data beside tar through the same proxy, and a local rsync. Run scripts/benchmark-copy."""
import json
import os
import random
import re
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

MIB, PAGE = 1 << 20, 8192
FEDCTL = os.environ.get("FEDCTL", str(Path(__file__).parents[2] / "fedctl"))
CLAIM = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "100Gi"}}}

# As it stops, it changes 1% of its pages. So all of that change falls into the pause, which runs from its last word to its next.
WRITER = f"""
import os, random, signal, time
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
print("started", time.time(), flush=True)
signal.sigwait([signal.SIGTERM])
pages = [(e.path, at, min({PAGE}, size - at)) for d in os.scandir("/data") for e in os.scandir(d)
         for size in [e.stat().st_size] for at in range(0, size, {PAGE})]
for path, at, length in random.Random(1).sample(pages, len(pages) // 100):
    with open(path, "r+b") as file:
        file.seek(at)
        file.write(os.urandom(length))
print("stopped", time.time(), flush=True)
"""


@dataclass(frozen=True)
class Volume:
    files: int
    size: int

    def __str__(self) -> str:
        return f"{self.files:,} files of " + (f"{self.size // MIB} MiB" if self.size >= MIB else f"{self.size >> 10} KiB")

    def fill(self, root: Path) -> None:
        """Random bytes, which compression does not help."""
        seeded = random.Random(0)
        for number in range(self.files):
            (folder := root / str(number // 1000)).mkdir(exist_ok=True)
            (folder / str(number)).write_bytes(seeded.randbytes(self.size))
        os.sync()


VOLUMES = {
    "quick": Volume(4, 32 * MIB),
    "large": Volume(8, 128 * MIB),
    "small": Volume(100_000, 4096),
    "huge": Volume(80, 128 * MIB),
}


def shell(line: str) -> str:
    return subprocess.run(["bash", "-eo", "pipefail", "-c", line], check=True, stdout=subprocess.PIPE, text=True).stdout


def timed(line: str) -> float:
    began = time.monotonic()
    shell(line)
    return time.monotonic() - began


def measured(pid: int) -> tuple[int, float, int]:
    """A child's exit status, CPU time and peak memory in MiB. Its rusage would have this process's own memory, from the fork."""
    peak = 0
    while not (ended := os.wait4(pid, os.WNOHANG))[0]:
        time.sleep(0.2)
        if found := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
            peak = int(found[1]) >> 10
    return ended[1], ended[2].ru_utime + ended[2].ru_stime, peak


def until(condition: Callable[[], object]) -> None:
    end = time.monotonic() + 300
    while not condition():
        if time.monotonic() > end:
            raise TimeoutError("the federation did not get there")
        time.sleep(0.1)


def pod(command: list[str], volumes: list[dict]) -> dict:
    container = {"name": "app", "image": "app", "command": command, "volumeMounts": [{"name": "data", "mountPath": "/data"}]}
    return {"containers": [container], "volumes": volumes}


class Trial:
    def __init__(self, lab: Path) -> None:
        self.lab, self.namespace = lab, f"copy-{time.time_ns()}"
        self.karmada = shlex.join([str(lab / "kubectl"), "--kubeconfig", str(lab / "karmada.conf"), "-n", self.namespace])
        self.server = shell(f"{self.karmada} config view -o 'jsonpath={{..server}}'")

    def member(self, name: str) -> str:
        return f"{self.karmada} --server {self.server}/apis/cluster.karmada.io/v1alpha1/clusters/{name}/proxy"

    def create(self, kubectl: str, version: str, kind: str, name: str, spec: dict) -> None:
        manifest = json.dumps({"apiVersion": version, "kind": kind, "metadata": {"name": name}, "spec": spec})
        shell(f"{kubectl} create --validate=false -f - <<<{shlex.quote(manifest)}")

    def times(self, word: str) -> list[float]:
        logs = self.lab.glob(f"member*.logs/{self.namespace}.db-0.app")
        return sorted(float(at) for log in logs for at in re.findall(rf"{word} (\S+)\n", log.read_text()))

    def pause(self, number: int) -> float:
        until(lambda: len(self.times("started")) > number)
        return self.times("started")[number] - self.times("stopped")[number - 1]

    def start(self, volume: Volume) -> Path:
        shell(f"{self.karmada} create namespace {self.namespace}")
        labels, places = {"app": "db"}, [{"affinityName": name, "clusterNames": [name]} for name in ("member1", "member2")]
        policy = {
            "resourceSelectors": [{"apiVersion": "apps/v1", "kind": "StatefulSet"}],
            "placement": {"clusterAffinities": places},
        }
        self.create(self.karmada, "policy.karmada.io/v1alpha1", "PropagationPolicy", "db", policy)
        template = {"metadata": {"labels": labels}, "spec": pod(["python3", "-c", WRITER], [])}
        claims = [{"metadata": {"name": "data"}, "spec": CLAIM}]
        spec = {"selector": {"matchLabels": labels}, "template": template, "volumeClaimTemplates": claims}
        self.create(self.karmada, "apps/v1", "StatefulSet", "db", spec)
        until(lambda: self.times("started"))
        volume.fill(folder := self.lab / "member1.volumes" / self.namespace / "data-db-0")
        return folder

    def by_tar(self) -> tuple[float, float]:
        """The copy's time and the pause. Both Pods run beforehand, and the writer starts again where it was."""
        source, target = self.member("member1"), self.member("member2")
        self.create(target, "v1", "PersistentVolumeClaim", "tar", CLAIM)
        node = shell(f"{source} get pod db-0 -o 'jsonpath={{.spec.nodeName}}'")
        for kubectl, claim, place in ((source, "data-db-0", {"nodeName": node}), (target, "tar", {})):
            volumes = [{"name": "data", "persistentVolumeClaim": {"claimName": claim}}]
            self.create(
                kubectl, "v1", "Pod", "tar", pod(["sleep", "infinity"], volumes) | place | {"terminationGracePeriodSeconds": 1}
            )
            shell(f"{kubectl} wait pod/tar --for condition=Ready")
        shell(f"{self.karmada} scale statefulset db --replicas 0; {source} wait pod/db-0 --for delete --timeout 5m")
        took = timed(f"{source} exec tar -- tar -C /data -c . | {target} exec -i tar -- sh -c 'tar -C /data -x && sync -f /data'")
        shell(f"{self.karmada} scale statefulset db --replicas 1")
        pause = self.pause(1)
        shell(f"{source} delete pod/tar; {target} delete pod/tar pvc/tar")
        return took, pause

    def by_fedctl(self) -> tuple[float, float, float, int]:
        """The first pass, the pause, fedctl's CPU time and its peak memory in MiB."""
        env = os.environ | {"KUBECONFIG": str(self.lab / "karmada.conf"), "XDG_STATE_HOME": str(self.lab / "state")}
        command = [FEDCTL, "drain", "member1", "--copy-data", "--mover-image", "mover", "--max-pause", "1h"]
        with (log := self.lab / "drain.log").open("w") as out:
            status, cpu, memory = measured(subprocess.Popen(command, env=env, stdout=out, stderr=out).pid)
        if status or not (first := re.search(r"a pass ended after ([0-9.]+)s", log.read_text())):
            sys.exit(log.read_text())
        pause = self.pause(2)
        shell(f"{self.karmada} delete statefulset db; {self.karmada} delete namespace {self.namespace} --wait=false")
        subprocess.run([FEDCTL, "uncordon", "member1"], env=env, check=True, capture_output=True)
        return float(first[1]), pause, cpu, memory


def main(lab: Path, names: list[str]) -> None:
    print("| Volume | First pass | tar | Local rsync | Pause | Pause with tar | fedctl's CPU time | Its peak memory |")
    print("|---|---|---|---|---|---|---|---|")
    for volume in [VOLUMES[name] for name in names]:
        trial = Trial(lab)
        folder, copy = trial.start(volume), lab / "local"
        local = timed(shlex.join(["rsync", "-aHSX", f"{folder}/", str(copy)]) + " && " + shlex.join(["sync", "-f", str(copy)]))
        shutil.rmtree(copy)
        tar, tar_pause = trial.by_tar()
        first, pause, cpu, memory = trial.by_fedctl()
        seconds = " | ".join(f"{each:.1f} s" for each in (first, tar, local, pause, tar_pause, cpu))
        print(f"| {volume} | {seconds} | {memory} MiB |", flush=True)


main(Path(sys.argv[1]), sys.argv[2:])
