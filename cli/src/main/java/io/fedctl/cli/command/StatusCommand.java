package io.fedctl.cli.command;

import io.fedctl.api.diagnosis.Status;
import io.fedctl.cli.flags.UntypedSelectFlags;
import io.fedctl.cli.process.Invocation;
import io.fedctl.cli.view.AnswerPrinter;
import io.fedctl.cli.view.Format;
import io.fedctl.cli.view.Terminal;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.run.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "status",
        header = "Show the state of Karmada's clusters, and what is wrong.",
        customSynopsis = "  fedctl status [NAME... | -l LABELS] [FLAG...]",
        description =
                "A row a cluster, then the problems, the worst first, each with a command that mends it or says more."
                        + " It exits 0 whatever it finds.",
        footer = {
            "  fedctl status",
            "  fedctl status --field-selector region=eu-west -o json",
            "  fedctl status -o prometheus"
        })
final class StatusCommand extends Subcommand {
    @Parameters(hidden = true)
    List<String> names = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            order = 5,
            paramLabel = "FORMAT",
            description = "json, yaml, markdown or prometheus.")
    @Nullable
    String output;

    @Mixin
    final UntypedSelectFlags select = new UntypedSelectFlags();

    @Override
    int run(Invocation invocation, List<String> words) {
        Selection selection = select.untyped(names, true);
        Terminal terminal = invocation.terminal();
        AnswerPrinter printer = new AnswerPrinter(terminal.out(), Format.parse(output, formats()));
        List<String> errors = new ArrayList<>();
        try (FleetClient fleet = fleetFlags.connect(invocation)) {
            Status status = select.of(fleet, selection, terminal).status(errors::add);
            if (selection.isAll() || !status.clusters().isEmpty() || output != null) {
                printer.print(status);
            }
        }
        errors.forEach(terminal::error);
        return errors.isEmpty() ? Exit.DONE : Exit.ERROR;
    }

    @Override
    Stream<String> suggest(Suggestions suggestions) {
        return suggestions.names(select.platform());
    }

    @Override
    List<Format> formats() {
        return List.of(Format.JSON, Format.YAML, Format.MARKDOWN, Format.PROMETHEUS);
    }
}
