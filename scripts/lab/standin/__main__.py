"""Started by ../federation, once crds.yaml is installed."""
import argparse
import asyncio
import logging
from pathlib import Path

from kube.api import Api

from . import admission, server
from .bindings import BindingController
from .clusters import ClusterController, Member
from .dependencies import DependenciesDistributor
from .detector import Detector
from .eviction import GracefulEviction
from .execution import ExecutionController
from .names import OWN_KINDS
from .namespaces import NamespaceController
from .scheduler import Scheduler
from .status import StatusController
from .taint_manager import TaintManager

STATE_GATE = "StatefulFailoverInjection=true"


async def main(folder: Path, api_port: int, port: int, injects_state: bool, joining: list[str]) -> None:
    karmada = Api(folder, api_port, "controller-manager")
    members = {member.name: member for member in (Member.parse(folder, each) for each in joining)}
    for kind in OWN_KINDS:
        await karmada.watch(kind)

    Detector(karmada)
    Scheduler(karmada)
    DependenciesDistributor(karmada)
    BindingController(karmada, injects_state)
    NamespaceController(karmada)
    StatusController(karmada)
    GracefulEviction(karmada)
    TaintManager(karmada, folder / "evicting", injects_state)
    for member in members.values():
        ExecutionController(karmada, member)
        await ClusterController(karmada, member).join()

    await server.serve(folder, port, karmada, members)
    await admission.register(karmada, folder, port)
    await asyncio.Future()


parser = argparse.ArgumentParser(prog="standin")
parser.add_argument("folder", type=Path)
parser.add_argument("api_port", type=int)
parser.add_argument("port", type=int)
parser.add_argument("members", nargs="+", metavar="NAME:REGION:PROVIDER:PORT:Push|Pull")
parser.add_argument("--feature-gates", choices=["", STATE_GATE], default="")
args = parser.parse_args()
logging.basicConfig(format="%(asctime)s %(message)s")
asyncio.run(main(args.folder, args.api_port, args.port, args.feature_gates == STATE_GATE, args.members))
