package io.fedctl.kube.watch;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Json;
import io.fedctl.kube.ApiException;
import io.fedctl.kube.CancellationSignal;
import io.fedctl.kube.client.ApiClient;
import io.fedctl.kube.client.ApiPaths;
import io.fedctl.kube.client.ApiRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/**
 * Keeps a copy of some types by listing and watching them. A watch that ends is resumed where it was. One that fails is
 * followed by a new list after a growing pause, so a server that refuses watches is polled.
 */
public final class ListWatchCache implements Inventory, AutoCloseable {
    private static final Duration WATCH_LIFETIME = Duration.ofSeconds(60);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);
    /** Changes are handed on in batches, and time alone may change a verdict. */
    private static final Duration SHORTEST_WAIT = Duration.ofMillis(100);

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(2);

    private final ApiClient client;
    private final ApiPaths paths;
    private final CancellationSignal cancellation;
    private final Function<ResourceType, Pager.Listing> lister;
    private final Map<ResourceType, Map<String, Resource>> copies = new ConcurrentHashMap<>();
    private final Map<ResourceType, String> missing = new HashMap<>();
    private final Map<ResourceType, String> failures = new ConcurrentHashMap<>();
    private final AtomicBoolean changed = new AtomicBoolean();
    private final List<Thread> followers = new ArrayList<>();

    public ListWatchCache(
            List<ResourceType> types,
            ApiClient client,
            ApiPaths paths,
            CancellationSignal cancellation,
            Function<ResourceType, Pager.Listing> lister) {
        this.client = client;
        this.paths = paths;
        this.cancellation = cancellation;
        this.lister = lister;
        for (ResourceType type : types) {
            try {
                String version = relist(type);
                Thread follower = new Thread(() -> follow(type, version), "watch " + type.plural());
                follower.setDaemon(true);
                followers.add(follower);
            } catch (MissingTypeException e) {
                missing.put(type, e.getMessage());
            }
        }
        followers.forEach(Thread::start);
    }

    @Override
    public List<Resource> list(ResourceType type) {
        Map<String, Resource> copy = copies.get(type);
        if (copy == null) {
            throw new MissingTypeException(missing.getOrDefault(type, type.qualifiedName() + " is not watched"));
        }
        return List.copyOf(copy.values());
    }

    /** Waits until something may have changed, or for about this long. */
    public void awaitChange(Duration limit) {
        long polls = Collections.min(List.of(limit, LONGEST_WAIT)).dividedBy(SHORTEST_WAIT);
        do {
            cancellation.sleep(SHORTEST_WAIT);
        } while (!changed.getAndSet(false) && polls-- > 0);
    }

    /** Why the copy may be behind the server; empty while it is being kept up to date. */
    public Optional<String> whyStale() {
        return failures.values().stream().findFirst();
    }

    @Override
    public void close() {
        followers.forEach(Thread::interrupt);
    }

    private void follow(ResourceType type, String firstVersion) {
        AtomicReference<String> version = new AtomicReference<>(firstVersion);
        Duration pause = FIRST_PAUSE;
        try {
            while (true) {
                boolean resumable = watchFrom(type, version);
                pause = resumable ? FIRST_PAUSE : Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
                cancellation.sleep(pause);
                try {
                    if (!resumable) {
                        version.set(relist(type));
                    }
                    failures.remove(type);
                } catch (ApiException | MissingTypeException e) {
                    failures.put(type, e.getMessage());
                }
            }
        } catch (FedctlException closedOrBroken) {
            failures.put(type, closedOrBroken.getMessage());
        }
    }

    /** Follows one watch to its end, and says whether it ended well, so that nothing was missed. */
    private boolean watchFrom(ResourceType type, AtomicReference<String> version) {
        Map<String, Resource> copy = requireNonNull(copies.get(type));
        ApiRequest watch = paths.collection(type)
                .query("watch", "true")
                .query("allowWatchBookmarks", "true")
                .query("resourceVersion", requireNonNull(version.get()))
                .query("timeoutSeconds", Long.toString(WATCH_LIFETIME.toSeconds()));
        AtomicBoolean whole = new AtomicBoolean(true);
        try {
            client.stream(watch, WATCH_LIFETIME.plusSeconds(5), event -> {
                if (whole.get() && apply(event, copy)) {
                    version.set(event.at("/object/metadata/resourceVersion").asText());
                } else {
                    whole.set(false);
                }
            });
            return whole.get();
        } catch (ApiException dropped) {
            return false;
        }
    }

    /** False for an error, such as that the version to resume from has expired. */
    private boolean apply(JsonNode event, Map<String, Resource> copy) {
        Resource object = Resource.of(event.path("object"));
        switch (Json.text(event, "type")) {
            case "ADDED", "MODIFIED" -> copy.put(key(object), object);
            case "DELETED" -> copy.remove(key(object));
            default -> {
                return Json.text(event, "type").equals("BOOKMARK");
            }
        }
        changed.set(true);
        return true;
    }

    private String relist(ResourceType type) {
        Pager.Listing listing = lister.apply(type);
        Map<String, Resource> copy = new ConcurrentSkipListMap<>();
        listing.items().forEach(object -> copy.put(key(object), object));
        copies.put(type, copy);
        changed.set(true);
        return listing.resourceVersion();
    }

    private static String key(Resource object) {
        return object.namespace() + "/" + object.name();
    }
}
