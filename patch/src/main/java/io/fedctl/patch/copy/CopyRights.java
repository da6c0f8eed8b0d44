package io.fedctl.patch.copy;

import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.karmada.copy.Fence;
import io.fedctl.karmada.copy.MemberVolumes;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.fleet.Right;
import io.fedctl.patch.run.RunContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Asks the servers for the rights that a copy needs, since Karmada's proxy refuses a dry run.
 *
 * @param relayed whether fedctl makes the copy itself
 */
record CopyRights(RunContext context, boolean relayed) {
    private static final int AT_ONCE = 8;

    /** From Kubernetes 1.35 on, exec over a WebSocket needs {@code create} as well as {@code get}. */
    private static final String OLDER_KUBERNETES = "v1\\.([12]?[0-9]|3[0-4])\\..*";

    Optional<String> missing(String cluster, String namespace) {
        Fleet fleet = context.fleet();
        if (fleet.origin().offline()) {
            return Optional.empty();
        }
        List<Right> onControlPlane = Stream.concat(
                        Stream.of("get", "create", "delete")
                                .map(verb -> new Right(verb, Cluster.TYPE, "proxy", "", cluster)),
                        rights(Fence.TYPE, "", namespace, "list", "create", "update", "delete").stream())
                .toList();
        return missing(fleet, "the control plane", onControlPlane)
                .or(() -> relayed ? fleet.whyNoExec() : Optional.empty())
                .or(() -> missing(fleet.member(cluster), cluster, inMember(cluster, namespace)));
    }

    private List<Right> inMember(String cluster, String namespace) {
        List<Right> needed = new ArrayList<>(rights(MemberVolumes.CLAIM, "", namespace, "list", "create"));
        needed.addAll(rights(MemberVolumes.POD, "", namespace, "list"));
        if (relayed) {
            boolean older = context.fleet()
                    .ping(cluster)
                    .match(version -> version.matches(OLDER_KUBERNETES), () -> false, failure -> false);
            needed.addAll(rights(MemberVolumes.POD, "", namespace, "get", "create", "delete"));
            needed.addAll(
                    older
                            ? rights(MemberVolumes.POD, "exec", namespace, "get")
                            : rights(MemberVolumes.POD, "exec", namespace, "get", "create"));
        }
        return needed;
    }

    private static List<Right> rights(ResourceType type, String subresource, String namespace, String... verbs) {
        return Stream.of(verbs)
                .map(verb -> new Right(verb, type, subresource, namespace, ""))
                .toList();
    }

    private Optional<String> missing(Fleet server, String where, List<Right> needed) {
        List<Answer<Boolean>> answers = context.scheduler().map(needed, AT_ONCE, server::allows);
        List<String> denied = new ArrayList<>();
        for (int i = 0; i < needed.size(); i++) {
            Optional<ReadFailure> failure =
                    answers.get(i).match(allowed -> Optional.empty(), Optional::empty, Optional::of);
            if (failure.isPresent() && failure.get().type() != ReadFailure.Type.NOT_SAVED) {
                return Optional.of("your rights on " + where + " cannot be checked: "
                        + failure.get().message());
            }
            if (!answers.get(i).match(allowed -> allowed, () -> false, unasked -> true)) {
                denied.add(needed.get(i).toString());
            }
        }
        return denied.isEmpty()
                ? Optional.empty()
                : Optional.of("on " + where + " you may not " + String.join(", ", denied)
                        + "; examples/deploy has the roles for a copy");
    }
}
