package io.fedctl.api.taint;

import static java.util.stream.Collectors.joining;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Words;
import java.util.List;
import java.util.Optional;

/**
 * What one platform accepts as taints.
 *
 * @param platform the platform's name in messages
 * @param controllerTaints the taints that the platform's controllers add and remove by themselves
 */
public record TaintRules(
        String platform,
        List<Effect> effects,
        Syntax syntax,
        Uniqueness uniqueness,
        int maxTaints,
        List<TaintPattern> controllerTaints) {
    /** The form of keys and values. */
    public enum Syntax {
        /** Kubernetes' label rules. */
        LABEL,
        /** A label-like key of up to 316 characters, and any value of up to 1,024. */
        FREE_VALUE;

        private static final int MAX_KEY = 316;
        private static final int MAX_VALUE = 1024;

        Optional<String> problem(String key, String value) {
            if (this == LABEL) {
                return Labels.problem(key, value);
            }
            if (key.length() > MAX_KEY || value.codePointCount(0, value.length()) > MAX_VALUE) {
                return Optional.of(
                        "the limits are " + MAX_KEY + " characters for the key and " + MAX_VALUE + " for the value");
            }
            return Labels.keyProblem(key, MAX_KEY);
        }
    }

    /** The parts in which two taints of one object must differ. */
    public enum Uniqueness {
        KEY,
        KEY_AND_EFFECT,
        KEY_VALUE_AND_EFFECT
    }

    public TaintRules {
        effects = List.copyOf(effects);
        controllerTaints = List.copyOf(controllerTaints);
    }

    public boolean isControllerOwned(Taint taint) {
        return controllerTaints.stream().anyMatch(pattern -> pattern.matches(taint));
    }

    /** A warning for each of the added or removed taints that a controller will set right again. */
    public List<String> controllerWarnings(List<Taint> changed) {
        return changed.stream()
                .filter(this::isControllerOwned)
                .map(taint -> "the key " + taint.key() + " belongs to the controllers of " + platform
                        + ", which will undo this change; use a key of your own")
                .distinct()
                .toList();
    }

    /** The place that a taint takes on an object: no two taints may share one. */
    public String slot(Taint taint) {
        return switch (uniqueness) {
            case KEY -> taint.key();
            case KEY_AND_EFFECT -> taint.key() + ":" + taint.effect();
            case KEY_VALUE_AND_EFFECT -> taint.toString();
        };
    }

    /** Whether an object cannot hold both taints. */
    public boolean collide(Taint a, Taint b) {
        return slot(a).equals(slot(b));
    }

    /** Whether a removal takes a taint. Its value counts only where values tell taints apart. */
    public boolean removes(TaintPattern removal, Taint taint) {
        return (uniqueness == Uniqueness.KEY_VALUE_AND_EFFECT ? removal : removal.anyValue()).matches(taint);
    }

    /** Refuses a list that is longer than the platform allows. */
    public List<Taint> requireRoom(List<Taint> taints) {
        if (taints.size() > maxTaints) {
            throw new FedctlException(platform + " allows at most " + maxTaints
                    + " taints on a cluster, and this would make " + taints.size() + "; remove some first");
        }
        return taints;
    }

    void requireEffect(Effect effect) {
        if (!effects.contains(effect)) {
            throw new FedctlException("invalid taint effect: " + effect + ", unsupported taint effect; "
                    + Words.suggest(
                            effect.name(), effects.stream().map(Effect::name).toList()) + platform + " takes "
                    + effectNames());
        }
    }

    String effectNames() {
        return effects.stream().map(Effect::name).collect(joining(", "));
    }
}
