package io.fedctl.karmada.move;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import io.fedctl.api.resource.ReadFailure;
import io.fedctl.karmada.data.OwnerRules;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The annotation {@code fedctl.io/order} at one look. Within a namespace, a workload starts elsewhere only once all lower ones are
 * ready there, and gives up its old copy only once all higher ones have. A workload counts until its move has ended.
 */
final class OwnerOrder {
    private final MoveContext context;
    private final Map<String, Integer> orders = new HashMap<>();
    private final Map<String, NavigableMap<Integer, List<Binding>>> namespaces = new HashMap<>();
    private final Map<String, ReadFailure> unread = new HashMap<>();
    private final Set<String> arrived = new HashSet<>();

    /** By namespace and order, the first that has yet to arrive. */
    private final Map<List<Object>, Optional<Binding>> laggards = new HashMap<>();

    OwnerOrder(MoveContext context) {
        this.context = context;
    }

    /** Notes a workload that moves, or is still to. All are noted before anything is asked. */
    void add(Binding binding, OwnerRules.Said rules) {
        String namespace = binding.id().namespace();
        rules.unread().ifPresent(failure -> unread.put(namespace, failure));
        orders.put(binding.key(), rules.order());
        namespaces
                .computeIfAbsent(namespace, unused -> new TreeMap<>())
                .computeIfAbsent(rules.order(), unused -> new ArrayList<>())
                .add(binding);
    }

    int of(Binding binding) {
        return orders.getOrDefault(binding.key(), 0);
    }

    /** Notes that a workload's new copy is ready, or that it will have none. */
    void arrive(Binding binding) {
        arrived.add(binding.key());
        laggards.clear();
    }

    boolean precedesOthers(Binding binding) {
        return !peersOf(binding).tailMap(of(binding), false).isEmpty();
    }

    /** What stands before its start on the new cluster; empty if nothing does. */
    Optional<Step> beforeArrival(Binding binding) {
        NavigableMap<Integer, List<Binding>> lower = peersOf(binding).headMap(of(binding), false);
        return whileUnread(binding)
                .or(() -> lower.isEmpty()
                        ? Optional.empty()
                        : laggards.computeIfAbsent(
                                        List.of(binding.id().namespace(), of(binding)),
                                        unused -> lower.values().stream()
                                                .flatMap(List::stream)
                                                .filter(each -> !arrived.contains(each.key()))
                                                .findFirst())
                                .map(other -> await(other, new Cause.ArrivesAfter(other.id()))));
    }

    /** What stands before the end of its old copy; empty if nothing does. */
    Optional<Step> beforeLeaving(Binding binding) {
        return whileUnread(binding)
                .or(() -> Optional.ofNullable(peersOf(binding).higherEntry(of(binding)))
                        .map(higher -> higher.getValue().get(0))
                        .map(other -> await(other, new Cause.LeavesAfter(other.id()))));
    }

    /** After a failure no move begins, so it is of no use to wait for one that has not, or that goes back. */
    private Step await(Binding other, Cause why) {
        boolean underWay = Move.of(other).filter(not(Move::isGoingBack)).isPresent()
                && !context.failures().containsKey(other.key());
        return context.failures().keySet().stream()
                .filter(any -> !underWay)
                .flatMap(key -> context.state().binding(key).stream())
                .<Step>map(failed -> new Step.Blocked(new Cause.OthersFailed(failed.id())))
                .findFirst()
                .orElse(new Step.Wait(why));
    }

    private Optional<Step> whileUnread(Binding binding) {
        return Optional.ofNullable(unread.get(binding.id().namespace()))
                .filter(failure ->
                        peersOf(binding).values().stream().mapToInt(List::size).sum() > 1)
                .map(failure -> new Step.Wait(new Cause.RulesUnread(failure)));
    }

    private NavigableMap<Integer, List<Binding>> peersOf(Binding binding) {
        return orders.containsKey(binding.key())
                ? requireNonNull(namespaces.get(binding.id().namespace()))
                : Collections.emptyNavigableMap();
    }
}
