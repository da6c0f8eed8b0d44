package io.fedctl.cli.view;

import static java.util.Comparator.comparing;

import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The replicas that flow between clusters, as a Mermaid diagram that stays small however many clusters there are. */
final class Flows {
    /** The ends of a flow. A name with a space, which no cluster can have, stands for none or for several. */
    private record Flow(String from, String to) {}

    private static final String NEW = "new replicas";
    private static final String GONE = "not replaced";
    private static final int MOST_NODES_A_SIDE = 7;
    private static final int MOST_EDGES = 10;
    private static final Pattern NOT_PLAIN = Pattern.compile("[^A-Za-z0-9 .-]");

    private final Map<Flow, Long> replicas = new TreeMap<>(comparing(Flow::from).thenComparing(Flow::to));

    private Flows() {}

    /** The diagram's lines; none if no replica moves, or the model does not say where to. */
    static List<String> diagram(Impact impact) {
        Flows flows = new Flows();
        if (!impact.strandingUnknown()) {
            impact.predictions().forEach(flows::add);
        }
        return flows.replicas.isEmpty() || impact.karmadaVersion().isEmpty() ? List.of() : flows.lines();
    }

    /** Replicas are all alike, so those that leave are paired with those that arrive in the order of their clusters. */
    private void add(Prediction prediction) {
        Map<String, Integer> arriving = new TreeMap<>();
        prediction.finalPlacement().surplusOver(prediction.before()).forEach(arriving::put);
        prediction.before().surplusOver(prediction.finalPlacement()).forEach((from, leaving) -> {
            int rest = leaving;
            for (Map.Entry<String, Integer> to : arriving.entrySet()) {
                int moved = Math.min(rest, to.getValue());
                count(from, to.getKey(), moved);
                to.setValue(to.getValue() - moved);
                rest -= moved;
            }
            count(from, GONE, rest);
        });
        arriving.forEach((to, rest) -> count(NEW, to, rest));
    }

    private void count(String from, String to, long more) {
        if (more > 0) {
            replicas.merge(new Flow(from, to), more, Long::sum);
        }
    }

    private List<String> lines() {
        Map<String, String> sources = nodes(Flow::from);
        Map<String, String> targets = nodes(Flow::to);
        List<String> left = sources.values().stream().distinct().toList();
        List<String> right = targets.values().stream().distinct().toList();
        List<String> lines = new ArrayList<>(List.of("flowchart LR"));
        left.forEach(name -> lines.add("  s" + left.indexOf(name) + node(name)));
        right.forEach(name -> lines.add("  d" + right.indexOf(name) + node(name)));
        Function<Flow, String> start = flow -> "s" + left.indexOf(sources.get(flow.from()));
        Function<Flow, String> end = flow -> "d" + right.indexOf(targets.get(flow.to()));
        List<String> direct = edges(start, end);
        if (direct.size() <= MOST_EDGES) {
            lines.addAll(direct);
        } else {
            long total = replicas.values().stream().mapToLong(Long::longValue).sum();
            lines.add("  hub([\"" + Words.count(total, "replica") + "\"])");
            lines.addAll(edges(start, flow -> "hub"));
            lines.addAll(edges(flow -> "hub", end));
        }
        if (right.contains(GONE)) {
            lines.add("  style d" + right.indexOf(GONE) + " stroke:#d00,stroke-width:2px");
        }
        return lines;
    }

    /** The node that stands for each cluster on one side, the busiest first. The least busy share one. */
    private Map<String, String> nodes(Function<Flow, String> side) {
        Map<String, Long> totals = new TreeMap<>();
        replicas.forEach((flow, count) -> totals.merge(side.apply(flow), count, Long::sum));
        List<String> clusters = totals.entrySet().stream()
                .sorted(comparing(each -> -each.getValue()))
                .map(Map.Entry::getKey)
                .filter(name -> !isNoCluster(name))
                .toList();
        int named = clusters.size() <= MOST_NODES_A_SIDE ? clusters.size() : MOST_NODES_A_SIDE - 1;
        Map<String, String> nodes = new LinkedHashMap<>();
        for (int i = 0; i < clusters.size(); i++) {
            nodes.put(clusters.get(i), i < named ? clusters.get(i) : (clusters.size() - named) + " other clusters");
        }
        totals.keySet().stream().filter(Flows::isNoCluster).forEach(name -> nodes.put(name, name));
        return nodes;
    }

    private List<String> edges(Function<Flow, String> start, Function<Flow, String> end) {
        Map<Flow, Long> edges = new TreeMap<>(comparing(Flow::from).thenComparing(Flow::to));
        replicas.forEach((flow, count) -> edges.merge(new Flow(start.apply(flow), end.apply(flow)), count, Long::sum));
        return edges.entrySet().stream()
                .map(edge -> "  " + edge.getKey().from() + " -->|" + edge.getValue() + "| "
                        + edge.getKey().to())
                .toList();
    }

    private static boolean isNoCluster(String name) {
        return name.equals(NEW) || name.equals(GONE);
    }

    /** Mermaid reads {@code #34;} as that character, and never as syntax. */
    static String node(String name) {
        return "[\""
                + NOT_PLAIN
                        .matcher(Page.printable(name))
                        .replaceAll(found -> "#" + found.group().codePointAt(0) + ";")
                + "\"]";
    }
}
