package io.fedctl.api.taint;

import java.util.Optional;
import java.util.regex.Pattern;

/** Kubernetes' rules for label keys and values, which most platforms apply to taints too. */
public final class Labels {
    static final int MAX_NAME = 63;

    private static final int MAX_PREFIX = 253;
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?");
    private static final Pattern SUBDOMAIN =
            Pattern.compile("[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*");
    private static final String NAME_RULE =
            " must be letters, digits, '-', '_' and '.', with a letter or digit at each end";

    private Labels() {}

    /** What is wrong with a label, if anything. */
    public static Optional<String> problem(String key, String value) {
        return keyProblem(key).or(() -> valueProblem(value));
    }

    /** What is wrong with a key, if anything. */
    public static Optional<String> keyProblem(String key) {
        return keyProblem(key, MAX_NAME);
    }

    static Optional<String> keyProblem(String key, int maxName) {
        int slash = key.indexOf('/');
        if (slash >= 0
                && (slash > MAX_PREFIX
                        || !SUBDOMAIN.matcher(key.substring(0, slash)).matches())) {
            return Optional.of("the key's prefix before '/' must be a lower-case DNS name of at most " + MAX_PREFIX
                    + " characters");
        }
        String name = key.substring(slash + 1);
        return name.isEmpty()
                ? Optional.of("the key is empty")
                : nameProblem(slash < 0 ? "the key" : "the key after its '/'", name, maxName);
    }

    /** What is wrong with a value, if anything. */
    public static Optional<String> valueProblem(String value) {
        return value.isEmpty() ? Optional.empty() : nameProblem("the value", value, MAX_NAME);
    }

    private static Optional<String> nameProblem(String what, String name, int maxLength) {
        if (name.length() > maxLength) {
            return Optional.of(what + " has " + name.length() + " characters, and the limit is " + maxLength);
        }
        return NAME.matcher(name).matches() ? Optional.empty() : Optional.of(what + NAME_RULE);
    }
}
