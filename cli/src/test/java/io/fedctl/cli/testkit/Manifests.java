package io.fedctl.cli.testkit;

import static java.util.stream.Collectors.joining;

import io.fedctl.api.resource.ResourceType;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Writes the objects of one namespace as YAML documents. Cluster-scoped ones get the label {@code lab=test}. */
public record Manifests(String namespace) {
    public static final String CLAIM = "spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}";
    public static final String MOUNTS_DATA = "volumes: [{name: d, persistentVolumeClaim: {claimName: data}}]";

    private static final Map<String, String> API_VERSIONS = Map.ofEntries(
            Map.entry("Deployment", "apps/v1"),
            Map.entry("StatefulSet", "apps/v1"),
            Map.entry("DaemonSet", "apps/v1"),
            Map.entry("Job", "batch/v1"),
            Map.entry("CronJob", "batch/v1"),
            Map.entry("Ingress", "networking.k8s.io/v1"),
            Map.entry("PodDisruptionBudget", "policy/v1"),
            Map.entry("HorizontalPodAutoscaler", "autoscaling/v2"),
            Map.entry("Role", "rbac.authorization.k8s.io/v1"),
            Map.entry("CustomResourceDefinition", "apiextensions.k8s.io/v1"),
            Map.entry("PropagationPolicy", "policy.karmada.io/v1alpha1"),
            Map.entry("ClusterPropagationPolicy", "policy.karmada.io/v1alpha1"),
            Map.entry("OverridePolicy", "policy.karmada.io/v1alpha1"));

    /** A placement on one member, and on another only while that one is closed. */
    public static String primary(String first, String backup) {
        return "clusterAffinities: [{affinityName: primary, clusterNames: [%s]}, {affinityName: backup, clusterNames: [%s]}]"
                .formatted(first, backup);
    }

    public static String on(String... members) {
        return "clusterAffinity: {clusterNames: [" + String.join(", ", members) + "]}";
    }

    /** A Pod template, with the annotations that scripts/lab/kubelets.py reads. */
    public static String pods(String app, String annotations, String fields) {
        return "template: {metadata: {labels: {app: %s}, annotations: {%s}}, spec: {containers: [{name: app, image: app}], %s}}"
                .formatted(app, annotations, fields);
    }

    /** The type of a built-in kind, or of the custom kind {@code Route}. */
    public ResourceType type(String kind) {
        String[] parts = ("/" + apiVersion(kind)).split("/");
        String plural = kind.toLowerCase(Locale.ROOT) + (kind.endsWith("s") ? "es" : "s");
        return new ResourceType(parts[parts.length - 2], parts[parts.length - 1], kind, plural, true);
    }

    public String object(String kind, String name, String fields) {
        return "---\n{apiVersion: %s, kind: %s, metadata: {name: %s, namespace: %s}, %s}\n"
                .formatted(apiVersion(kind), kind, name, namespace, fields);
    }

    public String clusterObject(String kind, String name, String fields) {
        return "---\n{apiVersion: %s, kind: %s, metadata: {name: %s, labels: {lab: test}}, %s}\n"
                .formatted(apiVersion(kind), kind, name, fields);
    }

    /** A Deployment, StatefulSet or DaemonSet, with these fields in its spec besides its selector. */
    public String controller(String kind, String name, String fields) {
        return object(kind, name, "spec: {selector: {matchLabels: {app: %s}}, %s}".formatted(name, fields));
    }

    public String deployment(String name, int replicas, String annotations, String podFields) {
        return controller("Deployment", name, "replicas: " + replicas + ", " + pods(name, annotations, podFields));
    }

    public String job(String name, String annotations, String fields) {
        return object("Job", name, "spec: {" + pods(name, annotations, "restartPolicy: Never") + ", " + fields + "}");
    }

    public String service(String name) {
        return object("Service", name, "spec: {selector: {app: " + name + "}, ports: [{port: 80}]}");
    }

    /** The definition of {@code Route}, in a group of this namespace's own. */
    public String routeDefinition() {
        return clusterObject(
                "CustomResourceDefinition",
                routes(),
                "spec: {group: " + namespace + ".example.com, scope: Namespaced, names: {kind: Route, plural: routes},"
                        + " versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}");
    }

    public String routes() {
        return "routes." + namespace + ".example.com";
    }

    /** A policy over objects given as {@code Kind/name}. It is named after the first. */
    public String policy(String placement, String fields, String... objects) {
        return object("PropagationPolicy", nameOf(objects[0]), spec(placement, fields, objects));
    }

    public String clusterPolicy(String placement, String... objects) {
        return clusterObject("ClusterPropagationPolicy", nameOf(objects[0]), spec(placement, "", objects));
    }

    private String spec(String placement, String fields, String... objects) {
        String selectors = Stream.of(objects)
                .map(each -> each.split("/"))
                .map(each -> "{apiVersion: %s, kind: %s, name: %s}".formatted(apiVersion(each[0]), each[0], each[1]))
                .collect(joining(", "));
        return "spec: {resourceSelectors: [%s], placement: {%s}, %s}".formatted(selectors, placement, fields);
    }

    private static String nameOf(String object) {
        return object.toLowerCase(Locale.ROOT).replace('/', '-');
    }

    private String apiVersion(String kind) {
        return kind.equals("Route") ? namespace + ".example.com/v1" : API_VERSIONS.getOrDefault(kind, "v1");
    }
}
