package io.fedctl.patch.simulator;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** An object that Karmada propagates, and the truth about it: what it needs, and what becomes of its data. */
final class Template {
    /** The kinds that the members serve. fedctl has never heard of a Widget, whose operator runs two Pods. */
    enum Kind {
        DEPLOYMENT("apps/v1", "Deployment"),
        STATEFUL_SET("apps/v1", "StatefulSet"),
        JOB("batch/v1", "Job"),
        WIDGET("example.com/v1", "Widget"),
        DAEMON_SET("apps/v1", "DaemonSet"),
        SERVICE("v1", "Service"),
        CONFIG_MAP("v1", "ConfigMap"),
        CLAIM("v1", "PersistentVolumeClaim"),
        NAMESPACE("v1", "Namespace"),
        DEFINITION("apiextensions.k8s.io/v1", "CustomResourceDefinition");

        final String apiVersion;
        final String word;

        Kind(String apiVersion, String word) {
            this.apiVersion = apiVersion;
            this.word = word;
        }
    }

    /** What becomes of its volume in a member when its copy there is deleted. */
    enum Storage {
        NONE,
        KEPT,
        DELETED
    }

    final Kind kind;
    final String name;
    final int replicas;
    final List<Template> needs = new ArrayList<>();

    /** The replicas that an OverridePolicy gives it, by cluster. */
    final Map<String, Integer> overrides = new TreeMap<>();

    /** Its owner's annotations. */
    final Map<String, String> rules = new TreeMap<>();

    String namespace = "shop";
    Policy policy = Policy.EVERYWHERE;
    Storage storage = Storage.NONE;
    boolean purgesDirectly;

    /** Whether its one copy has data that no other has. */
    boolean isDatabase;

    /** The workload that it follows under {@code propagateDeps}; null if it has a policy of its own. */
    Template leader;

    /** The last workload that needs it; null if none does. */
    Template user;

    private String path;

    Template(Kind kind, String name, int replicas) {
        this.kind = kind;
        this.name = name;
        this.replicas = replicas;
    }

    static Template deployment(String name, int replicas) {
        return new Template(Kind.DEPLOYMENT, name, replicas);
    }

    static Template statefulSet(String name, int replicas, Storage storage) {
        return new Template(Kind.STATEFUL_SET, name, replicas).storing(storage);
    }

    static Template job(String name) {
        return new Template(Kind.JOB, name, 1);
    }

    static Template widget(String name, Storage storage) {
        return new Template(Kind.WIDGET, name, 0).storing(storage);
    }

    static Template daemonSet(String name) {
        return new Template(Kind.DAEMON_SET, name, 0);
    }

    static Template service(String name) {
        return new Template(Kind.SERVICE, name, 0);
    }

    static Template configMap(String name) {
        return new Template(Kind.CONFIG_MAP, name, 0);
    }

    static Template claim(String name) {
        return new Template(Kind.CLAIM, name, 0).storing(Storage.DELETED);
    }

    static Template namespace(String name) {
        return new Template(Kind.NAMESPACE, name, 0).in("");
    }

    Template in(String newNamespace) {
        namespace = newNamespace;
        return this;
    }

    Template placed(Policy newPolicy) {
        policy = newPolicy;
        return this;
    }

    Template ruled(String rule, Object value) {
        rules.put("fedctl.io/" + rule, value.toString());
        return this;
    }

    Template purgedDirectly() {
        purgesDirectly = true;
        return this;
    }

    Template database() {
        isDatabase = true;
        return this;
    }

    Template overridden(String cluster, int size) {
        overrides.put(cluster, size);
        return this;
    }

    Template neededBy(Template workload) {
        workload.needs.add(this);
        user = workload;
        return this;
    }

    Template following(Template workload) {
        leader = workload;
        return neededBy(workload);
    }

    /** The owners of the volumes that it mounts: itself, or its claims. */
    Stream<Template> volumes() {
        return Stream.concat(Stream.of(this), needs.stream()).filter(owner -> owner.storage != Storage.NONE);
    }

    String claimName() {
        return isWorkload() ? "data-" + name + "-0" : name;
    }

    boolean isWorkload() {
        return kind.compareTo(Kind.WIDGET) <= 0;
    }

    /** Whether deleting it deletes all that is in it. */
    boolean isContainer() {
        return kind == Kind.NAMESPACE || kind == Kind.DEFINITION;
    }

    /** The Pods of a copy to which the scheduler has given this many replicas. */
    int sizeOn(String cluster, int scheduled) {
        return switch (kind) {
            case WIDGET -> 2;
            case DAEMON_SET -> 1;
            default -> overrides.getOrDefault(cluster, scheduled);
        };
    }

    String bindingName() {
        return name + "-" + kind.word.toLowerCase(Locale.ROOT);
    }

    /** {@code resourcebinding} or {@code clusterresourcebinding}. */
    String bindingType() {
        return namespace.isEmpty() ? "clusterresourcebinding" : "resourcebinding";
    }

    /** That of its binding. */
    String path() {
        if (path == null) {
            path = bindingType() + "s/" + (namespace.isEmpty() ? "" : namespace + "/") + bindingName();
        }
        return path;
    }

    /** As a pattern of {@code --only} or {@code --skip}. */
    @Override
    public String toString() {
        return namespace + "/" + kind.word.toLowerCase(Locale.ROOT) + "/" + name;
    }

    private Template storing(Storage newStorage) {
        storage = newStorage;
        return this;
    }
}
