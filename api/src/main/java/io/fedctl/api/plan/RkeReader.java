package io.fedctl.api.plan;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Node;
import io.fedctl.api.resource.Selector;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.TaintChanges;
import io.fedctl.api.taint.TaintPattern;
import io.fedctl.api.taint.TaintRules;
import io.fedctl.api.text.Field;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads the {@code nodes} of an RKE {@code cluster.yml}. Its other sections hold secrets, and are never looked at. */
final class RkeReader {
    private static final String WORKER = "worker";
    private static final List<String> ROLES = List.of("controlplane", "etcd", WORKER);
    private static final List<Taint> ROLE_TAINTS = List.of(
            new Taint(Node.ROLE_PREFIX + "etcd", "true", Effect.NO_EXECUTE),
            new Taint(Node.ROLE_PREFIX + "controlplane", "true", Effect.NO_SCHEDULE));

    private RkeReader() {}

    static Optional<TaintPlan> read(Field document, LabelPolicy labelPolicy) {
        if (document.get("kind").isPresent() || !document.get("nodes").isPresent()) {
            return Optional.empty();
        }
        List<String> warnings = new ArrayList<>();
        List<Rule> rules = new ArrayList<>();
        Set<String> addresses = new HashSet<>();
        boolean byAddress =
                Json.text(document.get("cloud_provider").json(), "name").equals("external-aws");
        for (Field node : document.get("nodes").elements()) {
            if (!addresses.add(node.get("address").requiredText())) {
                throw node.get("address")
                        .error("two nodes have the address "
                                + node.get("address").text());
            }
            rules.add(rule(node, byAddress, labelPolicy, warnings));
        }
        return Optional.of(new TaintPlan("rke/" + textOr(document.get("cluster_name"), "local"), rules, warnings));
    }

    private static Rule rule(Field node, boolean byAddress, LabelPolicy labelPolicy, List<String> warnings) {
        String address = node.get("address").text();
        Set<String> roles = roles(node.get("role"));
        String internal = textOr(node.get("internal_address"), address);
        Map<String, Optional<String>> labels = Rule.parseForeignLabels(node.get("labels"));
        for (String role : ROLES) {
            if (roles.contains(role)) {
                labels.put(Node.ROLE_PREFIX + role, Optional.of("true"));
            } else {
                // RKE deletes the other roles' labels first, and then adds those that are listed.
                labels.putIfAbsent(Node.ROLE_PREFIX + role, Optional.empty());
            }
        }
        Target.Host host = new Target.Host(
                textOr(node.get("hostname_override"), address).toLowerCase(Locale.ROOT), byAddress ? internal : null);
        return new Rule(
                node.location(),
                Platforms.NODES,
                new Target(List.of(), List.of(host), List.of(), Selector.ALL),
                taints(node.get("taints"), roles, warnings),
                labels,
                Map.of(
                        "rke.cattle.io/internal-ip",
                        Optional.of(internal),
                        "rke.cattle.io/external-ip",
                        Optional.of(address)),
                null,
                labelPolicy);
    }

    private static Set<String> roles(Field list) {
        if (list.elements().isEmpty()) {
            throw list.error(list + " is required: one or more of " + String.join(", ", ROLES));
        }
        for (Field role : list.elements()) {
            if (!ROLES.contains(role.text())) {
                throw role.error("unknown role " + Words.quote(role.text()) + "; " + Words.suggest(role.text(), ROLES)
                        + "roles are " + String.join(", ", ROLES));
            }
        }
        return Set.copyOf(Json.strings(list.json()));
    }

    /** The listed taints, of which the first for each key and effect wins, and those that the roles add or remove. */
    private static TaintChanges taints(Field list, Set<String> roles, List<String> warnings) {
        TaintRules rules = Platforms.NODES.rules();
        List<Taint> additions = new ArrayList<>();
        for (Field entry : list.elements()) {
            String text = entry.get("key").requiredText() + "="
                    + entry.get("value").text() + ":" + entry.get("effect").requiredText();
            TaintPattern parts = Field.at(entry.location(), () -> TaintPattern.parse(text, rules));
            Taint taint = new Taint(parts.key(), entry.get("value").text(), requireNonNull(parts.effect()));
            if (ROLE_TAINTS.stream().anyMatch(taint::sameKeyAndEffect)) {
                warnings.add(entry.location() + ": " + taint
                        + " is ignored, because RKE sets that taint by the node's roles");
            } else if (additions.stream().noneMatch(taint::sameKeyAndEffect)) {
                additions.add(taint);
            }
        }
        List<TaintPattern> removals = new ArrayList<>();
        for (Taint taint : ROLE_TAINTS) {
            if (!roles.contains(WORKER) && roles.contains(taint.key().substring(Node.ROLE_PREFIX.length()))) {
                additions.add(taint);
            } else {
                removals.add(new TaintPattern(taint.key(), null, taint.effect()));
            }
        }
        return new TaintChanges(rules, additions, removals);
    }

    private static String textOr(Field field, String fallback) {
        return field.text().isEmpty() ? fallback : field.text();
    }
}
