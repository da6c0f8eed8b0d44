package io.fedctl.cli.flags;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.text.Words;
import io.fedctl.cli.process.Invocation;
import io.fedctl.patch.ChangeRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of every command that changes something. */
public final class ChangeFlags {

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
    List<String> failOn = new ArrayList<>();

    @Mixin
    final AcceptFlag accept = new AcceptFlag();

    @Option(
            names = {"-i", "--interactive"},
            order = 24,
            description = "Show the diff and the impact, and ask before writing.")
    boolean interactive;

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
    int parallel = 16;

    @Option(
            names = {"-o", "--output"},
            order = 28,
            paramLabel = "FORMAT",
            description = "name, json, yaml, patch, report or markdown.")
    @Nullable
    public String output;

    /** Checks the flags, and returns what gives them to a request. */
    public UnaryOperator<ChangeRequest> options(Invocation invocation) {
        if (parallel < 1 || parallel > MOST_PARALLEL) {
            throw new FedctlException("--parallel must be from 1 to " + MOST_PARALLEL);
        }
        if (reason.length() > LONGEST_REASON) {
            throw new FedctlException("--reason has " + reason.length() + " characters, and the limit is "
                    + LONGEST_REASON + "; name a ticket instead");
        }
        Set<Gate> gates = gates();
        Accepted accepted = accept.accepted();
        Duration timeToLive = timeToLive();
        return plain -> {
            ChangeRequest request = plain.parallel(parallel).reason(reason).accept(accepted);
            for (Gate gate : gates) {
                request = request.failOn(gate);
            }
            request = atomic ? request.atomic() : request;
            request = impact ? request.withImpact() : request;
            request = interactive ? request.confirmedBy(new Confirmation(invocation)) : request;
            return timeToLive == null ? request : request.ttl(timeToLive);
        };
    }

    public Set<Gate> gates() {
        return gates(failOn);
    }

    private @Nullable Duration timeToLive() {
        Duration duration = ttl == null ? null : FlagValues.duration("--ttl", ttl);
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

    public DryRun dryRun() {
        return switch (dryRun) {
            case "none", "false", "False", "FALSE", "f", "F", "0" -> DryRun.NONE;
            case "client", "true", "True", "TRUE", "t", "T", "1" -> DryRun.CLIENT;
            case "server" -> DryRun.SERVER;
            default ->
                throw new FedctlException(
                        "invalid --dry-run value " + Words.quote(dryRun) + "; it is client, server or none");
        };
    }

    public static Set<Gate> gates(List<String> failOn) {
        return failOn.stream()
                .map(word -> FlagValues.choice("--fail-on", word, Gate.values()))
                .collect(toSet());
    }
}
