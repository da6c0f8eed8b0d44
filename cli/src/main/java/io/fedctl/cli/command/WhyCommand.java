package io.fedctl.cli.command;

import io.fedctl.api.internal.karmada.diagnosis.Explanation;
import io.fedctl.api.internal.karmada.diagnosis.WorkloadName;
import io.fedctl.api.report.internal.AnswerJson;
import io.fedctl.cli.output.internal.ExplanationView;
import io.fedctl.patch.fleet.Fleet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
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
        WorkloadName workload = WorkloadName.parse(arguments);
        Consumer<Explanation> printer =
                printer(invocation, ExplanationView::print, ExplanationView::markdown, AnswerJson::of);
        try (Fleet fleet = fleetFlags.open(invocation.io())) {
            printer.accept(Explanation.of(
                    fleet,
                    invocation.clock().instant(),
                    workload,
                    namespace.isEmpty() ? fleet.defaultNamespace() : namespace));
        }
        return Exit.DONE;
    }
}
