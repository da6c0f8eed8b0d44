package io.fedctl.cli.command;

import io.fedctl.cli.internal.args.UntypedSelectFlags;
import io.fedctl.cli.internal.shell.Suggestions;
import java.util.ArrayList;
import java.util.List;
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
}
