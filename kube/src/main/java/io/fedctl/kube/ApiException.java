package io.fedctl.kube;

import io.fedctl.api.FedctlException;
import java.time.Duration;

/** A request failed. Its kind says what may be done about it. */
public final class ApiException extends FedctlException {
    /** The ways in which a request fails. */
    public enum Kind {
        /** There is no such object. */
        NOT_FOUND,
        /** The server does not serve this path at all. */
        NO_API,
        /** The object was written by someone else first. */
        CONFLICT,
        /** A list's continue token has expired. */
        GONE,
        /** The server does not take this method or patch type. */
        UNSUPPORTED,
        /** The server turned this request down, and did not act on it. */
        REFUSED,
        /** The server is too busy, and did not act on it. The same request may succeed later. */
        THROTTLED,
        /** No request can get through: the connection, TLS or the credentials are at fault. */
        UNREACHABLE,
        /** A server error or a broken connection. A write may have been applied. */
        FAULT,
        /** No complete answer came in time. A write may have been applied, or may be yet. */
        UNANSWERED
    }

    private final Kind kind;
    private final Duration retryAfter;

    public ApiException(Kind kind, String message) {
        this(kind, message, Duration.ZERO);
    }

    public ApiException(Kind kind, String message, Duration retryAfter) {
        super(message);
        this.kind = kind;
        this.retryAfter = retryAfter;
    }

    public Kind kind() {
        return kind;
    }

    /** The longer of a pause and the one that the server asked for. */
    public Duration atLeast(Duration pause) {
        return retryAfter.compareTo(pause) > 0 ? retryAfter : pause;
    }
}
