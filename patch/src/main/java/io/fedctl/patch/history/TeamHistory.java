package io.fedctl.patch.history;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.Origin;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.Selector;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import io.fedctl.kube.ApiException;
import io.fedctl.patch.fleet.Fleet;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runs in a namespace of the control plane. Objects are only ever created, so no operator needs the right to change one. */
public final class TeamHistory implements AutoCloseable {
    static final Pattern MEMBER_PROXY = Pattern.compile("/apis/cluster\\.karmada\\.io/[^/]+/clusters/([^/]+)/proxy$");
    private static final Pattern ID = Pattern.compile("[A-Za-z0-9]([-A-Za-z0-9]{0,61}[A-Za-z0-9])?");

    private final String namespace;
    private final Supplier<Optional<Fleet>> borrowed;
    private final Supplier<Fleet> connect;
    private @Nullable Fleet own;

    /**
     * A history that is reached through a run's own connection while that is to be had.
     *
     * @param connect makes another, which is closed with this
     */
    public TeamHistory(String namespace, Supplier<Optional<Fleet>> borrowed, Supplier<Fleet> connect) {
        this.namespace = namespace;
        this.borrowed = borrowed;
        this.connect = connect;
    }

    /** Stores a run as it stands. Readers take its highest revision. */
    public void store(Report report, int revision) {
        StoredRun.objectsOf(report, revision, namespace)
                .forEach(object -> fleet().create(Ref.of(StoredRun.TYPE, object), object));
    }

    /** Deletes what was stored longer ago than this, by the server's clock, and returns the IDs of those runs. */
    public SortedSet<String> prune(Duration age) {
        Map<String, List<Resource>> runs = list(StoredRun.ROLE).stream()
                .collect(groupingBy(object -> object.text("metadata", "labels", StoredRun.RUN)));
        Instant limit = fleet().serverTime()
                .orElseThrow(() -> new FedctlException("the server does not tell its time, so no run's age is known"))
                .minus(age);
        runs.values()
                .removeIf(objects -> !objects.stream()
                        .allMatch(object -> Json.time(object.at("metadata", "creationTimestamp"))
                                .filter(limit::isAfter)
                                .isPresent()));
        // A head's name is the start of its parts' names, so it goes first and never outlives them.
        runs.values().stream()
                .flatMap(List::stream)
                .sorted(comparing(Resource::name))
                .forEach(this::delete);
        return new TreeSet<>(runs.keySet());
    }

    /** The latest revision of each run, by ID. With names, it may leave out the runs on other objects. */
    Map<String, StoredRun> runs(Set<String> names) {
        return latest(
                names.size() == 1
                        ? Stream.of(StoredRun.labelOf(names.iterator().next()), StoredRun.MANY)
                                .flatMap(label -> heads("," + label))
                        : heads(""));
    }

    Optional<StoredRun> run(String id) {
        return ID.matcher(id).matches()
                ? Optional.ofNullable(
                        latest(heads("," + StoredRun.RUN + "=" + id)).get(id))
                : Optional.empty();
    }

    Report read(StoredRun run) {
        return run.report(fleet());
    }

    /** A colleague's run with the control plane's address as this user has it, who may come through another tunnel. */
    Report readAsMadeHere(StoredRun run) {
        Report report = read(run);
        Matcher member = MEMBER_PROXY.matcher(report.origin().server());
        String server = fleet().origin().server() + (member.find() ? member.group() : "");
        return report.on(new Origin(report.origin().context(), server, false, ""));
    }

    @Override
    public synchronized void close() {
        if (own != null) {
            own.close();
        }
    }

    @Override
    public String toString() {
        return "the team's history in namespace " + Words.quote(namespace);
    }

    private static Map<String, StoredRun> latest(Stream<StoredRun> revisions) {
        return revisions.collect(
                toMap(StoredRun::id, run -> run, BinaryOperator.maxBy(comparingInt(StoredRun::revision))));
    }

    private Stream<StoredRun> heads(String furtherLabels) {
        return list(StoredRun.ROLE + "=run" + furtherLabels).stream().map(StoredRun::new);
    }

    private List<Resource> list(String labels) {
        return fleet().listIn(StoredRun.TYPE, namespace, Selector.parse(StoredRun.TYPE, labels, null));
    }

    private void delete(Resource object) {
        try {
            fleet().delete(Ref.of(StoredRun.TYPE, object), object.uid(), false);
        } catch (ApiException e) {
            if (e.kind() != ApiException.Kind.NOT_FOUND) {
                throw e;
            }
        }
    }

    private synchronized Fleet fleet() {
        return borrowed.get().orElseGet(() -> {
            own = own == null ? connect.get() : own;
            return own;
        });
    }
}
