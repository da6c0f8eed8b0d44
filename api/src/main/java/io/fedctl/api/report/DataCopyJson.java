package io.fedctl.api.report;

import io.fedctl.api.text.Document;

/** The entries of a Report's {@code copies}. */
final class DataCopyJson {
    private DataCopyJson() {}

    static Document write(DataCopy copy) {
        Document json = PredictionJson.write(copy.workload())
                .put("from", copy.from())
                .put("to", copy.to())
                .put("stopped", copy.stopped())
                .putIfSet("resumed", copy.resumed());
        copy.pause().ifPresent(pause -> json.put("pauseMillis", pause.toMillis()));
        return json.put("committed", copy.committed())
                .putEach(
                        "claims",
                        copy.claims(),
                        claim -> new Document()
                                .put("name", claim.name())
                                .put("bytes", claim.bytes())
                                .put("sent", claim.sent())
                                .put("verified", claim.verified()));
    }

    static DataCopy read(StoredFields copy) {
        return new DataCopy(
                PredictionJson.workload(copy),
                copy.text("from"),
                copy.text("to"),
                copy.time("stopped"),
                copy.has("resumed") ? copy.time("resumed") : null,
                copy.flag("committed"),
                copy.list(
                        "claims",
                        claim -> new DataCopy.Claim(
                                claim.text("name"),
                                claim.number("bytes"),
                                claim.number("sent"),
                                claim.flag("verified"))));
    }
}
