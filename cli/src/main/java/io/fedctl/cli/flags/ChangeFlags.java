package io.fedctl.cli.flags;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Field;
import io.fedctl.api.text.Words;
import io.fedctl.patch.run.Oversight;
import io.fedctl.patch.run.RunOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of every command that changes something. */
public final class ChangeFlags {
    static final List<String> DRY_RUN_VALUES = List.of("client", "server", "none", "true", "false");

    private static final int LONGEST_REASON = 1024;
    private static final int MOST_PARALLEL = 256;

    @Option(
            names = "--dry-run",
            order = 20,
            paramLabel = "MODE",
            description = "Change nothing. Bare or =client sends no write; =server runs admission too.")
    String dryRun = "none";

    @Option(names = "--diff", order = 21, description = "Show the change as a diff.")
    public boolean diff;

    @Option(names = "--impact", order = 22, description = "Show what happens to each workload.")
    public boolean impact;

    @Option(
            names = "--fail-on",
            order = 23,
            split = ",",
            hideParamSyntax = true,
            paramLabel = "WHAT",
            description = "Exit 3 and write nothing if a workload would be evicted, stranded or at-risk.")
    public List<String> failOn = new ArrayList<>();

    @Mixin
    final AcceptFlag accept = new AcceptFlag();

    @Option(
            names = {"-i", "--interactive"},
            order = 24,
            description = "Show the diff and the impact, and ask before writing.")
    public boolean interactive;

    @Option(names = "--atomic", order = 24, description = "Change every object or none.")
    boolean atomic;

    @Option(
            names = "--reason",
            order = 25,
            paramLabel = "TEXT",
            description = "Why: kept in the history, and noted on added taints.")
    String reason = "";

    @Option(
            names = "--ttl",
            order = 26,
            paramLabel = "D",
            description = "Let fedctl expire remove the added taints after this long, such as 4h.")
    @Nullable
    String ttl;

    @Option(
            names = "--parallel",
            order = 27,
            paramLabel = "N",
            description = "How many objects to change at once. Default 16.")
    int parallel = RunOptions.DEFAULTS.parallel();

    @Option(
            names = {"-o", "--output"},
            order = 28,
            paramLabel = "FORMAT",
            description = "name, json, yaml, patch, report or markdown.")
    @Nullable
    public String output;

    public RunOptions options(List<String> words) {
        if (parallel < 1 || parallel > MOST_PARALLEL) {
            throw new FedctlException("--parallel must be from 1 to " + MOST_PARALLEL);
        }
        if (reason.length() > LONGEST_REASON) {
            throw new FedctlException("--reason has " + reason.length() + " characters, and the limit is "
                    + LONGEST_REASON + "; name a ticket instead");
        }
        return new RunOptions(
                mode(),
                atomic,
                parallel,
                impact,
                failOn.stream().map(ChangeFlags::gate).collect(toSet()),
                words,
                reason,
                RecordedOptions.accepting(accept.accepted()), Oversight.NONE);
    }

    @Nullable
    public Duration timeToLive() {
        String text = ttl;
        Duration duration = text == null ? null : Field.at("--ttl", () -> Durations.parse(text));
        if (duration != null && duration.toSeconds() < 1) {
            throw new FedctlException("--ttl must be at least 1s");
        }
        return duration;
    }

    /** For a command that adds no taint. */
    public void refuseTtl() {
        if (ttl != null) {
            throw new FedctlException("--ttl is for taints that are added, and this command adds none");
        }
    }

    private DryRun mode() {
        return switch (dryRun) {
            case "none", "false", "False", "FALSE", "f", "F", "0" -> DryRun.NONE;
            case "client", "true", "True", "TRUE", "t", "T", "1" -> DryRun.CLIENT;
            case "server" -> DryRun.SERVER;
            default ->
                throw new FedctlException(
                        "invalid --dry-run value " + Words.quote(dryRun) + "; it is client, server or none");
        };
    }

    public static Gate gate(String name) {
        return Stream.of(Gate.values())
                .filter(gate -> gate.toString().equals(name))
                .findFirst()
                .orElseThrow(() -> new FedctlException(
                        "invalid --fail-on value " + Words.quote(name) + "; it is at-risk, evicted or stranded"));
    }
}
