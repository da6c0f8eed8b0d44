package io.fedctl.api.report;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.diagnosis.Explanation;
import io.fedctl.api.diagnosis.Problem;
import io.fedctl.api.diagnosis.Resilience;
import io.fedctl.api.diagnosis.Status;
import io.fedctl.api.impact.Quantities;
import io.fedctl.api.impact.Usage;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Document;
import io.fedctl.api.text.Json;

/** What {@code status}, {@code why} and {@code resilience} print for programs. Each has a schema in docs/schemas. */
public final class AnswerJson {
    private AnswerJson() {}

    public static JsonNode of(Status status) {
        return Document.ofKind("Status")
                .putIfSet("karmadaVersion", status.karmadaVersion().orElse(""))
                .putEach("clusters", status.clusters(), AnswerJson::member)
                .putEach("problems", status.problems(), AnswerJson::problem)
                .putEachIfAny("staying", status.staying(), AnswerJson::stay)
                .putEachIfAny("rolls", status.rolls(), AnswerJson::roll)
                .putIfSet("caveats", status.caveats())
                .json();
    }

    public static JsonNode of(Explanation explanation) {
        return Document.ofKind("Explanation")
                .put("workload", PredictionJson.write(explanation.workload()))
                .putIfSet("policy", explanation.policy())
                .put("summary", explanation.summary())
                .putEach("clusters", explanation.clusters(), AnswerJson::reason)
                .json();
    }

    public static JsonNode of(Resilience resilience) {
        return Document.ofKind("Resilience")
                .put("by", resilience.by())
                .put("karmadaVersion", resilience.karmadaVersion())
                .putEach("outages", resilience.outages(), AnswerJson::outage)
                .putIfSet("unassigned", resilience.unassigned())
                .putIfSet("caveats", resilience.caveats())
                .json();
    }

    private static Document member(Status.Member member) {
        Document resources = new Document();
        member.usage().forEach((resource, usage) -> resources.put(resource, usage(resource, usage)));
        return new Document()
                .put("name", member.name())
                .put("ready", member.ready())
                .put("cordoned", member.cordoned())
                .put("workloads", member.workloads())
                .put("away", member.away())
                .put("taints", Json.array(member.taints(), Taint::toJson))
                .put("resources", resources);
    }

    private static Document roll(Status.Roll roll) {
        return new Document()
                .put("reason", roll.reason())
                .put("run", roll.run())
                .put("operator", roll.operator())
                .put("state", roll.state())
                .put("step", roll.step())
                .put("steps", roll.steps())
                .put("done", roll.done())
                .put("total", roll.clusters())
                .put("advanced", roll.advanced())
                .putIfSet("waitsUntil", roll.waitsUntil().orElse(null))
                .putEach(
                        "clusters",
                        roll.members(),
                        member -> new Document()
                                .put("name", member.name())
                                .put("phase", member.phase())
                                .putIfSet("since", member.since().orElse(null))
                                .put("step", member.step())
                                .putIfSet("stage", member.stage())
                                .putIfSet("failed", member.failure()));
    }

    private static Document usage(String resource, Usage usage) {
        return new Document()
                .put("requested", Quantities.canonical(resource, usage.requested()))
                .put("allocatable", Quantities.canonical(resource, usage.allocatable()));
    }

    private static Document problem(Problem problem) {
        return new Document()
                .put("type", problem.type())
                .putIfSet("binding", problem.subject().binding())
                .putIfSet("namespace", problem.subject().namespace())
                .put("kind", problem.subject().kind())
                .put("name", problem.subject().name())
                .put("clusters", problem.clusters())
                .put("why", problem.why())
                .put("fix", problem.fix());
    }

    private static Document stay(Status.Stay stay) {
        return PredictionJson.write(stay.workload())
                .put("cluster", stay.cluster())
                .put("why", stay.why());
    }

    private static Document reason(Explanation.Reason reason) {
        return new Document()
                .put("name", reason.cluster())
                .put("placed", reason.placed())
                .put("replicas", reason.replicas())
                .put("why", reason.why())
                .putIfSet("change", reason.change())
                .putIfSet("commands", reason.commands());
    }

    private static Document outage(Resilience.Outage outage) {
        return new Document()
                .put("name", outage.name())
                .put("clusters", outage.clusters())
                .putEach("impact", outage.impact().predictions(), PredictionJson::write)
                .putEach("room", outage.impact().room(), PredictionJson::write);
    }
}
