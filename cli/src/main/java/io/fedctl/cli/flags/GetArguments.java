package io.fedctl.cli.flags;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.TaintPattern;
import io.fedctl.api.text.Words;
import io.fedctl.patch.run.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments and flags that say what {@code get} lists. */
public final class GetArguments {
    /** Whether the selected objects are listed, or what is on them. */
    public enum Subject {
        OBJECTS,
        TAINTS,
        WORKLOADS
    }

    @Parameters(hidden = true)
    public List<String> words = new ArrayList<>();

    @Option(
            names = "--taint",
            order = 1,
            paramLabel = "TAINT",
            description = "Only what has a taint like KEY[=VALUE][:EFFECT].")
    @Nullable
    public String taint;

    @Option(
            names = {"-n", "--namespace"},
            order = 4,
            paramLabel = "NAME",
            description = "Only the workloads of this namespace.")
    String namespace = "";

    @Mixin
    public final UntypedSelectFlags select = new UntypedSelectFlags();

    public Subject subject() {
        return switch (words.isEmpty() ? "" : words.get(0)) {
            case "taint", "taints" -> Subject.TAINTS;
            case "workload", "workloads" -> Subject.WORKLOADS;
            default -> Subject.OBJECTS;
        };
    }

    /** Objects of one type. */
    public Selection selection() {
        if (words.isEmpty()) {
            throw new FedctlException("say what to get: clusters, nodes or another type, taints, or workloads");
        }
        if (subject() == Subject.OBJECTS && select.type != null) {
            throw new FedctlException(
                    "--type is for get taints and get workloads; here the first argument is the type");
        }
        if (!namespace.isEmpty() && subject() != Subject.WORKLOADS) {
            throw new FedctlException("--namespace is for get workloads; clusters, nodes and their taints have none");
        }
        Selection selection = subject() == Subject.OBJECTS
                ? select.typed(words, true)
                : select.untyped(words.subList(1, words.size()), true);
        if (selection.types().size() > 1) {
            throw new FedctlException("get shows one type at a time; run it once for each");
        }
        return selection;
    }

    public Predicate<Taint> wantedTaints(Platform platform) {
        return taint == null ? any -> true : TaintPattern.parse(taint, platform.rules())::matches;
    }

    public List<Workload> inNamespace(List<Workload> workloads) {
        return workloads.stream()
                .filter(each -> namespace.isEmpty() || each.id().namespace().equals(namespace))
                .toList();
    }

    /** What is said in place of an empty list. */
    public String noneFound(Platform platform) {
        String things = subject() == Subject.OBJECTS
                ? platform.type().plural()
                : subject().name().toLowerCase(Locale.ROOT);
        return "No " + things + " found"
                + (namespace.isEmpty() ? "" : " in namespace " + Words.quote(namespace))
                + (taint == null ? "." : " with the taint " + taint + ".");
    }
}
