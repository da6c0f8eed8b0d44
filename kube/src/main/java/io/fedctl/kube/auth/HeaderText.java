package io.fedctl.kube.auth;

import io.fedctl.api.FedctlException;

/** Users' text on its way into a header. */
final class HeaderText {
    private HeaderText() {}

    /** Refuses text that would not arrive as it is. The error does not quote it, as it may be a secret. */
    static String require(String what, String value) {
        if (!value.chars().allMatch(c -> c >= ' ' && c <= '~')) {
            throw new FedctlException(
                    what + " has a line break or another character outside printable ASCII, which is not supported");
        }
        return value;
    }
}
