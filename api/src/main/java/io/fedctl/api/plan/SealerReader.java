package io.fedctl.api.plan;

import io.fedctl.api.FedctlException;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.taint.TaintChanges;
import io.fedctl.api.text.Field;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads sealer's taint plugin, and the {@code spec.hosts[].taints} of its later Clusterfiles. */
final class SealerReader {
    private static final Pattern API_VERSION = Pattern.compile("sealer\\.(aliyun\\.com|io|cloud)/v.*");
    private static final Pattern COMMENT = Pattern.compile("(^|\\h)#.*");
    private static final Pattern SPACE = Pattern.compile("\\h+");

    private SealerReader() {}

    static Optional<TaintPlan> read(Field document) {
        if (!API_VERSION.matcher(document.get("apiVersion").json().asText("")).matches()) {
            return Optional.empty();
        }
        Field spec = document.get("spec");
        boolean plugin = spec.get("type").text().equalsIgnoreCase("taint");
        List<Rule> rules = plugin ? lines(spec.get("data")) : hosts(spec.get("hosts"));
        String name = "sealer/" + document.get("metadata").get("name").text();
        return plugin || !rules.isEmpty() ? Optional.of(new TaintPlan(name, rules, List.of())) : Optional.empty();
    }

    private static List<Rule> lines(Field data) {
        List<String> lines = data.requiredText().lines().toList();
        List<Rule> rules = new ArrayList<>();
        for (int index = 0; index < lines.size(); index++) {
            String line = SPACE.matcher(COMMENT.matcher(lines.get(index)).replaceFirst(""))
                    .replaceAll(" ")
                    .strip();
            String location = data.location(index);
            if (!line.isEmpty()) {
                rules.add(Field.at(location, () -> line(line, location)));
            }
        }
        return rules;
    }

    private static Rule line(String line, String location) {
        int space = line.lastIndexOf(' ');
        if (space < 0) {
            throw new FedctlException(
                    "expected ADDRESSES TAINT, as in 10.0.0.3 key=value:NoSchedule, but found " + Words.quote(line));
        }
        Target target = Target.at(Addresses.parseList(line.substring(0, space)));
        return Rule.ofNodeTaints(
                location, target, TaintChanges.parse(List.of(line.substring(space + 1)), Platforms.NODES.rules()));
    }

    private static List<Rule> hosts(Field hosts) {
        List<Rule> rules = new ArrayList<>();
        for (Field host : hosts.elements()) {
            if (host.get("taints").elements().isEmpty()) {
                continue;
            }
            List<Addresses> addresses = host.get("ips").elements().stream()
                    .flatMap(ip -> ip.parse(Addresses::parseList).stream())
                    .toList();
            if (addresses.isEmpty()) {
                throw host.error("a host with taints needs ips");
            }
            rules.add(Rule.ofNodeTaints(
                    host.location(),
                    Target.at(addresses),
                    Rule.parseTaints(host.get("taints"), Platforms.NODES.rules())));
        }
        return rules;
    }
}
