"""Amounts of CPU, memory and the like."""
import re
from collections import Counter
from fractions import Fraction
from math import ceil

from .objects import Object, at

Resources = Counter[str]
"""By name, in thousandths."""

BINARY = {f"{prefix}i": 1024**power for power, prefix in enumerate("KMGTPE", 1)}
DECIMAL = {prefix: Fraction(1000) ** power for power, prefix in enumerate(["m", "", *"kMGTPE"], -1)}


def parse(quantities: dict[str, str]) -> Resources:
    def thousandths(quantity: str) -> int:
        number = re.sub(r"[a-zA-Z]+$", "", quantity)
        return ceil(Fraction(number) * (BINARY | DECIMAL)[quantity.removeprefix(number)] * 1000)

    return Counter({name: thousandths(str(quantity)) for name, quantity in quantities.items()})


def format(resources: Resources) -> dict[str, str]:
    def quantity(amount: int, units: dict[str, int]) -> str:
        whole = (f"{amount // (size * 1000)}{unit}" for unit, size in reversed(units.items()) if amount % (size * 1000) == 0)
        return next(whole, f"{amount}m")

    in_bytes = ("memory", "ephemeral-storage")
    return {name: quantity(amount, {"": 1} | (BINARY if name in in_bytes else {})) for name, amount in (+resources).items()}


def requested(pod_spec: Object) -> Resources:
    """What one Pod asks for. A limit stands for a request that is missing."""

    def asked(container: Object) -> Resources:
        return parse(at(container, "resources.limits", {}) | at(container, "resources.requests", {}))

    total: Resources = sum(map(asked, pod_spec["containers"]), Counter())
    for container in pod_spec.get("initContainers", []):
        total |= asked(container)
    return total
