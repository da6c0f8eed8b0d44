package io.fedctl.patch.run;

import static java.util.stream.Collectors.toMap;

import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Durations;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.fleet.Fleet;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Waits for objects to reach a state, and changes nothing.
 *
 * @param timeout zero to look once
 */
public record Wait(RunContext context, Duration timeout) {
    /**
     * How the wait for one object ended.
     *
     * @param error empty if the state was reached
     */
    public record Ended(Ref ref, String error) {}

    /** Waits until the workloads that must leave the clusters are gone. */
    public List<Ended> untilDrained(Platform platform, List<Found> found) {
        Deadline deadline = Deadline.after(timeout);
        try (DrainWatch watch = new DrainWatch(context, platform)) {
            watch.await(
                    found.stream().map(Found::object).filter(Objects::nonNull).toList(), deadline);
            return found.stream()
                    .map(each -> new Ended(
                            each.ref(),
                            each.object() == null || watch.isDrained(each.object())
                                    ? each.error()
                                    : watch.explain(each.object(), timeout)))
                    .toList();
        }
    }

    /** Waits until the objects are ready. They need not exist yet. */
    public List<Ended> untilReady(List<Ref> refs) {
        Deadline deadline = Deadline.after(timeout);
        List<ResourceType> types = new Selection.Named(refs).types();
        try (Fleet.Watch watch = context.fleet().watch(types)) {
            List<Ended> states;
            do {
                Map<ResourceType, List<Resource>> objects = types.stream().collect(toMap(type -> type, watch::list));
                states = refs.stream()
                        .map(ref -> readiness(ref, objects.getOrDefault(ref.type(), List.of()), watch))
                        .toList();
            } while (states.stream().anyMatch(state -> !state.error().isEmpty()) && watch.awaitChange(deadline));
            return states;
        }
    }

    private Ended readiness(Ref ref, List<Resource> objects, Fleet.Watch watch) {
        Platform platform = Platforms.owning(ref.type());
        Optional<Resource> object = platform.only(ref.name(), platform.find(ref.name(), objects));
        String state = object.map(
                        each -> platform.readiness(each, context.clock().instant()))
                .orElse("");
        if (state.equals("True")) {
            return new Ended(Ref.of(ref.type(), object.orElseThrow()), "");
        }
        return new Ended(
                ref,
                "timed out after " + Durations.format(timeout) + " waiting for " + ref + " to be ready: "
                        + (object.isEmpty() ? "it is not found, so it has not joined" : "its readiness is " + state)
                        + watch.whyStale()
                                .map(why -> ". This may be out of date: " + why)
                                .orElse(""));
    }
}
