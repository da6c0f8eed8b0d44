package io.fedctl.api.resource;

/**
 * Why a read has no result.
 *
 * @param message names the right or the route that is missing
 */
public record ReadFailure(Type type, String message) {
    /** What can be done about it. */
    public enum Type {
        /** It has yet to be made. */
        PENDING,
        /** It may succeed later, as after a timeout, a server error or throttling. */
        TRANSIENT,
        /** A right or a route is missing, so asking again is of no use. */
        REFUSED,
        /** A saved file does not hold it. The live fleet may. */
        NOT_SAVED
    }

    public boolean isLasting() {
        return type == Type.REFUSED || type == Type.NOT_SAVED;
    }

    @Override
    public String toString() {
        return message;
    }
}
