package io.fedctl.patch.simulator;

import static io.fedctl.patch.simulator.Raw.json;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A Karmada with its members, on a virtual clock. All its chance comes from one seed. */
final class World {
    /** What an account may be forbidden to read. */
    enum Right {
        WORKS,
        TEMPLATES,
        PROXY
    }

    private record Line(long time, Supplier<String> text) {}

    final Random random;
    final Timeline time = new Timeline(this::crashed);
    final ApiServer server = new ApiServer(time);
    final SortedMap<String, Member> members = new TreeMap<>();
    final List<Template> templates = new ArrayList<>();
    final Set<Right> denied = EnumSet.noneOf(Right.class);

    /** The load balancer's weights, by workload and cluster, while a hook steers them. */
    final Map<Template, Map<String, Integer>> weights = new HashMap<>();

    final LoadBalancer balancer = new LoadBalancer(this);
    final Fences fences = new Fences(this);
    final Controllers karmada;
    final Oracle oracle = new Oracle(this);

    private final Map<String, Template> byPath = new HashMap<>();
    private final List<Line> trace = new ArrayList<>();
    private String failure;
    private int linesAtFailure;

    /** Neighbouring seeds start alike in {@link Random}, so the seed is mixed first. */
    World(long seed, Controllers.Placer placer) {
        random = new Random(new SplittableRandom(seed).nextLong());
        karmada = new Controllers(this, placer);
        server.listeners.addAll(List.of(this::record, oracle::changed, karmada::changed));
        Stream.of("a", "b", "c").forEach(this::join);
    }

    Member join(String name) {
        Member member = new Member(this, name);
        members.put(name, member);
        server.patch(member.path(), Manifests.cluster(member), Author.OWNER);
        return member;
    }

    void add(Template template) {
        templates.add(template);
        byPath.put(template.path(), template);
        log(() -> "there is " + template + (template.purgesDirectly ? " Directly" : "") + " volume " + template.storage
                + " " + template.overrides + " " + (template.leader == null ? template.policy.fields() : "following"));
        server.patch(template.path(), Manifests.binding(template), Author.OWNER);
    }

    void remove(Template template) {
        templates.remove(template);
        members.values().forEach(member -> member.copies.remove(template));
        server.delete(template.path(), Author.OWNER);
    }

    /** As its owner or a FederatedHPA does. */
    void scale(Template workload, int replicas) {
        log(() -> workload + " is scaled to " + replicas);
        server.patch(workload.path(), json("{spec: {replicas: %d}}", replicas), Author.OWNER);
    }

    Template templateAt(String path) {
        return byPath.get(path);
    }

    /** The claim, or the StatefulSet that makes it. */
    Template ownerOf(String namespace, String claim) {
        return templates.stream()
                .filter(each -> each.storage != Template.Storage.NONE
                        && each.namespace.equals(namespace)
                        && each.claimName().equals(claim))
                .findFirst()
                .orElseThrow();
    }

    BindingJson binding(Template template) {
        return new BindingJson(server.get(template.path()));
    }

    Stream<Copy> copiesOf(Template template) {
        return members.values().stream()
                .map(member -> member.copies.get(template))
                .filter(Objects::nonNull);
    }

    /** Whether fedctl can ask a member itself, while that is up. */
    boolean hasProxyTo(Member member) {
        return member.mode == Member.Mode.PUSH && !denied.contains(Right.PROXY);
    }

    /** How long a controller or a member takes to react: mostly a moment, and now and then seconds. */
    long lag() {
        return random.nextInt(8) == 0 ? random.nextInt(3000) : 10 + random.nextInt(120);
    }

    /** Lets time pass until a condition holds, and says whether it does. It throws as soon as an invariant is broken. */
    boolean await(long most, BooleanSupplier condition) {
        time.sleep(most, () -> failure != null || condition.getAsBoolean());
        check();
        return condition.getAsBoolean();
    }

    void settle() {
        await(Timeline.MINUTE, time::isIdle);
    }

    /** Notes the first failure. It is thrown to the test, and never into the product. */
    void fail(String why) {
        if (failure == null) {
            failure = why;
            linesAtFailure = trace.size();
        }
    }

    void check() {
        if (failure != null) {
            throw new AssertionError(failure + "\n" + trace());
        }
    }

    void log(Supplier<String> text) {
        trace.add(new Line(time.now(), text));
    }

    /** What has happened, up to the first failure. */
    String trace() {
        Map<String, String> last = new HashMap<>();
        StringBuilder lines = new StringBuilder();
        for (Line line : trace.subList(0, failure == null ? trace.size() : linesAtFailure)) {
            String text = line.text().get();
            String[] subject = text.split(": ", 3);
            if (subject.length < 3 || !subject[2].equals(last.put(subject[1], subject[2]))) {
                lines.append("%7.2f %s%n".formatted(line.time() / 1000.0, text));
            }
        }
        return lines.toString();
    }

    private void record(ApiServer.Change change) {
        log(() -> change.author().name() + ": " + change.path().replaceFirst(".*?/", "") + ": "
                + (change.isOfCluster() ? new ClusterJson(change.after()) : new BindingJson(change.after())));
    }

    private void crashed(Throwable crash) {
        fail("crash: " + crash
                + Stream.of(crash.getStackTrace())
                        .limit(12)
                        .map(frame -> "\n  at " + frame)
                        .collect(joining()));
    }
}
