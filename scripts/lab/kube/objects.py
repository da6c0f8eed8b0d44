"""Kubernetes objects as JSON."""
from collections.abc import Mapping
from datetime import datetime, timezone
from typing import Any

Object = dict[str, Any]
Key = tuple[str, str]
"""A namespace, which is empty for a cluster-scoped object, and a name."""


def at(value: Any, path: str, default: Any = None) -> Any:
    """The value under a dotted path, such as `spec.replicas`."""
    for step in path.split("."):
        value = value.get(step) if isinstance(value, dict) else None
    return default if value is None else value


def name_of(obj: Object) -> str:
    return obj["metadata"]["name"]


def namespace_of(obj: Object) -> str:
    return obj["metadata"].get("namespace", "")


def key_of(obj: Object) -> Key:
    return namespace_of(obj), name_of(obj)


def labels(obj: Object) -> dict[str, str]:
    return at(obj, "metadata.labels", {})


def annotations(obj: Object) -> dict[str, str]:
    return at(obj, "metadata.annotations", {})


def is_terminating(obj: Object) -> bool:
    return "deletionTimestamp" in obj["metadata"]


def is_new_generation(old: Object | None, new: Object) -> bool:
    return old is None or any(old["metadata"].get(field) != new["metadata"].get(field) for field in ("uid", "generation"))


def without_empty(fields: Object) -> Object:
    """As Go writes fields that are marked omitempty."""
    return {key: value for key, value in fields.items() if value}


def pick(source: Object, *fields: str) -> Object:
    return without_empty({field: source.get(field) for field in fields})


def set_metadata(obj: Object, part: str, values: Mapping[str, str | None]) -> None:
    """Changes `labels` or `annotations`. None removes one."""
    merged = {key: value for key, value in {**obj["metadata"].pop(part, {}), **values}.items() if value is not None}
    if merged:
        obj["metadata"][part] = merged


def set_finalizer(obj: Object, finalizer: str, present: bool) -> None:
    finalizers = obj["metadata"].get("finalizers", [])
    if present != (finalizer in finalizers):
        obj["metadata"]["finalizers"] = [*finalizers, finalizer] if present else [f for f in finalizers if f != finalizer]


def owner_reference(owner: Object) -> Object:
    identity = pick(owner, "apiVersion", "kind") | pick(owner["metadata"], "name", "uid")
    return identity | {"controller": True, "blockOwnerDeletion": True}


def now() -> str:
    return datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")


def seconds_since(timestamp: str) -> float:
    return (datetime.now(timezone.utc) - datetime.strptime(timestamp, "%Y-%m-%dT%H:%M:%S%z")).total_seconds()


def condition(status: Object, type: str) -> Object:
    """The condition of that type, or an empty one."""
    return next((each for each in status.get("conditions") or [] if each["type"] == type), {})


def holds(status: Object, type: str) -> bool:
    return condition(status, type).get("status") == "True"


def set_condition(status: Object, type: str, true: bool, reason: str, message: str) -> None:
    current = condition(status, type)
    if not current:
        status.setdefault("conditions", []).append(current)
    if current.get("status") != str(true):
        current["lastTransitionTime"] = now()
    current.update(type=type, status=str(true), reason=reason, message=message)
