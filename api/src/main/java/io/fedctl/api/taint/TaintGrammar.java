package io.fedctl.api.taint;

import io.fedctl.api.FedctlException;
import java.util.Objects;
import java.util.Optional;

/** The syntax of one taint argument. Each error starts with the words that karmadactl and kubectl use for it. */
final class TaintGrammar {
    private TaintGrammar() {}

    /** Parses {@code key[=[value]]:Effect}. */
    static Taint addition(String text, TaintRules rules) {
        TaintPattern parts = parts(text, rules);
        Effect effect = parts.effect();
        if (effect == null) {
            throw invalid(text, "the effect is missing; write " + text + ":EFFECT with one of " + rules.effectNames());
        }
        rules.requireEffect(effect);
        return new Taint(parts.key(), Objects.requireNonNullElse(parts.value(), ""), effect);
    }

    /** Parses {@code key} or {@code key[=value]:Effect}: a removal without its final dash. */
    static TaintPattern removal(String text, TaintRules rules) {
        TaintPattern parts = parts(text, rules);
        Effect effect = parts.effect();
        if (effect == null && parts.value() != null) {
            throw invalid(
                    text,
                    "a removal goes by key, or by key and effect; write " + parts.key() + "- or " + text + ":EFFECT-");
        }
        // karmadactl takes every node effect in a removal, and then does not find the taint.
        boolean nodeEffect =
                Effect.PREFER_NO_SCHEDULE.equals(effect) && rules.effects().contains(Effect.NO_SCHEDULE);
        if (effect != null && !nodeEffect) {
            rules.requireEffect(effect);
        }
        return parts;
    }

    static TaintPattern parts(String text, TaintRules rules) {
        int colon = text.lastIndexOf(':');
        String keyAndValue = colon < 0 ? text : text.substring(0, colon);
        int equals = keyAndValue.indexOf('=');
        String key = equals < 0 ? keyAndValue : keyAndValue.substring(0, equals);
        String value = equals < 0 ? null : keyAndValue.substring(equals + 1);
        Optional<String> problem = rules.syntax().problem(key, Objects.requireNonNullElse(value, ""));
        if (problem.isPresent()) {
            throw invalid(text, problem.get());
        }
        return new TaintPattern(key, value, colon < 0 ? null : new Effect(text.substring(colon + 1)));
    }

    private static FedctlException invalid(String text, String problem) {
        return new FedctlException("invalid taint spec: " + text + ", " + problem);
    }
}
