package io.fedctl.patch.move;

import io.fedctl.api.FedctlException;
import java.time.Duration;
import java.util.function.Consumer;

/** The fields behind a class of immutable options, which are never changed once it holds them, and the checks of their values. */
abstract class OptionValues implements Cloneable {
    /** A changed copy. */
    @SuppressWarnings("unchecked") // A clone has the class of its original.
    static <V extends OptionValues> V changed(V values, Consumer<V> change) {
        try {
            V next = (V) values.clone();
            change.accept(next);
            return next;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    static Duration notNegative(String option, Duration duration) {
        require(!duration.isNegative(), option + " must not be negative");
        return duration;
    }

    static int notNegative(String option, int number) {
        require(number >= 0, option + " must not be negative");
        return number;
    }

    static int positive(String option, int number) {
        require(number >= 1, option + " must be at least 1");
        return number;
    }

    static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new FedctlException(otherwise);
        }
    }
}
