package io.fedctl.api.report;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Document;
import io.fedctl.api.text.Json;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A Report's {@code roll}, and the parts of it that a roll keeps on its clusters in the same form. */
public final class RollLogJson {
    private RollLogJson() {}

    public static JsonNode toJson(RollLog.Session session) {
        return new Document()
                .put("term", session.term())
                .put("user", session.user())
                .put("began", session.began())
                .put("ended", session.ended())
                .put("ending", session.ending())
                .putIfSet("why", session.why())
                .putIfSet(
                        "probes",
                        session.probes().stream().map(ProbeResult::toJson).toList())
                .json();
    }

    public static JsonNode toJson(DataCopy copy) {
        return Json.tryParse(Json.compact(DataCopyJson.write(copy).json()));
    }

    public static List<RollLog.Session> sessions(JsonNode list) {
        return readable(list, RollLogJson::session);
    }

    public static List<DataCopy> copies(JsonNode list) {
        return readable(list, DataCopyJson::read);
    }

    static Document write(RollLog log) {
        return new Document()
                .put("flags", log.flags())
                .putIfSet(
                        "drivers",
                        log.sessions().stream().map(RollLogJson::toJson).toList())
                .putEachIfAny(
                        "timeline",
                        log.spans(),
                        span -> new Document()
                                .put("step", span.step())
                                .put("cluster", span.cluster())
                                .put("phase", span.phase())
                                .put("term", span.term())
                                .put("began", span.began())
                                .put("ended", span.ended())
                                .put("finished", span.finished()));
    }

    /** Flags that cannot be read are an error, since one that was passed over might be a safeguard. */
    static RollLog read(StoredFields log) {
        return new RollLog(
                log.requireStrings("flags"),
                log.list("drivers", RollLogJson::session),
                log.list(
                        "timeline",
                        span -> new RollLog.Span(
                                span.integer("step"),
                                span.text("cluster"),
                                span.text("phase"),
                                span.integer("term"),
                                span.time("began"),
                                span.time("ended"),
                                span.flag("finished"))));
    }

    private static RollLog.Session session(StoredFields session) {
        return new RollLog.Session(
                session.integer("term"),
                session.text("user"),
                session.time("began"),
                session.time("ended"),
                session.constant("ending", RollLog.Ending.values()),
                session.text("why"),
                session.list("probes", ProbeResult::read));
    }

    /** A damaged entry on a cluster costs a line of the ticket, and must not stop the roll. */
    private static <T> List<T> readable(JsonNode list, Function<StoredFields, T> reader) {
        return list.valueStream()
                .flatMap(entry -> {
                    try {
                        return Stream.of(reader.apply(new StoredFields(entry)));
                    } catch (FedctlException damaged) {
                        return Stream.empty();
                    }
                })
                .toList();
    }
}
