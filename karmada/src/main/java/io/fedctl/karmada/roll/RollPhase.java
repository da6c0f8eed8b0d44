package io.fedctl.karmada.roll;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** How far a cluster has come in a roll. Each phase is stored before its work begins, so all earlier ones are known to be done. */
public enum RollPhase {
    PENDING,
    DRAINING,
    /** The user's command runs. */
    MAINTAINING,
    AWAITING_READY,
    CHECKING,
    RESTORING,
    SOAKING,
    DONE;

    static Optional<RollPhase> parse(String word) {
        return Stream.of(values()).filter(each -> each.toString().equals(word)).findFirst();
    }

    public boolean isUnderWay() {
        return this != PENDING && this != DONE;
    }

    /** Where a new driver takes it up. Nobody watched meanwhile, so what the phase relies on is established again. */
    RollPhase resumed() {
        return switch (this) {
            case MAINTAINING -> DRAINING;
            case CHECKING -> AWAITING_READY;
            default -> this;
        };
    }

    /** The word in output and in the stored record. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
