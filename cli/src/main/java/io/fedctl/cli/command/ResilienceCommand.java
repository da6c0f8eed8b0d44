package io.fedctl.cli.command;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.diagnosis.Resilience;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.report.AnswerJson;
import io.fedctl.api.text.Words;
import io.fedctl.cli.flags.AcceptFlag;
import io.fedctl.cli.flags.ChangeFlags;
import io.fedctl.cli.view.ResilienceView;
import io.fedctl.cli.view.Terminal;
import io.fedctl.patch.fleet.Fleet;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "resilience",
        header = "Play the loss of each Karmada cluster, region, zone or provider.",
        customSynopsis = "  fedctl resilience [--by cluster|region|zone|provider] [--fail-on WHAT] [FLAG...]",
        description =
                "Prints, for each, what would be stranded or at risk, and the tightest room left. A lost cluster runs nothing,"
                        + " whatever is tolerated. Nothing is changed.",
        footer = {"  fedctl resilience", "  fedctl resilience --by region --fail-on at-risk -o markdown"})
final class ResilienceCommand extends QuestionCommand {
    @Option(
            names = "--by",
            order = 1,
            paramLabel = "WHAT",
            description = "What to lose: cluster (the default), region, zone or provider.")
    String by = Resilience.Domain.CLUSTER.toString();

    @Option(
            names = "--fail-on",
            order = 2,
            split = ",",
            hideParamSyntax = true,
            paramLabel = "WHAT",
            description = "Exit 3 if some loss would leave a workload evicted, stranded or at-risk.")
    List<String> failOn = new ArrayList<>();

    @Mixin
    final AcceptFlag accept = new AcceptFlag();

    @Override
    int run(Invocation invocation, List<String> words) {
        Resilience.Domain domain = Stream.of(Resilience.Domain.values())
                .filter(each -> each.toString().equals(by))
                .findFirst()
                .orElseThrow(() -> new FedctlException(
                        "invalid --by value " + Words.quote(by) + "; it is cluster, region, zone or provider"));
        Set<Gate> gates = failOn.stream().map(ChangeFlags::gate).collect(toSet());
        Accepted accepted = accept.accepted();
        Consumer<Resilience> printer =
                printer(invocation, ResilienceView::print, ResilienceView::markdown, AnswerJson::of);
        Resilience resilience;
        try (Fleet fleet = fleetFlags.open(invocation.io())) {
            resilience = client(fleet, invocation).resilience(domain);
        }
        printer.accept(resilience);
        Terminal terminal = invocation.terminal();
        if (!resilience.unassigned().isEmpty()) {
            terminal.warning(
                    "no " + by + " is set on " + Words.some(resilience.unassigned()) + ", so that loss is not played");
        }
        List<String> objections = resilience.outages().stream()
                .flatMap(outage -> outage.refusal(gates, accepted).stream()
                        .map(refusal -> "without " + outage.name() + ", " + refusal))
                .toList();
        objections.forEach(terminal::error);
        return objections.isEmpty() ? Exit.DONE : Exit.REFUSED;
    }

    @Override
    public Stream<String> valuesOf(String flag) {
        return flag.equals("--by") ? Stream.of(Resilience.Domain.values()).map(Object::toString) : Stream.empty();
    }
}
