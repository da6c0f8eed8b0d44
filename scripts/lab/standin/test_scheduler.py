"""The stand-in's scheduler and taint manager, against what Karmada v1.18.2 did to recorded fleets."""
import json
import unittest
from pathlib import Path

from kube.objects import Object, at, condition, name_of, now

from .admission import unsupported
from .matching import admits
from .placement import NotPlaced, Shares, shares_of
from .scheduler import OBSERVED_AFFINITY, affinities, is_settled, schedule
from .taint_manager import evicted, seconds_tolerated

CASES = Path(__file__).parents[3] / "cli/src/test/resources/cases/impact"


def retaint(cluster: Object, argument: str) -> None:
    """Applies KEY[=VALUE]:EFFECT or KEY-."""
    pair, _, effect = argument.removesuffix("-").partition(":")
    key, _, value = pair.partition("=")
    others = [each for each in at(cluster, "spec.taints", []) if each["key"] != key or effect not in ("", each["effect"])]
    cluster["spec"]["taints"] = others + ([{"key": key, "value": value, "effect": effect, "timeAdded": now()}] if effect else [])


def reschedule(binding: Object, clusters: list[Object]) -> str:
    if is_settled(binding):
        return condition(binding["status"], "Scheduled")["reason"]
    try:
        shares, affinity = schedule(binding, clusters)
        binding["status"][OBSERVED_AFFINITY], reason = affinity.get("affinityName", ""), "Success"
    except NotPlaced as failure:
        shares, reason = {} if failure.reason == "NoClusterFit" else shares_of(binding["spec"]), failure.reason
    binding["spec"]["clusters"] = [{"name": name, "replicas": share} for name, share in shares.items()]
    return reason


def play(binding: Object, clusters: list[Object], changed: list[Object]) -> tuple[Shares, str]:
    placement, reason = binding["spec"]["placement"], condition(binding["status"], "Scheduled")["reason"]
    taints = [(name_of(each), t) for each in clusters for t in at(each, "spec.taints", []) if t["effect"] == "NoExecute"]
    evicting = {name for name, taint in taints if seconds_tolerated(taint, placement) <= 0}
    if reason != "Success" or any(admits(affinities(placement, binding["status"])[0], each) for each in changed):
        reason = reschedule(binding, clusters)
    while due := evicting & shares_of(binding["spec"]).keys():
        for name in due:
            binding = evicted(binding, name, {})
        reason = reschedule(binding, clusters)
    return shares_of(binding["spec"]), reason


class RecordedFleets(unittest.TestCase):
    def test_places_every_binding_where_karmada_did(self) -> None:
        played = 0
        for path in sorted(CASES.glob("*-before.json")):
            objects, after = json.loads(path.read_text())["items"], json.loads(
                Path(str(path).replace("-before", "-after")).read_text()
            )
            if "karmada" in after:  # of another version
                continue
            clusters = sorted((each for each in objects if each["kind"] == "Cluster"), key=name_of)
            changed = [each for each in clusters if name_of(each) in after["args"]]
            for cluster in changed:
                for argument in after["args"][2 + len(changed) :]:
                    retaint(cluster, argument)
            for binding in (each for each in objects if each["kind"] != "Cluster" and not unsupported(each)):
                with self.subTest(fleet=path.name, binding=name_of(binding)):
                    recorded = after["bindings"][name_of(binding)]
                    self.assertEqual(play(binding, clusters, changed), (recorded["clusters"], recorded["scheduled"]))
                    played += 1
        self.assertGreater(played, 700)
