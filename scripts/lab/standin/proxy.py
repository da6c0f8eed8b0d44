"""clusters/NAME/proxy: a Push member's API server, as the user who asks. The member's own RBAC then applies."""
from aiohttp import web

from kube.api import Api, Kind
from kube.objects import Object, name_of

from .cluster_api import ROOT
from .clusters import Member
from .relay import content_headers, failure, relay, relay_upgrade

ROLE, ROLE_BINDING = Kind("rbac.authorization.k8s.io/v1", "ClusterRole"), Kind(
    "rbac.authorization.k8s.io/v1", "ClusterRoleBinding"
)
IMPERSONATOR = "system:serviceaccount:karmada-cluster:karmada-impersonator"


def opens_proxy(rule: Object, cluster: str) -> bool:
    return (
        not {"*", "cluster.karmada.io"}.isdisjoint(rule.get("apiGroups", []))
        and not {"*", "clusters/proxy"}.isdisjoint(rule.get("resources", []))
        and cluster in rule.get("resourceNames", [cluster])
    )


class MemberProxy:
    def __init__(self, karmada: Api, members: dict[str, Member]) -> None:
        self._karmada, self._members = karmada, members

    async def forward(self, request: web.Request) -> web.StreamResponse:
        name = request.match_info["name"]
        if "dryRun" in request.query:
            return failure(400, "BadRequest", "dryRun is not supported")
        if name not in self._members:
            return failure(404, "NotFound", f'clusters.cluster.karmada.io "{name}" not found')
        member = self._members[name]
        if member.sync_mode == "Pull":
            return failure(500, "", f"API endpoint of cluster {name} should not be empty")

        groups = [group for group in request.headers.getall("X-Remote-Group", []) if group != "system:authenticated"]
        identity = [("User", request.headers["X-Remote-User"]), *(("Group", group) for group in groups)]
        headers, allowed = content_headers(request), await self._subjects(name)
        for kind, who in identity:
            if (kind, who) not in allowed:
                resource = f"{kind.lower()}s"
                refusal = f'User "{IMPERSONATOR}" cannot impersonate resource "{resource}" in API group "" at the cluster scope'
                return failure(403, "Forbidden", f'{resource} "{who}" is forbidden: {refusal}')
            headers.add(f"Impersonate-{kind}", who)

        target = "/" + request.raw_path.removeprefix(f"{ROOT}/clusters/{name}/proxy").removeprefix("/")
        if "Upgrade" in request.headers:
            return await relay_upgrade(request, member.api, target, headers)
        return await relay(request, member.api, target, headers, await request.read())

    async def _subjects(self, cluster: str) -> set[tuple[str, str]]:
        """Karmada may act in a member only as those whom a ClusterRoleBinding lets use that member's proxy, each by name."""
        roles = await self._karmada.watch(ROLE)
        opening = {name_of(role) for role in roles if any(opens_proxy(rule, cluster) for rule in role.get("rules") or [])}
        return {
            ("User", f"system:serviceaccount:{each['namespace']}:{each['name']}")
            if each["kind"] == "ServiceAccount"
            else (each["kind"], each["name"])
            for binding in await self._karmada.watch(ROLE_BINDING)
            if binding["roleRef"]["name"] in opening
            for each in binding.get("subjects", [])
        }
