package io.fedctl.patch.controller;

import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Query;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.FleetReader;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.model.Reader;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.concurrent.TaskScheduler;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Answers a plan's probes, each from a fresh read. */
final class Prober {
    /** Asking a dead member takes long, and it is unlikely to be back in a moment. */
    private static final Duration SILENCE_LASTS = Duration.ofSeconds(10);

    /** Owners' rules are asked for at every look, and take a list of all templates. */
    private static final Duration RULES_LAST = Duration.ofMinutes(2);

    private record Kept(Answer<List<Resource>> answer, Deadline until) {}

    private final Fleet fleet;
    private final TaskScheduler scheduler;
    private final Map<Probe, Kept> kept = new ConcurrentHashMap<>();

    Prober(RunContext context) {
        this.fleet = context.fleet();
        this.scheduler = context.scheduler();
    }

    /** With the answers that outlast the look that asked for them. */
    Map<Probe, Answer<List<Resource>>> answer(Set<Probe> probes, FleetState state) {
        kept.values().removeIf(each -> each.until().hasPassed());
        Map<Probe, Answer<List<Resource>>> answers = new HashMap<>();
        kept.forEach((probe, each) -> answers.put(probe, each.answer()));
        Reader reader = new FleetReader(fleet, state.clustersByName(), FleetReader.Reach.NARROW);
        scheduler
                .map(
                        List.copyOf(probes),
                        RunOptions.DEFAULTS.parallel(),
                        probe -> Map.entry(
                                probe, probe instanceof Probe.Member member ? ask(member, state) : read(probe, reader)))
                .forEach(each -> answers.put(each.getKey(), each.getValue()));
        return answers;
    }

    private Answer<List<Resource>> read(Probe probe, Reader reader) {
        Answer<List<Resource>> answer = reader.read(probe);
        if ((probe instanceof Probe.Annotated || probe instanceof Probe.AnnotatedDefinition)
                && answer.match(found -> true, () -> true, ReadFailure::isLasting)) {
            kept.put(probe, new Kept(answer, scheduler.deadline(RULES_LAST)));
        }
        return answer;
    }

    /** A lasting failure says nothing of the member, so its Ready condition must then do. */
    private Answer<List<Resource>> ask(Probe.Member probe, FleetState state) {
        Answer<List<Resource>> down =
                Answer.unreadable(new ReadFailure(ReadFailure.Type.TRANSIENT, probe.cluster() + " is not Ready"));
        Answer<List<Resource>> answer = fleet.read(new Query("", Cluster.TYPE, "", probe.cluster(), Map.of()))
                .match(
                        found -> {
                            MemberCluster member = new MemberCluster(found.get(0), state.version());
                            return member.isReady()
                                    ? member.proxy()
                                            .ask(() -> fleet.ping(member.name()))
                                            .map(version -> found)
                                    : down;
                        },
                        () -> down,
                        Answer::unreadable);
        if (answer.match(up -> false, () -> false, failure -> !failure.isLasting())) {
            kept.put(probe, new Kept(answer, scheduler.deadline(SILENCE_LASTS)));
        }
        return answer;
    }
}
