package io.fedctl.patch.move;

/** Takes a cluster out of your load balancer, or puts it back. It runs on a thread of its own, and may run twice. */
@FunctionalInterface
public interface TrafficSwitch {
    /**
     * Returns once the balancer has the change.
     *
     * @throws Exception to be called again; its message goes into the Report, so it must hold no secret
     */
    void run(String cluster, boolean on) throws Exception;
}
