package io.fedctl.cli.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.text.Field;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Manifest;
import io.fedctl.api.text.Source;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Objects for tests, built without the product's model. */
public final class Fixtures {
    private Fixtures() {}

    /** The objects in a YAML or JSON text, with Lists unpacked. */
    public static List<JsonNode> objects(String manifest) {
        return Manifest.documents(new Source("fixture", manifest.getBytes(UTF_8))).stream()
                .filter(object -> !object.has("items"))
                .toList();
    }

    public static ObjectNode yaml(String text) {
        return (ObjectNode) Field.documents(new Source("fixture", text.getBytes(UTF_8)))
                .get(0)
                .json();
    }

    /** An object with taints written as {@code key=value:Effect}, or {@code key:Effect@time}. */
    public static ObjectNode tainted(String apiVersion, String kind, String name, String... taints) {
        ObjectNode object = Json.object().put("apiVersion", apiVersion).put("kind", kind);
        object.putObject("metadata").put("name", name);
        object.putObject("spec").setAll((ObjectNode) withTaints(taints).get("spec"));
        return object;
    }

    /** A Karmada cluster that is ready, serves Deployments and has room for a hundred Pods. */
    public static ObjectNode cluster(String name, String... taints) {
        return tainted("cluster.karmada.io/v1alpha1", "Cluster", name, taints).set("status", yaml("""
                conditions: [{type: Ready, status: "True"}]
                apiEnablements: [{groupVersion: apps/v1, resources: [{name: deployments, kind: Deployment}]}]
                resourceSummary: {allocatable: {cpu: "100", pods: "100"}}
                """));
    }

    public static ObjectNode node(String name, String... taints) {
        return tainted("v1", "Node", name, taints);
    }

    /** An object with more fields, written as YAML, merged in. */
    public static ObjectNode with(ObjectNode object, String fields) {
        yaml(fields).properties().forEach(field -> merge(object, field.getKey(), field.getValue()));
        return object;
    }

    /** A Deployment's binding in the namespace {@code shop}, with its placement and its clusters written as YAML. */
    public static ObjectNode binding(String name, int replicas, String placement, String clusters) {
        ObjectNode binding = yaml("""
                apiVersion: work.karmada.io/v1alpha2
                kind: ResourceBinding
                metadata: {name: %s-deployment, namespace: shop, labels: {propagationpolicy.karmada.io/permanent-id: p}}
                spec:
                  resource: {apiVersion: apps/v1, kind: Deployment, namespace: shop, name: %1$s, uid: u}
                  replicas: %d
                  placement: %s
                """.formatted(name, replicas, placement));
        binding.withObject("/metadata/annotations")
                .put(
                        "policy.karmada.io/applied-placement",
                        binding.at("/spec/placement").toString())
                .put("propagationpolicy.karmada.io/name", name);
        ArrayNode targets = binding.withObject("/spec").putArray("clusters");
        yaml(clusters)
                .properties()
                .forEach(each -> targets.addObject().put("name", each.getKey()).set("replicas", each.getValue()));
        return binding;
    }

    /** A merge patch that sets these taints. */
    public static ObjectNode withTaints(String... taints) {
        ObjectNode patch = Json.object();
        ObjectNode spec = patch.putObject("spec");
        for (String text : taints) {
            Matcher parts =
                    Pattern.compile("([^=:]+)(?:=([^:]*))?:(\\w+)(?:@(.+))?").matcher(text);
            if (!parts.matches()) {
                throw new IllegalArgumentException(text);
            }
            spec.withArrayProperty("taints")
                    .addObject()
                    .put("key", parts.group(1))
                    .put("value", parts.group(2))
                    .put("effect", parts.group(3))
                    .put("timeAdded", parts.group(4))
                    .removeNulls();
        }
        return taints.length == 0 ? patch.set("spec", spec.putNull("taints")) : patch;
    }

    /** An object's taints in the form that {@link #tainted} takes. */
    public static List<String> taintsOf(JsonNode object) {
        return object.at("/spec/taints")
                .valueStream()
                .map(taint -> taint.get("key").asText()
                        + (taint.has("value") ? "=" + taint.get("value").asText() : "") + ":"
                        + taint.get("effect").asText()
                        + (taint.has("timeAdded") ? "@" + taint.get("timeAdded").asText() : ""))
                .toList();
    }

    public static String list(List<? extends JsonNode> objects) {
        ObjectNode list = Json.object().put("apiVersion", "v1").put("kind", "List");
        list.putArray("items").addAll(objects);
        return list.toString();
    }

    private static void merge(ObjectNode parent, String key, JsonNode value) {
        if (value.isObject() && parent.get(key) instanceof ObjectNode child) {
            value.properties().forEach(field -> merge(child, field.getKey(), field.getValue()));
        } else if (value.isNull()) {
            parent.remove(key);
        } else {
            parent.set(key, value);
        }
    }
}
