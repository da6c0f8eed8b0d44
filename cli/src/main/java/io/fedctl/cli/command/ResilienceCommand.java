package io.fedctl.cli.command;

import io.fedctl.api.diagnosis.Resilience;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.text.Words;
import io.fedctl.cli.flags.AcceptFlag;
import io.fedctl.cli.flags.ChangeFlags;
import io.fedctl.cli.flags.FlagValues;
import io.fedctl.cli.process.Invocation;
import io.fedctl.cli.view.AnswerPrinter;
import io.fedctl.cli.view.Terminal;
import io.fedctl.patch.FleetClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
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
        Resilience.Domain domain = FlagValues.choice("--by", by, Resilience.Domain.values());
        Set<Gate> gates = ChangeFlags.gates(failOn);
        Accepted accepted = accept.accepted();
        AnswerPrinter printer = printer(invocation);
        Resilience resilience;
        try (FleetClient fleet = fleetFlags.connect(invocation)) {
            resilience = fleet.resilience(domain);
        }
        printer.print(resilience);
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
}
