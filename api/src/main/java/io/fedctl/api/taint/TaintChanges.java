package io.fedctl.api.taint;

import static java.util.stream.Collectors.joining;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The taints that one command adds and removes, checked against a platform's rules. */
public final class TaintChanges {
    /** An object's taints after the changes, with those that came and went. */
    public record Reorganized(List<Taint> taints, List<Taint> added, List<Taint> removed) {}

    private final TaintRules rules;
    private final List<Taint> additions;
    private final List<TaintPattern> removals;

    private TaintChanges(TaintRules rules, List<Taint> additions, List<TaintPattern> removals) {
        this.rules = rules;
        this.additions = List.copyOf(additions);
        this.removals = List.copyOf(removals);
    }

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
        return of(rules, additions, removals);
    }

    /** Changes from their parts, which must not contradict each other. */
    public static TaintChanges of(TaintRules rules, List<Taint> additions, List<TaintPattern> removals) {
        Map<String, Taint> slots = new HashMap<>();
        List<String> contradictions = new ArrayList<>();
        for (Taint taint : additions) {
            Taint earlier = slots.put(rules.slot(taint), taint);
            if (earlier != null) {
                String shared = earlier.sameKeyAndEffect(taint) ? "key and effect" : "key";
                throw new FedctlException("duplicated taints with the same " + shared + ": " + earlier + " and " + taint
                        + "; keep one of them");
            }
            for (TaintPattern removal : removals) {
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
        return new TaintChanges(rules, additions, removals);
    }

    public TaintRules rules() {
        return rules;
    }

    public List<Taint> additions() {
        return additions;
    }

    public List<TaintPattern> removals() {
        return removals;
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
        List<Taint> added = new ArrayList<>();
        List<Taint> kept = new ArrayList<>(current);
        for (Taint addition : additions) {
            Optional<Taint> present = current.stream().filter(addition::sameAs).findFirst();
            if (present.isEmpty() || !idempotent) {
                added.add(present.orElse(addition));
                kept.removeIf(addition::sameAs);
            }
            kept.removeIf(taint -> !taint.isAmong(additions)
                    && (rules.collide(addition, taint) || (overwrite && addition.sameKeyAndEffect(taint))));
        }
        List<Taint> removed = new ArrayList<>();
        List<String> missing = new ArrayList<>();
        for (TaintPattern removal : removals) {
            List<Taint> found =
                    kept.stream().filter(taint -> rules.removes(removal, taint)).toList();
            kept.removeAll(found);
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
        List<Taint> taints = Stream.concat(added.stream(), kept.stream()).toList();
        return new Reorganized(
                added.isEmpty() ? taints : rules.requireRoom(taints), List.copyOf(added), List.copyOf(removed));
    }
}
