package io.fedctl.api.taint;

import org.jspecify.annotations.Nullable;

/** {@code KEY[=VALUE][:EFFECT]}: picks taints or tolerations by the parts that it gives. */
public record TaintPattern(
        String key, @Nullable String value, @Nullable Effect effect) {
    /** Parses a pattern whose effect, if it has one, is the platform's own. */
    public static TaintPattern parse(String text, TaintRules rules) {
        TaintPattern pattern = TaintGrammar.parts(text, rules);
        if (pattern.effect != null) {
            rules.requireEffect(pattern.effect);
        }
        return pattern;
    }

    public boolean matches(Taint taint) {
        return key.equals(taint.key())
                && (value == null || value.equals(taint.value()))
                && (effect == null || effect.equals(taint.effect()));
    }

    TaintPattern anyValue() {
        return new TaintPattern(key, null, effect);
    }

    @Override
    public String toString() {
        return key + (value == null ? "" : "=" + value) + (effect == null ? "" : ":" + effect);
    }
}
