package io.fedctl.kube;

import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The surroundings of a process, passed in so that nothing below reads or prints on its own.
 *
 * @param serviceAccount the folder where a Pod finds its service account
 * @param interactive whether stdin is a terminal that a credential plugin may prompt on
 * @param warnings receives each of the server's warnings once
 * @param trace receives a line for each request
 */
public record Environment(
        Map<String, String> variables,
        Path serviceAccount,
        boolean interactive,
        Consumer<String> warnings,
        Consumer<String> trace) {
    public Environment {
        variables = Map.copyOf(variables);
    }

    /** This process's variables, with no prompts and no messages. */
    public static Environment system() {
        return new Environment(
                System.getenv(),
                Path.of("/var/run/secrets/kubernetes.io/serviceaccount"),
                false,
                warning -> {},
                line -> {});
    }

    /** The first of these variables that is set and not empty; otherwise empty. */
    public String variable(String... names) {
        return Stream.of(names)
                .map(name -> variables.getOrDefault(name, ""))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    }

    public Path home() {
        String home = variable("HOME", "USERPROFILE");
        return Path.of(home.isEmpty() ? System.getProperty("user.home") : home);
    }
}
