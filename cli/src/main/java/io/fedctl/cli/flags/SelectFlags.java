package io.fedctl.cli.flags;

import static java.util.stream.Collectors.joining;

import io.fedctl.api.FedctlException;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.resource.Selector;
import io.fedctl.api.text.Words;
import io.fedctl.cli.view.Terminal;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.Targets;
import io.fedctl.patch.run.Selection;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that pick objects, and the arguments that name them. */
public class SelectFlags {
    private static final Pattern FIELD_AS_LABEL =
            Pattern.compile("(?:^|,) *((?:region|zone|provider)(?: *[!=]?= *[^,]*|(?= |,|$)))");

    @Option(names = "--all", order = 10, description = "Select every object of the type.")
    public boolean all;

    @Option(
            names = {"-l", "--selector"},
            order = 11,
            paramLabel = "LABELS",
            description = "Select by label: =, !=, in, notin, KEY, !KEY, > and <.")
    @Nullable
    String labels;

    @Option(
            names = "--field-selector",
            order = 12,
            paramLabel = "FIELDS",
            description = "Select by provider, region or zone, with = or !=.")
    @Nullable
    String fields;

    @Option(names = "--ignore-not-found", order = 13, description = "A name that does not exist is no error.")
    public boolean ignoreNotFound;

    /** Whether a flag selects objects. */
    public boolean isGiven() {
        return all || labels != null || fields != null;
    }

    /** Reads {@code TYPE NAME...}, {@code TYPE/NAME...} or {@code TYPE} with a selecting flag. */
    public Selection typed(List<String> arguments, boolean allByDefault) {
        if (arguments.isEmpty()) {
            throw new FedctlException(
                    "one or more resources must be specified as <resource> <name>, as in: clusters foo");
        }
        if (arguments.get(0).contains("/")) {
            return select(null, arguments, false);
        }
        List<String> names = arguments.subList(1, arguments.size());
        ResourceType type = Platforms.named(arguments.get(0)).type();
        if (names.stream().anyMatch(name -> name.contains("/"))) {
            throw new FedctlException("write either TYPE NAME or TYPE/NAME, not both; a name may not contain '/'");
        }
        return select(type, names, allByDefault);
    }

    /** Selects by the flags, or by names of which the bare ones have the given type. */
    Selection select(@Nullable ResourceType type, List<String> names, boolean allByDefault) {
        if (all && (labels != null || fields != null)) {
            throw new FedctlException("--all does not go with a selector; keep one");
        }
        if (!names.isEmpty()) {
            if (isGiven()) {
                throw new FedctlException("names do not go with --all or a selector; keep one");
            }
            return new Selection.Named(
                    names.stream().map(name -> ref(type, name)).toList());
        }
        if (type == null || !(isGiven() || allByDefault)) {
            throw new FedctlException(
                    "at least one resource name must be specified, or select with --all, -l or --field-selector");
        }
        return new Selection.Matching(type, Selector.parse(type, labels, fields));
    }

    /** The selected objects of a fleet. The terminal is told if a selector matches nothing. */
    public Targets of(FleetClient fleet, Selection selection, Terminal terminal) {
        Targets targets = fleet.select(selection).onNoMatch(() -> sayNoneMatched(selection, terminal));
        return ignoreNotFound ? targets.ignoreNotFound() : targets;
    }

    /** People take a cluster's region, zone and provider for labels. */
    private String fieldAdvice(ResourceType type) {
        String text = labels;
        if (text == null || !type.equals(Cluster.TYPE)) {
            return "";
        }
        List<String> terms = FIELD_AS_LABEL
                .matcher(text)
                .results()
                .map(term -> term.group(1))
                .toList();
        return terms.isEmpty()
                ? ""
                : " Region, zone and provider are fields, not labels: try --field-selector "
                        + Words.shell(List.of(terms.stream()
                                .map(term -> term.contains("=") ? term.replace(" ", "") : term + "=VALUE")
                                .collect(joining(","))));
    }

    private void sayNoneMatched(Selection selection, Terminal terminal) {
        if (selection instanceof Selection.Matching matching) {
            String selector = matching.selector().toString();
            terminal.status("No " + matching.type().plural() + " found"
                    + (selector.isEmpty()
                            ? "."
                            : ": nothing matches " + selector + "." + fieldAdvice(matching.type())));
        }
    }

    private static Ref ref(@Nullable ResourceType bareType, String name) {
        int slash = name.indexOf('/');
        if (slash >= 0) {
            return new Ref(Platforms.named(name.substring(0, slash)).type(), "", name.substring(slash + 1));
        }
        if (bareType == null) {
            throw new FedctlException(
                    Words.quote(name) + " has no type; after one TYPE/NAME, every object is written so");
        }
        return new Ref(bareType, "", name);
    }
}
