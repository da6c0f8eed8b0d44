package io.fedctl.cli.command;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.Report;
import io.fedctl.cli.completion.Suggestions;
import io.fedctl.cli.flags.RunArgument;
import io.fedctl.cli.view.VerificationView;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.history.Archive;
import io.fedctl.patch.history.Verification;
import io.fedctl.patch.history.VerificationJson;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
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
        Consumer<Verification> printer =
                printer(invocation, VerificationView::print, VerificationView::markdown, VerificationJson::toJson);
        Optional<Report> named = target.read(invocation.io());
        Instant now = invocation.clock().instant().truncatedTo(ChronoUnit.SECONDS);
        try (Fleet fleet = fleetFlags.open(invocation.io());
                Archive archive = fleetFlags.archive(invocation.io(), fleet)) {
            Report report = named.orElseGet(() -> target.find(archive, fleet.origin(), now, "verify"));
            if (!report.origin().server().equals(fleet.origin().server())) {
                throw new FedctlException("run " + report.id() + " was on another server: " + report.origin() + ", not "
                        + fleet.origin() + "; choose its server with --context");
            }
            Verification verification = Verification.of(report, fleet, now);
            printer.accept(verification);
            return verification.holds() ? Exit.DONE : Exit.ERROR;
        }
    }

    @Override
    public Stream<String> suggest(Suggestions suggestions) {
        return target.id == null ? suggestions.runs() : Stream.empty();
    }
}
