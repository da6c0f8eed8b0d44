package io.fedctl.kube.config;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Field;
import io.fedctl.api.text.Words;
import io.fedctl.kube.Environment;
import io.fedctl.kube.UserFiles;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The user's kubeconfig files, merged as kubectl merges them: the first definition of a name wins. */
public final class Kubeconfig {
    private final Map<String, KubeconfigEntry> clusters = new HashMap<>();
    private final Map<String, KubeconfigEntry> users = new HashMap<>();
    private final Map<String, KubeconfigEntry> contexts = new TreeMap<>();
    private String currentContext = "";

    private Kubeconfig() {}

    /** Reads {@code --kubeconfig}, else the files in {@code KUBECONFIG} that exist, else {@code ~/.kube/config}. */
    public static Kubeconfig load(ConfigOverrides flags, Environment environment) {
        Kubeconfig merged = new Kubeconfig();
        if (flags.kubeconfig().isPresent()) {
            merged.add(Path.of(flags.kubeconfig().get()));
            return merged;
        }
        String listed = environment.variable("KUBECONFIG");
        Stream<Path> files = listed.isEmpty()
                ? Stream.of(environment.home().resolve(".kube/config"))
                : Stream.of(listed.split(File.pathSeparator))
                        .filter(entry -> !entry.isEmpty())
                        .map(Path::of);
        files.filter(file -> !Files.notExists(file)).forEach(merged::add);
        return merged;
    }

    public Set<String> contextNames() {
        return Collections.unmodifiableSet(contexts.keySet());
    }

    public String currentContext() {
        return currentContext;
    }

    public KubeconfigEntry context(String name) {
        return find("context", contexts, name);
    }

    public KubeconfigEntry cluster(String name) {
        return find("cluster", clusters, name);
    }

    public KubeconfigEntry user(String name) {
        return find("user", users, name);
    }

    public boolean hasCluster(String name) {
        return clusters.containsKey(name);
    }

    public boolean hasUser(String name) {
        return users.containsKey(name);
    }

    private static KubeconfigEntry find(String noun, Map<String, KubeconfigEntry> entries, String name) {
        KubeconfigEntry entry = entries.getOrDefault(name, name.isEmpty() ? KubeconfigEntry.EMPTY : null);
        if (entry == null) {
            throw new FedctlException(noun + " " + Words.quote(name) + " does not exist; "
                    + Words.suggest(name, entries.keySet()) + "the kubeconfig has "
                    + (entries.isEmpty()
                            ? "no " + noun + "s. To work on a saved fleet, pass --offline FILE"
                            : Words.some(new TreeSet<>(entries.keySet()))));
        }
        return entry;
    }

    private void add(Path file) {
        Field config = Field.kubeconfig(UserFiles.read(file));
        if (config.isPresent()
                && (!config.json().isObject()
                        || differs(config.get("kind"), "Config")
                        || differs(config.get("apiVersion"), "v1"))) {
            throw config.error("this is not a kubeconfig: expected apiVersion v1 and kind Config");
        }
        Path absolute = file.toAbsolutePath();
        addAll(config.get("clusters"), "cluster", absolute, clusters);
        addAll(config.get("users"), "user", absolute, users);
        addAll(config.get("contexts"), "context", absolute, contexts);
        if (currentContext.isEmpty()) {
            currentContext = new KubeconfigEntry("", config, absolute).text("current-context");
        }
    }

    private static boolean differs(Field field, String expected) {
        return !field.text().isEmpty() && !field.text().equals(expected);
    }

    private static void addAll(Field list, String noun, Path file, Map<String, KubeconfigEntry> into) {
        Set<String> seen = new HashSet<>();
        for (Field entry : list.elements()) {
            // A name is taken as it is, so that an odd one breaks no other entry.
            String name = entry.get("name").json().isTextual()
                    ? entry.get("name").json().asText()
                    : new KubeconfigEntry("", entry, file).text("name");
            if (!seen.add(name)) {
                throw entry.error("duplicate " + noun + " name " + Words.quote(name) + "; rename or remove one");
            }
            into.putIfAbsent(name, new KubeconfigEntry(name, entry.get(noun), file));
        }
    }
}
