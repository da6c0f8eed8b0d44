"""Gives each resource template that a policy selects a binding. A policy keeps what it has claimed for as long as it selects it."""
from copy import deepcopy

from kube.api import Api, Kind
from kube.objects import Key, Object, is_new_generation, is_terminating, key_of, labels, name_of, namespace_of, pick
from kube.objects import set_metadata, without_empty
from kube.workqueue import WorkQueue

from .matching import match
from .names import CLUSTER_POLICY, POLICY, binding_key, binding_kind, id_label, is_reserved, reference
from .templates import draft_binding, is_edit, replica_fields

POLICIES = (POLICY, CLUSTER_POLICY)
FROM_POLICY = ("propagateDeps", "schedulerName", "placement", "failover", "conflictResolution", "preserveResourcesOnDeletion")


def has_claimed(policy: Object, obj: Object) -> bool:
    label = id_label(Kind.of(policy))
    return label in labels(obj) and labels(obj)[label] == labels(policy).get(label)


def claimed(obj: Object, policy: Object | None) -> Object:
    """A copy that is marked as this policy's, or as no policy's."""
    obj = deepcopy(obj)
    for kind in POLICIES:
        set_metadata(obj, "labels", {id_label(kind): None})
        set_metadata(obj, "annotations", {f"{kind.name.lower()}.karmada.io/{part}": None for part in ("namespace", "name")})
    if policy:
        set_metadata(obj, "labels", pick(labels(policy), id_label(Kind.of(policy))))
        set_metadata(obj, "annotations", reference(policy))
    return obj


def choose(policies: list[Object], template: Object) -> Object | None:
    def precedence(policy: Object) -> tuple[bool, bool, int, int, str]:
        narrowness = match(policy["spec"]["resourceSelectors"], template)
        return (
            not has_claimed(policy, template),
            not namespace_of(policy),
            -policy["spec"]["priority"],
            -narrowness,
            name_of(policy),
        )

    in_scope = (each for each in policies if namespace_of(each) in ("", namespace_of(template)) and not is_terminating(each))
    selecting = [each for each in in_scope if match(each["spec"]["resourceSelectors"], template)]
    return min(selecting, key=precedence) if selecting else None


class Detector:
    def __init__(self, karmada: Api) -> None:
        self._karmada = karmada
        self._selected_kinds: set[Kind] = set()
        self._kinds, self._templates = WorkQueue(self._watch), WorkQueue(self._reconcile)
        karmada.on_change(self._on_policy, *POLICIES)
        karmada.on_change(self._on_template)

    def _on_policy(self, old: Object | None, policy: Object) -> None:
        if not is_new_generation(old, policy):
            return
        selectors = policy["spec"]["resourceSelectors"]
        for kind in set(map(Kind.of, selectors)) - self._selected_kinds:
            self._kinds.add(kind)
        for kind in self._selected_kinds:
            for template in self._karmada[kind]:
                if has_claimed(policy, template) or match(selectors, template):
                    self._templates.add((kind, key_of(template)))

    def _on_template(self, old: Object | None, template: Object) -> None:
        if Kind.of(template) in self._selected_kinds and is_edit(old, template):
            self._templates.add((Kind.of(template), key_of(template)))

    async def _watch(self, kind: Kind) -> None:
        templates = await self._karmada.watch(kind)
        self._selected_kinds.add(kind)
        for template in templates:
            self._templates.add((kind, key_of(template)))

    async def _reconcile(self, item: tuple[Kind, Key]) -> None:
        template = self._karmada[item[0]].get(item[1])
        if not template or is_terminating(template) or is_reserved(namespace_of(template)):
            return
        policy = choose([each for kind in POLICIES for each in self._karmada[kind]], template)
        template = await self._karmada.save(template, claimed(template, policy))
        if policy:
            await self._bind(template, policy)
        elif binding := self._karmada[binding_kind(key := binding_key(template))].get(key):
            await self._karmada.save(binding, claimed(binding, None))

    async def _bind(self, template: Object, policy: Object) -> None:
        current, binding = draft_binding(self._karmada, template)
        spec = binding["spec"]
        suspension = policy["spec"].get("suspension", {}) | pick(spec.get("suspension", {}), "scheduling")
        for field in (*FROM_POLICY, "replicas", "replicaRequirements", "suspension"):
            spec.pop(field, None)
        spec |= {"placement": {}} | pick(policy["spec"], *FROM_POLICY) | replica_fields(template)
        spec |= without_empty({"suspension": suspension})
        await self._karmada.save(current, claimed(binding, policy))
