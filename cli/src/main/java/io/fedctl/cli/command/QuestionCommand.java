package io.fedctl.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.cli.view.Format;
import io.fedctl.cli.view.Terminal;
import io.fedctl.cli.view.TextLayout;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.run.RunContext;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that reads a fleet and prints one answer, as text, Markdown or a document. */
abstract class QuestionCommand extends Subcommand {
    @Option(
            names = {"-o", "--output"},
            order = 5,
            paramLabel = "FORMAT",
            description = "json, yaml or markdown.")
    @Nullable
    String output;

    @Override
    public final List<Format> formats() {
        return List.of(Format.JSON, Format.YAML, Format.MARKDOWN);
    }

    /** What prints an answer in the chosen format. A format that does not exist is refused before any request. */
    final <T> Consumer<T> printer(
            Invocation invocation,
            BiConsumer<T, TextLayout> text,
            BiConsumer<T, TextLayout> markdown,
            Function<T, JsonNode> json) {
        return printer(Format.parse(output, formats()), invocation, text, markdown, json);
    }

    static <T> Consumer<T> printer(
            Format format,
            Invocation invocation,
            BiConsumer<T, TextLayout> text,
            BiConsumer<T, TextLayout> markdown,
            Function<T, JsonNode> json) {
        Terminal terminal = invocation.terminal();
        TextLayout layout = new TextLayout(
                terminal.out()::verbatim,
                terminal.ttys().out(),
                invocation.io().environment().variables());
        return format.isDocument()
                ? answer -> format.print(json.apply(answer), terminal.out())
                : answer -> (format == Format.MARKDOWN ? markdown : text).accept(answer, layout);
    }

    /** The library on a fleet, by this invocation's clock. */
    static FleetClient client(Fleet fleet, Invocation invocation) {
        return FleetClient.of(
                new RunContext(fleet, invocation.clock(), invocation.cancellation(), null, invocation.terminal()));
    }
}
