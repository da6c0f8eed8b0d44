package io.fedctl.patch.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyBoolean;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import com.fasterxml.jackson.databind.node.NullNode;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.report.Origin;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.kube.ApiException;
import io.fedctl.patch.fleet.Fleet;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What no command can bring about on a real server. */
class RunTest {
    private static final Ref FOO = new Ref(Cluster.TYPE, "", "foo");
    private static final Resource STORED = Resource.of(Json.tryParse(
            "{\"kind\": \"Cluster\", \"metadata\": {\"name\": \"foo\", \"resourceVersion\": \"7\"}, \"spec\": {}}"));

    private final Fleet fleet = mock(Fleet.class);

    @BeforeEach
    void givenOneCluster() {
        when(fleet.origin()).thenReturn(new Origin("test", "https://karmada.test", false, ""));
        when(fleet.get(FOO)).thenReturn(STORED);
    }

    @Test
    void updatesTheEditedObjectWhenAPatchCannotSayTheChange() {
        Resource edited = STORED.with(NullNode.getInstance(), "spec", "explicit");
        when(fleet.update(FOO, edited, false)).thenReturn(edited);

        assertThat(run(object -> Change.of(object, edited, Result.CONFIGURED)).result())
                .isEqualTo(Result.CONFIGURED);

        verify(fleet).update(FOO, edited, false);
        verify(fleet, never()).patch(any(), any(), anyBoolean());
    }

    @Test
    void givesUpOnEndlessConflictsWithoutFallingBack() {
        when(fleet.patch(any(), any(), anyBoolean())).thenThrow(new ApiException(ApiException.Kind.CONFLICT, "409"));

        Report.Entry entry = run(Platforms.KARMADA.cordon().on(TaintAttribution.NONE));

        assertThat(entry.result()).isEqualTo(Result.FAILED);
        assertThat(entry.error()).contains("conflict");
        verify(fleet, never()).update(any(), any(), anyBoolean());
    }

    private Report.Entry run(Edit edit) {
        return Run.execute(RunContext.of(fleet), RunOptions.DEFAULTS, new Selection.Named(List.of(FOO)), edit)
                .report()
                .changes()
                .get(0);
    }
}
