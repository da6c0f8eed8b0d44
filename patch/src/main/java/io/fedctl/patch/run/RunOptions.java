package io.fedctl.patch.run;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.RecordedOptions;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How a change is made.
 *
 * @param atomic whether to write nothing unless every object can take its edit, and to undo the run if a write fails
 * @param parallel how many requests may be in flight at once
 * @param impact whether to predict the impact even if no gate needs it
 * @param command the command line for the Report, which must hold no credential
 * @param reason for the Report; empty for none
 * @param terms what the run may do, which the Report records
 */
public record RunOptions(
        DryRun dryRun,
        boolean atomic,
        int parallel,
        boolean impact,
        Set<Gate> gates,
        List<String> command,
        String reason,
        RecordedOptions terms,
        Oversight oversight) {
    public static final RunOptions DEFAULTS = new RunOptions(
            DryRun.NONE, false, 16, false, Set.of(), List.of(), "", RecordedOptions.NONE, Oversight.NONE);

    public RunOptions {
        gates = Set.copyOf(gates);
        command = List.copyOf(command);
    }

    public RunOptions withOversight(Oversight newOversight) {
        return new RunOptions(dryRun, atomic, parallel, impact, gates, command, reason, terms, newOversight);
    }

    public RunOptions withTerms(RecordedOptions newTerms) {
        return new RunOptions(dryRun, atomic, parallel, impact, gates, command, reason, newTerms, oversight);
    }

    public RunOptions withDryRun(DryRun newDryRun) {
        return new RunOptions(newDryRun, atomic, parallel, impact, gates, command, reason, terms, oversight);
    }

    public RunOptions withAtomic(boolean newAtomic) {
        return new RunOptions(dryRun, newAtomic, parallel, impact, gates, command, reason, terms, oversight);
    }

    public RunOptions withParallel(int most) {
        if (most < 1) {
            throw new FedctlException("parallel must be at least 1");
        }
        return new RunOptions(dryRun, atomic, most, impact, gates, command, reason, terms, oversight);
    }

    public RunOptions withImpact(boolean newImpact) {
        return new RunOptions(dryRun, atomic, parallel, newImpact, gates, command, reason, terms, oversight);
    }

    public RunOptions withGate(Gate gate) {
        Set<Gate> more = Stream.concat(gates.stream(), Stream.of(gate)).collect(toSet());
        return new RunOptions(dryRun, atomic, parallel, impact, more, command, reason, terms, oversight);
    }

    public RunOptions withCommand(List<String> words) {
        return new RunOptions(dryRun, atomic, parallel, impact, gates, words, reason, terms, oversight);
    }

    public RunOptions withReason(String newReason) {
        return new RunOptions(dryRun, atomic, parallel, impact, gates, command, newReason, terms, oversight);
    }
}
