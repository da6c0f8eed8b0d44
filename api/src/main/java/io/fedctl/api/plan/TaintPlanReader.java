package io.fedctl.api.plan;

import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Selector;
import io.fedctl.api.text.Field;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads fedctl's own plan format, strictly: an unknown field is an error. */
final class TaintPlanReader {
    private static final String API_VERSION = "fedctl.io/v1";
    private static final String KIND = "TaintPlan";

    private TaintPlanReader() {}

    static boolean recognises(Field document) {
        return Json.text(document.json(), "apiVersion").startsWith("fedctl.io/")
                || Json.text(document.json(), "kind").equals(KIND);
    }

    static Optional<TaintPlan> read(Field document) {
        if (!recognises(document)) {
            return Optional.empty();
        }
        String apiVersion = Json.text(document.json(), "apiVersion");
        String kind = Json.text(document.json(), "kind");
        if (!kind.equals(KIND)) {
            String problem = kind.equals("Report")
                    ? "a Report is applied alone, as the only document of the only file"
                    : "expected kind " + KIND + ", not " + Words.quote(kind);
            throw document.get("kind").error(problem);
        }
        if (!apiVersion.equals(API_VERSION)) {
            throw document.get("apiVersion")
                    .error("this fedctl reads a TaintPlan of apiVersion " + API_VERSION + ", not "
                            + Words.quote(apiVersion));
        }
        document.only("apiVersion", "kind", "metadata", "spec");
        String name = document.get("metadata")
                .only("name", "labels", "annotations")
                .get("name")
                .requiredText();
        Field rules = document.get("spec").only("rules").get("rules");
        if (!rules.isPresent()) {
            throw rules.error("spec.rules is required; a plan that owns nothing has rules: []");
        }
        return Optional.of(new TaintPlan(
                name, rules.elements().stream().map(TaintPlanReader::rule).toList(), List.of()));
    }

    private static Rule rule(Field rule) {
        rule.only("clusters", "nodes", "taints", "labels", "annotations", "unschedulable", "labelPolicy");
        Field clusters = rule.get("clusters");
        Field nodes = rule.get("nodes");
        if (clusters.isPresent() == nodes.isPresent()) {
            throw rule.error("a rule needs either clusters or nodes");
        }
        Platform platform = nodes.isPresent() ? Platforms.NODES : federation(clusters.get("type"));
        Field target = nodes.isPresent()
                ? nodes.only("names", "hostnames", "addresses", "selector")
                : clusters.only("type", "names", "selector", "fieldSelector");
        Field policy = rule.get("labelPolicy");
        LabelPolicy labelPolicy = policy.isPresent() ? policy.parse(LabelPolicy::parse) : LabelPolicy.ENFORCE;
        if (labelPolicy != LabelPolicy.ENFORCE && clusters.isPresent()) {
            throw policy.error("labelPolicy rancher is for nodes only");
        }
        return new Rule(
                rule.location(),
                platform,
                target(target, platform),
                Rule.parseTaints(rule.get("taints"), platform.rules()),
                Rule.parseEntries(rule.get("labels"), true),
                Rule.parseEntries(rule.get("annotations"), false),
                rule.get("unschedulable").isPresent()
                        ? rule.get("unschedulable").isTrue()
                        : null,
                labelPolicy);
    }

    private static Platform federation(Field type) {
        Platform platform = type.isPresent() ? type.parse(Platforms::named) : Platforms.KARMADA;
        if (!Platforms.federations().contains(platform)) {
            throw type.error(type.text() + " are not clusters; write nodes in place of clusters");
        }
        return platform;
    }

    private static Target target(Field target, Platform platform) {
        Field labels = target.get("selector");
        Field fields = target.get("fieldSelector");
        String labelText = labels.isPresent() ? labels.text() : null;
        String fieldText = fields.isPresent() ? fields.text() : null;
        Target parsed = new Target(
                names(target.get("names")),
                names(target.get("hostnames")).stream()
                        .map(name -> new Target.Host(name, null))
                        .toList(),
                nonEmpty(target.get("addresses"))
                        .flatMap(each -> each.parse(Addresses::parseList).stream())
                        .toList(),
                Field.at(
                        (labels.isPresent() ? labels : fields).location(),
                        () -> Selector.parse(platform.type(), labelText, fieldText)));
        if (parsed.names().isEmpty()
                && parsed.hostnames().isEmpty()
                && parsed.addresses().isEmpty()
                && parsed.selector().toString().isEmpty()) {
            throw target.error(target + " picks nothing; give names or a selector");
        }
        return parsed;
    }

    private static List<String> names(Field list) {
        return nonEmpty(list).map(Field::requiredText).toList();
    }

    /** An empty list must not read as "no restriction". */
    private static Stream<Field> nonEmpty(Field list) {
        if (list.isPresent() && list.elements().isEmpty()) {
            throw list.error(list + " is empty; list something, or remove the rule");
        }
        return list.elements().stream();
    }
}
