package io.fedctl.api.internal.karmada.migration;

import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Resource;
import java.util.List;
import java.util.Map;

/** A read of something that the bindings do not show, made just before a step relies on it. */
public sealed interface Probe {
    String cluster();

    /** Whether a member is up right now. Its Ready condition lags an outage, and its last statuses stay Healthy. */
    record Member(String cluster) implements Probe {}

    /** A binding's Work for a cluster. */
    record WorkOf(String binding, String cluster) implements Probe {}

    /** A Job in a member. Karmada does not pass on whether its Pods are ready. */
    record JobOn(Workload.Id job, String cluster) implements Probe {}

    /** Some Pods in a member. */
    record PodsOn(String namespace, Map<String, String> labels, String cluster) implements Probe {}

    /** What came of it. */
    sealed interface Answer {}

    /** The read succeeded, and found these objects, if any. */
    record Found(List<Resource> objects) implements Answer {}

    /** This account may not read it, or this fleet has no way to. Asking again is of no use. */
    record Unavailable() implements Answer {}

    /** The read failed, and may succeed later. */
    record Failed(String error) implements Answer {}
}
