package io.fedctl.cli.flags;

import io.fedctl.api.impact.Accepted;
import io.fedctl.api.text.Field;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The flag of every command that has a gate. */
public final class AcceptFlag {
    @Option(
            names = "--accept",
            order = 23,
            split = ",",
            hideParamSyntax = true,
            paramLabel = "TYPE",
            description = "Let these risks pass, such as data-left-behind,restarts-work; or unknown.")
    List<String> words = new ArrayList<>();

    public Accepted accepted() {
        return Field.at("--accept", () -> Accepted.of(words));
    }
}
