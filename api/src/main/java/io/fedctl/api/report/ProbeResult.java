package io.fedctl.api.report;

import io.fedctl.api.text.Document;
import java.time.Duration;
import java.util.Locale;

/**
 * How one URL answered while a run was at work.
 *
 * @param url without its login and its query
 * @param failed the failures outside the data pauses
 * @param failedInPauses those that overlapped one
 * @param maxFailed how many failures one cluster's turn was allowed, over all URLs
 * @param longestGap the longest time without a good answer, pauses included
 */
public record ProbeResult(
        String url, int requests, int failed, int failedInPauses, int maxFailed, Duration longestGap) {
    /** As {@code 412 requests, 0 failed, longest gap 0.2s}. */
    public String summary() {
        return String.format(
                Locale.ROOT,
                "%d requests, %d failed%s, longest gap %.1fs",
                requests,
                failed,
                failedInPauses == 0 ? "" : " outside data pauses and " + failedInPauses + " in them",
                longestGap.toMillis() / 1000.0);
    }

    Document toJson() {
        return new Document()
                .put("url", url)
                .put("requests", requests)
                .put("failed", failed)
                .put("failedInPauses", failedInPauses)
                .put("maxFailed", maxFailed)
                .put("longestGapMillis", longestGap.toMillis());
    }

    static ProbeResult read(StoredFields stored) {
        return new ProbeResult(
                stored.text("url"),
                stored.integer("requests"),
                stored.integer("failed"),
                stored.integer("failedInPauses"),
                stored.integer("maxFailed"),
                Duration.ofMillis(stored.number("longestGapMillis")));
    }
}
