package io.fedctl.cli.command;

import static java.util.stream.Collectors.joining;

import io.fedctl.api.edit.Result;
import io.fedctl.api.gate.Objection;
import io.fedctl.api.gate.Refusal;
import io.fedctl.api.gate.WaysOn;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.text.Words;
import io.fedctl.cli.view.Terminal;
import io.fedctl.karmada.model.WorkloadPattern;
import io.fedctl.patch.run.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Says how to get past a refusal.
 *
 * @param words the command line, the command first
 * @param asked the gates that the user set with {@code --fail-on}
 */
record Advice(List<String> words, Set<Gate> asked, RecordedOptions options) {
    private static final String COPY_DATA = "--copy-data";
    private static final Objection.Harm DATA_LOSS = new Objection.AtRisk(Risk.Type.DATA_LOSS);
    private static final Objection.Harm OWNER_RULE = new Objection.AtRisk(Risk.Type.OWNER_RULE);

    void print(Refusal refusal, Outcome outcome, Terminal terminal) {
        terminal.error("refused: " + refusal.message() + ". " + whatWasWritten(outcome)
                + (refusal instanceof Refusal.OfSteps steps && outcome.report().approval() != null
                        ? onApproved(steps, outcome.report().approval())
                        : on(refusal)));
        commands(refusal).forEach(terminal::status);
    }

    private static String whatWasWritten(Outcome outcome) {
        if (outcome.wasRefused()) {
            return "Nothing was written";
        }
        List<Ref> takenBack = outcome.report().changes().stream()
                .filter(entry ->
                        entry.result() == Result.REVERTED && entry.transition().isEmpty())
                .map(Report.Entry::ref)
                .toList();
        return takenBack.isEmpty() ? "No more was written" : "Written, and taken back: " + Words.some(takenBack);
    }

    /** No flag may change an approved roll's steps or options. */
    private String onApproved(Refusal.OfSteps refusal, Report.Approval approval) {
        if (refusal.objections().isEmpty()) {
            return refusal.maxUnavailable() == 0 ? "" : "; bring a cluster back first, or have the roll approved again";
        }
        return "; have the roll approved again"
                + (approval.acceptNewImpact() ? onObjections(refusal) : ", or pass --accept-new-impact");
    }

    /** The end of the error's sentence; empty if no flag would help. */
    private String on(Refusal refusal) {
        if (refusal instanceof Refusal.OfSteps steps) {
            return onObjections(steps)
                    + (steps.maxUnavailable() == 0
                            ? ""
                            : "; bring a cluster back first, or pass --max-unavailable " + steps.maxUnavailable());
        }
        if (refusal instanceof Refusal.Blocked) {
            return onObjections(refusal);
        }
        if (refusal instanceof Refusal.WorseThanApproved) {
            boolean strands =
                    verb().equals("drain") && !options.allowStranded() && objectsTo(refusal, Objection.Fate.STRANDED);
            return "; have it approved again, or pass --accept-new-impact"
                    + (strands ? ", with --allow-stranded for what is stranded" : "");
        }
        if (refusal instanceof Refusal.LacksCommand lacking) {
            return "; a command is never taken from a Report, so pass " + toPass(lacking.flags());
        }
        if (refusal instanceof Refusal.LacksHooks lacking) {
            return (lacking.flags().equals(List.of(COPY_DATA)) ? "; pass " : "; a command is never stored, so pass ")
                    + toPass(lacking.flags());
        }
        return "";
    }

    private static String toPass(List<String> flags) {
        return flags.stream()
                .map(flag -> flag + (flag.equals(COPY_DATA) ? "" : " CMD"))
                .collect(joining(" "));
    }

    /** The lines that end the refusal of a drain, a restore or a roll: a sentence, and the commands to paste. */
    private List<String> commands(Refusal refusal) {
        WaysOn ways = refusal.ways();
        if (ways.risky().isEmpty()) {
            return List.of();
        }
        List<String> accept = ways.risky().orElseThrow().accept();
        String sentence = ways.safe().isEmpty()
                ? "Skipping workloads does not make it safe. This command accepts the risks:"
                : accept.isEmpty()
                        ? "No risk here can be accepted, so both commands move what is safe and skip the rest:"
                        : "The first command moves what is safe and skips the rest. The second accepts "
                                + String.join(", ", accept) + ":";
        boolean leavesData =
                !options.copyData() && objectsTo(refusal, new Objection.AtRisk(Risk.Type.DATA_LEFT_BEHIND));
        String notes = (leavesData ? "--copy-data moves a Deployment or a StatefulSet with its volumes. " : "")
                + (verb().equals("roll")
                        ? "COMMAND runs on a cluster while its skipped workloads are still there. "
                        : "")
                + (options.method() == RecordedOptions.Method.TAINT
                        ? "Without --method taint, fedctl moves the workloads itself and keeps their data. "
                        : "");
        return Stream.concat(
                        Stream.of(notes + sentence),
                        Stream.concat(ways.safe().stream(), ways.risky().stream())
                                .map(way -> "fedctl " + Words.shell(following(way))))
                .toList();
    }

    private List<String> following(WaysOn.Way way) {
        int end = words.contains("--") ? words.indexOf("--") : words.size();
        List<String> line = new ArrayList<>();
        for (int index = 0; index < end; index++) {
            String flag = words.get(index).split("=", 2)[0];
            if (flag.equals("--method") && way.handover()) {
                index += words.get(index).equals(flag) ? 1 : 0;
            } else if (!flag.equals("--delete-claims")) {
                line.add(words.get(index));
            }
        }
        way.skip().forEach(id -> line.addAll(List.of("--skip", WorkloadPattern.of(id))));
        if (!way.accept().isEmpty()) {
            line.addAll(List.of("--accept", String.join(",", way.accept())));
        }
        line.addAll(words.subList(end, words.size()));
        return line;
    }

    /** What no pasted command does is only named: deleting data, and taking a workload down. */
    private String onObjections(Refusal refusal) {
        List<String> flags = new ArrayList<>();
        List<String> accept = new ArrayList<>();
        for (Objection objection : refusal.objections()) {
            Objection.Harm harm = objection.harm();
            if (harm.equals(DATA_LOSS) && options.method() != null && !options.deleteClaims()) {
                flags.add("--delete-claims");
                if (asked.contains(Gate.AT_RISK) && !options.accept().risks().contains(Risk.Type.DATA_LOSS)) {
                    accept.add(Risk.Type.DATA_LOSS.toString());
                }
            } else if (harm instanceof Objection.AtRisk risk
                    && !(harm.equals(OWNER_RULE) && options.method() != null)) {
                accept.add(risk.type().toString());
            } else if (harm == Objection.Fate.UNKNOWN) {
                accept.add(Verdict.UNKNOWN.toString());
            } else if (harm == Objection.Fate.STRANDED
                    && List.of("drain", "roll").contains(verb())
                    && asked.isEmpty()) {
                flags.add("--allow-stranded");
            } else {
                return "";
            }
        }
        if (refusal.ways().risky().isPresent()) {
            return (flags.contains("--delete-claims") ? "; only --delete-claims would delete that data" : "")
                    + (flags.contains("--allow-stranded") ? "; only --allow-stranded would take a workload down" : "");
        }
        if (flags.isEmpty() && accept.isEmpty()) {
            return "";
        }
        if (!accept.isEmpty()) {
            flags.add("--accept " + String.join(",", accept));
        }
        return "; pass " + String.join(" ", flags) + " to "
                + (flags.contains("--delete-claims") ? "delete that data and " : "")
                + (options.method() == null ? "go on" : verb()) + " all the same";
    }

    private String verb() {
        return words.get(0);
    }

    private static boolean objectsTo(Refusal refusal, Objection.Harm harm) {
        return refusal.objections().stream().anyMatch(each -> each.harm().equals(harm));
    }
}
