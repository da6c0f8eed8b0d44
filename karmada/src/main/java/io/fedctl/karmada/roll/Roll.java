package io.fedctl.karmada.roll;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.fedctl.api.FedctlException;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.move.SuggestedRestore;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A roll as the clusters' records show it at one moment. */
public final class Roll {
    /** The work that is due: one phase, for the clusters of the present step that are furthest behind. */
    public record Work(RollPhase phase, List<String> clusters) {}

    private final String reason;
    private final NavigableMap<String, Resource> fleet = new TreeMap<>();
    private final NavigableMap<String, RollRecord> records = new TreeMap<>();

    /** The roll of this reason, among all the clusters of a fleet. It has no records if it has not begun. */
    public Roll(String reason, Collection<Resource> clusters) {
        this.reason = reason;
        for (Resource cluster : clusters) {
            fleet.put(cluster.name(), cluster);
            RollRecord.of(cluster)
                    .filter(record -> record.reason().equals(reason))
                    .ifPresent(record -> records.put(cluster.name(), record));
        }
    }

    /** From a fresh list of the clusters. */
    public static Roll read(String reason, Inventory fleet) {
        return new Roll(reason, fleet.list(Cluster.TYPE));
    }

    /** The rolls that are not finished, by reason. */
    public static List<Roll> unfinished(Collection<Resource> clusters) {
        return clusters.stream()
                .flatMap(cluster -> RollRecord.of(cluster).stream())
                .filter(record -> record.phase() != RollPhase.DONE)
                .map(RollRecord::reason)
                .distinct()
                .sorted()
                .map(reason -> new Roll(reason, clusters))
                .toList();
    }

    public String reason() {
        return reason;
    }

    /** Every cluster of the fleet, by name. */
    public NavigableMap<String, Resource> fleet() {
        return Collections.unmodifiableNavigableMap(fleet);
    }

    public Resource cluster(String name) {
        return requireNonNull(fleet.get(name));
    }

    public List<Resource> clusters(Collection<String> names) {
        return names.stream().map(this::cluster).toList();
    }

    /** By cluster. */
    public NavigableMap<String, RollRecord> records() {
        return Collections.unmodifiableNavigableMap(records);
    }

    Optional<RollRecord> recordOf(String name) {
        return Optional.ofNullable(records.get(name));
    }

    /** The number of a cluster's step; 0 while it is pending. */
    public int stepOf(String name) {
        return recordOf(name).map(RollRecord::step).orElse(0);
    }

    /** The phase of a cluster that is in the roll, or is to join it. */
    public RollPhase phase(String name) {
        RollRecord record = records.get(name);
        if (record != null) {
            return record.phase();
        }
        boolean finishedEarlier = Optional.ofNullable(fleet.get(name))
                .flatMap(RollRecord::of)
                .filter(later -> later.earlier().contains(reason))
                .isPresent();
        return finishedEarlier ? RollPhase.DONE : RollPhase.PENDING;
    }

    /** The clusters with a record whose phase passes a test, in the order in which they were named, or else by name. */
    public List<String> where(Predicate<RollPhase> test) {
        return records.keySet().stream()
                .filter(name -> test.test(phase(name)))
                .sorted(comparingInt(this::place))
                .toList();
    }

    int place(String name) {
        return recordOf(name).map(RollRecord::place).orElse(0);
    }

    /** Why the roll has gone on without a cluster; empty if it has not. */
    public Optional<String> failureOf(String name) {
        return recordOf(name).flatMap(RollRecord::failure);
    }

    /** Whether a colleague has cordoned a cluster too, so that the roll does not refill it. */
    boolean staysClosed(String name) {
        return Cordons.colleagues(cluster(name), reason).isPresent();
    }

    /** The clusters that the roll has gone on without. */
    public List<String> failed() {
        return unfinished().stream().filter(name -> failureOf(name).isPresent()).toList();
    }

    /** Those of the earliest step that an earlier driver has gone on without. */
    List<String> toRetry() {
        return records.entrySet().stream()
                .filter(each -> each.getValue().awaitsRetry())
                .map(Map.Entry::getKey)
                .collect(groupingBy(this::stepOf, TreeMap::new, toList()))
                .values()
                .stream()
                .findFirst()
                .orElse(List.of());
    }

    /** Who has asked for a pause, unless a driver has gone on since. */
    public Optional<String> pausedBy() {
        return ofThisRun().stream()
                .flatMap(record -> record.pausedBy().stream())
                .findFirst();
    }

    boolean asksForPause(RollRecord record) {
        return record.pausedBy().isPresent() && ofThisRun().contains(record);
    }

    /** One of the roll's clusters, with a request that the driver ends after the step in hand. */
    public Resource askingForPause(Resource cluster, String user) {
        return RollRecord.of(cluster)
                .filter(record -> record.reason().equals(reason))
                .orElseThrow(() -> new FedctlException(describe() + " has been aborted"))
                .pausedBy(user)
                .storedOn(cluster);
    }

    /** When the window opens that a live driver waits for. */
    public Optional<Instant> waitsUntil(Instant now) {
        return ofThisRun().stream()
                .flatMap(record -> record.waitsUntil().stream())
                .filter(until -> until.isAfter(now) && isDriven(now))
                .max(Instant::compareTo);
    }

    /** A guess for people, as {@link Lease#looksAlive}. */
    public boolean isDriven(Instant now) {
        return lease().filter(lease -> lease.looksAlive(now)).isPresent();
    }

    public List<String> unfinished() {
        return where(phase -> phase != RollPhase.DONE);
    }

    /** As the latest driver left it; empty unless the roll is unfinished. */
    public Optional<RollRecord.Header> header() {
        return records.values().stream()
                .filter(record -> record.phase() != RollPhase.DONE)
                .map(RollRecord::header)
                .max(comparingInt(RollRecord.Header::term));
    }

    /** The records of the unfinished run. A reason may have been used for other clusters before. */
    public List<RollRecord> ofThisRun() {
        Optional<String> run = header().map(RollRecord.Header::run);
        return records.values().stream()
                .filter(record -> run.equals(Optional.of(record.header().run())))
                .toList();
    }

    /** The record of a cluster of the latest step that has begun. */
    public Optional<RollRecord> latestStep() {
        return ofThisRun().stream().filter(record -> record.step() > 0).max(comparingInt(RollRecord::step));
    }

    /** The number of the latest step that has begun; 0 if none has. */
    public int lastStep() {
        return latestStep().map(RollRecord::step).orElse(0);
    }

    public Optional<Lease> lease() {
        return records.values().stream()
                .flatMap(record -> record.lease().stream())
                .max(comparing(Lease::renewed));
    }

    /** Empty between steps. The clusters of a step pass each phase together, so none is refilled while another may still fail. */
    public Optional<Work> work() {
        List<String> inHand = where(RollPhase::isUnderWay).stream()
                .filter(name -> failureOf(name).isEmpty())
                .toList();
        return inHand.stream()
                .map(this::phase)
                .min(Comparator.naturalOrder())
                .map(least -> new Work(
                        least,
                        inHand.stream().filter(name -> phase(name) == least).toList()));
    }

    /**
     * The clusters that a command line means: those that it selects, and those that it selected when the roll began, since
     * maintenance may change a label.
     *
     * @throws FedctlException if another roll is in the way, or this one is unfinished on clusters that are not meant
     */
    public NavigableSet<String> members(Collection<String> selected, Optional<String> selector) {
        NavigableSet<String> members = new TreeSet<>(selected);
        records.forEach((name, record) -> {
            if (selector.isPresent() && record.header().selector().equals(selector)) {
                members.add(name);
            }
        });
        members.retainAll(fleet.keySet());
        members.forEach(name -> RollRecord.requireReadable(cluster(name)));
        List<String> others =
                unfinished().stream().filter(not(members::contains)).toList();
        if (!others.isEmpty()) {
            throw new FedctlException("the roll " + Words.quote(reason) + " is unfinished on " + Words.some(others)
                    + ", which this command does not select. Select them too, use another --reason, or run: "
                    + abortCommand());
        }
        for (Roll rival : unfinished(fleet.values())) {
            List<String> shared = members.stream()
                    .filter(name -> phase(name) != RollPhase.DONE && rival.records.containsKey(name))
                    .toList();
            if (!rival.reason.equals(reason) && !shared.isEmpty()) {
                throw new FedctlException(rival.describe() + " has " + Words.some(shared)
                        + ", and is unfinished. Finish it first, or run: " + rival.abortCommand());
            }
        }
        return members;
    }

    /** Says that it is not unfinished, so that something cannot be done to it, and names the rolls that are. */
    public String absence(String verb) {
        List<String> others =
                unfinished(fleet.values()).stream().map(Roll::describe).toList();
        return "no roll " + Words.quote(reason) + " is unfinished, so there is nothing to " + verb
                + (others.isEmpty() ? "" : "; there is " + Words.some(others));
    }

    /** As {@code alice's roll "CHG-1"}. */
    public String describe() {
        return header().map(header -> header.operator() + "'s").orElse("the") + " roll " + Words.quote(reason);
    }

    /** As {@code step 2 of 3 (bar is soaking), with 1 of 3 clusters done}. */
    public String progress() {
        List<RollRecord> all = ofThisRun();
        List<String> busy = where(RollPhase::isUnderWay).stream()
                .map(name -> name + (failureOf(name).isPresent() ? " has failed" : " is " + phase(name)))
                .toList();
        String place = latestStep()
                .map(record ->
                        (work().isEmpty() ? "after step " : "at step ") + record.step() + " of " + record.steps())
                .orElse("before its first step");
        return place + (busy.isEmpty() ? "" : " (" + Words.some(busy) + ")") + ", with "
                + all.stream()
                        .filter(record -> record.phase() == RollPhase.DONE)
                        .count() + " of " + Words.count(all.size(), "cluster") + " done";
    }

    /** The command that goes on. A user's commands are never stored, so it has placeholders for them. */
    public String resumeCommand() {
        List<String> flags = header().map(RollRecord.Header::flags).orElse(List.of());
        List<String> clusters = flags.contains("-f") ? List.of() : unfinished();
        return "fedctl roll "
                + Words.shell(Stream.of(clusters, List.of("--reason", reason), flags)
                        .flatMap(List::stream)
                        .toList()) + " -- COMMAND";
    }

    /** The command that brings the workloads of these clusters home in the roll's place. */
    SuggestedRestore restoreCommand(List<String> clusters) {
        List<String> flags = clusters.stream()
                .flatMap(name -> recordOf(name).stream())
                .flatMap(record -> record.header().flags().stream())
                .toList();
        return new SuggestedRestore(clusters, flags.contains("--copy-data"), flags.contains("--traffic"));
    }

    public String abortCommand() {
        return "fedctl roll --abort " + Words.shell(List.of("--reason", reason));
    }
}
