package io.fedctl.api.edit;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.fedctl.api.FedctlException;
import io.fedctl.api.resource.Node;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.Taintable;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.TaintRules;
import io.fedctl.api.taint.Toleration;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Moves an object from one recorded state to another, a taint, label or toleration at a time. Each moves where the live
 * value is the expected one and stays where it is the goal already. Any other value fails the object.
 */
record Replay(
        Transition transition,
        TaintRules rules,
        PolicyRules policy,
        TaintAttribution attribution,
        UnaryOperator<Note> renew,
        Result result)
        implements Edit {
    @Override
    public Change apply(Resource live) {
        State from = transition.before();
        State to = transition.after();
        List<String> conflicts = new ArrayList<>();
        Resource object = live.withTaints(rules.requireRoom(
                move(live.taints(), from.taints(), to.taints(), rules::slot, Taint::untimed, "taint", conflicts)));
        if (from.tolerations() != null && to.tolerations() != null) {
            List<Toleration> present = live.tolerations(policy.tolerationPath());
            object = object.withTolerations(
                    policy.tolerationPath(),
                    move(
                            present,
                            from.tolerations(),
                            to.tolerations(),
                            each -> each.forever().toString(),
                            each -> each,
                            "toleration",
                            conflicts));
        }
        object = EndState.withEntries(
                object, "labels", moving("label", live.labels(), from.labels(), to.labels(), conflicts));
        Map<String, Optional<String>> annotations = new TreeMap<>(to.annotations());
        annotations.remove(Notes.ANNOTATION);
        object = EndState.withEntries(
                object,
                "annotations",
                moving("annotation", live.annotations(), from.annotations(), annotations, conflicts));
        if (to.unschedulable() != null) {
            object = Taintable.of(object).withUnschedulable(to.unschedulable());
        }
        Change change =
                moveNotes(Notes.track(new Change(live, object, result, List.of()), attribution, List.of()), conflicts);
        conflicts.addAll(takeovers(change));
        if (!conflicts.isEmpty()) {
            throw new FedctlException(
                    live + " was changed since, and is left as it is: " + String.join("; ", conflicts));
        }
        Change whole = isUndo() ? change : askAgain(change);
        return whole.needsWrite() ? whole : whole.withResult(Result.UNCHANGED);
    }

    private boolean isUndo() {
        return result == Result.REVERTED;
    }

    /** The taints to be removed that somebody has made their own since, as their notes show. */
    private List<String> takeovers(Change change) {
        Notes recorded = transition.before().notes();
        Notes live = Notes.of(change.before());
        Set<Taint> removed = Notes.inForce(change.before());
        removed.removeAll(Notes.inForce(change.after()));
        return removed.stream()
                .filter(taint -> isUndo()
                        ? !live.on(taint).equals(recorded.on(taint))
                        : live.on(taint).isPresent() && !sameIntent(live.on(taint), recorded.on(taint)))
                .map(taint -> noteConflict(taint, live.on(taint)))
                .toList();
    }

    /** A taint that is to be added, and that somebody has added meanwhile for other ends, is asked for again. */
    private Change askAgain(Change change) {
        if (attribution.equals(TaintAttribution.NONE)) {
            return change;
        }
        Set<Taint> added = Notes.untimed(transition.after().taints());
        added.removeAll(Notes.untimed(transition.before().taints()));
        if (Boolean.TRUE.equals(transition.after().unschedulable())) {
            added.add(Node.CORDON);
        }
        added.retainAll(Notes.inForce(change.before()));
        Notes goals = transition.after().notes();
        Notes live = Notes.of(change.before());
        Change asked = change;
        for (Taint taint : added) {
            Optional<Note> goal = goals.on(taint);
            if (!sameIntent(live.on(taint), goal.map(renew))) {
                asked = Notes.askAgain(
                        asked, goal.map(note -> note.asked(attribution)).orElse(attribution), List.of(taint));
            }
        }
        return asked;
    }

    private static String noteConflict(Taint taint, Optional<Note> actual) {
        List<String> joiners = actual.map(Note::joiners).orElse(List.of());
        return !joiners.isEmpty()
                ? Words.some(joiners) + " asked for " + taint + " too"
                : "the note on " + taint + " is "
                        + actual.map(note -> "now one by " + note.by()
                                        + (note.reason().isEmpty() ? "" : ", for " + Words.quote(note.reason())))
                                .orElse("gone");
    }

    /**
     * Moves the members of a list, slot by slot.
     *
     * @param essence strips what is neither compared nor restored
     */
    private static <T> List<T> move(
            List<T> live,
            List<T> from,
            List<T> to,
            Function<T, String> slotOf,
            UnaryOperator<T> essence,
            String noun,
            List<String> conflicts) {
        Function<List<T>, Map<String, List<T>>> bySlot =
                list -> list.stream().collect(groupingBy(slotOf, mapping(essence, toList())));
        Map<String, List<T>> fromSlots = bySlot.apply(from);
        Map<String, List<T>> toSlots = bySlot.apply(to);
        Map<String, List<T>> liveSlots = bySlot.apply(live);
        List<T> added = new ArrayList<>();
        Set<String> vacated = new HashSet<>();
        for (String slot :
                Stream.concat(to.stream(), from.stream()).map(slotOf).distinct().toList()) {
            List<T> expected = fromSlots.getOrDefault(slot, List.of());
            List<T> goal = toSlots.getOrDefault(slot, List.of());
            List<T> actual = liveSlots.getOrDefault(slot, List.of());
            if (expected.equals(goal) || actual.equals(goal)) {
                continue;
            }
            if (actual.equals(expected)) {
                vacated.add(slot);
                added.addAll(goal);
            } else {
                conflicts.add(conflict(noun + " " + slot, describe(actual), describe(expected)));
            }
        }
        List<T> moved = new ArrayList<>(added);
        live.stream().filter(each -> !vacated.contains(slotOf.apply(each))).forEach(moved::add);
        Map<T, Integer> order = new HashMap<>();
        to.forEach(each -> order.putIfAbsent(essence.apply(each), order.size()));
        if (!added.isEmpty() && moved.stream().map(essence).allMatch(order::containsKey)) {
            moved.sort(comparingInt(each -> order.getOrDefault(essence.apply(each), 0)));
        }
        return moved;
    }

    private static Map<String, Optional<String>> moving(
            String noun,
            Map<String, String> live,
            Map<String, Optional<String>> from,
            Map<String, Optional<String>> to,
            List<String> conflicts) {
        Map<String, Optional<String>> moving = new LinkedHashMap<>();
        to.forEach((key, goal) -> {
            Optional<String> actual = Optional.ofNullable(live.get(key));
            Optional<String> expected = from.getOrDefault(key, Optional.empty());
            if (actual.equals(expected)) {
                moving.put(key, goal);
            } else if (!actual.equals(goal)) {
                conflicts.add(conflict(
                        noun + " " + key,
                        actual.map(Words::quote).orElse("absent"),
                        expected.map(Words::quote).orElse("absent")));
            }
        });
        return moving;
    }

    /** A note follows its taint. Only where the note alone changed, as in a renewal, is it compared for itself. */
    private Change moveNotes(Change change, List<String> conflicts) {
        Notes from = transition.before().notes();
        Notes to = transition.after().notes();
        Notes notes = Notes.of(change.after());
        Set<Taint> held = Notes.inForce(change.before());
        Set<Taint> unmoved = Notes.untimed(transition.before().taints());
        unmoved.retainAll(Notes.untimed(transition.after().taints()));
        if (transition.after().unschedulable() == null
                && Taintable.of(change.before()).unschedulable()) {
            unmoved.add(Node.CORDON);
        }
        List<Note> renewed = new ArrayList<>();
        Set<Taint> dropped = new HashSet<>();
        for (Taint taint : Notes.inForce(change.after())) {
            Optional<Note> goal = to.on(taint);
            Optional<Note> actual = notes.on(taint);
            if (!held.contains(taint)) {
                goal.map(renew).ifPresent(renewed::add);
            } else if (unmoved.contains(taint) && !from.on(taint).equals(goal)) {
                if (actual.equals(from.on(taint))) {
                    goal.map(renew).ifPresentOrElse(renewed::add, () -> dropped.add(taint));
                } else if (!sameIntent(actual, goal)) {
                    conflicts.add(noteConflict(taint, actual));
                }
            }
        }
        return notes.with(renewed).without(dropped::contains).writeInto(change);
    }

    private static boolean sameIntent(Optional<Note> a, Optional<Note> b) {
        return (a.isPresent() && b.isPresent()) ? a.get().sameIntent(b.get()) : a.equals(b);
    }

    private static String describe(List<?> members) {
        return members.isEmpty() ? "absent" : Words.some(members);
    }

    private static String conflict(String what, String actual, String expected) {
        return what + " is now " + actual + " (expected: " + expected + ")";
    }
}
