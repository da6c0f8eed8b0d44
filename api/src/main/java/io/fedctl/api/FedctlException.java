package io.fedctl.api;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A failure whose message is written for the user: it names the cause and, where there is one, the fix. */
public class FedctlException extends RuntimeException {
    public FedctlException(String message) {
        super(message);
    }

    public FedctlException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
