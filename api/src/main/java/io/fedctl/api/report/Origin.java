package io.fedctl.api.report;

import io.fedctl.api.text.Words;

/**
 * Which fleet a run worked on.
 *
 * @param server for a snapshot, the server that it was taken from; for another file, its {@code file:} URL
 * @param file the path of a file that is changed in place; otherwise empty
 */
public record Origin(String context, String server, boolean offline, String file) {
    /** Whether writes to this fleet outlast the command. */
    public boolean keepsWrites() {
        return !offline || !file.isEmpty();
    }

    @Override
    public String toString() {
        if (offline) {
            return file.isEmpty() ? "an offline copy of " + server : "the file " + file;
        }
        return context.isEmpty() ? server : "context " + Words.quote(context) + " (" + server + ")";
    }
}
