package io.fedctl.api.edit;

import static java.util.Comparator.comparingInt;

import io.fedctl.api.FedctlException;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.Taintable;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.TaintRules;
import io.fedctl.api.taint.Toleration;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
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
        Stamp stamp,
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
        for (String key : movingKeys("label", live.labels(), from.labels(), to.labels(), conflicts)) {
            object = object.withLabel(key, valueOf(to.labels(), key).orElse(null));
        }
        Map<String, Optional<String>> annotations = new TreeMap<>(to.annotations());
        annotations.remove(Notes.ANNOTATION);
        for (String key : movingKeys("annotation", live.annotations(), from.annotations(), annotations, conflicts)) {
            object = object.withAnnotation(key, valueOf(annotations, key).orElse(null));
        }
        if (to.unschedulable() != null) {
            object = Taintable.of(object).withUnschedulable(to.unschedulable());
        }
        Change change =
                moveNotes(Notes.track(new Change(live, object, result, List.of()), stamp, List.of()), conflicts);
        if (!conflicts.isEmpty()) {
            throw new FedctlException(
                    live + " was changed since, and is left as it is: " + String.join("; ", conflicts));
        }
        return change.needsWrite() ? change : change.withResult(Result.UNCHANGED);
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
        BiFunction<List<T>, String, List<T>> inSlot = (list, slot) -> list.stream()
                .filter(each -> slotOf.apply(each).equals(slot))
                .map(essence)
                .toList();
        List<T> added = new ArrayList<>();
        List<T> kept = new ArrayList<>(live);
        for (String slot :
                Stream.concat(to.stream(), from.stream()).map(slotOf).distinct().toList()) {
            List<T> expected = inSlot.apply(from, slot);
            List<T> goal = inSlot.apply(to, slot);
            List<T> actual = inSlot.apply(live, slot);
            if (expected.equals(goal) || actual.equals(goal)) {
                continue;
            }
            if (actual.equals(expected)) {
                kept.removeIf(each -> slotOf.apply(each).equals(slot));
                added.addAll(goal);
            } else {
                conflicts.add(conflict(noun + " " + slot, describe(actual), describe(expected)));
            }
        }
        List<T> moved = new ArrayList<>(added);
        moved.addAll(kept);
        List<T> order = to.stream().map(essence).toList();
        if (!added.isEmpty() && moved.stream().map(essence).allMatch(order::contains)) {
            moved.sort(comparingInt(each -> order.indexOf(essence.apply(each))));
        }
        return moved;
    }

    private static List<String> movingKeys(
            String noun,
            Map<String, String> live,
            Map<String, Optional<String>> from,
            Map<String, Optional<String>> to,
            List<String> conflicts) {
        List<String> moving = new ArrayList<>();
        to.forEach((key, goal) -> {
            Optional<String> actual = Optional.ofNullable(live.get(key));
            Optional<String> expected = valueOf(from, key);
            if (actual.equals(expected)) {
                moving.add(key);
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
        List<Taint> held = Notes.notable(change.before());
        for (Taint taint : Notes.notable(change.after())) {
            Optional<Note> goal = to.on(taint);
            Optional<Note> actual = notes.on(taint);
            if (!taint.isAmong(held)) {
                notes = goal.map(renew).map(notes::with).orElse(notes);
            } else if (onlyNoteChanged(taint) && !from.on(taint).equals(goal)) {
                if (actual.equals(from.on(taint))) {
                    notes = goal.isPresent() ? notes.with(renew.apply(goal.get())) : notes.without(taint::sameAs);
                } else if (!sameIntent(actual, goal)) {
                    conflicts.add("the note on " + taint + " is "
                            + actual.map(note -> "now one by " + note.by()).orElse("gone"));
                }
            }
        }
        return notes.writeInto(change);
    }

    private boolean onlyNoteChanged(Taint taint) {
        return taint.isAmong(transition.before().taints())
                && taint.isAmong(transition.after().taints());
    }

    private static boolean sameIntent(Optional<Note> a, Optional<Note> b) {
        return (a.isPresent() && b.isPresent()) ? a.get().sameIntent(b.get()) : a.equals(b);
    }

    private static Optional<String> valueOf(Map<String, Optional<String>> entries, String key) {
        return entries.getOrDefault(key, Optional.empty());
    }

    private static String describe(List<?> members) {
        return members.isEmpty() ? "absent" : Words.some(members);
    }

    private static String conflict(String what, String actual, String expected) {
        return what + " is now " + actual + " (expected: " + expected + ")";
    }
}
