package io.fedctl.api.report;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.text.Document;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Field;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;

/** A Report's {@code operation} and {@code options}. What is as by default is left out. */
final class OptionsJson {
    private OptionsJson() {}

    static void write(Document parent, RecordedOptions options) {
        Document json = new Document()
                .putIfSet("method", options.method())
                .putIfSet("allowStranded", options.allowStranded())
                .putIfSet("deleteClaims", options.deleteClaims())
                .putIfSet("accept", options.accept().words())
                .putIfSet("only", options.only())
                .putIfSet("skip", options.skip())
                .putIfSet("minReady", seconds(options.minReady()))
                .putIfSet("waitForJobs", seconds(options.waitForJobs()))
                .putIfSet("permanent", options.permanent())
                .putIfSet("beforeMove", options.beforeMove())
                .putIfSet("beforeRelease", options.beforeRelease())
                .putIfSet("copyData", options.copyData())
                .putIfSet("moverImage", options.moverImage())
                .putIfSet("mover", options.mover())
                .putIfSet("maxPause", seconds(options.maxPause()))
                .putIfSet("traffic", options.traffic())
                .putIfSet("trafficWait", seconds(options.trafficWait()))
                .putIfSet("ignoreOwnerRules", options.ignoreOwnerRules());
        parent.putIfSet("operation", options.operation()).putIfSet("options", json.json());
    }

    /** A field that cannot be read is an error, since a pattern that was passed over would widen a drain. */
    static RecordedOptions read(StoredFields parent) {
        if (!parent.has("options")) {
            return RecordedOptions.NONE;
        }
        StoredFields options = parent.require("options", JsonNode::isObject).object("options");
        List<String> accept = strings(options, "accept");
        if (!Accepted.EVERYTHING.words().containsAll(accept)) {
            throw StoredFields.damaged("accept");
        }
        return new RecordedOptions(
                options.has("method") ? options.constant("method", RecordedOptions.Method.values()) : null,
                flag(options, "allowStranded"),
                flag(options, "deleteClaims"),
                Accepted.of(accept),
                strings(options, "only"),
                strings(options, "skip"),
                duration(options, "minReady"),
                duration(options, "waitForJobs"),
                flag(options, "permanent"),
                flag(options, "beforeMove"),
                flag(options, "beforeRelease"),
                flag(options, "copyData"),
                options.require("moverImage", value -> value.isMissingNode() || value.isTextual())
                        .text("moverImage"),
                flag(options, "mover"),
                duration(options, "maxPause"),
                flag(options, "traffic"),
                duration(options, "trafficWait"),
                flag(options, "ignoreOwnerRules"),
                RecordedOptions.Operation.named(parent.text("operation")).orElse(null));
    }

    /** The form for people is rounded. */
    private static String seconds(Duration value) {
        return value.isZero()
                ? ""
                : BigDecimal.valueOf(value.toMillis(), 3).stripTrailingZeros().toPlainString() + "s";
    }

    private static boolean flag(StoredFields options, String field) {
        return options.require(field, value -> value.isMissingNode() || value.isBoolean())
                .flag(field);
    }

    private static List<String> strings(StoredFields options, String field) {
        return options.has(field) ? options.requireStrings(field) : List.of();
    }

    private static Duration duration(StoredFields options, String field) {
        return options.has(field) ? Field.at(field, () -> Durations.parse(options.text(field))) : Duration.ZERO;
    }
}
