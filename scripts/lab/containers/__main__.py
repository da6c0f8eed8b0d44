"""Really runs the Pods of one member cluster whose first container has a `command`.

    python3 containers DIR NAME API_PORT KUBELET_PORT

kubelets.py schedules them, and only pretends for the other Pods. This needs root, aiohttp and bubblewrap.

    containers   run this machine's own programs, whatever their image, each in its own mount and PID namespaces.
                 /usr and /etc are this machine's, read-only, so nothing can be mounted below them
    Pods         each have a loopback address, `status.podIP`, on which their servers must listen. They have init
                 containers, readiness probes, preStop hooks and grace periods, but no sidecars, other probes or limits
    claims       are folders, DIR/NAME.volumes/NAMESPACE/CLAIM, bound when a Pod first uses them, and deleted with the claim
    Services     each have an address too, in the Pods' /etc/hosts and, for a LoadBalancer, in its status. One that is
                 created again gets the same address. `clusterIP` leads nowhere
    exec         works over WebSocket, as kubectl and fabric8 speak it
    logs         are in DIR/NAME.logs, and outlive their Pods. `kubectl logs` prints them whole

While one of these files exists:

    DIR/NAME.broken    no Pod starts
    DIR/NAME.off       the nodes have no power: every container is killed, and starts again afterwards
    DIR/NAME.full      containers that start cannot write a file larger than 1 MiB
    DIR/NAME.lossy     each exec stream is cut after 8 MiB
"""
import asyncio
import sys
from pathlib import Path

import streams
from member import Member
from pods import Pod
from services import Services
from volumes import Claims


async def announce(member: Member, kubelet_port: int) -> None:
    """Tells the API server where the nodes' exec and logs are served."""
    status = {
        "addresses": [{"type": "InternalIP", "address": "127.0.0.1"}],
        "daemonEndpoints": {"kubeletEndpoint": {"Port": kubelet_port}},
    }
    for node in list(member.seen["nodes"].values()):
        if not node["status"].get("addresses"):
            await member.patch("nodes", node, {"status": status}, "/status")


async def main(folder: Path, name: str, api_port: int, kubelet_port: int) -> None:
    member = Member(folder, name, api_port)
    claims, services = Claims(member), Services(member)
    pods: dict[str, Pod] = {}
    await streams.serve(member, kubelet_port, pods)
    await member.watch("nodes", "pods", "services", "persistentvolumeclaims")
    while True:
        await member.changed()
        await announce(member, kubelet_port)
        await services.sync()
        for uid, seen in member.seen["pods"].items():
            if uid not in pods and seen["spec"].get("nodeName") and seen["spec"]["containers"][0].get("command"):
                pods[uid] = Pod(member, claims, services, seen)
            if uid in pods and "deletionTimestamp" in seen["metadata"]:
                pods[uid].end(seen["metadata"]["deletionGracePeriodSeconds"])
        for uid in pods.keys() - member.seen["pods"].keys():
            pods.pop(uid).end(grace=0)
        claims.reclaim()


asyncio.run(main(Path(sys.argv[1]).resolve(), sys.argv[2], int(sys.argv[3]), int(sys.argv[4])))
