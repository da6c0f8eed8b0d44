package io.fedctl.api.gate;

import static java.util.stream.Collectors.joining;

import io.fedctl.api.text.Words;
import java.util.List;

/** Why a change is not made. */
public sealed interface Refusal {
    /** The sentence that a Report keeps. */
    String message();

    /** What stands in the way; empty if the refusal is not about workloads. */
    default List<Objection> objections() {
        return List.of();
    }

    /** How it can go ahead, if it is a drain, a restore or a roll. */
    default WaysOn ways() {
        return WaysOn.NONE;
    }

    /** The impact goes beyond the user's {@link Consent}. */
    record Blocked(List<Objection> objections, WaysOn ways) implements Refusal {
        @Override
        public String message() {
            return objections.stream()
                    .map(each -> Words.some(each.workloads())
                            + (each.harm() == Objection.Fate.UNKNOWN
                                    ? " cannot be judged"
                                    : " would be " + each.harm().word()))
                    .collect(joining("; "));
        }
    }

    /** The impact goes beyond the one in the Report that is carried out. */
    record WorseThanApproved(List<Objection> objections) implements Refusal {
        @Override
        public String message() {
            return "the impact is worse than the approved one: " + news(objections);
        }
    }

    /** The impact goes beyond the one that the user said yes to. */
    record WorseThanConfirmed(List<Objection> objections) implements Refusal {
        @Override
        public String message() {
            return "the impact is worse than the one that you confirmed: " + news(objections);
        }
    }

    /** The approved run had commands, which are never taken from a Report, and this one lacks them. */
    record LacksCommand(List<String> flags) implements Refusal {
        @Override
        public String message() {
            return "the approved drain has a command, and this one lacks it";
        }
    }

    /**
     * Some steps of a roll may not be taken.
     *
     * @param objections those of all the steps together
     * @param maxUnavailable the limit that all the steps would keep to; 0 if they keep to the present one
     */
    record OfSteps(String message, List<Objection> objections, int maxUnavailable, WaysOn ways) implements Refusal {}

    /**
     * The run would go on with one that had commands, which are never stored, and it lacks them.
     *
     * @param flags those of the commands
     */
    record LacksHooks(String earlier, List<String> flags) implements Refusal {
        @Override
        public String message() {
            return earlier + ", had " + String.join(" and ", flags) + ", and this run goes on with it without";
        }
    }

    /** The user said no. */
    record Declined() implements Refusal {
        @Override
        public String message() {
            return "the change was not confirmed";
        }
    }

    private static String news(List<Objection> objections) {
        return objections.stream()
                .map(each -> Words.some(each.workloads()) + " would now be "
                        + each.harm().word())
                .collect(joining("; "));
    }
}
