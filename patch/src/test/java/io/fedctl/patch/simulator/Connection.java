package io.fedctl.patch.simulator;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.report.Origin;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Query;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.resource.Selector;
import io.fedctl.kube.ApiException;
import io.fedctl.patch.fleet.Fleet;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The world as one process sees it: through requests that take time and meet {@link Faults}, and watches that lag. */
final class Connection implements Fleet {
    private static final long ROUND_TRIP = 4;
    private static final long REQUEST_TIMEOUT = 30 * Timeline.SECOND;
    private static final long PROXY_TIMEOUT = 3 * Timeline.SECOND;

    private final Simulation simulation;
    private final World world;
    private final VirtualProcess process;
    /** The member that it leads to through the proxy; empty for the control plane. */
    private final String member;

    private int connection;

    Connection(Simulation simulation, VirtualProcess process, String member) {
        this.member = member;
        this.simulation = simulation;
        this.world = simulation.world;
        this.process = process;
    }

    @Override
    public Origin origin() {
        return new Origin("karmada", "https://karmada.invalid", false, "");
    }

    @Override
    public String user() {
        return process.run.command.value("as").orElse("alice");
    }

    @Override
    public String verifiedUser() {
        return user();
    }

    @Override
    public String defaultNamespace() {
        return "default";
    }

    @Override
    public Resource get(Ref ref) {
        return send("GET " + pathOf(ref), () -> simulation.resource(stored(ref)));
    }

    @Override
    public List<Resource> list(ResourceType type, Selector selector) {
        return send(
                "GET " + type.plural(),
                () -> objects(type).filter(selector::matches).toList());
    }

    @Override
    public Answer<List<Resource>> read(Query query) {
        String plural = query.type().plural();
        return answer(() -> query.member().isEmpty()
                        ? send(
                                "GET " + plural,
                                () -> objects(query.type())
                                        .filter(query::matches)
                                        .toList())
                        : ask(
                                query.member(),
                                plural,
                                member -> inMember(member, query.type().kind())
                                        .map(Resource::of)
                                        .filter(query::matches)
                                        .toList()))
                .flatMap(Answer::listing);
    }

    @Override
    public Answer<String> ping(String member) {
        Answer<String> version = answer(() -> ask(member, "version", up -> "v1.34.0"));
        if (version.match(up -> false, () -> false, failure -> !failure.isLasting())) {
            process.run.unanswered.add(member);
        } else {
            process.run.unanswered.remove(member);
        }
        return version;
    }

    @Override
    public Optional<String> statedVersion() {
        return Optional.of("v1.18");
    }

    @Override
    public Resource patch(Ref ref, ObjectNode patch, boolean dryRun) {
        return write(ref, patch.deepCopy().without("status"), dryRun);
    }

    @Override
    public Resource patchStatus(Ref ref, ObjectNode patch, boolean dryRun) {
        return write(ref, patch.deepCopy().without("spec"), dryRun);
    }

    @Override
    public Resource update(Ref ref, Resource object, boolean dryRun) {
        return writeFence(
                "PUT",
                ref,
                stored -> stored.at("/metadata/resourceVersion").asText("none").equals(object.resourceVersion()),
                object);
    }

    @Override
    public Fleet member(String name) {
        return new Connection(simulation, process, name);
    }

    @Override
    public Resource create(Ref ref, Resource object) {
        if (member.isEmpty()) {
            return writeFence("POST", ref, JsonNode::isMissingNode, object);
        }
        return inMember("POST", member, pathOf(ref), there -> {
            there.claim(world.ownerOf(ref.namespace(), ref.name()));
            return object;
        });
    }

    @Override
    public void delete(Ref ref, String uid, boolean dryRun) {
        if (member.isEmpty()) {
            writeFence(
                    "DELETE", ref, stored -> stored.at("/metadata/uid").asText().equals(uid), null);
        } else if (ref.type().kind().equals("Pod")) {
            inMember("DELETE", member, pathOf(ref), there -> there.movers.remove(ref.name()));
        } else {
            throw new UnsupportedOperationException("a move deletes nothing in a member but its movers");
        }
    }

    @Override
    public void reconnect() {
        connection++;
    }

    @Override
    public Watch watch(List<ResourceType> types) {
        return send("GET " + types.get(0).plural(), () -> {
            Faults.Fault fault =
                    simulation.faults.of(new Faults.Request(process.run, "WATCH", Raw.object(), connection));
            return new LaggingWatch(simulation, process, fault != Faults.Fault.NONE);
        });
    }

    @Override
    public void close() {}

    private Resource write(Ref ref, JsonNode patch, boolean dryRun) {
        Author author = process.author();
        return send((dryRun ? "DRY-RUN " : "PATCH ") + pathOf(ref), patch, () -> {
            JsonNode stored = stored(ref);
            JsonNode lock = patch.path("metadata").path("resourceVersion");
            if (!lock.isMissingNode() && !lock.equals(stored.path("metadata").path("resourceVersion"))) {
                throw new ApiException(ApiException.Kind.CONFLICT, ref + " has been modified");
            }
            JsonNode admitted = admit(patch);
            return simulation.resource(
                    dryRun ? Raw.merge(stored, admitted) : world.server.patch(pathOf(ref), admitted, author));
        });
    }

    /** Karmada's API server gives each new taint its time. */
    private JsonNode admit(JsonNode patch) {
        for (JsonNode taint : patch.path("spec").path("taints")) {
            if (!taint.has("timeAdded")) {
                ((ObjectNode) taint)
                        .put(
                                "timeAdded",
                                Instant.ofEpochSecond(world.time.instant().getEpochSecond())
                                        .toString());
            }
        }
        return patch;
    }

    /** Stores the object, or for null deletes it. */
    private Resource writeFence(String verb, Ref ref, Predicate<JsonNode> precondition, Resource object) {
        Author author = process.author();
        ApiServer fences = world.fences.server;
        return send(verb + " " + pathOf(ref), () -> {
            if (!precondition.test(fences.get(pathOf(ref)))) {
                throw new ApiException(ApiException.Kind.CONFLICT, ref + " has been modified");
            }
            if (object == null) {
                fences.delete(pathOf(ref), author);
                return null;
            }
            return Resource.of(fences.patch(pathOf(ref), object.at(), author));
        });
    }

    private <T> T ask(String name, String what, Function<Member, T> read) {
        return inMember("GET", name, what, read);
    }

    private <T> T inMember(String verb, String name, String what, Function<Member, T> read) {
        Member member = world.members.get(name);
        return send(verb + " proxy/" + name + "/" + what, () -> {
            requireRight(World.Right.PROXY);
            if (member.mode != Member.Mode.PUSH || !member.isUp()) {
                if (verb.equals("GET")) {
                    process.block(PROXY_TIMEOUT, process.cancellation, () -> false);
                }
                throw new ApiException(ApiException.Kind.FAULT, "no route to " + name);
            }
            return read.apply(member);
        });
    }

    private <T> T send(String line, Supplier<T> server) {
        return send(line, MissingNode.getInstance(), server);
    }

    private <T> T send(String line, JsonNode body, Supplier<T> server) {

        process.roundTrip(ROUND_TRIP);
        Faults.Request request = new Faults.Request(process.run, line, body, connection);
        Faults.Fault fault = simulation.faults.of(request);
        if (fault == Faults.Fault.NONE) {
            return server.get();
        }
        world.log(() -> process.run.name + " " + line + " " + fault);
        Runnable unseen = request.isWrite() ? () -> answer(server) : () -> {};
        switch (fault) {
            case ANSWER_LOST, KILLED_AFTER -> unseen.run();
            case LATE -> world.time.after(world.random.nextInt(5000), unseen);
            case SILENCE -> process.block(REQUEST_TIMEOUT, process.cancellation, () -> false);
            default -> {}
        }
        if (fault == Faults.Fault.KILLED_BEFORE || fault == Faults.Fault.KILLED_AFTER) {
            process.kill();
            process.requireAlive();
        }
        throw switch (fault) {
            case UNAUTHORIZED -> new ApiException(ApiException.Kind.UNREACHABLE, "Unauthorized");
            case FORBIDDEN -> new ApiException(ApiException.Kind.REFUSED, "Forbidden");
            case THROTTLED -> new ApiException(ApiException.Kind.THROTTLED, "TooManyRequests");
            case SILENCE, LATE -> new ApiException(ApiException.Kind.UNANSWERED, "no answer");
            default -> new ApiException(ApiException.Kind.FAULT, "InternalError");
        };
    }

    private static <T> Answer<T> answer(Supplier<T> read) {
        try {
            return Answer.found(read.get());
        } catch (ApiException e) {
            return Answer.unreadable(new ReadFailure(
                    e.kind() == ApiException.Kind.REFUSED ? ReadFailure.Type.REFUSED : ReadFailure.Type.TRANSIENT,
                    e.getMessage()));
        }
    }

    private JsonNode stored(Ref ref) {
        JsonNode object = world.server.get(pathOf(ref));
        if (object.isMissingNode()) {
            throw new ApiException(ApiException.Kind.NOT_FOUND, ref + " not found");
        }
        return object;
    }

    private Stream<Resource> objects(ResourceType type) {
        return switch (type.kind()) {
            case "Cluster", "ResourceBinding", "ClusterResourceBinding" -> simulation.list(world.server.objects, type);
            case "Work" -> {
                requireRight(World.Right.WORKS);
                yield world.members.values().stream()
                        .flatMap(member -> member.copies.values().stream())
                        .map(simulation::work);
            }
            case "OverridePolicy" ->
                Stream.concat(
                                world.fences.server.objects.values().stream(),
                                world.templates.stream()
                                        .flatMap(each -> each.overrides.keySet().stream()
                                                .map(cluster -> Manifests.overridePolicy(each, cluster))))
                        .map(Resource::of);
            default ->
                world.templates.stream()
                        .filter(template -> template.kind.word.equals(type.kind()))
                        .map(template -> {
                            requireRight(World.Right.TEMPLATES);
                            return Resource.of(Manifests.template(
                                    template, world.binding(template).replicas()));
                        });
        };
    }

    private Stream<JsonNode> inMember(Member member, String kind) {
        return Stream.concat(
                Manifests.inMember(member, kind),
                world.templates.stream()
                        .filter(template -> member.hasForeignPods && template.isWorkload())
                        .flatMap(Manifests::foreign)
                        .filter(object -> object.path("kind").asText().equals(kind)));
    }

    private void requireRight(World.Right right) {
        if (world.denied.contains(right)) {
            throw new ApiException(ApiException.Kind.REFUSED, "Forbidden");
        }
    }

    private static String pathOf(Ref ref) {
        return ref.type().plural() + "/" + (ref.namespace().isEmpty() ? "" : ref.namespace() + "/") + ref.name();
    }
}
