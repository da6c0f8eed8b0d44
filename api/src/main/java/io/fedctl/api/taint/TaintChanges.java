package io.fedctl.api.taint;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The taints that one command adds and removes, checked against a platform's rules. */
public record TaintChanges(TaintRules rules, List<Taint> additions, List<TaintPattern> removals) {
    /** An object's taints after the changes, with those that came and went. */
    public record Reorganized(List<Taint> taints, List<Taint> added, List<Taint> removed) {}

    /** Whether a command-line argument is a taint rather than a resource. */
    public static boolean isTaint(String argument) {
        return argument.contains("=") || argument.contains(":") || argument.endsWith("-");
    }

    /** Parses arguments such as {@code key=value:Effect}, {@code key:Effect-} and {@code key-}. */
    public static TaintChanges parse(List<String> arguments, TaintRules rules) {
        List<Taint> additions = new ArrayList<>();
        List<TaintPattern> removals = new ArrayList<>();
        for (String argument : arguments) {
            if (argument.endsWith("-")) {
                removals.add(TaintGrammar.removal(argument.substring(0, argument.length() - 1), rules));
            } else {
                additions.add(TaintGrammar.addition(argument, rules));
            }
        }
        return new TaintChanges(rules, additions, removals);
    }

    /** The additions must contradict neither each other nor the removals. */
    public TaintChanges {
        additions = List.copyOf(additions);
        removals = List.copyOf(removals);
        Map<String, Taint> slots = new HashMap<>();
        Map<String, List<TaintPattern>> removalsByKey = removals.stream().collect(groupingBy(TaintPattern::key));
        List<String> contradictions = new ArrayList<>();
        for (Taint taint : additions) {
            Taint earlier = slots.put(rules.slot(taint), taint);
            if (earlier != null) {
                String shared = earlier.sameKeyAndEffect(taint) ? "key and effect" : "key";
                throw new FedctlException("duplicated taints with the same " + shared + ": " + earlier + " and " + taint
                        + "; keep one of them");
            }
            for (TaintPattern removal : removalsByKey.getOrDefault(taint.key(), List.of())) {
                if (rules.removes(removal, taint)) {
                    contradictions.add(
                            "{\"" + removal.key() + "\":\"" + Objects.toString(removal.effect(), "") + "\"}");
                }
            }
        }
        if (!contradictions.isEmpty()) {
            throw new FedctlException("can not both modify and remove the following taint(s) in the same command: "
                    + String.join(", ", contradictions) + "; to replace a value, add the taint with --overwrite");
        }
    }

    /**
     * The overwrite check: refuses additions whose place is taken.
     *
     * @param object what messages call the object, such as {@code cluster foo}
     * @param idempotent whether a taint that is already there with its value passes
     */
    public void checkNoOverwrite(String object, List<Taint> current, boolean idempotent) {
        List<Taint> taken = new ArrayList<>();
        boolean sameEffects = true;
        for (Taint addition : additions) {
            for (Taint present : current) {
                if (rules.collide(addition, present) && !(idempotent && addition.sameAs(present))) {
                    taken.add(present);
                    sameEffects &= addition.sameKeyAndEffect(present);
                }
            }
        }
        if (!taken.isEmpty()) {
            String fix = taken.stream().allMatch(taint -> taint.isAmong(additions))
                    ? "--idempotent to accept that"
                    : "--overwrite to replace it";
            throw new FedctlException(
                    object + " already has " + taken.stream().map(Taint::key).collect(joining(","))
                            + (sameEffects
                                    ? " taint(s) with same effect(s)"
                                    : " taint(s), " + rules.platform() + " takes one taint a key,")
                            + " and --overwrite is false; it has " + Words.some(taken) + ": pass " + fix);
        }
    }

    /**
     * Puts the additions first and the kept taints after them. A taint that does not change keeps its {@code
     * timeAdded}, because a new one would restart eviction timers.
     *
     * @param overwrite whether an addition replaces other values of its key and effect even where both could stand
     * @param idempotent whether a taint that is already there keeps its position, and a removal may find nothing
     */
    public Reorganized reorganizeTaints(String object, List<Taint> current, boolean overwrite, boolean idempotent) {
        Map<Taint, Taint> present =
                current.stream().collect(toMap(Taint::untimed, taint -> taint, (first, second) -> first));
        List<Taint> added = additions.stream()
                .filter(addition -> !idempotent || !present.containsKey(addition.untimed()))
                .map(addition -> present.getOrDefault(addition.untimed(), addition))
                .toList();
        Map<String, List<Taint>> additionsByKey = additions.stream().collect(groupingBy(Taint::key));
        List<Taint> kept = current.stream()
                .filter(taint -> {
                    List<Taint> rivals = additionsByKey.getOrDefault(taint.key(), List.of());
                    return taint.isAmong(rivals)
                            ? idempotent
                            : rivals.stream()
                                    .noneMatch(rival -> rules.collide(rival, taint)
                                            || (overwrite && rival.sameKeyAndEffect(taint)));
                })
                .toList();
        Map<String, List<Taint>> keptByKey = kept.stream().collect(groupingBy(Taint::key));
        Set<Taint> removed = new LinkedHashSet<>();
        List<String> missing = new ArrayList<>();
        for (TaintPattern removal : removals) {
            List<Taint> found = keptByKey.getOrDefault(removal.key(), List.of()).stream()
                    .filter(taint -> rules.removes(removal, taint) && !removed.contains(taint))
                    .toList();
            removed.addAll(found);
            if (found.isEmpty()) {
                missing.add("taint " + Words.quote(removal.anyValue().toString()) + " not found");
            }
        }
        if (!missing.isEmpty() && !idempotent) {
            throw new FedctlException(String.join(", ", missing) + " on " + object + ", which has "
                    + (current.isEmpty() ? "no taints" : Words.some(current))
                    + "; pass --idempotent if an absent taint is fine");
        }
        List<Taint> taints = Stream.concat(added.stream(), kept.stream().filter(taint -> !removed.contains(taint)))
                .toList();
        return new Reorganized(added.isEmpty() ? taints : rules.requireRoom(taints), added, List.copyOf(removed));
    }
}
