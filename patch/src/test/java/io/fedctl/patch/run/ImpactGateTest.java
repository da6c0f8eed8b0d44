package io.fedctl.patch.run;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Result;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.resource.Node;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Json;
import io.fedctl.patch.fleet.Fleet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ImpactGateTest {
    @Test
    void aLaterJudgementDoesNotEraseARefusal() {
        Resource node =
                Resource.of(Json.tryParse("{\"apiVersion\":\"v1\",\"kind\":\"Node\",\"metadata\":{\"name\":\"n1\"}}"));
        Resource pod = Resource.of(Json.tryParse("{\"metadata\":{\"name\":\"web\"},\"spec\":{\"nodeName\":\"n1\"}}"));
        Fleet fleet = mock(Fleet.class);
        when(fleet.listWhere(any(), any(), any())).thenReturn(List.of(pod)).thenReturn(List.of());
        ImpactGate gate = new ImpactGate(
                RunContext.of(fleet), RunOptions.DEFAULTS.withGate(Gate.EVICTED), ImpactGate.Predictor.of(fleet));
        Map<Ref, Change> evicting = Map.of(
                Ref.of(Node.TYPE, node),
                Change.of(node, node.withTaints(List.of(new Taint("m", "", Effect.NO_EXECUTE))), Result.TAINTED));

        ImpactGate.Judgement first = gate.judge(evicting);

        assertThat(requireNonNull(first.refusal()).message()).contains("web would be evicted");
        assertThat(gate.judge(evicting)).isEqualTo(first);
    }
}
