package io.fedctl.patch.fleet;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.report.Origin;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Query;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.resource.Selector;
import io.fedctl.api.text.Json;
import io.fedctl.kube.ApiException;
import io.fedctl.kube.ApiException.Kind;
import io.fedctl.kube.Environment;
import io.fedctl.kube.client.ApiClient;
import io.fedctl.kube.client.ApiPaths;
import io.fedctl.kube.client.ApiRequest;
import io.fedctl.kube.exec.ExecSession;
import io.fedctl.kube.watch.ListWatchCache;
import io.fedctl.kube.watch.Pager;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.connect.ConnectionOptions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The fleet of a live API server. */
public final class ApiServerFleet implements Fleet {
    private static final ResourceType WHO_AM_I =
            new ResourceType("authentication.k8s.io", "v1", "SelfSubjectReview", "selfsubjectreviews", false);

    private final ApiClient client;
    private final Cancellation cancellation;
    private final ApiPaths paths;
    private final Pager pager;
    private final Optional<String> statedVersion;
    private final Map<String, Answer<JsonNode>> openApi = new ConcurrentHashMap<>();
    private volatile @Nullable String verifiedUser;

    private ApiServerFleet(
            ApiClient client, ApiPaths paths, Optional<String> statedVersion, Cancellation cancellation) {
        this.statedVersion = statedVersion;
        this.client = client;
        this.cancellation = cancellation;
        this.paths = paths;
        this.pager = new Pager(client);
    }

    /** The fleet of the current context in this process's kubeconfig. */
    public static Fleet connect(ConnectionOptions options) {
        return connect(options, "", Optional.empty(), Environment.system(), new Cancellation());
    }

    /**
     * The fleet of a server.
     *
     * @param member a Karmada member cluster to reach through that server's proxy; empty for the server itself
     * @param karmadaVersion the one to predict for, in place of the one that is detected
     */
    public static Fleet connect(
            ConnectionOptions options,
            String member,
            Optional<String> karmadaVersion,
            Environment environment,
            Cancellation cancellation) {
        ApiPaths paths = member.isEmpty() ? ApiPaths.DIRECT : through(member);
        return new ApiServerFleet(
                new ApiClient(options.overrides(), options.requestTimeout(), environment, cancellation),
                paths,
                karmadaVersion,
                cancellation);
    }

    /**
     * The fleet of an application's own client. Requests go through that client's HTTP client with its credentials, but
     * without its retries, so no write is sent twice unseen. Closing the fleet leaves the client open.
     */
    public static Fleet of(KubernetesClient client) {
        Cancellation cancellation = new Cancellation();
        return new ApiServerFleet(
                new ApiClient(client, ConnectionOptions.DEFAULTS.requestTimeout(), cancellation),
                ApiPaths.DIRECT,
                Optional.empty(),
                cancellation);
    }

    @Override
    public Origin origin() {
        return new Origin(client.context(), client.server() + paths.prefix(), false, "");
    }

    @Override
    public Optional<String> statedVersion() {
        return statedVersion;
    }

    @Override
    public String user() {
        return Objects.requireNonNullElse(verifiedUser, client.user());
    }

    @Override
    public synchronized String verifiedUser() {
        if (verifiedUser == null) {
            ObjectNode review =
                    Json.object().put("apiVersion", WHO_AM_I.apiVersion()).put("kind", WHO_AM_I.kind());
            try {
                verifiedUser = client.send(ApiPaths.DIRECT.collection(WHO_AM_I).as("POST", review))
                        .at("/status/userInfo/username")
                        .asText(client.user());
            } catch (ApiException unanswered) {
                verifiedUser = client.user();
            }
        }
        return user();
    }

    @Override
    public String defaultNamespace() {
        return client.namespace().isEmpty() ? "default" : client.namespace();
    }

    @Override
    public Resource get(Ref ref) {
        return served(ref.type(), () -> object(paths.object(ref), ref));
    }

    @Override
    public List<Resource> list(ResourceType type, Selector selector) {
        return list(type, paths.collection(type), selector);
    }

    @Override
    public List<Resource> listFirst(ResourceType type, int most) {
        try {
            return served(type, () -> pager.first(type, paths.collection(type), most));
        } catch (ApiException e) {
            if (e.kind() == Kind.REFUSED || e.kind() == Kind.GONE) {
                return List.of();
            }
            throw e;
        }
    }

    /** A server checks permissions first, so it forbids even a type that it does not have. */
    @Override
    public Optional<List<Resource>> find(ResourceType type) {
        try {
            return Optional.of(listAll(type).items());
        } catch (ApiException e) {
            if (e.kind() == Kind.NO_API || (e.kind() == Kind.REFUSED && !serves(type))) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public List<Resource> listWhere(ResourceType type, String field, String value) {
        return list(type, paths.collection(type).query("fieldSelector", field + "=" + value), Selector.ALL);
    }

    /** A read that may yet succeed is made again the next time. */
    @Override
    public Answer<JsonNode> openApi(ResourceType type) {
        Answer<JsonNode> answer =
                openApi.computeIfAbsent(type.apiVersion(), unused -> answer(() -> client.send(paths.openApi(type))));
        if (answer.match(document -> false, () -> false, failure -> !failure.isLasting())) {
            openApi.remove(type.apiVersion());
        }
        return answer;
    }

    @Override
    public Resource patch(Ref ref, ObjectNode patch, boolean dryRun) {
        return object(write(ref, dryRun).as("PATCH", patch), ref);
    }

    @Override
    public Resource patchStatus(Ref ref, ObjectNode patch, boolean dryRun) {
        return object(write(ref, dryRun, "status").as("PATCH", patch), ref);
    }

    @Override
    public List<Resource> listIn(ResourceType type, String namespace, Selector selector) {
        return list(type, paths.collection(type, namespace), selector);
    }

    @Override
    public Resource create(Ref ref, Resource object) {
        ApiRequest collection = paths.collection(ref.type(), ref.namespace());
        return object(collection.query("fieldManager", "fedctl").as("POST", object.json()), ref);
    }

    @Override
    public Fleet member(String name) {
        return new ApiServerFleet(client, through(name), statedVersion, cancellation);
    }

    @Override
    public ExecSession exec(Ref pod, String container, List<String> command, Consumer<String> errors) {
        ApiRequest request = paths.exec(pod, container, command);
        return new ExecSession(listener -> client.upgrade(request, ExecSession.PROTOCOL, listener), errors);
    }

    @Override
    public Optional<String> whyNoExec() {
        return client.whyNoUpgrade();
    }

    @Override
    public Answer<Boolean> allows(Right right) {
        return answer(() -> client.send(paths.collection(Right.REVIEW).as("POST", right.review()))
                .at("/status/allowed")
                .asBoolean());
    }

    @Override
    public Optional<Instant> serverTime() {
        return client.serverTime();
    }

    @Override
    public Answer<String> ping(String member) {
        return answer(() -> Json.text(
                client.send(paths.object(new Ref(Cluster.TYPE, "", member), "proxy", "version")), "gitVersion"));
    }

    @Override
    public Answer<List<Resource>> read(Query query) {
        ApiPaths root = query.member().isEmpty() ? paths : through(query.member());
        ResourceType type = query.type();
        if (!query.name().isEmpty()) {
            Ref ref = new Ref(type, query.namespace(), query.name());
            return answer(() -> List.of(object(root.object(ref), ref)));
        }
        String labels = query.labels().entrySet().stream()
                .map(label -> label.getKey() + "=" + label.getValue())
                .sorted()
                .collect(joining(","));
        return listing(type, root.collection(type, query.namespace()).query("labelSelector", labels), object -> true);
    }

    @Override
    public Answer<List<Resource>> readAnnotated(ResourceType type) {
        return listing(type, paths.collection(type, "").metadataOnly(), Inventory::isAnnotated);
    }

    private Answer<List<Resource>> listing(ResourceType type, ApiRequest request, Predicate<Resource> keep) {
        // A list has no object to miss, so a 404 is the proxy's, about the cluster or its Secret.
        return answer(() -> pager.list(type, request, keep).items())
                .match(
                        Answer::listing,
                        () -> Answer.unreadable(new ReadFailure(
                                ReadFailure.Type.REFUSED, "the server has no route to the " + type.qualifiedName())),
                        Answer::unreadable);
    }

    /** Only a 404 that names the object asked for shows that it is absent. Any other is about the route. */
    private static <T> Answer<T> answer(Supplier<T> read) {
        try {
            return Answer.found(read.get());
        } catch (ApiException e) {
            return switch (e.kind()) {
                case NOT_FOUND -> Answer.absent();
                case REFUSED, NO_API, UNSUPPORTED ->
                    Answer.unreadable(new ReadFailure(ReadFailure.Type.REFUSED, e.getMessage()));
                case THROTTLED, UNREACHABLE, FAULT, UNANSWERED, CONFLICT, GONE ->
                    Answer.unreadable(new ReadFailure(ReadFailure.Type.TRANSIENT, e.getMessage()));
            };
        }
    }

    @Override
    public Resource update(Ref ref, Resource object, boolean dryRun) {
        return object(write(ref, dryRun).as("PUT", object.json()), ref);
    }

    @Override
    public void delete(Ref ref, String uid, boolean dryRun) {
        // When a DELETE has a body, the server ignores its query: the dry run must be asked for in the body.
        ObjectNode options = Json.object().put("apiVersion", "v1").put("kind", "DeleteOptions");
        options.putObject("preconditions").put("uid", uid);
        if (dryRun) {
            options.putArray("dryRun").add("All");
        }
        client.send(paths.object(ref).query("dryRun", dryRun ? "All" : "").as("DELETE", options));
    }

    @Override
    public Watch watch(List<ResourceType> types) {
        return new ServerWatch(
                new ListWatchCache(types, client, paths, cancellation, type -> served(type, () -> listAll(type))));
    }

    @Override
    public void reconnect() {
        client.reconnect();
    }

    @Override
    public void close() {
        client.close();
    }

    private List<Resource> list(ResourceType type, ApiRequest collection, Selector selector) {
        ApiRequest request = collection.query("labelSelector", selector.labelQuery());
        return served(type, () -> pager.list(type, request, selector::matches).items());
    }

    private Pager.Listing listAll(ResourceType type) {
        return pager.list(type, paths.collection(type), object -> true);
    }

    private static ApiPaths through(String member) {
        return ApiPaths.through(new Ref(Cluster.TYPE, "", member));
    }

    private ApiRequest write(Ref ref, boolean dryRun, String... below) {
        return paths.object(ref, below).query("fieldManager", "fedctl").query("dryRun", dryRun ? "All" : "");
    }

    private Resource object(ApiRequest request, Ref ref) {
        Resource object = Resource.of(client.send(request));
        if (!object.name().equals(ref.name())) {
            throw new ApiException(
                    Kind.FAULT, origin() + " answered with something other than " + ref + "; is it an API server?");
        }
        return object;
    }

    /** Tells a type that the server lacks from an object that it lacks. */
    private <T> T served(ResourceType type, Supplier<T> read) {
        try {
            return read.get();
        } catch (ApiException e) {
            if (e.kind() != Kind.NO_API) {
                throw e;
            }
            throw new MissingTypeException(whyMissing(type));
        }
    }

    private String whyMissing(ResourceType type) {
        Optional<Platform> expected = Platforms.all().stream()
                .filter(platform -> platform.type().equals(type))
                .findFirst();
        if (expected.isEmpty()) {
            return origin() + " does not serve " + type.qualifiedName();
        }
        String advice = Platforms.federations().stream()
                .filter(other -> !other.equals(expected.get()) && serves(other.type()))
                .map(other -> "It is " + other.server() + ": use the type "
                        + other.type().plural())
                .findFirst()
                .orElse("Choose another with --context");
        return origin() + " is not " + expected.get().server() + ": it does not serve " + type.qualifiedName() + ". "
                + advice;
    }

    private boolean serves(ResourceType type) {
        try {
            return client.send(paths.discovery(type))
                    .path("resources")
                    .valueStream()
                    .anyMatch(each -> Json.text(each, "name").equals(type.plural()));
        } catch (ApiException e) {
            if (e.kind() == Kind.NO_API || e.kind() == Kind.REFUSED) {
                return false;
            }
            throw e;
        }
    }
}
