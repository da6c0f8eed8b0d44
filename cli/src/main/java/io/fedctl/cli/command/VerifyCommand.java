package io.fedctl.cli.command;

import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.Report;
import io.fedctl.cli.flags.RunArgument;
import io.fedctl.cli.process.Invocation;
import io.fedctl.cli.view.AnswerPrinter;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.history.Verification;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "verify",
        header = "Check that a past run did what was approved and predicted.",
        customSynopsis = "  fedctl verify [ID | -f REPORT] [FLAG...]",
        description =
                "Sets each workload's approved, predicted and actual placement side by side, with its health. Without an ID, it"
                        + " takes your latest write to this server. The exit status is 1 where they differ.",
        footer = {"  fedctl verify", "  fedctl verify 20261225T101500Z-3f9a -o markdown"})
final class VerifyCommand extends QuestionCommand {
    @Mixin
    final RunArgument target = new RunArgument();

    @Override
    int run(Invocation invocation, List<String> words) {
        AnswerPrinter printer = printer(invocation);
        Function<FleetClient, Report> run = target.finder(invocation, "verify");
        try (FleetClient fleet = fleetFlags.connect(invocation, DryRun.CLIENT)) {
            Verification verification = fleet.verify(run.apply(fleet));
            printer.print(verification);
            return verification.holds() ? Exit.DONE : Exit.ERROR;
        }
    }

    @Override
    Stream<String> suggest(Suggestions suggestions) {
        return target.id == null ? suggestions.runs() : Stream.empty();
    }
}
