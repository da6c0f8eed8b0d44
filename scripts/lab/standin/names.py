"""Karmada's kinds, labels and annotations, and how it names what it makes."""
from functools import reduce

from kube.api import Kind
from kube.objects import Key, Object, annotations, name_of, namespace_of

# kube-apiserver hands all of cluster.karmada.io to the stand-in, for the sake of the proxy. So Clusters are kept in another group.
CLUSTER = Kind("standin.fedctl.io/v1alpha1", "Cluster")
POLICY = Kind("policy.karmada.io/v1alpha1", "PropagationPolicy")
CLUSTER_POLICY = Kind("policy.karmada.io/v1alpha1", "ClusterPropagationPolicy")
OVERRIDE = Kind("policy.karmada.io/v1alpha1", "OverridePolicy")
CLUSTER_OVERRIDE = Kind("policy.karmada.io/v1alpha1", "ClusterOverridePolicy")
BINDING = Kind("work.karmada.io/v1alpha2", "ResourceBinding")
CLUSTER_BINDING = Kind("work.karmada.io/v1alpha2", "ClusterResourceBinding")
WORK = Kind("work.karmada.io/v1alpha1", "Work")
NAMESPACE = Kind("v1", "Namespace")
BINDINGS = (BINDING, CLUSTER_BINDING)
OWN_KINDS = (CLUSTER, POLICY, CLUSTER_POLICY, OVERRIDE, CLUSTER_OVERRIDE, BINDING, CLUSTER_BINDING, WORK, NAMESPACE)

APPLIED_PLACEMENT = "policy.karmada.io/applied-placement"
CONFLICT_RESOLUTION = "work.karmada.io/conflict-resolution"
MANAGED = "karmada.io/managed"
TEMPLATE_GENERATION = "resourcetemplate.karmada.io/generation"
EXECUTION_FINALIZER = "karmada.io/execution-controller"
EXECUTION_SPACE = "karmada-es-"


def id_label(kind: Kind) -> str:
    return f"{kind.name.lower()}.karmada.io/permanent-id"


def reference(obj: Object) -> dict[str, str]:
    """The annotations by which other objects point to a policy, a binding or a Work."""
    prefix = f"{obj['kind'].lower()}.karmada.io"
    return {f"{prefix}/name": name_of(obj)} | ({f"{prefix}/namespace": namespace_of(obj)} if namespace_of(obj) else {})


def referenced(obj: Object, kind: Kind) -> Key | None:
    prefix, found = f"{kind.name.lower()}.karmada.io", annotations(obj)
    return (found.get(f"{prefix}/namespace", ""), found[f"{prefix}/name"]) if f"{prefix}/name" in found else None


def binding_kind(key: Key) -> Kind:
    return BINDING if key[0] else CLUSTER_BINDING


def binding_finalizer(key: Key) -> str:
    return "karmada.io/binding-controller" if key[0] else "karmada.io/cluster-resource-binding-controller"


def binding_key(template: Object) -> Key:
    return namespace_of(template), f"{name_of(template)}-{template['kind']}".replace(":", ".").lower()


def work_key(template: Object, cluster: str) -> Key:
    name = name_of(template).replace(":", ".").lower()
    return EXECUTION_SPACE + cluster, f"{name}-{short_hash('-'.join(filter(None, binding_key(template))))}"


def cluster_of(work: Object) -> str:
    return namespace_of(work).removeprefix(EXECUTION_SPACE)


def is_reserved(namespace: str) -> bool:
    return namespace in ("karmada-system", "karmada-cluster") or namespace.startswith((EXECUTION_SPACE, "kube-"))


def fnv32a(text: str) -> int:
    return reduce(lambda value, byte: (value ^ byte) * 0x01000193 % 2**32, text.encode(), 0x811C9DC5)


def short_hash(text: str) -> str:
    return str(fnv32a(text)).translate(str.maketrans("0123456789", "456789bcdf"))
