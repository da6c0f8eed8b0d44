package io.fedctl.cli.command;

import io.fedctl.cli.completion.Suggestions;
import io.fedctl.cli.flags.UntypedSelectFlags;
import io.fedctl.karmada.model.Work;
import io.fedctl.patch.ChangeRequest;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A changing command whose arguments are bare names, or {@code TYPE/NAME}. */
abstract class NamesCommand extends ChangeCommand {
    @Parameters(hidden = true)
    List<String> names = new ArrayList<>();

    @Mixin
    final UntypedSelectFlags select = new UntypedSelectFlags();

    @Override
    public final Stream<String> suggest(Suggestions suggestions) {
        return suggestions.names(select.platform());
    }

    /** The work of one request to the library about the selected objects. */
    final Work onSelected(
            Invocation invocation, Selection selection, Function<FleetClient.Targets, ChangeRequest> request) {
        Work work = calling(fleet -> {
            FleetClient.Targets targets = fleet.select(selection);
            return request.apply(select.ignoreNotFound ? targets.ignoreNotFound() : targets);
        });
        return (context, options, stamp) -> {
            Outcome outcome = work.run(context, options, stamp);
            if (outcome.report().changes().isEmpty()) {
                select.sayNoneMatched(selection, invocation.terminal());
            }
            return outcome;
        };
    }
}
