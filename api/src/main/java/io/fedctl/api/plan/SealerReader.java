package io.fedctl.api.plan;

import io.fedctl.api.FedctlException;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Selector;
import io.fedctl.api.taint.Labels;
import io.fedctl.api.taint.TaintChanges;
import io.fedctl.api.text.Field;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;

/** Reads sealer's taint and label plugins, and the {@code spec.hosts} of its later Clusterfiles. */
final class SealerReader {
    private static final Pattern API_VERSION =
            Pattern.compile("(sealer\\.(aliyun\\.com|io|cloud|com)|zlink\\.aliyun\\.com)/v.*");
    private static final Pattern COMMENT = Pattern.compile("(^|\\h)#.*");
    private static final Pattern SPACE = Pattern.compile("\\h+");
    private static final TaintChanges NO_TAINTS = TaintChanges.parse(List.of(), Platforms.NODES.rules());

    private SealerReader() {}

    /** A Cluster or a plugin that lists nothing is an empty plan, so that its last taint can be pruned. */
    static Optional<TaintPlan> read(Field document) {
        if (!API_VERSION.matcher(Json.text(document.json(), "apiVersion")).matches()) {
            return Optional.empty();
        }
        Field spec = document.get("spec");
        List<Rule> rules;
        if (spec.get("type").text().equalsIgnoreCase("taint")) {
            rules = lines(spec.get("data"), SealerReader::taintLine);
        } else if (spec.get("type").text().equalsIgnoreCase("label")) {
            rules = lines(spec.get("data"), SealerReader::labelLine);
        } else if (document.get("kind").text().equals("Cluster")
                || spec.get("hosts").isPresent()) {
            rules = spec.get("hosts").elements().stream()
                    .flatMap(host -> host(host).stream())
                    .toList();
        } else {
            return Optional.empty();
        }
        return Optional.of(
                new TaintPlan("sealer/" + document.get("metadata").get("name").text(), rules, List.of()));
    }

    private static List<Rule> lines(Field data, BiFunction<String, String, Rule> parser) {
        if (data.json().isMissingNode()) {
            throw data.error(data + " is required");
        }
        List<String> lines = data.text().lines().toList();
        List<Rule> rules = new ArrayList<>();
        for (int index = 0; index < lines.size(); index++) {
            String line = SPACE.matcher(COMMENT.matcher(lines.get(index)).replaceFirst(""))
                    .replaceAll(" ")
                    .replace(", ", ",")
                    .strip();
            String location = data.location(index);
            if (!line.isEmpty()) {
                rules.add(Field.at(location, () -> parser.apply(line, location)));
            }
        }
        return rules;
    }

    private static Rule taintLine(String line, String location) {
        int space = lastSpace(line, "TAINT, as in 10.0.0.3 key=value:NoSchedule");
        return rule(
                location,
                Addresses.parseList(line.substring(0, space)),
                TaintChanges.parse(List.of(line.substring(space + 1)), Platforms.NODES.rules()),
                Map.of());
    }

    private static Rule labelLine(String line, String location) {
        int space = lastSpace(line, "LABELS, as in 10.0.0.3 ssd=true,hdd=false");
        List<Addresses> addresses = Addresses.parseList(line.substring(0, space));
        Map<String, Optional<String>> labels = new LinkedHashMap<>();
        for (String label : line.substring(space + 1).replaceFirst(",$", "").split(",", -1)) {
            String[] parts = label.split("=", 2);
            Optional<String> problem =
                    parts.length < 2 ? Optional.of("write it as key=value") : Labels.problem(parts[0], parts[1]);
            if (problem.isPresent()) {
                throw new FedctlException("invalid label " + Words.quote(label) + ": " + problem.get());
            }
            labels.put(parts[0], Optional.of(parts[1]));
        }
        return rule(location, addresses, NO_TAINTS, labels);
    }

    private static int lastSpace(String line, String expected) {
        int space = line.lastIndexOf(' ');
        if (space < 0) {
            throw new FedctlException("expected ADDRESSES " + expected + ", but found " + Words.quote(line));
        }
        return space;
    }

    private static Optional<Rule> host(Field host) {
        Map<String, Optional<String>> labels = Rule.parseForeignLabels(host.get("labels"));
        if (labels.isEmpty() && host.get("taints").elements().isEmpty()) {
            return Optional.empty();
        }
        List<Addresses> addresses = host.get("ips").elements().stream()
                .flatMap(ip -> ip.parse(Addresses::parseList).stream())
                .toList();
        if (addresses.isEmpty()) {
            throw host.error("a host with taints or labels needs ips");
        }
        return Optional.of(rule(
                host.location(), addresses, Rule.parseTaints(host.get("taints"), Platforms.NODES.rules()), labels));
    }

    private static Rule rule(
            String location, List<Addresses> addresses, TaintChanges taints, Map<String, Optional<String>> labels) {
        Target target = new Target(List.of(), List.of(), addresses, Selector.ALL);
        return new Rule(location, Platforms.NODES, target, taints, labels, Map.of(), null, LabelPolicy.ENFORCE);
    }
}
