"""Really runs the Pods of one member cluster whose first container has a `command`: python3 containers DIR NAME API_PORT KUBELET_PORT

kubelets.py schedules them, and only pretends for the other Pods. It needs root, aiohttp and bubblewrap.

    containers   run this machine's own programs, whatever their image, each in its own mount and PID namespaces
    claims       are folders, DIR/NAME.volumes/NAMESPACE/CLAIM, bound when a Pod first uses them, and deleted with the claim
    Pods         each have a loopback address, `status.podIP`, on which their servers must listen
    Services     each have one too, in the Pods' /etc/hosts and, for a LoadBalancer, in its status; `clusterIP` leads nowhere
    exec         works over WebSocket, as kubectl and fabric8 speak it

While one of these files exists:

    DIR/NAME.broken    no Pod starts
    DIR/NAME.full      containers that start cannot write a file larger than 1 MiB
    DIR/NAME.lossy     each exec stream is cut after 8 MiB
"""
import asyncio, sys
from pathlib import Path

import streams
from member import Member
from pods import Pod
from services import Services
from volumes import Claims


async def main(folder: Path, name: str, api_port: int, kubelet_port: int) -> None:
    member = Member(folder, name, api_port)
    claims, services, pods = Claims(member), Services(member), {}
    await streams.serve(member, kubelet_port, pods)
    await member.watch("nodes", "pods", "services", "persistentvolumeclaims")
    reachable = {
        "addresses": [{"type": "InternalIP", "address": "127.0.0.1"}],
        "daemonEndpoints": {"kubeletEndpoint": {"Port": kubelet_port}},
    }
    while True:
        await member.changed()
        for node in list(member.seen["nodes"].values()):
            if not node["status"].get("addresses"):
                await member.patch("nodes", node, {"status": reachable}, "/status")
        for uid, pod in member.seen["pods"].items():
            if uid not in pods and pod["spec"].get("nodeName") and pod["spec"]["containers"][0].get("command"):
                pods[uid] = Pod(member, claims, services, pod)
        for uid, pod in list(pods.items()):
            if uid not in member.seen["pods"]:
                pods.pop(uid).end(grace=0)
            elif "deletionTimestamp" in (meta := member.seen["pods"][uid]["metadata"]):
                pod.end(meta["deletionGracePeriodSeconds"])
        claims.reclaim()
        await services.sync()


asyncio.run(main(Path(sys.argv[1]).resolve(), sys.argv[2], int(sys.argv[3]), int(sys.argv[4])))
