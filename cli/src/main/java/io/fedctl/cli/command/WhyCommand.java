package io.fedctl.cli.command;

import io.fedctl.api.FedctlException;
import io.fedctl.cli.process.Invocation;
import io.fedctl.cli.view.AnswerPrinter;
import io.fedctl.patch.FleetClient;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "why",
        header = "Say why a workload is or is not on each Karmada cluster.",
        customSynopsis = "  fedctl why KIND/NAME [-n NAMESPACE] [FLAG...]",
        description = "Names the policy that places it, the reason for each cluster, and what would change that.",
        footer = {"  fedctl why deployment/web -n shop", "  fedctl why sts/ledger -n payments -o json"})
final class WhyCommand extends QuestionCommand {
    @Parameters(hidden = true)
    List<String> arguments = new ArrayList<>();

    @Option(
            names = {"-n", "--namespace"},
            order = 1,
            paramLabel = "NAME",
            description = "The workload's namespace. Default: the context's.")
    String namespace = "";

    @Override
    int run(Invocation invocation, List<String> words) {
        List<String> parts = List.of(String.join("/", arguments).split("/", -1));
        if (parts.size() != 2 || parts.contains("")) {
            throw new FedctlException("name one workload as KIND/NAME, as in: deployment/web -n shop");
        }
        AnswerPrinter printer = printer(invocation);
        try (FleetClient fleet = fleetFlags.connect(invocation)) {
            printer.print(fleet.why(parts.get(0), namespace, parts.get(1)));
        }
        return Exit.DONE;
    }
}
