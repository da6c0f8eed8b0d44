package io.fedctl.cli.command;

import io.fedctl.cli.process.Invocation;
import io.fedctl.cli.view.AnswerPrinter;
import io.fedctl.cli.view.Format;
import java.util.List;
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
    final List<Format> formats() {
        return List.of(Format.JSON, Format.YAML, Format.MARKDOWN);
    }

    /** A format that does not exist is refused here, before any request. */
    final AnswerPrinter printer(Invocation invocation) {
        return new AnswerPrinter(invocation.terminal().out(), Format.parse(output, formats()));
    }
}
