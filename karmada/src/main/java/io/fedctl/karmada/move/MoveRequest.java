package io.fedctl.karmada.move;

import io.fedctl.api.edit.SharedCordons;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.report.RecordedOptions;
import java.time.Instant;

/**
 * Who asks for workloads to be moved, and how.
 *
 * @param accepted the risks that the user lets pass
 */
public record MoveRequest(MoveSettings options, Accepted accepted, TaintAttribution attribution) {
    public String operator() {
        return attribution.by().get();
    }

    public Scope scope() {
        return Scope.of(options.only(), options.skip());
    }

    /** Whether the moves are left to Karmada's eviction. */
    public boolean evicts() {
        return options.method() == RecordedOptions.Method.TAINT;
    }

    /** The same request, whose notes on taints bear this time. */
    public MoveRequest at(Instant now) {
        return new MoveRequest(
                options,
                accepted,
                new TaintAttribution(
                        attribution.by(), now, attribution.reason(), attribution.ttl(), attribution.plan()));
    }

    /** Whether a step may run a risk. Only {@code --delete-claims} deletes data, and nothing overrides an owner. */
    boolean allows(Risk.Type risk) {
        return risk == Risk.Type.DATA_LOSS
                ? options.deleteClaims()
                : risk != Risk.Type.OWNER_RULE && accepted.risks().contains(risk);
    }

    /** Whether it takes its clusters out of the load balancer. One that moves only some workloads leaves them in, unless it is a roll's. */
    public boolean switchesTraffic() {
        return options.hooks().contains(Hook.Point.TRAFFIC)
                && (scope().equals(Scope.ALL) || SharedCordons.isOfRoll(attribution));
    }
}
