package io.fedctl.cli.command;

import io.fedctl.api.impact.Gate;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.impact.internal.gate.Objection;
import io.fedctl.api.impact.internal.gate.Refusal;
import io.fedctl.api.internal.karmada.model.WorkloadPattern;
import io.fedctl.api.report.Terms;
import io.fedctl.api.report.internal.MoveTerms;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Names the flags that get past a refusal.
 *
 * @param verb the command, if it is a drain or a restore
 * @param asked the gates that the user set with {@code --fail-on}
 */
record Advice(String verb, Set<Gate> asked, Terms terms) {
    private static final int MOST_SKIPPED = 10;
    private static final Objection.Harm DATA_LOSS = new Objection.AtRisk(Risk.Type.DATA_LOSS);

    /** The end of the error's sentence; empty if no flag would help. */
    String on(Refusal refusal) {
        if (refusal instanceof Refusal.OfSteps steps) {
            return (steps.objections().isEmpty() ? "" : on(new Refusal.Blocked(steps.objections())))
                    + (objectsTo(steps, new Objection.AtRisk(Risk.Type.DATA_LEFT_BEHIND))
                            ? "; or pass --before-move CMD, to move the data yourself"
                            : "")
                    + (steps.maxUnavailable() == 0
                            ? ""
                            : "; bring a cluster back first, or pass --max-unavailable " + steps.maxUnavailable());
        }
        if (refusal instanceof Refusal.Blocked) {
            List<String> ways = Stream.concat(skipping(refusal.blocking()).stream(), goingOn(refusal).stream())
                    .toList();
            return (ways.isEmpty() ? "" : "; " + String.join(", or ", ways)) + onAcceptedDataLoss(refusal);
        }
        if (refusal instanceof Refusal.WorseThanApproved) {
            boolean strands =
                    verb.equals("drain") && !terms.allowStranded() && objectsTo(refusal, Objection.Fate.STRANDED);
            return "; have it approved again, or pass --accept-new-impact"
                    + (strands ? ", with --allow-stranded for what is stranded" : "");
        }
        if (refusal instanceof Refusal.LacksCommand lacking) {
            return "; a command is never taken from a Report, so pass"
                    + (lacking.beforeMove() ? " --before-move CMD" : "")
                    + (lacking.beforeRelease() ? " --before-release CMD" : "");
        }
        return "";
    }

    private Optional<String> skipping(List<Workload.Id> blocking) {
        if (terms.method() != Terms.Method.HANDOVER) {
            return Optional.empty();
        }
        List<String> flags = blocking.stream()
                .limit(MOST_SKIPPED)
                .flatMap(id -> Stream.of("--skip", WorkloadPattern.of(id)))
                .toList();
        return Optional.of("pass " + Words.shell(flags)
                + (blocking.size() > MOST_SKIPPED
                        ? " and the like for " + (blocking.size() - MOST_SKIPPED) + " more"
                        : "")
                + (blocking.size() == 1 ? " to leave it where it is" : " to leave them where they are"));
    }

    /** Empty unless flags can lift every objection. */
    private Optional<String> goingOn(Refusal refusal) {
        List<String> flags = new ArrayList<>();
        List<String> accept = new ArrayList<>();
        for (Objection objection : refusal.objections()) {
            Objection.Harm harm = objection.harm();
            if (harm.equals(DATA_LOSS) && needsDeleteClaims()) {
                flags.add("--delete-claims");
                if (asked.contains(Gate.AT_RISK) && !terms.accept().risks().contains(Risk.Type.DATA_LOSS)) {
                    accept.add(Risk.Type.DATA_LOSS.toString());
                }
            } else if (harm instanceof Objection.AtRisk risk) {
                accept.add(risk.type().toString());
            } else if (harm == Objection.Fate.UNKNOWN) {
                accept.add(Verdict.UNKNOWN.toString());
            } else if (harm == Objection.Fate.STRANDED
                    && List.of("drain", "roll").contains(verb)
                    && asked.isEmpty()) {
                flags.add("--allow-stranded");
            } else {
                return Optional.empty();
            }
        }
        if (!accept.isEmpty()) {
            flags.add("--accept " + String.join(",", accept));
        }
        return Optional.of("pass " + String.join(" ", flags) + " to "
                + (flags.contains("--delete-claims") ? "delete that data and " : "")
                + (terms.method() == null ? "go on" : verb) + " all the same");
    }

    private String onAcceptedDataLoss(Refusal refusal) {
        return objectsTo(refusal, DATA_LOSS) && terms.accept().risks().contains(Risk.Type.DATA_LOSS)
                ? "; --accept data-loss alone does not delete data"
                : "";
    }

    private boolean needsDeleteClaims() {
        return MoveTerms.consent(Set.of(), terms).refused().contains(Risk.Type.DATA_LOSS);
    }

    private static boolean objectsTo(Refusal refusal, Objection.Harm harm) {
        return refusal.objections().stream().anyMatch(each -> each.harm().equals(harm));
    }
}
